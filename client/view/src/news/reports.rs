//! The line that ends a battle: who won, the losses, and what decided it.

use std::fmt;

use myriad_protocol::{Battle, Decider, Fleet, PlanetId, TeamId};
use serde::Serialize;

use super::story::Happening;
use crate::WarView;
use crate::words::{Named, grouped, title};

#[derive(Debug, Serialize)]
pub struct BattleReport {
    pub planet: Named<PlanetId>,
    pub winner: Named<TeamId>,
    pub loser: Named<TeamId>,
    /// In strength, the winner's first.
    pub losses: [u32; 2],
    pub decided_by: Decider,
    /// `None` for somebody who was on neither side.
    pub won: Option<bool>,
}

/// Those of the last step that concern the viewer. To a spectator, all do.
pub(super) fn changes(war: &WarView, mut tell: impl FnMut(Happening)) {
    let Some(battles) = &war.battles else { return };
    for fleet in battles.lost_fleets.iter().filter(|it| it.at > war.previous_tick) {
        if Some(fleet.team) == war.team {
            let planet = war.named_planet(fleet.planet);
            tell(Happening::FleetLost { fleet: Fleet::name_of(fleet.call_sign), planet });
        }
    }
    for battle in battles.ended.iter().filter(|it| it.ended > war.previous_tick) {
        let &Battle { planet, winner, loser, decided_by, .. } = battle;
        let won = battle.teams().iter().position(|&team| war.is_ally(team)).map(|side| side == 0);
        if won.is_some() || war.team.is_none() {
            tell(Happening::Battle(BattleReport {
                planet: war.named_planet(planet),
                winner: war.named_team(winner.team),
                loser: war.named_team(loser.team),
                losses: [winner.lost, loser.lost],
                decided_by,
                won,
            }));
        }
    }
}

/// "Won at Vega: you lost 320, Blue 900. Your numbers decided it."
impl fmt::Display for BattleReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [winner, loser] = [&self.winner, &self.loser].map(|team| title(&team.name));
        let (planet, [theirs, others]) = (&self.planet, self.losses.map(grouped));
        let (victor, vanquished) = match self.won {
            Some(true) => {
                write!(f, "Won at {planet}: you lost {theirs}, {loser} {others}.")?;
                ("Your".into(), "Their".into())
            }
            Some(false) => {
                write!(f, "Beaten at {planet}: you lost {others}, {winner} {theirs}.")?;
                ("Their".into(), "Your".into())
            }
            None => {
                write!(f, "{winner} beat {loser} at {planet}, losing {theirs} to {others}.")?;
                (format!("{winner}'s"), format!("{loser}'s"))
            }
        };
        match self.decided_by {
            Decider::Numbers => write!(f, " {victor} numbers decided it."),
            Decider::Piecemeal => write!(f, " {vanquished} ships came a few at a time."),
            Decider::Reinforcements => write!(f, " {victor} reinforcements decided it."),
            Decider::Turrets => write!(f, " {victor} turrets decided it."),
            Decider::Titan => write!(f, " {victor} titan decided it."),
            Decider::Counters => write!(f, " {victor} types of ship had the edge."),
            Decider::Fatigue => write!(f, " {vanquished} supply line was too long."),
            Decider::Retreat => write!(f, " {vanquished} ships withdrew."),
            Decider::Nothing => write!(f, " It could have gone either way."),
        }
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Battles, Belligerent, LostFleet, Ticks};

    use super::*;
    use crate::fixture::{THEM, US, VEGA, advance, war};
    use crate::news::{Alerts, NewsTracker};

    #[test]
    fn a_battle_and_a_lost_fleet_are_each_told_once() {
        let (mut war, mut tracker, mut alerts) = (war(), NewsTracker::default(), Alerts::default());
        let at = war.tick + Ticks(1);
        let (winner, loser) =
            (Belligerent { team: THEM, lost: 320 }, Belligerent { team: US, lost: 1900 });
        let battles = Battles {
            ended: vec![Battle {
                planet: VEGA,
                ended: at,
                winner,
                loser,
                decided_by: Decider::Piecemeal,
            }],
            lost_fleets: [US, THEM]
                .map(|team| LostFleet { team, call_sign: 1, planet: VEGA, at })
                .into(),
        };
        advance(&mut war, |state| state.tables.set(&battles));
        alerts.review(&war, &tracker.review(&war));
        advance(&mut war, |_| {});
        let again = tracker.review(&war);
        alerts.review(&war, &again);
        assert!(again.is_empty());
        assert_eq!(
            Vec::from_iter(alerts.current.iter().map(|alert| &*alert.text)),
            [
                "Blade was destroyed near Vega.",
                "Beaten at Vega: you lost 1,900, Team 1 320. Your ships came a few at a time."
            ]
        );
    }
}

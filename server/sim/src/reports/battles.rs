//! Follows each fight from its first loss to its last.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use legion::system;
use myriad_protocol::{
    Battle, Battles, Belligerent, FleetTask, LostFleet, Makeups, PlanetId, Source, Strategic,
    TeamId, Tick, Ticks,
};
use serde::{Deserialize, Serialize};

use super::decider::{Showing, decider};
use crate::combat::{Casualties, Casualty};
use crate::constants::MatchConstants;

/// A fight is over when no fighter has been lost for this long.
const LULL: Ticks = Ticks(4 * Ticks::SECOND.0);
/// It is no battle unless this much strength is lost, and this share of what the loser has in all.
const LEAST_LOST: u32 = 20;
const LEAST_SHARE: u32 = 50;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Fights(BTreeMap<PlanetId, Fight>);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Fight {
    last_loss: Tick,
    /// One for each alliance.
    sides: Vec<Showing>,
}

impl Fight {
    fn side(&mut self, constants: &MatchConstants, team: TeamId) -> &mut Showing {
        let known = self.sides.iter().position(|it| constants.chart.allied(it.team, team));
        let index = known.unwrap_or_else(|| {
            self.sides.push(Showing { team, ..Showing::default() });
            self.sides.len() - 1
        });
        &mut self.sides[index]
    }

    fn observe(
        &mut self,
        planet: PlanetId,
        constants: &MatchConstants,
        view: &Strategic,
        makeups: &Makeups,
    ) {
        let chart = &*constants.chart;
        let mut forces = view.forces[planet.index()].clone();
        forces.retain(|force| force.fighters.ships > 0);
        forces.sort_by_key(|force| Reverse(force.fighters.strength));
        for team in forces.iter().map(|force| force.team).chain(view.owner(planet)) {
            self.side(constants, team);
        }
        for side in &mut self.sides {
            let is_home = view.is_friendly(chart, planet, side.team);
            let turrets = if is_home { view.turrets(chart, planet).strength } else { 0 };
            side.left = view.friends_at(chart, planet, side.team).strength + turrets;
            if side.left > side.peak {
                let largest = forces.iter().find(|it| chart.allied(it.team, side.team));
                side.team = largest.map_or(side.team, |force| force.team);
                (side.peak, side.turrets) = (side.left, turrets);
                side.fatigue = constants.logistics.fatigue(chart, view, side.team, planet);
            }
            // The survey may not have come round to a force that has only just arrived.
            let makeup = makeups.of(Source::Planet(planet), side.team);
            if let Some(makeup) =
                makeup.filter(|_| side.left == side.peak || side.shares.is_empty())
            {
                side.shares.clone_from(&makeup.shares);
            }
            let fleeing = (view.fleets.values())
                .filter(|it| (it.task, it.from) == (FleetTask::Retreating, planet))
                .filter(|it| chart.allied(it.team, side.team));
            side.fled = side.fled.max(fleeing.map(|it| it.might.strength).sum());
        }
    }

    fn report(
        mut self,
        planet: PlanetId,
        ended: Tick,
        constants: &MatchConstants,
        view: &Strategic,
    ) -> Option<Battle> {
        self.sides.sort_by_key(|side| Reverse(side.left.saturating_sub(side.fled)));
        let (winner, others) = self.sides.split_first()?;
        let loser = others.iter().max_by_key(|side| side.peak.max(side.lost))?;
        let least = LEAST_LOST.max(view.scores[loser.team.index()].fighters.strength / LEAST_SHARE);
        let belligerent = |&Showing { team, lost, .. }: &Showing| Belligerent { team, lost };
        (winner.lost.saturating_add(loser.lost) >= least).then(|| Battle {
            planet,
            ended,
            winner: belligerent(winner),
            loser: belligerent(loser),
            decided_by: decider(constants, winner, loser),
        })
    }
}

#[system]
pub(super) fn count_casualties(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] casualties: &mut Casualties,
    #[resource] fights: &mut Fights,
    #[resource] battles: &mut Battles,
) {
    for Casualty { zone, team, strength, last_of } in
        casualties.0.drain(..).filter(|it| it.strength > 0)
    {
        let fleet = last_of.map(|call_sign| LostFleet { team, call_sign, planet: zone, at: *now });
        add_latest(&mut battles.lost_fleets, fleet);
        let fight = fights.0.entry(zone).or_default();
        fight.last_loss = *now;
        let lost = &mut fight.side(constants, team).lost;
        *lost = lost.saturating_add(strength);
    }
}

#[system]
pub(super) fn follow_battles(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] view: &Strategic,
    #[resource] makeups: &Makeups,
    #[resource] fights: &mut Fights,
    #[resource] battles: &mut Battles,
) {
    fights.0.iter_mut().for_each(|(&planet, it)| it.observe(planet, constants, view, makeups));
    let over = fights.0.extract_if(.., |_, fight| now.since(fight.last_loss) >= LULL);
    add_latest(
        &mut battles.ended,
        over.filter_map(|(planet, it)| it.report(planet, *now, constants, view)),
    );
}

fn add_latest<T>(list: &mut Vec<T>, latest: impl IntoIterator<Item = T>) {
    list.extend(latest);
    list.drain(..list.len().saturating_sub(Battles::MOST));
}

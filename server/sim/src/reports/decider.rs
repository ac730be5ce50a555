//! Names what decided a battle.

use myriad_protocol::{Decider, ShipTypeId, TeamId};
use serde::{Deserialize, Serialize};

use crate::constants::MatchConstants;

/// An advantage is worth naming from this factor on.
const NOTABLE: f32 = 1.1;

/// How one alliance did in a fight. Its strengths include its turrets.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Showing {
    pub team: TeamId,
    pub lost: u32,
    pub left: u32,
    pub fled: u32,
    /// The most that it had at once. The rest is as of then.
    pub peak: u32,
    pub turrets: u32,
    pub fatigue: f32,
    pub shares: Vec<(ShipTypeId, u8)>,
}

/// The largest of the winner's advantages, each as a factor on its strength.
pub(super) fn decider(constants: &MatchConstants, winner: &Showing, loser: &Showing) -> Decider {
    if loser.fled > loser.peak / 2 {
        return Decider::Retreat;
    }
    let in_all = |side: &Showing| side.peak.max(side.lost.saturating_add(side.left)).max(1) as f32;
    let (ours, theirs) = (winner.peak.max(1) as f32, loser.peak.max(1) as f32);
    // The square law: a force that kills twice as fast is worth the root of two as much.
    let counters = (edge(constants, winner, loser) / edge(constants, loser, winner)).sqrt();
    let advantages = [
        (mass(constants, winner, in_all(loser)), ours / theirs),
        (Decider::Reinforcements, in_all(winner) / ours * (theirs / ours).min(1.0)),
        (Decider::Counters, counters),
        (Decider::Fatigue, ((1.0 + loser.fatigue) / (1.0 + winner.fatigue)).sqrt()),
    ];
    let notable = advantages.into_iter().filter(|&(_, factor)| factor >= NOTABLE);
    notable.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Decider::Nothing, |(decider, _)| decider)
}

/// What the winner's greater strength came down to, against a loser that brought `theirs` in all.
fn mass(constants: &MatchConstants, winner: &Showing, theirs: f32) -> Decider {
    let titan = constants.figures.ship_named(&constants.figures.treasury.titan.ship);
    let titans = winner.shares.iter().find(|it| Some(it.0) == titan).map_or(0, |it| it.1);
    let (all, turrets) = (winner.peak as f32, winner.turrets as f32);
    if all < theirs {
        Decider::Piecemeal
    } else if all - turrets < theirs && turrets > all / 4.0 {
        Decider::Turrets
    } else if all - (all - turrets) * f32::from(titans) / 100.0 < theirs && titans >= 25 {
        Decider::Titan
    } else {
        Decider::Numbers
    }
}

/// Of its usual damage, the share that one side does to the other.
fn edge(constants: &MatchConstants, of: &Showing, over: &Showing) -> f32 {
    let pairs = of.shares.iter().flat_map(|a| over.shares.iter().map(move |b| (a, b)));
    let (sum, weight) = pairs.fold((0.0, 0.0), |(sum, weight), (&(ours, a), &(theirs, b))| {
        let both = f32::from(a) * f32::from(b);
        (sum + both * constants.units.ship(ours).edge_over(theirs), weight + both)
    });
    if sum > 0.0 { sum / weight } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{MatchSetup, Rules};

    #[test]
    fn it_names_the_largest_advantage() {
        let setup = MatchSetup::new(Rules::preset("skirmish").unwrap(), 2, 1).unwrap();
        let constants = MatchConstants::new(&setup, setup.chart().unwrap(), 1);
        let all = |name| vec![(constants.figures.ship_named(name).unwrap(), 100)];
        let won = Showing { peak: 1000, lost: 600, left: 400, ..Showing::default() };
        let lost = Showing { peak: 980, lost: 980, ..Showing::default() };
        let (won, lost) = (|| won.clone(), || lost.clone());
        let few = || Showing { peak: 600, lost: 600, ..lost() };
        for (winner, loser, expected) in [
            (won(), lost(), Decider::Nothing),
            (won(), few(), Decider::Numbers),
            (won(), Showing { lost: 1500, ..few() }, Decider::Piecemeal),
            (Showing { turrets: 500, ..won() }, few(), Decider::Turrets),
            (Showing { shares: all("titan"), ..won() }, few(), Decider::Titan),
            (Showing { left: 900, ..won() }, lost(), Decider::Reinforcements),
            (won(), Showing { fatigue: 0.4, ..lost() }, Decider::Fatigue),
            (won(), Showing { fled: 600, ..lost() }, Decider::Retreat),
            (
                Showing { shares: all("frigate"), ..won() },
                Showing { shares: all("interceptor"), ..lost() },
                Decider::Counters,
            ),
        ] {
            assert_eq!(decider(&constants, &winner, &loser), expected);
        }
    }
}

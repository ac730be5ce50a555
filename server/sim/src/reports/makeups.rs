//! Goes round the forces and the fleets, a few each tick, and notes their types of ship.

use std::cmp::Reverse;

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Makeup, Makeups, ShipSlot, ShipTypeId, Source, Tick};
use serde::{Deserialize, Serialize};

use crate::constants::MatchConstants;
use crate::fleets::Fleets;
use crate::schedule::columns;
use crate::ships::{Body, Census};

/// In ticks. The table travels whole, so it is published only once a round.
const ROUND: usize = 90;
/// Shares are rounded to this, in percent, so that a quiet force does not change.
const STEP: u32 = 5;

/// The round so far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Survey(Vec<Makeup>);

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn survey_forces(
    world: &SubWorld,
    ships: &mut Query<&Body>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] census: &Census,
    #[resource] fleets: &Fleets,
    #[resource] survey: &mut Survey,
    #[resource] makeups: &mut Makeups,
) {
    let (bodies, turn) = (columns!(ships, world), now.0 as usize % ROUND);
    let zones = constants.chart.planet_ids().skip(turn).step_by(ROUND);
    let forces = zones.flat_map(|zone| {
        census.zone(zone).iter().map(move |it| (Source::Planet(zone), it.force.team, &it.roster))
    });
    let crews = (fleets.iter().filter(|(slot, _)| slot.index() % ROUND == turn))
        .map(|(slot, it)| (Source::Fleet(it.id), it.shown.team, &census.crew(slot).roster));
    for (of, team, roster) in forces.chain(crews) {
        let shares = shares(constants, bodies, roster);
        survey.0.extend((!shares.is_empty()).then_some(Makeup { of, team, shares }));
    }
    if turn == ROUND - 1 {
        makeups.0 = std::mem::take(&mut survey.0);
        // The order of fleets' slots would tell a side of fleets that it has not seen.
        makeups.0.sort_unstable_by_key(|it| (it.of, it.team));
        makeups.0.truncate(Makeups::MOST);
    }
}

fn shares(
    constants: &MatchConstants,
    bodies: &[Body],
    roster: &[ShipSlot],
) -> Vec<(ShipTypeId, u8)> {
    let mut by_type = vec![0_u64; constants.units.ships.len()];
    for body in roster.iter().map(|slot| &bodies[slot.index()]) {
        by_type[body.ship.kind.index()] += u64::from(body.strength(&constants.units));
    }
    let all = by_type.iter().sum::<u64>().max(1) as f32;
    let percent =
        |strength: u64| (strength as f32 / all * (100 / STEP) as f32).round() as u32 * STEP;
    let shares = (0..=u8::MAX).map(ShipTypeId).zip(by_type.into_iter().map(|it| percent(it) as u8));
    let mut shares = Vec::from_iter(shares.filter(|&(_, percent)| percent > 0));
    shares.sort_by_key(|&(_, percent)| Reverse(percent));
    // Rounding up must not make more than the whole.
    let excess = shares.iter().map(|it| u32::from(it.1)).sum::<u32>().saturating_sub(100);
    shares.iter_mut().take((excess / STEP) as usize).for_each(|it| it.1 -= STEP as u8);
    shares.sort_by_key(|&(_, percent)| Reverse(percent));
    shares.truncate(Makeup::MOST_TYPES);
    shares
}

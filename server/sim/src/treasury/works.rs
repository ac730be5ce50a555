//! Finishes what takes time after it is bought: starbases, gates and titans.

use glam::Vec3;
use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Empires, Strategic, Tick, Ticks};

use crate::Command;
use crate::constants::MatchConstants;
use crate::planets::{Building, Lot, Structure};
use crate::schedule::{Outbox, columns};
use crate::ships::{Census, Launch};

/// A titan appears this far above its planet's pole.
const SLIPWAY: f32 = 20.0;

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn finish_works(
    world: &mut SubWorld,
    moons: &mut Query<&mut Building>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] view: &Strategic,
    #[resource] census: &Census,
    #[resource] empires: &mut Empires,
    #[resource] launches: &mut Outbox<Launch>,
    #[resource] commands: &mut Outbox<Command>,
) {
    let (rules, units) = (&constants.figures.treasury, &constants.units);
    for Building { planet, lot, .. } in columns!(mut moons, world) {
        if let (Lot::Site { kind, progress }, Some(owner)) = (&mut *lot, view.owner(*planet))
            && Some(*kind) == units.starbase
        {
            *progress += 1.0 / rules.starbase.seconds as f32;
            if *progress >= 1.0 {
                *lot = Lot::Standing(Structure::new(*kind, owner, units));
            }
        }
    }

    for gate in view.gates().filter(|it| it.opens <= *now && now.since(it.opens) < Ticks::SECOND) {
        commands.send(Command::SetLane { between: gate.planets(), open: true });
    }

    let titan = constants.figures.ship_named(&rules.titan.ship).expect("the rules were checked");
    for (team, empire) in constants.chart.team_ids().zip(&mut empires.teams) {
        empire.titans = census.of_type(team, titan).try_into().unwrap_or(u8::MAX);
        empire.keel.take_if(|keel| view.owner(keel.planet) != Some(team));
        if let Some(keel) = empire.keel.take_if(|keel| keel.launches <= *now) {
            let planet = constants.chart.planet(keel.planet);
            let position = planet.position + Vec3::Y * (planet.radius + SLIPWAY);
            launches.send(Launch::new(team, titan, position, keel.planet));
            empire.titans = empire.titans.saturating_add(1);
        }
    }
}

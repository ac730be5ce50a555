//! Turns the war into a `Scene`. Its work follows what changes, never the number of ships.

mod battle_spots;
mod buildings;
mod clock;
mod crowds;
mod effects;
mod fog;
mod galaxy;
mod pool;
mod ships;
mod terrain;
mod territory;
mod timeline;
mod wildlife;

use bevy::prelude::*;
use myriad_protocol::shots::Volley;
use myriad_protocol::{Change, Replica};

use self::buildings::MoonBuildings;
use self::galaxy::KnownOwners;
use self::ships::ShipStyles;
use crate::render::Scene;
use crate::state::{FrameStep, ShownWar, WarChange};

pub(crate) use self::battle_spots::BattleSpots;
pub(crate) use self::clock::Clock;
pub(crate) use self::crowds::Crowds;
pub(crate) use self::effects::Effects;
pub(crate) use self::galaxy::LEAST_PLANET_RADIUS;
pub(crate) use self::ships::{Fate, ShipSlot, Ships, Wreck};

/// What has come from the server for the picture, and has not been looked at yet.
#[derive(Resource, Default)]
pub(crate) struct Arrivals {
    pub(crate) changes: Vec<Change>,
    pub(crate) volleys: Vec<Volley>,
    /// In ticks. A replay keeps its own time.
    pub(crate) playhead: Option<f64>,
}

impl Arrivals {
    pub(crate) fn take(&mut self, changes: impl Iterator<Item = Change>) {
        for change in changes {
            // What came before may be of another match, whose ids mean nothing on this one's chart.
            if change == Change::Cleared {
                // A reset follows its own stamp, and that says when its ships enter.
                let stamp = self.changes.pop().filter(|last| matches!(last, Change::Snapshot(_)));
                self.changes.clear();
                self.changes.extend(stamp);
            }
            self.changes.push(change);
        }
    }

    /// Has the picture forget its ships, and take those of `replica` as they now are.
    pub(crate) fn restate(&mut self, replica: &Replica) {
        self.changes = replica.restatement().collect();
    }
}

pub(crate) fn plugin(app: &mut App) {
    let play = (
        (start_afresh, ships::choose_styles, galaxy::lay_out, terrain::lay_out)
            .chain()
            .run_if(WarChange::Began.happened()),
        start_afresh.run_if(WarChange::Jumped.happened()),
        ships::choose_styles.run_if(WarChange::Recoloured.happened()),
        take_arrivals,
        keep_time,
        effects::advance,
        galaxy::paint_owners.run_if(on_message::<WarChange>),
        galaxy::show_captures,
        buildings::raise,
        ships::play_changes,
    );
    let has_war = resource_exists::<ShownWar>;
    let show = (crowds::add_companions, terrain::show_wormholes, effects::show, wildlife::show);
    app.add_plugins(fog::plugin)
        .add_message::<Wreck>()
        .init_resource::<Arrivals>()
        .init_resource::<Clock>()
        .init_resource::<Crowds>()
        .init_resource::<Effects>()
        .init_resource::<KnownOwners>()
        .init_resource::<BattleSpots>()
        .init_resource::<ShipStyles>()
        .init_resource::<Ships>()
        .init_resource::<MoonBuildings>()
        .add_systems(Update, play.chain().run_if(has_war).in_set(FrameStep::Play))
        .add_systems(Update, show.chain().run_if(has_war).in_set(FrameStep::Stage));
}

/// This frame's step after a figure that changes in jumps.
fn approach(shown: f32, goal: f32, time: &Time<Real>) -> f32 {
    let next = goal.lerp(shown, (-3.0 * time.delta_secs()).exp());
    if (next - goal).abs() < 1e-3 { goal } else { next }
}

fn start_afresh(world: &mut World) {
    world.insert_resource(Clock::default());
    world.insert_resource(Effects::default());
    world.insert_resource(KnownOwners::default());
    world.insert_resource(BattleSpots::default());
    world.insert_resource(MoonBuildings::default());
}

fn take_arrivals(
    mut arrivals: ResMut<Arrivals>,
    mut clock: ResMut<Clock>,
    mut ships: ResMut<Ships>,
    mut crowds: ResMut<Crowds>,
    mut scene: ResMut<Scene>,
) {
    for change in arrivals.changes.drain(..) {
        match change {
            Change::Cleared => {
                scene.ships.wipe();
                ships.slots.clear();
                *crowds = default();
            }
            Change::Snapshot(stamp) => clock.observe(stamp),
            _ => {}
        }
        ships.timeline.add(change);
    }
}

fn keep_time(
    time: Res<Time<Real>>,
    mut arrivals: ResMut<Arrivals>,
    mut clock: ResMut<Clock>,
    mut war: ResMut<ShownWar>,
    mut scene: ResMut<Scene>,
) {
    match arrivals.playhead.take() {
        Some(playhead) => clock.set(playhead),
        None => clock.advance(time.delta_secs_f64()),
    }
    war.now = clock.moment();
    (scene.view.tick, scene.view.tick_fraction) = (war.now.tick.0, war.now.fraction);
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use myriad_protocol::{Stamp, Tick};

    use super::*;

    #[test]
    fn a_reset_into_the_past_keeps_its_own_stamp() {
        let [present, past] =
            [3000, 1200].map(|tick| Change::Snapshot(Stamp::new(Tick(tick), Duration::ZERO)));
        let mut arrivals = Arrivals::default();
        arrivals.take([present, past, Change::Cleared].into_iter());
        assert_eq!(arrivals.changes, [past, Change::Cleared]);
    }
}

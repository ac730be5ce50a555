//! Turns the war into a `Scene`, by running `myriad_view::scenery` on each frame.

mod crowds;
mod effects;
mod galaxy;
mod ships;
mod surroundings;

use bevy::prelude::*;
use myriad_protocol::shots::Volley;
use myriad_protocol::{Change, Replica};
use myriad_view::scenery::{self, Lens};

use self::galaxy::{KnownOwners, MoonBuildings};
use self::ships::ShipStyles;
use self::surroundings::FogPatches;
use crate::render::Scene;
use crate::state::{FrameStep, ShownWar, Viewport, WarChange, reset};

pub(crate) use myriad_view::scenery::galaxy::LEAST_PLANET_RADIUS;
pub(crate) use myriad_view::scenery::{Fate, ShipSlot};

pub(crate) use self::crowds::Crowds;
pub(crate) use self::effects::Effects;
pub(crate) use self::ships::{BattleSpots, Ships, Wreck};

#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Clock(scenery::Clock);

impl Lens for Viewport {
    fn scale_at(&self, centre: Vec3, radius: f32, margin: f32) -> Option<f32> {
        self.find(centre, radius, margin).map(|seen| seen.scale)
    }
}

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
        scenery::gather(&mut self.changes, changes);
    }

    /// Has the picture forget its ships, and take those of `replica` as they now are.
    pub(crate) fn restate(&mut self, replica: &Replica) {
        self.changes = replica.restatement().collect();
    }
}

pub(crate) fn plugin(app: &mut App) {
    let play = (
        (start_afresh, ships::choose_styles, galaxy::lay_out, surroundings::lay_out)
            .chain()
            .run_if(WarChange::Began.happened()),
        start_afresh.run_if(WarChange::Jumped.happened()),
        ships::choose_styles.run_if(WarChange::Recoloured.happened()),
        take_arrivals,
        keep_time,
        effects::advance,
        galaxy::paint_owners.run_if(on_message::<WarChange>),
        galaxy::show_captures,
        galaxy::raise_buildings,
        ships::play_changes,
    );
    let has_war = resource_exists::<ShownWar>;
    let show = (
        crowds::add_companions,
        surroundings::show_wormholes,
        effects::show,
        surroundings::show_wildlife,
        reset::<FogPatches>.run_if(WarChange::Began.happened()),
        surroundings::show_fog,
    );
    app.add_message::<Wreck>()
        .init_resource::<Arrivals>()
        .init_resource::<Clock>()
        .init_resource::<Crowds>()
        .init_resource::<Effects>()
        .init_resource::<FogPatches>()
        .init_resource::<KnownOwners>()
        .init_resource::<BattleSpots>()
        .init_resource::<ShipStyles>()
        .init_resource::<Ships>()
        .init_resource::<MoonBuildings>()
        .add_systems(Update, play.chain().run_if(has_war).in_set(FrameStep::Play))
        .add_systems(Update, show.chain().run_if(has_war).in_set(FrameStep::Stage));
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
                *crowds = default();
            }
            Change::Snapshot(stamp) => clock.observe(stamp),
            _ => {}
        }
        ships.add(change);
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

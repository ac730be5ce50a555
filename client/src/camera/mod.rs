//! The camera, and the keys that move it.

mod flight;
mod follow_target;
mod modes;
mod pose;
mod rig;
mod shot;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::settings::{Action, Settings};
use crate::stage::BattleSpots;
use crate::state::{Feedback, FrameStep, ShownWar, Viewport, WarChange, in_match};

pub(crate) use self::follow_target::FollowTarget;
pub(crate) use self::modes::{ActiveMode, Mode};
pub(crate) use self::rig::{BATTLE_DISTANCE, REGION_DISTANCE, Rig};

/// Points a second.
const PAN_SPEED: f32 = 750.0;
/// Radians a second.
const ORBIT_SPEED: f32 = 1.5;
/// The logarithm of the factor by which a held key changes the distance in a second.
const ZOOM_SPEED: f32 = 2.0;

/// In free flight: times the distance to the nearest planet, a second.
const FLIGHT_SPEED: f32 = 0.9;

/// On a map with more planets than this, a player starts near home and not on the whole of it.
const LEGIBLE_PLANETS: usize = 100;

/// Where the camera starts.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Opening {
    /// With the director when watching, and on the whole map when playing
    #[default]
    Auto,
    /// The whole map
    Galaxy,
    /// The biggest battle and the planets around it
    Region,
    /// The biggest battle
    Battle,
    /// With the director, at the most important fight
    Director,
    /// Circling the planet of the biggest battle
    Orbit,
    /// Behind a ship in the biggest battle
    Follow,
    /// In free flight
    Free,
}

pub(crate) fn plugin(app: &mut App) {
    let rig = Rig::default();
    let at_war = (
        (survey, modes::begin).chain().run_if(WarChange::Reseated.happened()),
        (open_on_battle, steer, modes::switch).chain().run_if(in_match),
        modes::operate,
        modes::log,
    )
        .chain()
        .run_if(resource_exists::<ShownWar>);
    app.insert_resource(rig.viewport())
        .insert_resource(rig)
        .init_resource::<ActiveMode>()
        .add_message::<Mode>()
        .add_systems(Update, (fit_window, at_war, glide).chain().in_set(FrameStep::Aim));
}

fn fit_window(
    window: Single<&Window, With<PrimaryWindow>>,
    settings: Res<Settings>,
    mut rig: ResMut<Rig>,
) {
    // Windows says that a minimised window is 0 by 0.
    if window.physical_size().min_element() <= 1 {
        return;
    }
    let pixels_per_point = window.scale_factor() * settings.ui_scale_in(window.size());
    rig.resize(window.physical_size().as_vec2() / pixels_per_point, pixels_per_point);
}

fn survey(war: Res<ShownWar>, mut rig: ResMut<Rig>) {
    let home = war.team.map(|team| war.place(war.chart.team(team).home));
    rig.has_tall_bar = home.is_some() && (war.catalogue.is_some() || war.state.diplomacy.is_some());
    rig.survey(war.chart.planets.iter().map(|planet| planet.position).collect(), home);
    if let Some(home) = home.filter(|_| war.chart.planets.len() > LEGIBLE_PLANETS) {
        rig.look_at(home, REGION_DISTANCE * 3.0);
        rig.arrive();
    }
}

/// Goes where the figures say that the battle is, then where the wrecks show it to be, and then
/// leaves the camera to the player.
fn open_on_battle(
    war: Res<ShownWar>,
    spots: Res<BattleSpots>,
    mut opening: ResMut<Opening>,
    mut rig: ResMut<Rig>,
) {
    let distance = match *opening {
        Opening::Region => REGION_DISTANCE,
        Opening::Battle => BATTLE_DISTANCE,
        _ => return,
    };
    if let Some(place) = biggest_battle(&war, &spots) {
        rig.look_at(place, distance);
        rig.arrive();
    }
    if spots.is_informed() {
        *opening = Opening::Galaxy;
    }
}

fn biggest_battle(war: &ShownWar, spots: &BattleSpots) -> Option<Vec3> {
    spots.thickest().or_else(|| war.biggest_battle().map(|planet| war.place(planet)))
}

fn steer(
    mut actions: MessageReader<Action>,
    time: Res<Time<Real>>,
    war: Res<ShownWar>,
    spots: Res<BattleSpots>,
    mut feedback: MessageWriter<Feedback>,
    mut rig: ResMut<Rig>,
) {
    let asked: Vec<Action> = actions.read().copied().collect();
    let seconds = time.delta_secs().min(0.1);
    let axis = |less, more| {
        (f32::from(asked.contains(&more)) - f32::from(asked.contains(&less))) * seconds
    };

    let pan = vec2(axis(Action::PanLeft, Action::PanRight), axis(Action::PanUp, Action::PanDown));
    if let Some(flight) = rig.flight() {
        flight.push(vec3(pan.x, 0.0, pan.y) * FLIGHT_SPEED);
    } else if pan != Vec2::ZERO {
        rig.pan(pan * PAN_SPEED);
    }
    let orbit = axis(Action::OrbitLeft, Action::OrbitRight) * ORBIT_SPEED;
    if orbit != 0.0 {
        // Going round a point to the right turns the view to the left.
        let sense = if rig.flight().is_some() { -1.0 } else { 1.0 };
        rig.orbit(orbit * sense, 0.0);
    }
    let zoom = axis(Action::ZoomIn, Action::ZoomOut);
    if zoom != 0.0 {
        let centre = rig.viewport().size * 0.5;
        rig.zoom((zoom * ZOOM_SPEED).exp(), centre);
    }
    if asked.contains(&Action::WholeMap) {
        rig.show_whole_map();
    }
    if asked.contains(&Action::BiggestBattle) {
        match biggest_battle(&war, &spots) {
            Some(place) => rig.look_at(place, BATTLE_DISTANCE),
            None => _ = feedback.write(Feedback::Refused("Nobody is fighting.".into())),
        }
    }
}

fn glide(time: Res<Time<Real>>, mut rig: ResMut<Rig>, mut viewport: ResMut<Viewport>) {
    rig.glide(time.delta_secs());
    *viewport = rig.viewport();
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    #[test]
    fn a_minimised_window_leaves_the_view_as_it_was() {
        let mut world = World::new();
        world.insert_resource(Settings::default());
        world.insert_resource(Rig::default());
        let window = world.spawn((Window::default(), PrimaryWindow)).id();
        let mut view_in = |width, height| {
            world
                .get_mut::<Window>(window)
                .unwrap()
                .resolution
                .set_physical_resolution(width, height);
            world.run_system_once(fit_window).unwrap();
            world.resource::<Rig>().viewport().size
        };
        let (wide, square) = (view_in(1600, 800), view_in(900, 900));
        assert_ne!(wide, square);
        assert_eq!(view_in(0, 0), square);
    }
}

//! The scene behind the menu and the lobby: a fleet in orbit, which needs no server.

use std::f32::consts::TAU;

use bevy::prelude::*;
use myriad_protocol::{Course, PlanetId, Pose, TICKS_PER_SECOND, Tick};

use crate::camera::Rig;
use crate::render::layers::Globe;
use crate::render::scene::Planet;
use crate::render::{Look, Scene, Shape, Ship};
use crate::state::{FrameStep, ShownWar};

const RADIUS: f32 = 15.0;
const SHIPS: u32 = 700;
const SPEED: f32 = 3.0;
const COLOURS: [Vec3; 2] = [vec3(0.05, 0.42, 1.0), vec3(1.0, 0.30, 0.04)];

pub(crate) fn plugin(app: &mut App) {
    let at_peace = (
        set_up.run_if(resource_removed::<ShownWar>.and_then(not(resource_exists::<ShownWar>))),
        keep_time.run_if(not(resource_exists::<ShownWar>)),
    );
    app.add_systems(Startup, set_up).add_systems(Update, at_peace.in_set(FrameStep::Stage));
}

fn set_up(mut scene: ResMut<Scene>, mut rig: ResMut<Rig>) {
    *scene = default();
    scene.ships.wipe();
    let planet = Planet { owner: COLOURS[0].extend(1.0), ..Planet::neutral(Vec3::ZERO, RADIUS) };
    scene.edit().push(planet);
    scene.edit().push(Globe {
        centre: Vec3::ZERO,
        radius: RADIUS,
        planet: 0,
        seed: 7,
        surface: 0,
        least: 0.0,
    });

    for slot in 0..SHIPS {
        // Irrational multiples of the squares scatter the ships with no pattern to be seen.
        let spread = |step: f64| (f64::from(slot * slot) * step).fract() as f32;
        let fleet = usize::from(slot % 3 == 0);
        let tilt = Quat::from_rotation_z([0.3, -0.42][fleet] + (spread(0.754_877) - 0.5) * 0.12);
        let turn = tilt * Quat::from_rotation_y(spread(0.618_034) * TAU);
        let radius = RADIUS + [6.0, 17.0][fleet] + spread(0.414_214) * 8.0;
        let from = Pose::nearest(turn * Vec3::X * radius, turn * Vec3::Z);
        let course = Course::turning(Tick(0), from, SPEED, turn * Vec3::NEG_X, SPEED / radius);
        let (shape, length) = match slot {
            _ if slot % 170 == 0 => (Shape::Capital, 7.5),
            _ if slot % 16 == 0 => (Shape::Frigate, 2.0),
            _ => (Shape::Interceptor, 0.8),
        };
        let look = Look { shape, length, sampled: false };
        scene.ships.set(slot, Some(Ship::new(course.arc(), PlanetId(0), look, COLOURS[fleet], 0)));
    }
    *rig = default();
    rig.look_at(Vec3::X * -20.0, 120.0);
    rig.orbit(0.0, -0.3);
    rig.arrive();
}

fn keep_time(time: Res<Time<Real>>, mut scene: ResMut<Scene>) {
    let ticks = time.elapsed_secs_f64() * f64::from(TICKS_PER_SECOND);
    (scene.view.tick, scene.view.tick_fraction) = (ticks as u32, ticks.fract() as f32);
}

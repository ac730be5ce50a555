//! The camera's modes: who moves it, and how one takes over from another.

use std::f32::consts::{PI, TAU};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use myriad_protocol::{PlanetId, Source};

use super::follow_target::FollowTarget;
use super::pose::Pose;
use super::rig::Touch;
use super::shot::DirectorShot;
use super::{BATTLE_DISTANCE, Opening, Rig};
use crate::keyboard::Keyboard;
use crate::settings::Action;
use crate::stage::{BattleSpots, Fate, Ships};
use crate::state::{Feedback, Selection, ShownWar, WarChange};

/// Radians a second around a planet.
const ORBIT_DRIFT: f32 = 0.1;
/// How eagerly the camera swings round behind a ship, per second. More would be dizzying in a dogfight.
const SWING: f32 = 0.45;
/// A little to one side, the hull is seen as well as the engines.
const SHOULDER: f32 = 0.45;

/// As a message, it asks for that mode.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Map,
    Director,
    Orbit,
    Follow,
    Free,
}

#[derive(Resource, Default)]
pub(crate) enum ActiveMode {
    #[default]
    Map,
    Director(DirectorShot),
    Orbit(PlanetId),
    /// `None` until there is a ship to follow.
    Follow(Option<FollowTarget>),
    Free,
}

impl Mode {
    fn next(self) -> Self {
        match self {
            Self::Map => Self::Director,
            Self::Director => Self::Orbit,
            Self::Orbit => Self::Follow,
            Self::Follow => Self::Free,
            Self::Free => Self::Map,
        }
    }
}

impl ActiveMode {
    pub(crate) fn mode(&self) -> Mode {
        match self {
            Self::Map => Mode::Map,
            Self::Director(_) => Mode::Director,
            Self::Orbit(_) => Mode::Orbit,
            Self::Follow(_) => Mode::Follow,
            Self::Free => Mode::Free,
        }
    }
}

/// What there is to film.
#[derive(SystemParam)]
pub(super) struct Subjects<'w> {
    war: Res<'w, ShownWar>,
    spots: Res<'w, BattleSpots>,
    ships: Res<'w, Ships>,
    selection: Res<'w, Selection>,
}

impl Subjects<'_> {
    fn start(&self, mode: Mode, before: &ActiveMode, rig: &mut Rig) -> ActiveMode {
        rig.release();
        match (mode, before) {
            (Mode::Map, _) => ActiveMode::Map,
            (Mode::Director, _) => {
                ActiveMode::Director(DirectorShot::of_the_action(&self.war, &self.spots, rig))
            }
            (Mode::Orbit, _) => {
                let planet = self.war.nearest_planet(self.point_of_interest(rig));
                let distance = 55.0 + self.war.chart.planet(planet).radius * 8.0;
                rig.glide_to(Pose::tilted(self.war.place(planet), distance, rig.pose().yaw, 0.35));
                ActiveMode::Orbit(planet)
            }
            (Mode::Follow, ActiveMode::Follow(old)) => {
                ActiveMode::Follow(self.pick(old.as_ref(), rig))
            }
            (Mode::Follow, _) => ActiveMode::Follow(self.pick(None, rig)),
            (Mode::Free, _) => {
                rig.take_off();
                ActiveMode::Free
            }
        }
    }

    fn pick(&self, except: Option<&FollowTarget>, rig: &mut Rig) -> Option<FollowTarget> {
        let Self { war, ships, .. } = self;
        let place = self.point_of_interest(rig);
        let target = FollowTarget::pick(&ships.slots, &war.chart, place, war.now, except)?;
        let distance = 17.0 + war.chart.ship_type(target.ship.kind).length * 4.5;
        rig.glide_to(Pose::tilted(target.position, distance, rig.pose().yaw, 0.3));
        Some(target)
    }

    /// What is selected, or else in the middle of a close view, or else the biggest battle.
    fn point_of_interest(&self, rig: &Rig) -> Vec3 {
        let Self { war, spots, selection, .. } = self;
        let selected = selection.things.last().and_then(|&thing| war.place_of(thing));
        let is_far = rig.viewport().remoteness > 0.8;
        let battle = || super::biggest_battle(war, spots).filter(|_| is_far);
        selected.or_else(battle).unwrap_or(rig.focus())
    }
}

/// A match has come on screen, or the player has a new team.
pub(super) fn begin(
    subjects: Subjects,
    opening: Res<Opening>,
    mut active: ResMut<ActiveMode>,
    mut rig: ResMut<Rig>,
) {
    rig.release();
    let mut start = |mode| subjects.start(mode, &ActiveMode::Map, &mut rig);
    *active = match *opening {
        _ if subjects.war.is_behind_menu => start(Mode::Director),
        Opening::Director => start(Mode::Director),
        Opening::Orbit => start(Mode::Orbit),
        Opening::Follow => start(Mode::Follow),
        Opening::Free => start(Mode::Free),
        Opening::Auto if subjects.war.team.is_none() => {
            return *active = ActiveMode::Director(DirectorShot::establishing(&rig));
        }
        Opening::Auto | Opening::Galaxy | Opening::Region | Opening::Battle => ActiveMode::Map,
    };
    if let ActiveMode::Director(shot) = &mut *active {
        shot.skip_travel();
    }
    rig.arrive();
}

pub(super) fn switch(
    subjects: Subjects,
    mut actions: MessageReader<Action>,
    keyboard: Res<Keyboard>,
    mut requests: MessageReader<Mode>,
    mut changes: MessageReader<WarChange>,
    mut active: ResMut<ActiveMode>,
    mut rig: ResMut<Rig>,
) {
    match (rig.take_touch(), &*active) {
        (Some(_), ActiveMode::Director(_)) | (Some(Touch::Moved), _) => *active = ActiveMode::Map,
        (None, ActiveMode::Director(_)) if keyboard.strayed && !subjects.war.is_behind_menu => {
            rig.release();
            *active = ActiveMode::Map;
        }
        _ => {}
    }
    // After a seek, the fight or the ship may be long gone or yet to come.
    let has_jumped = changes.read().filter(|&&step| step == WarChange::Jumped).count() > 0;
    if has_jumped && matches!(active.mode(), Mode::Director | Mode::Follow) {
        *active = subjects.start(active.mode(), &ActiveMode::Map, &mut rig);
    }
    for _ in actions.read().filter(|&&action| action == Action::CameraMode) {
        *active = subjects.start(active.mode().next(), &active, &mut rig);
    }
    for &mode in requests.read() {
        *active = subjects.start(mode, &active, &mut rig);
    }
    if let (ActiveMode::Orbit(orbited), &[Source::Planet(selected)]) =
        (&*active, &subjects.selection.things[..])
        && selected != *orbited
    {
        *active = subjects.start(Mode::Orbit, &active, &mut rig);
    }
}

pub(super) fn operate(
    subjects: Subjects,
    time: Res<Time<Real>>,
    mut active: ResMut<ActiveMode>,
    mut rig: ResMut<Rig>,
    mut feedback: MessageWriter<Feedback>,
) {
    let (war, seconds) = (&*subjects.war, time.delta_secs());
    match &mut *active {
        ActiveMode::Map => {}
        ActiveMode::Director(shot) => shot.film(seconds, war, &subjects.spots, &mut rig),
        ActiveMode::Orbit(planet) => rig.track(war.place(*planet), ORBIT_DRIFT * seconds),
        ActiveMode::Free => {
            rig.fly(seconds, war.chart.planets.iter().map(|it| (it.position, it.radius)));
        }
        ActiveMode::Follow(target @ None) => *target = subjects.pick(None, &mut rig),
        ActiveMode::Follow(Some(target)) => {
            let goes_on = target.track(&subjects.ships.slots, war.now, seconds);
            let behind = (-target.heading.x).atan2(-target.heading.z) + SHOULDER;
            let lag = (behind - rig.pose().yaw + PI).rem_euclid(TAU) - PI;
            rig.track(target.position, lag * (SWING * seconds).min(1.0));
            if target.fate == Fate::Died {
                rig.draw_back(BATTLE_DISTANCE, seconds);
            }
            if !goes_on {
                if target.fate == Fate::Left {
                    feedback.write(Feedback::Refused("That ship is out of sight.".into()));
                }
                rig.release();
                *active = ActiveMode::Map;
            }
        }
    }
}

/// For bug reports, and for tests that work the keys.
pub(super) fn log(active: Res<ActiveMode>, mut logged: Local<Option<Mode>>) {
    if logged.replace(active.mode()) != Some(active.mode()) {
        debug!("the camera's mode is {:?}", active.mode());
    }
}

//! The camera's modes: who moves it, and how one takes over from another.

use std::f32::consts::{PI, TAU};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use myriad_protocol::{PlanetId, Source};

use super::follow_target::Quarry;
use super::pose::Pose;
use super::rig::Touch;
use super::shot::Shot;
use super::{BATTLE_DISTANCE, Opening, Rig};
use crate::keyboard::Keyboard;
use crate::settings::Action;
use crate::stage::{Fate, Frays, Ships};
use crate::state::{Progress, Remark, Selection, War};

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
pub(crate) enum Operator {
    #[default]
    Map,
    Director(Shot),
    Orbit(PlanetId),
    /// `None` until there is a ship to follow.
    Follow(Option<Quarry>),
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

impl Operator {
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
pub(super) struct Set<'w> {
    war: Res<'w, War>,
    frays: Res<'w, Frays>,
    ships: Res<'w, Ships>,
    selection: Res<'w, Selection>,
}

impl Set<'_> {
    fn start(&self, mode: Mode, before: &Operator, rig: &mut Rig) -> Operator {
        rig.release();
        match (mode, before) {
            (Mode::Map, _) => Operator::Map,
            (Mode::Director, _) => {
                Operator::Director(Shot::of_the_action(&self.war, &self.frays, rig))
            }
            (Mode::Orbit, _) => {
                let planet = self.war.nearest_planet(self.point_of_interest(rig));
                let distance = 55.0 + self.war.chart.planet(planet).radius * 8.0;
                rig.glide_to(Pose::tilted(self.war.place(planet), distance, rig.pose().yaw, 0.35));
                Operator::Orbit(planet)
            }
            (Mode::Follow, Operator::Follow(old)) => Operator::Follow(self.pick(old.as_ref(), rig)),
            (Mode::Follow, _) => Operator::Follow(self.pick(None, rig)),
            (Mode::Free, _) => {
                rig.take_off();
                Operator::Free
            }
        }
    }

    fn pick(&self, except: Option<&Quarry>, rig: &mut Rig) -> Option<Quarry> {
        let Self { war, ships, .. } = self;
        let place = self.point_of_interest(rig);
        let quarry = Quarry::pick(ships.slots(), &war.chart, place, war.now, except)?;
        let distance = 17.0 + war.chart.ship_type(quarry.ship.kind).length * 4.5;
        rig.glide_to(Pose::tilted(quarry.position, distance, rig.pose().yaw, 0.3));
        Some(quarry)
    }

    /// What is selected, or else in the middle of a close view, or else the biggest battle.
    fn point_of_interest(&self, rig: &Rig) -> Vec3 {
        let Self { war, frays, selection, .. } = self;
        let selected = selection.things.last().and_then(|thing| match thing {
            Source::Planet(planet) => Some(war.place(*planet)),
            Source::Fleet(id) => {
                war.state.fleets.get(id).map(|it| it.position(&war.chart, war.now))
            }
        });
        let is_far = rig.lens().remoteness > 0.8;
        let battle = || super::biggest_battle(war, frays).filter(|_| is_far);
        selected.or_else(battle).unwrap_or(rig.focus())
    }
}

/// A match has come on screen, or the player has a new team.
pub(super) fn begin(
    set: Set,
    opening: Res<Opening>,
    mut operator: ResMut<Operator>,
    mut rig: ResMut<Rig>,
) {
    rig.release();
    let mut start = |mode| set.start(mode, &Operator::Map, &mut rig);
    *operator = match *opening {
        _ if set.war.is_scenery => start(Mode::Director),
        Opening::Director => start(Mode::Director),
        Opening::Orbit => start(Mode::Orbit),
        Opening::Follow => start(Mode::Follow),
        Opening::Free => start(Mode::Free),
        Opening::Auto if set.war.team.is_none() => {
            return *operator = Operator::Director(Shot::establishing(&rig));
        }
        Opening::Auto | Opening::Galaxy | Opening::Region | Opening::Battle => Operator::Map,
    };
    if let Operator::Director(shot) = &mut *operator {
        shot.skip_travel();
    }
    rig.arrive();
}

pub(super) fn switch(
    set: Set,
    mut actions: MessageReader<Action>,
    keyboard: Res<Keyboard>,
    mut requests: MessageReader<Mode>,
    mut progress: MessageReader<Progress>,
    mut operator: ResMut<Operator>,
    mut rig: ResMut<Rig>,
) {
    match (rig.take_touch(), &*operator) {
        (Some(_), Operator::Director(_)) | (Some(Touch::Moved), _) => *operator = Operator::Map,
        (None, Operator::Director(_)) if keyboard.strayed && !set.war.is_scenery => {
            rig.release();
            *operator = Operator::Map;
        }
        _ => {}
    }
    // After a seek, the fight or the ship may be long gone or yet to come.
    let has_jumped = progress.read().filter(|&&step| step == Progress::Jumped).count() > 0;
    if has_jumped && matches!(operator.mode(), Mode::Director | Mode::Follow) {
        *operator = set.start(operator.mode(), &Operator::Map, &mut rig);
    }
    for _ in actions.read().filter(|&&action| action == Action::CameraMode) {
        *operator = set.start(operator.mode().next(), &operator, &mut rig);
    }
    for &mode in requests.read() {
        *operator = set.start(mode, &operator, &mut rig);
    }
    if let (Operator::Orbit(orbited), &[Source::Planet(selected)]) =
        (&*operator, &set.selection.things[..])
        && selected != *orbited
    {
        *operator = set.start(Mode::Orbit, &operator, &mut rig);
    }
}

pub(super) fn operate(
    set: Set,
    time: Res<Time<Real>>,
    mut operator: ResMut<Operator>,
    mut rig: ResMut<Rig>,
    mut remarks: MessageWriter<Remark>,
) {
    let (war, seconds) = (&*set.war, time.delta_secs());
    match &mut *operator {
        Operator::Map => {}
        Operator::Director(shot) => shot.film(seconds, war, &set.frays, &mut rig),
        Operator::Orbit(planet) => rig.track(war.place(*planet), ORBIT_DRIFT * seconds),
        Operator::Free => {
            rig.fly(seconds, war.chart.planets.iter().map(|it| (it.position, it.radius)));
        }
        Operator::Follow(quarry @ None) => *quarry = set.pick(None, &mut rig),
        Operator::Follow(Some(quarry)) => {
            let goes_on = quarry.track(set.ships.slots(), war.now, seconds);
            let behind = (-quarry.heading.x).atan2(-quarry.heading.z) + SHOULDER;
            let lag = (behind - rig.pose().yaw + PI).rem_euclid(TAU) - PI;
            rig.track(quarry.position, lag * (SWING * seconds).min(1.0));
            if quarry.fate == Fate::Died {
                rig.draw_back(BATTLE_DISTANCE, seconds);
            }
            if !goes_on {
                if quarry.fate == Fate::Left {
                    remarks.write(Remark::Refused("That ship is out of sight.".into()));
                }
                rig.release();
                *operator = Operator::Map;
            }
        }
    }
}

/// For bug reports, and for tests that work the keys.
pub(super) fn log(operator: Res<Operator>, mut logged: Local<Option<Mode>>) {
    if logged.replace(operator.mode()) != Some(operator.mode()) {
        debug!("the camera's mode is {:?}", operator.mode());
    }
}

//! One pilot's view of the world while it decides, and the steps that all roles share.

use myriad_protocol::terrain::Tile;
use myriad_protocol::{Course, Empires, Fix, PlanetId, ShipSlot, Strategic, Tick, Ticks};

use super::flight::Effects;
use super::steering::{Approach, Ring, Steering};
use super::wormways::Wormways;
use crate::constants::MatchConstants;
use crate::fleets::Fleets;
use crate::plans::{Options, TeamPlan, TeamPlans};
use crate::random::{Purpose, Random};
use crate::rules::ShipRules;
use crate::sensors::{Contact, Sensors};
use crate::ships::{Bearing, Body, Goal, Pilot, Work};
use crate::tiles::{Cursor, Opacity, Ways};

/// The world as it stood at the start of the tick. All pilots read it at once.
pub(super) struct SharedContext<'a> {
    pub sensors: Sensors<'a>,
    pub plans: &'a TeamPlans,
    pub fleets: &'a Fleets,
    pub view: &'a Strategic,
    pub empires: &'a Empires,
    pub ways: &'a Ways,
    pub wormways: Wormways,
}

pub(super) struct PilotContext<'a> {
    pub now: Tick,
    pub constants: &'a MatchConstants,
    pub shared: &'a SharedContext<'a>,
    pub slot: ShipSlot,
    pub body: &'a Body,
    pub rules: &'a ShipRules,
    pub pilot: &'a mut Pilot,
    pub effects: &'a mut Effects,
    /// Where `course` has the ship now.
    pub fix: Fix,
    pub zone_of_fix: PlanetId,
    /// Whom its gun would go for.
    pub prey: Option<Contact>,
    // What the body will have once the decision is applied.
    pub course: Course,
    pub zone: PlanetId,
    pub work: Work,
}

impl<'a> PilotContext<'a> {
    pub(super) fn plan(&self) -> &'a TeamPlan {
        &self.shared.plans.0[self.body.ship.team.index()]
    }

    pub(super) fn random(&self, when: Tick, why: Purpose) -> Random {
        self.constants.random(self.pilot.luck, when, why)
    }

    pub(super) fn set_goal(&mut self, goal: Goal) {
        if self.pilot.goal != goal {
            self.pilot.goal = goal;
            self.leave_station();
        }
    }

    pub(super) fn leave_station(&mut self) {
        self.pilot.on_station = false;
        self.pilot.steering_due = self.now;
        self.pilot.bearing = Bearing::default();
    }

    /// Weighs the team's options, and again after `period`. The odd ticks keep ships that were
    /// launched together from thinking together.
    pub(super) fn rethink(&mut self, options: &Options, period: Ticks, is_restless: bool) {
        self.pilot.rethink_due = self.now + period + Ticks(self.pilot.luck % 16);
        let position = match self.pilot.on_station {
            true => self.constants.chart.planet(self.zone).position,
            false => self.fix.position,
        };
        let is_free = (is_restless && self.pilot.on_station) || self.course.speed() == 0.0;
        let ai = &self.constants.figures.ai;
        let goal = options.choose(ai, self.pilot.luck, position, self.pilot.goal, is_free);
        let goal = goal.map(|goal| options.first_step(self.zone, goal));
        self.set_goal(goal.unwrap_or(Goal::Hold(self.pilot.goal.planet())));
    }

    /// This is also when the ship notices a new zone.
    #[inline]
    pub(super) fn steering(&mut self) -> Steering<'a> {
        let Fix { position, heading, travel } = self.fix;
        self.zone = self.zone_of_fix;
        let mut tiles = self.shared.sensors.tiles;
        let pace =
            if tiles.is_in_use() { self.look_around(&mut tiles, Tile::at(position)) } else { 1.0 };
        Steering {
            now: self.now,
            course: self.course,
            position,
            heading,
            travel,
            planet: self.constants.chart.planet(self.zone),
            leg: self.constants.leg,
            top_speed: self.pilot.top_speed,
            acceleration: self.pilot.acceleration,
            turn_rate: self.rules.turn_rate,
            pace,
            tiles,
            was_baulked: false,
        }
    }

    /// Brings `tiles` to the ship's chunk, and returns the share of its speed that it has there.
    fn look_around(&mut self, tiles: &mut Cursor, tile: Tile) -> f32 {
        tiles.slot = self.pilot.chunk;
        self.effects.visits.extend(tiles.visit_to_report(tile, self.now));
        self.pilot.chunk = tiles.slot;
        match tiles.site(tile).opacity {
            Opacity::NEBULA => self.constants.logistics.nebula_pace,
            _ => 1.0,
        }
    }

    /// The ring between two heights above the goal's planet.
    pub(super) fn ring_above(&self, low: f32, high: f32, docks: bool) -> Ring {
        let planet = self.constants.chart.planet(self.pilot.goal.planet());
        let (inner, outer) = (planet.radius + low, planet.radius + high);
        Ring { centre: planet.position, inner, outer, taste: self.taste(), docks }
    }

    /// Where ships wait: clear of the surface, and well inside the zone.
    pub(super) fn holding_ring(&self) -> Ring {
        self.ring_above(4.0, self.constants.leg - 1.0, false)
    }

    pub(super) fn taste(&self) -> f32 {
        (self.pilot.luck >> 24) as f32 / 255.0
    }

    pub(super) fn is_steering_due(&self) -> bool {
        self.now >= self.pilot.steering_due
    }

    pub(super) fn approach(&mut self, mut steering: Steering<'a>, ring: &Ring) {
        (self.pilot.steering_due, self.pilot.on_station) = match self.navigate(&mut steering, ring)
        {
            Approach::UnderWay(ticks) => (self.now + ticks, false),
            Approach::OnStation => (Tick::NEVER, true),
        };
        self.course = steering.course;
    }
}

//! The galaxy and its war as creatures meet them: obstacles, garrisons and traders.

use glam::{Vec2, Vec3, Vec3Swizzles};
use myriad_protocol::{Course, CreatureId, PlanetId, ShipRole, Tick};

use super::WildlifeRules;
use super::habitat::Habitat;
use crate::constants::MatchConstants;
use crate::ships::{Body, Census, Target};
use crate::tiles::Cursor;

/// The most ships that a hunter looks at in one turn.
const SEARCH_BUDGET: usize = 96;

pub(super) struct Surroundings<'a> {
    pub now: Tick,
    pub constants: &'a MatchConstants,
    pub rules: &'a WildlifeRules,
    pub habitat: &'a Habitat,
    pub tiles: Cursor<'a>,
    pub census: &'a Census,
    pub bodies: &'a [Body],
}

/// A trader that a hunter has its eye on.
pub(super) struct Prey {
    pub target: Target,
    pub course: Course,
    pub distance: f32,
}

impl Surroundings<'_> {
    /// Whether a creature of this radius can go along the line without touching anything.
    pub(super) fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let level = |place: Vec2| place.extend(0.0).xzy();
        self.habitat.is_clear(from, to, radius)
            && self.tiles.is_clear(level(from), level(to), radius)
    }

    /// Where a creature likes to be at `place`: level with the planets, give or take a little of its
    /// own, so that a herd has some thickness.
    pub(super) fn lift(&self, place: Vec2, id: CreatureId) -> Vec3 {
        let height = self.constants.chart.level(place) + f32::from(id.0 >> 8) / 32.0 - 4.0;
        Vec3::new(place.x, height, place.y)
    }

    /// The zone's planet, if there are fighters enough at it to scare grazers.
    pub(super) fn garrison(&self, zone: PlanetId) -> Option<Vec2> {
        let forces = self.census.zone(zone).iter();
        let strength: u32 = forces.map(|presence| presence.force.fighters.strength).sum();
        (strength >= self.rules.escort).then(|| self.constants.chart.planet(zone).position.xz())
    }

    /// The nearest trader within `reach` whose side has no escort in the zone.
    pub(super) fn prey(&self, zone: PlanetId, from: Vec3, reach: f32) -> Option<Prey> {
        let present = self.census.zone(zone);
        let escort = |team| -> u32 {
            let allies =
                present.iter().filter(|it| self.constants.chart.allied(it.force.team, team));
            allies.map(|it| it.force.fighters.strength).sum()
        };
        let exposed = (present.iter())
            .filter(|it| it.force.traders > 0 && escort(it.force.team) < self.rules.escort);
        let ships = exposed.flat_map(|presence| &presence.roster).take(SEARCH_BUDGET);
        ships
            .map(|&slot| (slot, &self.bodies[slot.index()]))
            .filter(|(_, body)| self.constants.units.ship(body.ship.kind).role == ShipRole::Trader)
            .map(|(slot, body)| Prey {
                target: Target::Ship { slot, serial: body.serial as u16 },
                course: body.ship.course,
                distance: body.ship.course.position_at(self.now).distance(from),
            })
            .filter(|prey| prey.distance <= reach)
            .min_by_key(|prey| prey.distance.to_bits())
    }
}

//! Where creatures live: a disc with the planets as obstacles, and sunlit fields.
//!
//! Creatures see and meet as if from above, so places here are (x, z).

use glam::{Vec2, Vec3Swizzles};
use myriad_protocol::trig::Angle;
use myriad_protocol::{Chart, Tick};

use super::WildlifeRules;
use crate::galaxy::turn;
use crate::random::{Purpose, Random};

/// How far life goes on beyond the outermost planet.
const RIM: f32 = 70.0;
/// In a wider galaxy every length grows instead of the herds, which bounds their cost.
const WIDEST_UNSCALED: f32 = 950.0;
/// The middle of a field, from its planet, as a share of the field's radius.
const FIELD_OFFSET: f32 = 0.6;

pub(super) struct Habitat {
    pub radius: f32,
    /// Multiplies every length and speed in the rules.
    pub scale: f32,
    /// The turns under which the map is the same, each as its cosine and sine.
    pub turns: Vec<Vec2>,
    /// Each is followed by its turned copies.
    pub fields: Vec<Vec2>,
    pub field_radius: f32,
    twilight: f32,
    /// Centre and radius.
    planets: Vec<(Vec2, f32)>,
}

impl Habitat {
    pub(super) fn new(chart: &Chart, rules: &WildlifeRules) -> Self {
        let scale = (chart.radius / WIDEST_UNSCALED).max(1.0);
        let field_radius = rules.field_radius * scale;
        let fold = if chart.flat { chart.seat_ids().len() } else { 1 };
        let turns: Vec<_> = (0..fold).map(|step| turn(step, fold).x_axis.xz()).collect();

        // The homes come first, so every player has a field. The others go to random planets.
        let mut random = Random::new(chart.seed, 0, Tick(0), Purpose::Habitat);
        let mut hosts: Vec<_> = chart.planets.iter().step_by(fold).collect();
        let homes = chart.seat_ids().len() / fold;
        hosts[homes..].sort_by_cached_key(|_| random.word());
        let wanted = hosts.len() as f32 * rules.fields_per_planet / (scale * scale);
        hosts.truncate((wanted + 0.999) as usize);
        let fields = hosts.iter().flat_map(|planet| {
            let offset = unit(Angle(random.word())) * field_radius * FIELD_OFFSET;
            turns.iter().map(move |turn| turn.rotate(planet.position.xz() + offset))
        });
        Self {
            radius: chart.radius + RIM * scale,
            scale,
            fields: fields.collect(),
            turns,
            field_radius,
            twilight: rules.twilight,
            planets: chart
                .planets
                .iter()
                .map(|planet| (planet.position.xz(), planet.radius))
                .collect(),
        }
    }

    /// From the twilight between the fields to 1 in the middle of one.
    pub(super) fn light(&self, place: Vec2) -> f32 {
        let squares = self.fields.iter().map(|field| field.distance_squared(place));
        let nearest = squares.fold(f32::INFINITY, f32::min);
        (1.0 - nearest / (self.field_radius * self.field_radius)).max(self.twilight)
    }

    /// Whether the line ends inside the rim and keeps `margin` from every planet.
    pub(super) fn is_clear(&self, from: Vec2, to: Vec2, margin: f32) -> bool {
        let (way, length) = (to - from).normalize_and_length();
        let misses = |&(centre, radius): &(Vec2, f32)| {
            let offset = centre - from;
            let nearest = way * offset.dot(way).clamp(0.0, length);
            nearest.distance_squared(offset) >= (radius + margin) * (radius + margin)
        };
        to.length() <= self.radius && self.planets.iter().all(misses)
    }
}

pub(super) fn unit(angle: Angle) -> Vec2 {
    let (sin, cos) = angle.sin_cos();
    Vec2::new(cos, sin)
}

/// A point within `radius` of the origin, every one as likely.
pub(super) fn scatter(radius: f32, random: &mut Random) -> Vec2 {
    unit(Angle(random.word())) * radius * random.unit().sqrt()
}

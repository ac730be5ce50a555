//! Where planets and fleets are on screen, and which of them is under a point.

use bevy::prelude::*;
use myriad_protocol::{FleetId, PlanetId, Source};
use myriad_view::WarView;
use myriad_view::scenery::galaxy::most_inflated_radius;

use crate::stage::LEAST_PLANET_RADIUS;
use crate::state::{ScreenPoint, ShownWar, Viewport};

/// Half of the least width of a planet's click target, in points.
const PLANET_REACH: f32 = 20.0;
const FLEET_REACH: f32 = 13.0;
/// Things this far outside the window are kept, since their plates may reach into it.
const MARGIN: f32 = 60.0;

#[derive(Clone, Copy)]
pub(super) struct PlanetMark {
    pub(super) id: PlanetId,
    pub(super) at: Vec2,
    pub(super) radius: f32,
}

#[derive(Clone, Copy)]
pub(super) struct FleetMark {
    pub(super) id: FleetId,
    pub(super) at: Vec2,
    pub(super) heading: Vec2,
}

#[derive(Resource, Default)]
pub(super) struct Marks {
    pub(super) planets: Vec<PlanetMark>,
    pub(super) fleets: Vec<FleetMark>,
}

impl Marks {
    /// So many planets show that any mark would only hide the territories.
    pub(super) fn are_thronged(&self) -> bool {
        self.planets.len() > 400
    }

    pub(super) fn new(war: &WarView, viewport: &Viewport) -> Self {
        let most_inflated = most_inflated_radius(&war.chart);
        let planet = |id| {
            let ScreenPoint { at, scale } = viewport.project(war.place(id))?;
            let radius = (war.chart.planet(id).radius * scale)
                .max(LEAST_PLANET_RADIUS.min(most_inflated * scale));
            viewport.shows(at, MARGIN + radius).then_some(PlanetMark { id, at, radius })
        };
        let mut parked = vec![0u8; war.chart.planets.len()];
        let fleets = war.state.fleets.iter().filter_map(|(&id, fleet)| {
            if let Some(stop) = fleet.stopped_at() {
                // Fleets at a planet stand in a fan above it, clear of its plate.
                let (planet, earlier) = (planet(stop)?, &mut parked[stop.index()]);
                let outward = Vec2::from_angle(-0.6 - f32::from(*earlier % 4) * 0.65);
                *earlier = earlier.wrapping_add(1);
                let at = planet.at + outward * (planet.radius + 15.0);
                return Some(FleetMark { id, at, heading: -outward });
            }
            let position = fleet.position(&war.chart, war.now);
            let course = (war.place(fleet.next) - war.place(fleet.from)).normalize_or_zero();
            let (at, ahead) =
                (viewport.project(position)?.at, viewport.project(position + course)?.at);
            let heading = (ahead - at).normalize_or(Vec2::X);
            viewport.shows(at, MARGIN).then_some(FleetMark { id, at, heading })
        });
        Self {
            fleets: fleets.collect(),
            planets: war.chart.planet_ids().filter_map(planet).collect(),
        }
    }

    pub(super) fn planet_at(&self, point: Vec2) -> Option<PlanetId> {
        self.nearest_planet(point).map(|(_, mark)| mark.id)
    }

    /// The nearer of a planet and a fleet, but never a fleet over the planet's own disc.
    pub(super) fn thing_at(&self, point: Vec2) -> Option<Source> {
        let fleets = self.fleets.iter().map(|mark| (mark.at.distance(point), mark.id));
        let fleet =
            fleets.filter(|&(gap, _)| gap <= FLEET_REACH).min_by(|a, b| a.0.total_cmp(&b.0));
        match (self.nearest_planet(point), fleet) {
            (Some((gap, planet)), Some((nearer, id)))
                if nearer < gap && gap > planet.radius + 2.0 =>
            {
                Some(Source::Fleet(id))
            }
            (Some((_, planet)), _) => Some(Source::Planet(planet.id)),
            (None, fleet) => fleet.map(|(_, id)| Source::Fleet(id)),
        }
    }

    pub(super) fn things_in(&self, area: Rect) -> impl Iterator<Item = Source> {
        let planets = self.planets.iter().map(|mark| (mark.at, Source::Planet(mark.id)));
        let fleets = self.fleets.iter().map(|mark| (mark.at, Source::Fleet(mark.id)));
        planets.chain(fleets).filter(move |(at, _)| area.contains(*at)).map(|(_, thing)| thing)
    }

    fn nearest_planet(&self, point: Vec2) -> Option<(f32, &PlanetMark)> {
        let planets = self.planets.iter().map(|mark| (mark.at.distance(point), mark));
        planets
            .filter(|(gap, mark)| *gap <= PLANET_REACH.max(mark.radius + 6.0))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

pub(super) fn locate(war: Res<ShownWar>, viewport: Res<Viewport>, mut marks: ResMut<Marks>) {
    *marks = Marks::new(&war, &viewport);
}

/// For bug reports about clicks that miss, and for tests that work the mouse.
pub(super) fn log(war: Res<ShownWar>, marks: Res<Marks>) {
    for PlanetMark { id, at, .. } in &marks.planets {
        let owner = war.state.owner(*id).map_or("Nobody".into(), |team| war.team_title(team));
        debug!("{owner}'s {} is at {:.0} {:.0}", war.name(*id), at.x, at.y);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_far_planet_is_forty_points_wide_to_click_even_with_a_fleet_over_it() {
        let marks = Marks {
            planets: vec![PlanetMark {
                id: PlanetId(1),
                at: Vec2::ZERO,
                radius: LEAST_PLANET_RADIUS,
            }],
            fleets: vec![FleetMark { id: FleetId(2), at: vec2(8.0, 0.0), heading: Vec2::X }],
        };
        let planet = Some(Source::Planet(PlanetId(1)));

        assert_eq!(marks.thing_at(vec2(0.0, 20.0)), planet);
        assert_eq!(marks.thing_at(vec2(8.0, 0.0)), planet);
        assert_eq!(marks.thing_at(vec2(15.0, 0.0)), Some(Source::Fleet(FleetId(2))));
        assert_eq!(marks.thing_at(vec2(-21.0, 0.0)), None);
    }
}

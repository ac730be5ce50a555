//! Picks what to steer for next: the goal itself, a wormhole, or a post on the way round the rock.

use glam::{Vec3, Vec3Swizzles};
use myriad_protocol::terrain::Tile;
use myriad_protocol::{Course, Mouth, PlanetId, Pose, Ticks};

use super::context::PilotContext;
use super::steering::{Approach, Ring, STEP, Steering};
use crate::random::Purpose;
use crate::ships::{Bearing, Mark};
use crate::tiles::{STEPS, Trip, WayRequest};

/// Less than the posts have between them, so that being a unit off a post does not hide the next.
const SIGHT_MARGIN: f32 = 2.0;
/// Posts further off are not worth a look, since a nearer one leads to them.
const POST_RANGE: f32 = 200.0;
/// This near to a post, a ship looks for the next.
const PASSING: f32 = 6.0;
const MOUTH_RADIUS: f32 = 7.0;

impl<'a> PilotContext<'a> {
    /// Sets a course that leads to `ring`, which is at the goal's planet.
    #[inline]
    pub(super) fn navigate(&mut self, steering: &mut Steering<'a>, ring: &Ring) -> Approach {
        if self.shared.view.wormholes.is_empty() && self.constants.chart.terrain.belts.is_empty() {
            return steering.approach(ring);
        }
        let mut mouth = self.shortcut(steering.position);
        if let Some([_, exit]) = mouth.take_if(|[entry, _]| {
            entry.position.as_vec3().distance(steering.position) < MOUTH_RADIUS
        }) {
            self.emerge(steering, exit);
        }
        let entry = mouth.map(|[entry, _]| (entry.planet, entry.position.as_vec3()));
        let planet = entry.map_or(self.pilot.goal.planet(), |(planet, _)| planet);
        if self.needs_a_mark(steering, planet) {
            let aim = entry.map_or_else(|| steering.aim(ring), |(_, position)| position);
            self.pilot.bearing.mark = self.find_mark(steering, planet, aim);
        }
        let progress = match (self.pilot.bearing.mark, entry) {
            (Mark::Post(tile), _) => Approach::UnderWay(self.pass(steering, tile, planet)),
            (Mark::Lost, _) => Approach::UnderWay(
                steering.settle(Tile::at(steering.position).at_height(steering.position.y)),
            ),
            (_, Some((_, position))) => Approach::UnderWay(steering.head_for(position, 0.0)),
            (_, None) => steering.approach(ring),
        };
        if steering.was_baulked {
            self.pilot.bearing.mark = Mark::Unknown;
        }
        match progress {
            Approach::UnderWay(ticks) if self.pilot.bearing.mark == Mark::Unknown => {
                Approach::UnderWay(ticks.min(STEP))
            }
            progress => progress,
        }
    }

    /// The open wormhole, here or on friendly ground, that most shortens the trip.
    fn shortcut(&self, position: Vec3) -> Option<[Mouth; 2]> {
        let goal = self.constants.chart.planet(self.pilot.goal.planet()).position;
        let (direct, least_gain) = (position.distance(goal), 2.0 * self.constants.leg);
        if direct <= least_gain {
            return None;
        }
        let length = |[entry, exit]: [Mouth; 2]| {
            position.distance(entry.position.as_vec3()) + exit.position.as_vec3().distance(goal)
        };
        let ways = self.shared.wormways.of(self.zone, self.body.alliance);
        (ways.map(|way| (length(way.mouths), way)))
            .filter(|(length, _)| length + least_gain < direct)
            .min_by_key(|(length, way)| (length.to_bits(), way.rank))
            .map(|(_, way)| way.mouths)
    }

    fn emerge(&mut self, steering: &mut Steering<'a>, exit: Mouth) {
        let scatter = self.random(self.now, Purpose::Navigation).direction();
        let position = exit.position.as_vec3();
        let inward = (self.constants.chart.planet(exit.planet).position - position).normalize();
        let pose = Pose::nearest(position + scatter * 2.0, (inward + scatter * 0.7).normalize());
        self.course = Course::straight(self.now, pose, self.course.speed());
        self.fix = self.course.fix_at(self.now);
        self.zone_of_fix = self.constants.nearest.zone_of(self.fix.position, exit.planet);
        self.pilot.bearing = Bearing::default();
        *steering = Steering { top_speed: steering.top_speed, ..self.steering() };
    }

    fn needs_a_mark(&self, steering: &Steering, planet: PlanetId) -> bool {
        match self.pilot.bearing.mark {
            Mark::Unknown | Mark::Lost => true,
            Mark::Goal => false,
            Mark::Post(tile) => {
                tile == self.tile_of(planet)
                    || tile.centre().distance(steering.position.xz()) < PASSING
            }
        }
    }

    fn find_mark(&mut self, steering: &Steering, planet: PlanetId, aim: Vec3) -> Mark {
        let (here, tiles) = (steering.position, steering.tiles);
        let sees = |point| tiles.is_clear(here, point, SIGHT_MARGIN);
        if sees(aim) {
            return Mark::Goal;
        }
        let trip = Trip { from: *self.pilot.bearing.from.get_or_insert(self.zone), to: planet };
        let Some(way) = self.shared.ways.get(trip).filter(|way| !way.posts.is_empty()) else {
            // Until the answer comes it flies straight on, and the steering keeps it off the rock.
            self.ask_the_way(trip, self.tile_of(trip.from));
            return Mark::Unknown;
        };
        let posts = way.posts.iter().map(|post| (post.tile.centre().distance(here.xz()), post));
        let posts = posts.filter(|(distance, _)| (1.0..POST_RANGE).contains(distance));
        let mut posts: Vec<_> = posts
            .map(|(distance, post)| ((distance + post.remaining).to_bits(), post.tile))
            .collect();
        posts.sort_unstable();
        let Some(&(_, post)) = posts.iter().find(|(_, tile)| sees(tile.at_height(0.0))) else {
            let tile = Tile::at(here);
            if tile.centre().distance(here.xz()) < 1.0 {
                self.ask_the_way(trip, tile);
            }
            return Mark::Lost;
        };
        // Ships pass a far post on all sides, so that a fleet stays a cloud and does not file past.
        let beside = post + STEPS[self.random(self.now, Purpose::Navigation).below(STEPS.len())];
        let is_far =
            post.centre().distance(here.xz()) > 3.0 * Tile::SIZE && post != self.tile_of(planet);
        let aside = beside.at_height(0.0);
        let leads_on = || tiles.is_clear(aside, post.at_height(0.0), SIGHT_MARGIN);
        Mark::Post(if is_far && sees(aside) && leads_on() { beside } else { post })
    }

    fn ask_the_way(&mut self, trip: Trip, start: Tile) {
        let request = WayRequest { trip, start };
        if !self.shared.ways.was_asked(request) {
            self.effects.way_requests.push(request);
        }
    }

    /// Flies to a post, climbing or sinking towards `planet` as it goes.
    fn pass(&self, steering: &mut Steering, post: Tile, planet: PlanetId) -> Ticks {
        let (here, chart) = (steering.position, &self.constants.chart);
        let (goal, distance) = (chart.planet(planet), post.centre().distance(here.xz()));
        if distance < PASSING {
            return steering.settle(post.at_height(here.y));
        }
        let height = goal.position.y + (self.taste() - 0.5) * self.constants.leg;
        let share = distance / (distance + post.centre().distance(goal.position.xz()));
        let mut point = post.at_height(here.y + (height - here.y) * share);
        // Ways ignore planets, which ships can fly over.
        let below = chart.planet(self.constants.nearest.zone_of(point, self.zone));
        let room = below.radius + PASSING;
        if point.distance(below.position) < room {
            point.y = below.position.y + room.copysign(point.y - below.position.y);
        }
        // From the edge of the goal's clearing, all of its orbits are in sight.
        let short =
            if post == self.tile_of(planet) { self.constants.leg - Tile::REACH } else { 0.0 };
        steering.head_for(point, short)
    }

    fn tile_of(&self, planet: PlanetId) -> Tile {
        Tile::at(self.constants.chart.planet(planet).position)
    }
}

//! Moves a camera as a spectator does: it glides to something of interest, stays, and moves on.

use std::time::{Duration, Instant};

use fastrand::Rng;
use glam::Vec3;
use myriad_protocol::{Camera, Chart, PlanetId, Strategic};

const GLIDE: Duration = Duration::from_millis(1500);
const STAY_MS: std::ops::Range<u64> = 2000..8000;
const BATTLE_DISTANCE: f32 = 90.0;
const REGION_DISTANCE: f32 = 350.0;

pub(super) struct Tour {
    one_battle: bool,
    rng: Rng,
    leg: Option<Glide>,
}

#[derive(Clone, Copy)]
struct Glide {
    from: Camera,
    to: Camera,
    started: Instant,
    ends: Instant,
}

impl Tour {
    pub(super) fn new(one_battle: bool, rng: Rng) -> Self {
        Self { one_battle, rng, leg: None }
    }

    pub(super) fn camera(&mut self, chart: &Chart, state: &Strategic, now: Instant) -> Camera {
        let leg = self.leg.filter(|leg| now < leg.ends).unwrap_or_else(|| {
            let from = self.leg.map_or(whole_galaxy(chart), |leg| leg.to);
            let ends = now + GLIDE + Duration::from_millis(self.rng.u64(STAY_MS));
            Glide { from, to: self.next_sight(chart, state), started: now, ends }
        });
        self.leg = Some(leg);
        match (now - leg.started).div_duration_f32(GLIDE) {
            1.0.. => leg.to,
            progress => Camera {
                focus: leg.from.focus.lerp(leg.to.focus, progress),
                distance: leg.from.distance * (leg.to.distance / leg.from.distance).powf(progress),
            },
        }
    }

    fn next_sight(&mut self, chart: &Chart, state: &Strategic) -> Camera {
        let at = |planet, distance| Camera { focus: chart.planet(planet).position, distance };
        let mut planets: Vec<PlanetId> = chart.planet_ids().collect();
        planets.sort_by_cached_key(|&p| std::cmp::Reverse((fighting(state, p), state.ships_in(p))));
        if self.one_battle {
            return at(planets[0], BATTLE_DISTANCE);
        }
        match self.rng.u8(..10) {
            ..5 => at(planets[self.rng.usize(..planets.len().min(8))], BATTLE_DISTANCE),
            5..8 => at(planets[self.rng.usize(..planets.len())], REGION_DISTANCE),
            _ => whole_galaxy(chart),
        }
    }
}

fn whole_galaxy(chart: &Chart) -> Camera {
    Camera { focus: Vec3::ZERO, distance: (chart.radius * 2.5).max(REGION_DISTANCE) }
}

/// The fighters in a zone other than its largest team's, so that a mere garrison counts as none.
fn fighting(state: &Strategic, zone: PlanetId) -> u64 {
    let fighters = state.forces[zone.index()].iter().map(|force| u64::from(force.fighters.ships));
    fighters.clone().sum::<u64>() - fighters.max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use myriad_host::MatchFlags;
    use myriad_protocol::{Force, Might, TeamId};

    use super::*;

    #[test]
    fn cameras_roam_unless_held_on_the_biggest_battle() {
        let chart = MatchFlags::default().setup().unwrap().chart().unwrap();
        let force = |team, ships| Force {
            team: TeamId(team),
            fighters: Might { ships, strength: ships },
            ..Force::default()
        };
        let mut state = Strategic::new(&chart);
        state.forces[3] = vec![force(0, 9000)];
        state.forces[5] = vec![force(0, 500), force(1, 400)];
        let cameras = |one_battle| {
            let (mut tour, start) = (Tour::new(one_battle, Rng::with_seed(1)), Instant::now());
            let times = (0..120).map(|second| start + Duration::from_secs(second));
            let mut cameras = Vec::from_iter(times.map(|now| tour.camera(&chart, &state, now)));
            cameras.drain(..2);
            cameras.dedup_by(|a, b| a.focus.distance(b.focus) < 0.01);
            cameras
        };

        let battle = Camera { focus: chart.planets[5].position, distance: BATTLE_DISTANCE };
        assert_eq!(cameras(true), [battle]);
        assert!(cameras(false).len() > 10);
    }
}

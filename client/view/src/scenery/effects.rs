//! Turns shots and deaths into beams, fire and sparks, where the camera can see them.

use glam::{Vec3, Vec4, vec3};
use myriad_protocol::Tick;
use myriad_protocol::shots::Volley;

use super::records::{Beam, Burst};
use super::{Lens, Pool, Random, Styles};

/// A volley holds the shots of this many ticks.
const VOLLEY_TICKS: f32 = 3.0;
/// How long a bolt takes to reach its target.
const FLIGHT_TICKS: f32 = 3.0;
/// Companions die with their ship, but a few explosions are enough to show it.
const MOST_ECHOES: f32 = 4.0;
/// Sparks and shock rings with a smaller radius on screen, in points, would not be made out.
const LEAST_SPARKS: f32 = 6.0;
/// Effects this far outside the window, in points, are kept in case the camera turns to them.
const MARGIN: f32 = 100.0;
const EMBER: Vec3 = vec3(1.0, 0.45, 0.12);

pub struct Effects<L> {
    pub beams: Pool<Beam>,
    pub fireballs: Pool<Burst>,
    pub shocks: Pool<Burst>,
    pub sparks: Pool<Burst>,
    /// The tick being drawn, at which whatever is noticed in the state is shown to happen.
    pub(super) now: Tick,
    lens: Option<L>,
    random: Random,
}

impl<L> Default for Effects<L> {
    fn default() -> Self {
        let (beams, fireballs, shocks, sparks, now, random) = Default::default();
        Self { beams, fireballs, shocks, sparks, now, lens: None, random }
    }
}

impl<L: Lens> Effects<L> {
    /// Forgets what is over by the tick `now`. `room` is the most explosions to keep.
    pub fn advance(&mut self, now: f64, room: usize, lens: L) {
        (self.now, self.lens) = (Tick(now as u32), Some(lens));
        self.beams.advance(now, room * 2);
        self.fireballs.advance(now, room);
        self.shocks.advance(now, room);
        self.sparks.advance(now, room);
    }

    pub fn running(&self) -> usize {
        let bursts =
            [&self.fireballs, &self.shocks, &self.sparks].map(|pool| pool.running().count());
        self.beams.running().count() + bursts.iter().sum::<usize>()
    }

    /// The radius on screen, in points, of something that is in view.
    fn seen(&self, at: Vec3, radius: f32) -> Option<f32> {
        Some(radius * self.lens.as_ref()?.scale_at(at, radius, MARGIN)?)
    }

    fn is_plain(&self, burst: &Burst) -> bool {
        self.seen(burst.centre, burst.radius).is_some_and(|points| points > LEAST_SPARKS)
    }

    fn burst(&mut self, centre: Vec3, radius: f32, colour: Vec3) -> Burst {
        Burst { centre, radius, colour, seed: self.random.seed(), ..Burst::default() }
    }

    fn shower(&mut self, tick: Tick, delay_ticks: f32, seconds: f32, sparks: Burst) {
        if self.is_plain(&sparks) {
            let seed = self.random.seed();
            self.sparks.add(tick, delay_ticks, seconds, Burst { seed, ..sparks });
        }
    }

    pub fn fire(&mut self, volley: &Volley, styles: &Styles) {
        for shot in &volley.shots {
            let Some(&colour) = styles.tints.get(shot.team.index()) else { continue };
            if self.seen(shot.to, shot.from.distance(shot.to)).is_none() {
                continue;
            }
            let (width, seconds, splash) =
                if shot.heavy { (0.42, 0.4, 1.9) } else { (0.24, 0.32, 1.2) };
            let heavy = f32::from(shot.heavy);
            let beam = Beam { gun: shot.from, hit: shot.to, progress: 0.0, width, colour, heavy };
            let delay = -self.random.roll() * VOLLEY_TICKS;
            self.beams.add(volley.tick, delay, seconds, beam);
            let drift = (shot.to - shot.from).clamp_length_max(splash * 0.4);
            let sparks = Burst { drift, ..self.burst(shot.to, splash, colour) };
            self.shower(volley.tick, delay + FLIGHT_TICKS, 0.3, sparks);
        }
    }

    /// Something `size` long is destroyed, and with it the `copies` that stood for its like.
    pub(super) fn wreck(
        &mut self,
        tick: Tick,
        at: Vec3,
        velocity: Vec3,
        size: f32,
        colour: Vec3,
        copies: f32,
    ) {
        let (radius, seconds) = (1.2 + size * 0.8, 0.75 + size * 0.12);
        if self.seen(at, radius * 3.0).is_none() {
            return;
        }
        let fire = Burst { drift: velocity * 0.2, ..self.burst(at, radius, colour) };
        self.explode(tick, 0.0, seconds, fire);
        let shock = Burst { radius: radius * 2.4, colour: colour.lerp(EMBER, 0.25) * 0.45, ..fire };
        if size > 2.0 && self.is_plain(&shock) {
            self.shocks.add(tick, 0.0, seconds * 0.8, shock);
        }
        for _ in 0..(copies - 1.0).clamp(0.0, MOST_ECHOES) as u32 {
            let centre = at + self.random.scatter() * (2.5 + copies.sqrt());
            let delay = self.random.roll() * 9.0;
            self.explode(tick, delay, seconds, Burst { centre, ..fire });
        }
        // A capital ship goes up in a chain of explosions.
        for _ in 0..(size - 2.0).min(12.0) as u32 {
            let (delay, centre) =
                (self.random.roll() * 30.0, at + self.random.scatter() * size * 0.55);
            self.explode(tick, delay, 0.9, Burst { centre, radius: radius * 0.35, ..fire });
        }
    }

    fn explode(&mut self, tick: Tick, delay_ticks: f32, seconds: f32, fire: Burst) {
        let fire = Burst { seed: self.random.seed(), ..fire };
        self.fireballs.add(tick, delay_ticks, seconds, fire);
        if self.is_plain(&fire) {
            let radius = fire.radius * 2.6;
            self.shower(tick, delay_ticks, seconds * 1.3, Burst { radius, ..fire });
        }
    }

    /// A level ring that announces a capture or a finished building.
    pub(super) fn shock_ring(&mut self, tick: Tick, centre: Vec3, radius: f32, colour: Vec3) {
        self.shocks.add(tick, 0.0, 1.8, Burst { centre, radius, colour, ..Burst::default() });
    }

    /// By this chance, a builder's torch sparks somewhere within `reach` of `at`.
    pub(super) fn weld(&mut self, tick: Tick, at: Vec3, reach: f32, chance: f32) {
        if self.random.roll() < chance {
            let place = at + self.random.scatter().with_y(0.0) * reach;
            let sparks = self.burst(place, 1.0, vec3(0.5, 0.7, 1.0));
            self.shower(tick, 0.0, 0.45, sparks);
        }
    }

    /// The places and powers of the fires that throw most light on what is in view.
    pub fn brightest_fires<const N: usize>(&self, eye: Vec3) -> [Vec4; N] {
        let mut best = [(0.0, Vec4::ZERO); N];
        for (progress, fire) in self.fireballs.running() {
            let power = (fire.radius * (1.0 - progress) * 4.0).powi(2);
            let rank = power / fire.centre.distance_squared(eye);
            if let Some(place) = best.iter().position(|&(other, _)| other < rank) {
                best[place..].rotate_right(1);
                best[place] = (rank, fire.centre.extend(power));
            }
        }
        best.map(|(_, fire)| fire)
    }
}

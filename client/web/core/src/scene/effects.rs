//! Hands the beams and explosions to the renderer, which times them and culls them itself.

use bytemuck::Pod;
use glam::Vec3;
use myriad_view::scenery::{Effects, Lens, Pool};

use super::update::{Batch, BatchKind};

/// The most explosions in one update.
pub(super) const ROOM: usize = 2_000;

/// The camera is on the other thread, so to the worker everything is in plain view.
pub(super) struct SeesAll;

impl Lens for SeesAll {
    fn scale_at(&self, _centre: Vec3, _radius: f32, _margin: f32) -> Option<f32> {
        Some(100.0)
    }
}

pub(super) fn hand_over(effects: &mut Effects<SeesAll>, now: f64) -> [Batch; 4] {
    [
        timed(BatchKind::Beams, &mut effects.beams, now),
        timed(BatchKind::Fireballs, &mut effects.fireballs, now),
        timed(BatchKind::Shocks, &mut effects.shocks, now),
        timed(BatchKind::Sparks, &mut effects.sparks, now),
    ]
}

/// Each record is followed by a texel with its start and its end, in ticks from `now`.
fn timed<R: Pod>(kind: BatchKind, pool: &mut Pool<R>, now: f64) -> Batch {
    let mut batch = Batch { kind, bytes: Vec::new() };
    for (start, end, effect) in pool.drain() {
        batch.push(effect);
        batch.push([(start - now) as f32, (end - now) as f32]);
    }
    batch
}

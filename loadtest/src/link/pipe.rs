//! One direction of a bad link, without sockets or a clock.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::Faults;

/// IPv4's and UDP's headers, which a real bottleneck has to carry too.
const HEADER_BYTES: usize = 28;
/// A bottleneck's queue holds this much time, like a home router's, and at least a few packets.
const QUEUE: Duration = Duration::from_millis(300);
const MIN_QUEUE_BYTES: usize = 4500;
/// The delay drifts to a new random value about this often.
const DRIFT: Duration = Duration::from_millis(50);

/// Packets leave in the order in which they came, as they do on a real path.
pub(super) struct Pipe<P> {
    faults: Faults,
    bottleneck: Option<Bottleneck>,
    drift: Drift,
    rng: Rng,
    in_flight: VecDeque<(Instant, P)>,
}

struct Bottleneck {
    kbit: u32,
    free_at: Instant,
}

/// The jitter is a continuous function of time. An independent draw for each packet would either
/// reorder them or, with each waiting for the one before, hold them all at the greatest delay.
struct Drift {
    since: Instant,
    from: f64,
    to: f64,
}

impl<P> Pipe<P> {
    pub(super) fn new(faults: Faults, kbit: Option<u32>, rng: Rng, now: Instant) -> Self {
        let bottleneck = kbit.map(|kbit| Bottleneck { kbit, free_at: now });
        let drift = Drift { since: now, from: 0.0, to: 0.0 };
        Self { faults, bottleneck, drift, rng, in_flight: VecDeque::new() }
    }

    pub(super) fn push(&mut self, packet: P, bytes: usize, now: Instant) {
        if self.rng.f64() < self.faults.loss {
            return;
        }
        let sent = self.bottleneck.as_mut().map_or(Some(now), |neck| neck.pass(bytes, now));
        if let Some(sent) = sent {
            let due = sent + self.delay(sent);
            self.in_flight.push_back((due, packet));
        }
    }

    pub(super) fn next_due(&self) -> Option<Instant> {
        self.in_flight.front().map(|&(due, _)| due)
    }

    pub(super) fn pop(&mut self, now: Instant) -> Option<P> {
        self.in_flight.pop_front_if(|(due, _)| *due <= now).map(|(_, packet)| packet)
    }

    fn delay(&mut self, now: Instant) -> Duration {
        let Faults { latency, jitter, .. } = self.faults;
        // A delay that fell faster than time passes would let one packet overtake another.
        let period = DRIFT.max(jitter);
        let drift = &mut self.drift;
        while now >= drift.since + period {
            let to = self.rng.f64() * 2.0 - 1.0;
            *drift = Drift { since: drift.since + period, from: drift.to, to };
        }
        let progress = (now - drift.since).div_duration_f64(period);
        let offset = jitter.as_secs_f64() * (drift.from + (drift.to - drift.from) * progress);
        Duration::from_secs_f64((latency.as_secs_f64() + offset).max(0.0) / 2.0)
    }
}

impl Bottleneck {
    /// When the packet's last bit is through, unless the queue has no room for it.
    fn pass(&mut self, bytes: usize, now: Instant) -> Option<Instant> {
        let time_for = |bytes: usize| Duration::from_millis(bytes as u64 * 8) / self.kbit;
        let through = self.free_at.max(now) + time_for(bytes + HEADER_BYTES);
        (through - now <= QUEUE.max(time_for(MIN_QUEUE_BYTES))).then(|| {
            self.free_at = through;
            through
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// Offers a 1,000-byte packet every millisecond, and gives each survivor's delay.
    fn delays(faults: Faults, kbit: Option<u32>, seconds: u32) -> Vec<Duration> {
        let start = Instant::now();
        let mut pipe = Pipe::new(faults, kbit, Rng::with_seed(7), start);
        for now in (0..seconds * 1000).map(|ms| start + MS * ms) {
            pipe.push(now, 1000 - HEADER_BYTES, now);
        }
        assert!(pipe.in_flight.iter().is_sorted_by_key(|(due, _)| due));
        std::iter::from_fn(|| {
            let due = pipe.next_due()?;
            assert!(pipe.pop(due - MS / 1000).is_none());
            Some(due - pipe.pop(due)?)
        })
        .collect()
    }

    #[test]
    fn each_direction_takes_half_the_latency_and_half_the_jitter() {
        let delays = delays(Faults { latency: MS * 150, jitter: MS * 20, loss: 0.0 }, None, 60);

        let (least, most) = (*delays.iter().min().unwrap(), *delays.iter().max().unwrap());
        let mean = delays.iter().sum::<Duration>() / 60_000;
        assert_eq!(delays.len(), 60_000);
        assert!((MS * 65..MS * 66).contains(&least) && (MS * 84..=MS * 85).contains(&most));
        assert!(mean.abs_diff(MS * 75) < MS, "{mean:?}");
    }

    #[test]
    fn the_stated_share_is_lost() {
        let arrived = delays(Faults { loss: 0.02, ..Faults::default() }, None, 100).len();
        assert!((97_800..98_200).contains(&arrived), "{arrived}");
    }

    #[test]
    fn a_bottleneck_passes_its_rate_and_its_queue_is_bounded() {
        let delays = delays(Faults::default(), Some(64), 100);
        assert!((800..=805).contains(&delays.len()), "{}", delays.len());
        assert!(delays.iter().all(|&delay| delay < MS * 600));
    }
}

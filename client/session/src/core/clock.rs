//! Estimates the server's clock from pings.

use std::collections::VecDeque;
use std::time::Duration;

use myriad_protocol::control::{Ping, Pong, ServerTime};
use web_time::Instant;

const INTERVAL: Duration = Duration::from_secs(2);
/// The first few pings go out quickly, since the very first queues behind the join's burst.
const EARLY_INTERVAL: Duration = Duration::from_millis(250);
const EARLY_PINGS: u32 = 4;
/// A server that has crashed and is back can say so only in answer to a packet, so silence is
/// probed sooner.
const SILENCE: Duration = Duration::from_millis(500);
/// Half a minute's worth at most: too short for two clocks to drift a millisecond or two apart.
const SAMPLES: usize = 16;

pub(super) struct ServerClock {
    origin: Instant,
    next_ping: Instant,
    /// When the server was last heard, or last pinged.
    quiet_since: Instant,
    pings: u32,
    samples: VecDeque<PingSample>,
}

#[derive(Clone, Copy)]
struct PingSample {
    round_trip: Duration,
    /// Our time, and the server's, when the ping reached it.
    local: Instant,
    server: ServerTime,
}

impl ServerClock {
    pub(super) fn new(now: Instant) -> Self {
        Self { origin: now, next_ping: now, quiet_since: now, pings: 0, samples: VecDeque::new() }
    }

    pub(super) fn next_ping(&self) -> Instant {
        self.next_ping.min(self.quiet_since + SILENCE)
    }

    pub(super) fn hear(&mut self, now: Instant) {
        self.quiet_since = now;
    }

    pub(super) fn hurry(&mut self) {
        self.next_ping = self.origin;
    }

    pub(super) fn ping(&mut self, now: Instant, round_trip: Duration) -> Option<Ping> {
        (now >= self.next_ping()).then(|| {
            self.quiet_since = now;
            self.pings = self.pings.saturating_add(1);
            self.next_ping = now + if self.pings < EARLY_PINGS { EARLY_INTERVAL } else { INTERVAL };
            Ping { stamp: (now - self.origin).as_micros() as u64, round_trip: round_trip.into() }
        })
    }

    pub(super) fn pong(&mut self, pong: Pong, now: Instant) {
        let since_sent = (now - self.origin).checked_sub(Duration::from_micros(pong.stamp));
        let Some(since_sent) = since_sent else { return };
        let round_trip = since_sent.saturating_sub(pong.held.into());
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        let local = now - since_sent + round_trip / 2;
        self.samples.push_back(PingSample { round_trip, local, server: pong.received });
    }

    /// Trusts the quickest ping, which had the least room for being slow in one direction only.
    pub(super) fn server_time(&self, now: Instant) -> Option<ServerTime> {
        let best = self.samples.iter().min_by_key(|sample| sample.round_trip)?;
        Some(best.server + now.saturating_duration_since(best.local))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_silent_server_is_pinged_twice_a_second_and_a_talking_one_seldom() {
        let pings_in_ten_seconds = |talks: bool| {
            let (start, mut pings) = (Instant::now(), 0);
            let mut clock = ServerClock::new(start);
            for now in (0..200).map(|step| start + Duration::from_millis(step * 50)) {
                talks.then(|| clock.hear(now));
                pings += usize::from(clock.ping(now, Duration::ZERO).is_some());
            }
            pings
        };
        assert_eq!([true, false].map(pings_in_ten_seconds), [8, 22]);
    }

    #[test]
    fn neither_a_retransmission_nor_a_busy_server_shifts_the_clock() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let server_at = |local: u64| ServerTime::from(ms(60_000 + local));
        let mut clock = ServerClock::new(start);

        for (sent, up, held, down) in [(0, 400, 0, 75), (1000, 75, 30, 75), (2000, 75, 0, 300)] {
            let stamp = clock.ping(start + ms(sent), ms(150)).unwrap().stamp;
            let pong = Pong { stamp, received: server_at(sent + up), held: ms(held).into() };
            clock.pong(pong, start + ms(sent + up + held + down));
        }

        assert_eq!(clock.server_time(start + ms(5000)), Some(server_at(5000)));
    }
}

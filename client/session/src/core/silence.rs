//! Notices a connection from which no packet comes.
//!
//! QUIC's own idle timeout stretches with the round trip. After a stall of some seconds it takes
//! the round trip to be that long, and retransmits as seldom, while a new connection would work.

use myriad_transport::settings::IDLE_TIMEOUT;
use web_time::Instant;

#[derive(Default)]
pub(super) struct Silence {
    /// The packets that had come when one last did, and that time.
    heard: Option<(u64, Instant)>,
}

impl Silence {
    pub(super) fn is_too_long(&mut self, packets_received: u64, now: Instant) -> bool {
        self.heard.take_if(|(packets, _)| *packets != packets_received);
        let (_, since) = self.heard.get_or_insert((packets_received, now));
        now - *since > IDLE_TIMEOUT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_time_without_a_packet_counts() {
        let (mut silence, start) = (Silence::default(), Instant::now());
        let mut after =
            |halves, packets| silence.is_too_long(packets, start + IDLE_TIMEOUT / 2 * halves);
        // The second is an owner that has not polled for long, while packets came.
        assert_eq!(
            [after(0, 1), after(9, 2), after(10, 2), after(12, 2)],
            [false, false, false, true]
        );
    }
}

//! Cubic, with a floor under its window that random loss cannot push it through.
//!
//! Cubic takes every loss for congestion, and at 2% loss and 150 ms carries only two thirds of a
//! 1 Mbit/s feed. The floor is twice the minimum round trip times the rate that the viewer really
//! takes, so on a slow link it sinks with that rate; a floor on the nominal budget would flood it.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use quinn::congestion::{Controller, ControllerFactory, Cubic};
use quinn_proto::RttEstimator;

/// How long plain Cubic rules after a stretch in which every packet was lost.
const SUSPENSION: Duration = Duration::from_secs(5);

/// The bytes a second that one viewer has lately been taking.
#[derive(Debug, Default)]
pub(super) struct DeliveredRate(AtomicU32);

impl DeliveredRate {
    pub(super) fn set(&self, bytes_per_second: u32) {
        self.0.store(bytes_per_second, Ordering::Relaxed);
    }
}

pub(super) struct CubicFactory(pub(super) Arc<DeliveredRate>);

impl ControllerFactory for CubicFactory {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        Box::new(FlooredCubic::new(self.0.clone(), now, mtu))
    }
}

#[derive(Clone)]
struct FlooredCubic {
    cubic: Cubic,
    rate: Arc<DeliveredRate>,
    floor: u64,
    suspended_until: Instant,
}

impl FlooredCubic {
    fn new(rate: Arc<DeliveredRate>, now: Instant, mtu: u16) -> Self {
        Self { cubic: Cubic::new(Arc::default(), now, mtu), rate, floor: 0, suspended_until: now }
    }

    fn update_floor(&mut self, now: Instant, min_rtt: Duration) {
        if now >= self.suspended_until {
            let rate = f64::from(self.rate.0.load(Ordering::Relaxed));
            self.floor = (2.0 * min_rtt.as_secs_f64() * rate) as u64;
        }
    }
}

impl Controller for FlooredCubic {
    fn on_ack(
        &mut self,
        now: Instant,
        sent: Instant,
        bytes: u64,
        app_limited: bool,
        rtt: &RttEstimator,
    ) {
        self.cubic.on_ack(now, sent, bytes, app_limited, rtt);
        self.update_floor(now, rtt.min());
    }

    fn on_congestion_event(
        &mut self,
        now: Instant,
        sent: Instant,
        persistent: bool,
        lost_bytes: u64,
    ) {
        self.cubic.on_congestion_event(now, sent, persistent, lost_bytes);
        if persistent {
            (self.floor, self.suspended_until) = (0, now + SUSPENSION);
        }
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.cubic.on_mtu_update(mtu);
    }

    fn window(&self) -> u64 {
        self.cubic.window().max(self.floor)
    }

    fn initial_window(&self) -> u64 {
        self.cubic.initial_window()
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_floor_outlasts_loss_follows_the_rate_and_yields_to_persistent_congestion() {
        let (start, rtt) = (Instant::now(), Duration::from_millis(250));
        let at = |second| start + Duration::from_secs(second);
        let rate = Arc::<DeliveredRate>::default();
        let mut controller = FlooredCubic::new(rate.clone(), start, 1200);

        rate.set(100_000);
        controller.update_floor(start, rtt);
        (1..10)
            .for_each(|second| controller.on_congestion_event(at(second), at(second), false, 1200));
        assert_eq!(controller.window(), 50_000);

        rate.set(8000);
        controller.update_floor(at(10), rtt);
        assert_eq!(controller.window(), 4000);

        controller.on_congestion_event(at(11), at(11), true, 1200);
        controller.update_floor(at(15), rtt);
        assert_eq!(controller.window(), 2400);
        controller.update_floor(at(16), rtt);
        assert_eq!(controller.window(), 4000);
    }
}

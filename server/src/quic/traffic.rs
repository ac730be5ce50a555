//! Adds what one connection has cost on the wire to the server's metrics.

use std::convert::Infallible;
use std::time::Duration;

use quinn::Connection;

use crate::Metrics;

const INTERVAL: Duration = Duration::from_secs(1);

/// Counts the remainder when it is dropped.
pub(super) struct TrafficMeter<'a> {
    quic: &'a Connection,
    metrics: &'a Metrics,
    sent: u64,
    received: u64,
}

impl<'a> TrafficMeter<'a> {
    pub(super) fn new(quic: &'a Connection, metrics: &'a Metrics) -> Self {
        Self { quic, metrics, sent: 0, received: 0 }
    }

    pub(super) async fn follow(&mut self) -> Infallible {
        loop {
            self.count();
            tokio::time::sleep(INTERVAL).await;
        }
    }

    fn count(&mut self) {
        let stats = self.quic.stats();
        let (sent, received) = (stats.udp_tx.bytes, stats.udp_rx.bytes);
        self.metrics.count_traffic(sent - self.sent, received - self.received);
        (self.sent, self.received) = (sent, received);
    }
}

impl Drop for TrafficMeter<'_> {
    fn drop(&mut self) {
        self.count();
    }
}

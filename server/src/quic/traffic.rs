//! Adds what one connection has cost on the wire to the server's metrics.

use std::convert::Infallible;
use std::mem::replace;
use std::time::Duration;

use quinn::Connection;

use crate::Metrics;

const INTERVAL: Duration = Duration::from_secs(1);

/// Counts the remainder when it is dropped.
pub(super) struct Traffic<'a> {
    quic: &'a Connection,
    metrics: &'a Metrics,
    sent: u64,
    received: u64,
}

impl<'a> Traffic<'a> {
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
        let (stats, figures) = (self.quic.stats(), self.metrics.figures());
        let (sent, received) = (stats.udp_tx.bytes, stats.udp_rx.bytes);
        figures.sent_bytes.inc_by(sent - replace(&mut self.sent, sent));
        figures.received_bytes.inc_by(received - replace(&mut self.received, received));
    }
}

impl Drop for Traffic<'_> {
    fn drop(&mut self) {
        self.count();
    }
}

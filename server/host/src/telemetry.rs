//! What a host tells whoever keeps its metrics.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use myriad_protocol::control::Refusal;

use crate::admin::Vitals;

#[derive(Clone, Copy)]
pub enum Measurement<'a> {
    /// What one tick took, with its snapshots.
    Tick(Duration),
    /// Each system's mean time in a tick, lately. There are none while no match runs.
    Systems(&'a [(&'a str, Duration)]),
    Vitals(&'a Vitals),
    Joined,
    MatchBegan,
    OrderApplied,
    /// With the refusal's code.
    Refused(Refused, &'a str),
}

/// What was refused.
#[derive(Clone, Copy)]
pub enum Refused {
    Join,
    Order,
    Request,
}

/// Where measurements go. By default, nowhere.
#[derive(Clone)]
pub struct Telemetry(Arc<dyn Fn(Measurement) + Send + Sync>);

impl Telemetry {
    pub fn new(record: impl Fn(Measurement) + Send + Sync + 'static) -> Self {
        Self(Arc::new(record))
    }

    pub(crate) fn record(&self, measurement: Measurement) {
        self.0(measurement);
    }

    pub(crate) fn refused(&self, what: Refused, why: &Refusal) {
        self.record(Measurement::Refused(what, &why.code));
    }
}

impl Default for Telemetry {
    fn default() -> Self {
        Self::new(|_| {})
    }
}

impl fmt::Debug for Telemetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Telemetry")
    }
}

//! A bad network between the bots and their socket: real packets are delayed or thrown away.

mod pipe;
mod socket;

use std::time::Duration;

use serde::Serialize;
pub(crate) use socket::network;

use crate::seconds::seconds;

/// What the link does to the packets of every bot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Faults {
    /// Added to the round trip, half in each direction.
    #[serde(rename = "latency_s", serialize_with = "seconds")]
    pub latency: Duration,
    /// The most by which the round trip wanders above or below that.
    #[serde(rename = "jitter_s", serialize_with = "seconds")]
    pub jitter: Duration,
    /// The share of packets lost in each direction, from 0 to 1.
    pub loss: f64,
}

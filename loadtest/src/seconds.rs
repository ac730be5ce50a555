//! Writes a `Duration` in the JSON report as a number of seconds.

use std::time::Duration;

use serde::{Serialize, Serializer};

pub(crate) fn seconds<S: Serializer>(span: &Duration, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_f64(span.as_secs_f64())
}

pub(crate) fn optional_seconds<S: Serializer>(
    span: &Option<Duration>,
    out: S,
) -> Result<S::Ok, S::Error> {
    span.map(|span| span.as_secs_f64()).serialize(out)
}

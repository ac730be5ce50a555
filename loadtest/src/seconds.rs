//! Writes a `Duration` in the JSON report as a number of seconds.

use std::time::Duration;

use serde::{Serialize, Serializer};

/// For a `Duration`, or an optional one.
pub(crate) fn seconds<S: Serializer>(
    span: &(impl Copy + Into<Option<Duration>>),
    out: S,
) -> Result<S::Ok, S::Error> {
    (*span).into().map(|span| span.as_secs_f64()).serialize(out)
}

//! A moment of a match, as people read it.

use myriad_protocol::{TICKS_PER_SECOND, Tick};

/// Minutes and seconds, such as `12:05`.
pub(crate) fn clock(tick: Tick) -> String {
    let seconds = tick.0 / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

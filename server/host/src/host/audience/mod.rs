//! What the host does for those who watch, beyond their feeds.

pub(super) mod broadcasts;
mod casting;
mod replays;
mod rewinds;

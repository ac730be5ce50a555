//! Tells a viewer that its snapshots come from the match's replay.

use serde::{Deserialize, Serialize};

use super::Table;
use crate::frame::Kind;
use crate::{Chart, Tick};

/// See [`Request::Rewind`](crate::control::Request::Rewind).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rewound {
    /// The moment that was asked for.
    pub to: Tick,
}

impl Table for Rewound {
    const KIND: Kind = Kind(72);

    fn fits(&self, _: &Chart) -> bool {
        true
    }
}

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
    /// 0 in a pause.
    pub speed_percent: u16,
    /// The latest moment that the viewer may ask for.
    pub end: Tick,
    pub beyond: Beyond,
}

/// What a viewer is shown on leaving a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Beyond {
    Live,
    Results,
    /// They came for the replay alone.
    Nothing,
}

impl Rewound {
    pub const FASTEST: f32 = 8.0;

    pub fn speed(self) -> f32 {
        f32::from(self.speed_percent) / 100.0
    }
}

impl Table for Rewound {
    const KIND: Kind = Kind(72);

    fn fits(&self, _: &Chart) -> bool {
        true
    }
}

//! What a server's owner may change while a match runs.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Line;

/// Sent to the owner alone, on joining and after each change. Having it means being allowed to
/// use [`SetSpeed`](super::Request::SetSpeed) and [`Tune`](super::Request::Tune).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// The game time per real time that was asked for.
    pub speed: f32,
    /// Empty while there is no war.
    pub figures: Vec<Figure>,
}

impl Controls {
    /// What a client may ask for.
    pub const SPEEDS: RangeInclusive<f32> = 0.25..=8.0;
}

/// A number in the rules that can be tuned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub key: FigureKey,
    pub value: f64,
    /// What the match began with.
    pub original: f64,
    /// It takes no fractions.
    pub is_whole: bool,
}

/// A dotted key of the rules file, such as `ships.frigate.gun.damage`.
pub type FigureKey = Line<128>;

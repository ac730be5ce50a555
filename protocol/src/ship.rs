//! A ship as viewers see it.

use crate::{Course, ShipTypeId, TeamId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ship {
    pub course: Course,
    pub team: TeamId,
    pub kind: ShipTypeId,
    pub health: Health,
    /// A random byte that the ship keeps for life and across zones, to vary its look by.
    pub mark: u8,
}

/// Remaining health in eighths, rounded up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Health {
    eighths_lost: u8,
}

impl Health {
    pub const FULL: Self = Self { eighths_lost: 0 };
    pub(crate) const BITS: u32 = 3;

    #[inline]
    pub fn from_fraction(left: f32) -> Self {
        Self { eighths_lost: (((1.0 - left) * 8.0) as u8).min(7) }
    }

    pub fn fraction(self) -> f32 {
        1.0 - f32::from(self.eighths_lost) / 8.0
    }

    pub(crate) fn code(self) -> u32 {
        self.eighths_lost.into()
    }

    pub(crate) fn from_code(code: u32) -> Self {
        Self { eighths_lost: code as u8 }
    }
}

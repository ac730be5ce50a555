//! Pages: the unit in which ships are replicated.
//!
//! A page holds up to 256 ships of one tier in one zone. Its changes are encoded once, however
//! many viewers follow it. A viewer follows the pages of a zone up to some [`PageKey`].

mod page;
pub(crate) mod read;
mod write;

pub(crate) use page::Page;
use serde::{Deserialize, Serialize};
pub use write::{PageWriter, write_deltas, write_trim, write_whole};

use crate::{Chart, PlanetId, Point, ShipTypeId, Tick};

/// A place in a page. It names a ship only while that ship stays in the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u8);

/// How early a ship is sent when a zone is sampled. Each tier has as many ships as all before it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tier(u8);

/// A page of a zone. Keys sort by tier, then by part.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PageKey(u16);

/// What the records in a zone's pages are relative to.
#[derive(Clone, Copy, Debug)]
pub struct Basis {
    now: Tick,
    anchor: Point,
    team_bits: u32,
    type_bits: u32,
}

/// A record starts with one of these two-bit codes.
mod op {
    pub(super) const STEER: u32 = 0;
    pub(super) const ENTER: u32 = 1;
    pub(super) const HEALTH: u32 = 2;
    /// Two more bits tell which of the four below.
    pub(super) const OTHER: u32 = 3;

    pub(super) const DIE: u32 = 0;
    pub(super) const LEAVE: u32 = 1;
    pub(super) const END: u32 = 2;
    pub(super) const END_WITH_CHECKSUM: u32 = 3;
}

/// A block starts with its zone, shifted left by two, plus one of these.
mod block {
    pub(super) const DELTAS: u32 = 0;
    pub(super) const WHOLE: u32 = 1;
    pub(super) const TRIM: u32 = 2;
}

impl Tier {
    pub const COUNT: usize = 8;
    pub const FIRST: Self = Self(0);

    /// Ships at least this strong are too conspicuous to leave out of a sample.
    pub const ALWAYS_SHOWN_STRENGTH: u32 = 10;

    /// Half of all hashes give the last tier, a quarter the one before, and so on.
    pub fn from_hash(hash: u32) -> Self {
        Self(7 - hash.trailing_zeros().min(7) as u8)
    }

    /// It goes by the chart, which tuning leaves alone, since clients do.
    pub fn of(chart: &Chart, kind: ShipTypeId, hash: u32) -> Self {
        match chart.ship_type(kind).strength {
            Self::ALWAYS_SHOWN_STRENGTH.. => Self::FIRST,
            _ => Self::from_hash(hash),
        }
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

impl PageKey {
    /// No page sorts before it.
    pub const FIRST: Self = Self(0);
    /// Sorts after every page that exists.
    pub const END: Self = Self(u16::MAX);
    /// A tier of a zone has at most this many pages: two million ships.
    pub const MAX_PARTS: usize = 0x1fff;

    pub fn new(tier: Tier, part: usize) -> Self {
        assert!(part < Self::MAX_PARTS, "a zone cannot hold this many ships");
        Self(u16::from(tier.0) << 13 | part as u16)
    }

    pub fn tier(self) -> Tier {
        Tier((self.0 >> 13) as u8)
    }

    /// The tier goes in the low bits on the wire, so that most keys take one byte.
    fn to_wire(self) -> u32 {
        self.0.rotate_left(3).into()
    }

    fn from_wire(number: u32) -> Self {
        Self((number as u16).rotate_right(3))
    }
}

impl Basis {
    pub fn new(chart: &Chart, zone: PlanetId, now: Tick) -> Self {
        let bits_for = |count: usize| usize::BITS - (count - 1).leading_zeros();
        Self {
            now,
            anchor: Point::nearest(chart.planet(zone).position),
            team_bits: bits_for(chart.teams.len()),
            type_bits: bits_for(chart.ship_types.len()),
        }
    }
}

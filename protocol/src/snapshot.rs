//! The snapshot stream: a chart, then snapshots, each of which is a run of smaller frames.

use serde::{Deserialize, Serialize};

use crate::frame::{self, Kind};
use crate::pages::PageKey;
pub use crate::strategic::tables::{
    Rows, read_changes as read_strategic, write_changes as write_strategic,
};
use crate::{Chart, Epoch, PlanetId, Stamp};

pub(crate) const CHART: Kind = Kind(1);
pub(crate) const SNAPSHOT: Kind = Kind(2);

// Inside a snapshot. The strategic tables take the kinds from 16 up.
pub(crate) const STAMP: Kind = Kind(1);
pub(crate) const RESET: Kind = Kind(2);
pub(crate) const PAGES: Kind = Kind(3);

/// No frame on this stream is longer.
pub(crate) const MAX_FRAME_BYTES: usize = 16 << 20;

/// What a replica tells the server about the stream. The server sends no faster than it hears.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplicaReport {
    pub epoch: Epoch,
    /// Bytes of the stream that have been applied, counted from the end of the chart.
    pub applied: u64,
    /// Pages found to be wrong since the last report. The server sends them again.
    pub damaged: Vec<(PlanetId, PageKey)>,
}

/// The frame that opens a match. It makes a replica forget the one before.
pub fn chart_frame(epoch: Epoch, chart: &Chart) -> Vec<u8> {
    let mut out = Vec::new();
    frame::write_message(&mut out, CHART, &(epoch, chart));
    out
}

/// The parts of one viewer's snapshot, each encoded already.
#[derive(Clone, Copy, Debug)]
pub struct Snapshot<'a> {
    pub stamp: Stamp,
    /// Forget all ships and all strategic state first.
    pub reset: bool,
    /// From [`write_strategic`].
    pub strategic: &'a [u8],
    /// From the writers in [`pages`](crate::pages).
    pub pages: &'a [u8],
}

impl Snapshot<'_> {
    /// The most that [`Self::frame`] adds to the strategic state and the pages.
    pub const OVERHEAD_BYTES: usize = 28;

    pub fn frame(&self) -> Vec<u8> {
        let mut out = self.before_pages(self.pages.len());
        out.extend_from_slice(self.pages);
        out
    }

    /// The frame up to its pages, for a caller that would rather not have those copied.
    pub fn head(&self) -> Vec<u8> {
        self.before_pages(0)
    }

    fn before_pages(&self, spare_capacity: usize) -> Vec<u8> {
        let mut head = Vec::with_capacity(Self::OVERHEAD_BYTES);
        frame::write_message(&mut head, STAMP, &self.stamp);
        if self.reset {
            frame::write(&mut head, RESET, &[]);
        }
        let before_strategic = head.len();
        frame::write_header(&mut head, PAGES, self.pages.len());
        let (opening, pages_header) = head.split_at(before_strategic);

        let length = head.len() + self.strategic.len();
        let mut out = Vec::with_capacity(length + 6 + spare_capacity);
        frame::write_header(&mut out, SNAPSHOT, length + self.pages.len());
        for part in [opening, self.strategic, pages_header] {
            out.extend_from_slice(part);
        }
        out
    }
}

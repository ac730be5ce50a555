//! The feed of a lockstep seat: no ships, and all of the strategic state exactly, whenever it is due.

use std::time::Duration;

use myriad_protocol::snapshot::{self, Rows, Snapshot};
use myriad_protocol::{Chart, Epoch, Stamp, Strategic, Tick};

use crate::HistoryLog;
use crate::history::{Bookmark, Scope};

/// It has no budget and no clock, so what a bot is told depends on the match alone.
#[derive(Default)]
pub struct Briefing {
    sent: Option<Strategic>,
    bookmark: Bookmark,
}

impl Briefing {
    /// The next bytes of the seat's snapshot stream. `view` has only what the seat may know.
    pub fn next(
        &mut self,
        chart: &Chart,
        tick: Tick,
        view: &Strategic,
        history_log: &HistoryLog,
    ) -> Vec<u8> {
        let mut stream = match self.sent {
            None => snapshot::chart_frame(Epoch::default(), chart),
            Some(_) => Vec::new(),
        };
        self.sent.take_if(|sent| sent.limits() != view.limits());
        let (reset, mut strategic) = (self.sent.is_none(), Vec::new());
        let sent = self.sent.get_or_insert_with(|| Strategic::new(chart));
        snapshot::write_strategic(sent, view, Rows::All, &mut strategic);
        let scope = Scope { alliance: view.fog.as_ref().map(|fog| fog.alliance), until: tick };
        history_log.write(&mut self.bookmark, scope, usize::MAX, &mut strategic);
        let stamp = Stamp::new(tick, Duration::from_secs_f32(tick.seconds()));
        stream.extend(Snapshot { stamp, reset, strategic: &strategic, pages: &[] }.frame());
        stream
    }
}

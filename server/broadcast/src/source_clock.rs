//! Translates the source's times into the broadcast's own, which outlast a restart of the source.

use myriad_protocol::control::ServerTime;

/// The estimate of the source's clock wavers by less. Following that would make the picture waver.
const TOLERANCE_MICROS: u64 = 20_000;

#[derive(Default)]
pub(crate) struct SourceClock {
    ahead_micros: Option<i64>,
}

impl SourceClock {
    /// Returns whether translations have changed.
    pub(crate) fn follow(&mut self, source: Option<ServerTime>, own: ServerTime) -> bool {
        let Some(ahead) = source.map(|it| it.0.wrapping_sub(own.0) as i64) else { return false };
        let is_news = self.ahead_micros.is_none_or(|it| it.abs_diff(ahead) > TOLERANCE_MICROS);
        if is_news {
            self.ahead_micros = Some(ahead);
        }
        is_news
    }

    pub(crate) fn forget(&mut self) {
        self.ahead_micros = None;
    }

    pub(crate) fn own(&self, time: ServerTime) -> Option<ServerTime> {
        match time {
            ServerTime(u64::MAX) => Some(time),
            ServerTime(micros) => {
                Some(ServerTime(micros.saturating_sub_signed(self.ahead_micros?)))
            }
        }
    }
}

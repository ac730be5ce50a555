//! Fetches a replay a few parts at a time, and carries on after a reconnection.

use myriad_protocol::control::{ClientMessage, ReplayName, ReplayPart};

use super::SessionCore;
use crate::{Event, Link};

pub(super) struct Download {
    name: ReplayName,
    /// In bytes. The total is known from the first part.
    asked: u64,
    received: u64,
    total: Option<u64>,
}

impl SessionCore {
    /// Asks for a finished match's replay, such as [`Self::recorded`], in place of any other. It
    /// comes as [`Event::ReplayPart`], or the server refuses.
    pub fn fetch_replay(&mut self, name: ReplayName) {
        self.download = Some(Download { name, asked: 0, received: 0, total: None });
        self.ask_for_parts();
    }

    /// From 0 to 1, while a replay is being fetched.
    pub fn download_progress(&self) -> Option<f32> {
        let Download { received, total, .. } = self.download.as_ref()?;
        Some(*received as f32 / total.unwrap_or(u64::MAX).max(1) as f32)
    }

    pub(super) fn resume_download(&mut self) {
        self.download.iter_mut().for_each(|it| it.asked = it.received);
        self.ask_for_parts();
    }

    pub(super) fn take_part(&mut self, part: ReplayPart) {
        let Some(download) = &mut self.download else { return };
        if part.offset == download.received {
            (download.received, download.total) = (part.end(), Some(part.total));
            self.download.take_if(|_| part.is_last());
            self.events.push_back(Event::ReplayPart(part));
            self.ask_for_parts();
        }
    }

    fn ask_for_parts(&mut self) {
        let Some(download) = self.download.as_mut().filter(|_| self.link == Link::Joined) else {
            return;
        };
        let window = download.received + ReplayPart::WINDOW as u64 * ReplayPart::BYTES;
        while download.asked < window.min(download.total.unwrap_or(1)) {
            ClientMessage::FetchReplay(download.name.clone(), download.asked)
                .write(&mut self.outgoing);
            download.asked += ReplayPart::BYTES;
        }
    }
}

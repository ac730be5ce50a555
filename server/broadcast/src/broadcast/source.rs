//! Passes on what the source says.

use std::time::Instant;

use myriad_feed::ViewerId;
use myriad_host::ConnectionId;
use myriad_protocol::control::{Phase, ServerMessage, Status, Text};
use myriad_session::{Event, JoinError, Session};
use tracing::{info, warn};

use super::Broadcast;
use crate::bulletin::Bulletin;
use crate::programme::Programme;

impl Broadcast {
    /// Takes all that `source` has, after the event that it has `woken` its owner with, and does
    /// what is due. It is a spectator's session with a change log. An error is its end.
    pub fn follow(
        &mut self,
        source: &mut Session,
        mut woken: Option<Event>,
        now: Instant,
    ) -> Result<(), JoinError> {
        self.set_time(now);
        let mut has_snapshot = false;
        while let Some(event) = woken.take().or_else(|| source.poll()) {
            has_snapshot |= matches!(event, Event::Snapshot { .. });
            self.hear(source, event)?;
        }
        self.is_stale |= self.source_clock.follow(source.server_time(now), self.now);
        if std::mem::take(&mut self.is_stale) {
            let own_time = |time| self.source_clock.own(time).unwrap_or(self.now);
            let bulletin = Bulletin::of(source, self.recorded.clone(), own_time);
            self.send_where(bulletin.since(&self.bulletin), |_| true);
            self.bulletin = bulletin;
        }
        if has_snapshot {
            self.publish(source);
        }
        if self.now >= self.next_housekeeping {
            self.keep_house(source);
        }
        Ok(())
    }

    fn hear(&mut self, source: &Session, event: Event) -> Result<(), JoinError> {
        match event {
            Event::Closed(why) => return Err(why),
            Event::Dropped(why) => {
                warn!("the source is lost, and is being tried again. {why}");
                self.source_clock.forget();
                self.notice("The broadcast has lost the match, and is getting it back.");
            }
            Event::Joined { again } => {
                self.is_stale = true;
                if again {
                    info!("the source is back");
                    self.notice("The broadcast has the match again.");
                }
            }
            Event::Phase(phase) => {
                self.is_stale = true;
                self.programme.take_if(|_| phase == Phase::Lobby);
            }
            Event::Lobby | Event::Member(_) => self.is_stale = true,
            Event::Status => {
                let own = u16::try_from(self.viewers.len()).unwrap_or(u16::MAX);
                let with_own =
                    |it: Status| Status { spectators: it.spectators.saturating_add(own), ..it };
                self.status = source.status().cloned().map(with_own);
                self.status
                    .clone()
                    .into_iter()
                    .for_each(|it| self.tell_all(&ServerMessage::Status(it)));
            }
            Event::Shots(volley) => self.shots.extend(volley.shots),
            Event::Chat(chat) => self.tell_all(&ServerMessage::Chat(chat)),
            Event::Notice(text) => self.tell_all(&ServerMessage::Notice(text)),
            _ => {}
        }
        Ok(())
    }

    fn publish(&mut self, source: &mut Session) {
        let shots = std::mem::take(&mut self.shots);
        let mut changes = Vec::from_iter(source.drain_changes());
        if !self.programme.as_ref().is_some_and(|it| it.goes_on_in(source)) {
            // Two writers at once could overrun the quota.
            self.programme = None;
            self.programme = Programme::new(source, &self.options);
            (self.recorded, self.is_stale) = (None, true);
            changes.clear();
            if let Some(programme) = &mut self.programme {
                self.viewers
                    .iter()
                    .for_each(|(&id, viewer)| viewer.start(id, &mut programme.feeds));
            }
        }
        let Some(programme) = &mut self.programme else { return };
        let due = source.replica().stamp().and_then(|it| self.source_clock.own(it.due().into()));
        let due = due.unwrap_or(self.now).min(self.now);
        let connection = |ViewerId(id)| ConnectionId(id);
        let parcels = programme.publish(source, changes, &shots, due.into());
        self.output.extend(parcels.into_iter().map(|it| (connection(it.viewer), it.into())));
        for (viewer, why) in programme.feeds.take_failed_rewinds() {
            self.tell(connection(viewer), &ServerMessage::Refused(why));
        }
    }

    fn notice(&mut self, text: &str) {
        self.tell_all(&ServerMessage::Notice(Text::lossy(text)));
    }
}

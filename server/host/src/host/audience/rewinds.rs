//! Shows spectators the match again, from its replay.

use myriad_feed::Footage;
use myriad_protocol::control::{Reason, Refusal, ServerMessage};
use myriad_protocol::{PlayerId, Tick};

use crate::Host;
use crate::stage::viewer;

impl Host {
    pub(crate) fn rewind(&mut self, id: PlayerId, to: Option<Tick>) -> Result<(), Refusal> {
        let (path, projector) = (self.replay_path(), self.options.projector.clone());
        let Some(war) = self.stage.war_mut() else { return Ok(()) };
        match (to, path) {
            (Some(to), Some(path)) => {
                war.feeds.rewind(viewer(id), to, Footage { path, projector })?
            }
            (Some(_), None) => {
                return Err(Refusal::new(Reason::NoReplay, "This match is not recorded."));
            }
            (None, _) => war.feeds.end_rewind(viewer(id)),
        }
        Ok(())
    }

    pub(crate) fn set_rewind_speed(&mut self, id: PlayerId, speed: f32) -> Result<(), Refusal> {
        self.stage.war_mut().map_or(Ok(()), |war| war.feeds.set_rewind_speed(viewer(id), speed))
    }

    pub(crate) fn tell_of_failed_rewinds(&mut self) {
        let failed = self.stage.war_mut().map(|war| war.feeds.take_failed_rewinds());
        for (viewer, why) in failed.unwrap_or_default() {
            self.tell(PlayerId(viewer.0), &ServerMessage::Refused(why));
        }
    }
}

//! Offers finished matches' replays, to keep and to watch.

use myriad_protocol::control::{Hello, Phase, ReplayName, ReplayWish, ServerMessage};
use myriad_replay::Replay;
use myriad_store::replay::{Folder, Recording};

use crate::host::people::moderation::banned;
use crate::{ConnectionId, Host, budget_for, not_kept};

impl Host {
    pub(crate) fn show_replay(
        &mut self,
        connection: ConnectionId,
        hello: &Hello,
        wish: ReplayWish,
    ) {
        let shown = match self.finished_replays()(&wish.name) {
            _ if self.access.is_banned(hello.key) => Err(banned()),
            None => Err(not_kept()),
            Some(replay) => {
                let (footage, now) = ((&replay, self.options.projector.clone()), self.now);
                let budget = budget_for(hello.budget, self.options.budget);
                self.cinema.admit(connection, (hello, wish), footage, budget, now)
            }
        };
        shown.unwrap_or_else(|why| self.turn_away(connection, why));
    }

    pub(crate) fn hand_out_replays(&mut self) {
        if self.recorded.is_none() && self.stage.phase() == Phase::Ended {
            // A match that has resumed on its end screen has its replay, but no recording.
            let earlier = || self.replay_path()?.file_stem()?.to_str()?.parse().ok();
            self.set_recorded(self.recording.as_ref().map_or_else(earlier, Recording::finished_as));
        }
        let (is_in_a_match, find) = (self.stage.phase().takes_orders(), self.finished_replays());
        self.output.extend(self.downloads.serve(is_in_a_match, find));
    }

    pub(crate) fn set_recorded(&mut self, name: Option<ReplayName>) {
        if self.recorded != name {
            self.recorded.clone_from(&name);
            self.tell_where(&ServerMessage::Recorded(name), |_| true);
        }
    }

    fn finished_replays(&self) -> impl Fn(&ReplayName) -> Option<Replay> + use<> {
        let folder = self.replay_folder().map(|path| Folder { path, game: self.match_id });
        let has_ended = self.stage.phase() == Phase::Ended;
        move |name| folder.as_ref()?.finished(name, has_ended)
    }
}

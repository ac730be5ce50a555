//! Goes from the end of a match to a moment of it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use myriad_protocol::control::Request;
use myriad_protocol::{PlanetId, Tick};
use myriad_view::WarView;
use myriad_view::standings::run_up_to;

use super::{ReplayList, ReplayRequest, Seek};
use crate::camera::Rig;
use crate::link::{Disconnect, LaunchContext, LaunchPlan, MatchSource, SendRequest};
use crate::state::Feedback;

#[derive(SystemParam)]
pub(crate) struct Revisit<'w> {
    context: Res<'w, LaunchContext>,
    rig: ResMut<'w, Rig>,
    seeks: MessageWriter<'w, Seek>,
    requests: MessageWriter<'w, ReplayRequest>,
    server: MessageWriter<'w, SendRequest>,
    disconnects: MessageWriter<'w, Disconnect>,
    feedback: MessageWriter<'w, Feedback>,
}

impl Revisit<'_> {
    pub(crate) fn ask(&mut self, request: Request) {
        self.server.write(SendRequest(request));
    }

    /// A guest has no file, and a host who left for one would end everybody's evening.
    fn has_file(source: &MatchSource) -> bool {
        let is_own =
            |plan: &LaunchPlan| matches!(plan, LaunchPlan::Play(_) | LaunchPlan::WatchLocal);
        source.link.as_ref().is_none_or(|link| is_own(&link.plan))
    }

    /// Without a file of its own, it has the server play the replay.
    pub(crate) fn go(
        &mut self,
        war: &WarView,
        source: &MatchSource,
        moment: Tick,
        planet: PlanetId,
    ) {
        let at = run_up_to(moment);
        if !Self::has_file(source) {
            self.server.write(SendRequest(Request::Rewind(Some(at))));
            return self.rig.visit(war.place(planet));
        }
        if source.playback.is_none() {
            let list = ReplayList::read(self.context.profile.folder()).0.into_iter();
            let mut own = list.filter(|it| {
                it.contents
                    .as_ref()
                    .is_ok_and(|it| it.chart.planets == war.chart.planets && it.end >= moment)
            });
            let Some(replay) = own.next() else {
                self.feedback.write(Feedback::Refused("This match has no replay of that.".into()));
                return self.rig.visit(war.place(planet));
            };
            self.disconnects.write(Disconnect::Left);
            self.requests.write(ReplayRequest { at, ..ReplayRequest::of(replay.file) });
        }
        self.seeks.write(Seek { to: at, planet: Some(planet) });
    }
}

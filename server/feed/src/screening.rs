//! The feed of one viewer who has come for a finished match's replay.

use std::time::Duration;

use myriad_protocol::control::Refusal;
use myriad_protocol::{Beyond, Camera, Epoch, ReplicaReport, Strategic, Tick};
use myriad_replay::{RecentChunks, Summary};

use crate::findings::Findings;
use crate::flashback::Cue;
use crate::reel::Reel;
use crate::viewer::Viewer;
use crate::{Budget, Footage, HistoryLog, MatchInfo, Parcel, ViewerId};

pub struct Screening {
    epoch: Epoch,
    end: Tick,
    reel: Reel,
    viewer: Viewer,
    history_log: HistoryLog,
}

impl Screening {
    pub fn new(
        footage: Footage,
        summary: &Summary,
        epoch: Epoch,
        at: Tick,
        budget: Budget,
    ) -> Self {
        let Summary { chart, end, .. } = summary;
        let info = MatchInfo { chart: chart.clone(), has_fog: false, has_wildlife: false };
        Self {
            epoch,
            end: *end,
            reel: Reel::new(footage, epoch, at.min(*end)),
            viewer: Viewer::new(budget, chart),
            history_log: HistoryLog::new(info, Tick(0), &Strategic::new(chart)),
        }
    }

    pub fn seek(&mut self, to: Tick) {
        self.reel.seek = Some(to.min(self.end));
    }

    pub fn set_speed(&mut self, speed: f32) -> Result<(), Refusal> {
        self.reel.set_speed(speed)
    }

    pub fn set_camera(&mut self, camera: Camera) {
        self.viewer.set_camera(camera);
    }

    pub fn report(&mut self, report: &ReplicaReport, min_rtt: Duration) {
        if report.epoch == self.epoch {
            self.viewer.hear(report, min_rtt);
        }
    }

    /// Call it ten times a second. After an error it is of no more use.
    pub fn publish(&mut self, now: Duration) -> Result<Option<Parcel>, Option<Refusal>> {
        let Self { viewer, history_log, .. } = self;
        let (beyond, recent) = (Beyond::Nothing, RecentChunks::default());
        self.reel.turn(&Cue { now, horizon: self.end, beyond, recent }, |flashback| {
            history_log.mirror(&flashback.history());
            viewer.needs_reset |= flashback.is_first;
            viewer.serve(
                ViewerId(0),
                &mut flashback.audience,
                history_log,
                &Findings::default(),
                now,
            )
        })
    }
}

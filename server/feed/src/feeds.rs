//! The feeds of one match: its viewers, and when each snapshot is taken.

use std::collections::BTreeMap;
use std::time::Duration;

use myriad_protocol::control::Refusal;
use myriad_protocol::insight::Finding;
use myriad_protocol::{Beyond, Camera, Epoch, ReplicaReport, Stamp, TeamId, Tick, Ticks};
use myriad_replay::RecentChunks;

use crate::audiences::Audiences;
use crate::findings::Findings;
use crate::flashback::Cue;
use crate::reel::out_of_reach;
use crate::rewinds::{Rewinds, Showing};
use crate::thinning::Thinning;
use crate::viewer::Viewer;
use crate::{
    Budget, Crowd, Footage, HistoryLog, Inquiry, MatchInfo, Parcel, Question, Recorder,
    SNAPSHOTS_PER_SECOND, TICKS_PER_SNAPSHOT, TickData, ViewerId, Visibility, Wanted,
};

/// Budgets are shared out by the snapshot, so a fast game must not have more of them than a normal
/// one. This is a tenth of a second, less what rounding the ticks' times may take off it.
const LEAST_INTERVAL: Duration = Duration::from_millis(98);

/// The feeds of one match.
pub struct Feeds {
    epoch: Epoch,
    audiences: Audiences,
    pub history_log: HistoryLog,
    viewers: BTreeMap<ViewerId, Viewer>,
    rewinds: Rewinds,
    recorder: Option<Recorder>,
    recent: RecentChunks,
    findings: Findings,
    /// The calls since the last snapshot, and when that was.
    calls: u32,
    last_snapshot: Option<Duration>,
}

impl Feeds {
    /// The sightings of `first` are every ship.
    pub fn new(info: MatchInfo, epoch: Epoch, first: &TickData) -> Self {
        Self {
            epoch,
            audiences: Audiences::new(&info, epoch, first),
            history_log: HistoryLog::new(info, first.tick, &first.whole.strategic),
            viewers: BTreeMap::new(),
            rewinds: Rewinds::default(),
            recent: RecentChunks::default(),
            recorder: None,
            findings: Findings::default(),
            calls: 0,
            last_snapshot: None,
        }
    }

    /// Adds a spectator, whose next parcel starts with the chart. Adding a viewer again starts it
    /// afresh.
    pub fn add_viewer(&mut self, id: ViewerId, budget: Budget) {
        self.rewinds.end(id);
        self.viewers.insert(id, Viewer::new(budget, &self.audiences.live.chart));
    }

    /// If that changes what the viewer may see, its next snapshot is a reset.
    pub fn set_visibility(&mut self, id: ViewerId, visibility: Visibility) {
        self.viewers.get_mut(&id).into_iter().for_each(|viewer| viewer.visibility = visibility);
        if visibility != Visibility::Spectator {
            self.rewinds.end(id);
        }
    }

    /// Holds spectators this far behind the match. Their picture stands still until it is; with no
    /// delay, it jumps to the present.
    pub fn set_delay(&mut self, delay: Ticks) {
        self.audiences.delay = delay;
    }

    /// Holds those who spectate now to `most`, until the next call. Returns whether any asked for more.
    pub fn cap_spectators(&mut self, most: Option<Budget>) -> bool {
        self.viewers.values_mut().fold(false, |binds, viewer| {
            binds | viewer.pace.cap(most.filter(|_| viewer.visibility == Visibility::Spectator))
        })
    }

    pub fn crowd(&self) -> Crowd {
        let rate = f64::from(Thinning::threshold(&self.audiences.live)) * SNAPSHOTS_PER_SECOND;
        // The margin covers the headers, and a busier moment.
        let mut crowd = Crowd::empty(Budget::from_rate(rate * 1.4));
        for Viewer { visibility, pace, .. } in self.viewers.values() {
            let is_spectator = *visibility == Visibility::Spectator;
            let count = if is_spectator { &mut crowd.spectators } else { &mut crowd.players };
            count.all += 1;
            count.slowed += usize::from(pace.is_slowed());
            crowd.spectators_rate += if is_spectator { pace.delivered_rate() } else { 0.0 };
        }
        crowd
    }

    /// `None` if nothing is hidden from such a viewer.
    pub fn ships_known(&self, visibility: Visibility) -> Option<u32> {
        self.audiences.ships_known(visibility)
    }

    pub fn remove_viewer(&mut self, id: ViewerId) {
        self.viewers.remove(&id);
        self.rewinds.end(id);
    }

    /// Shows a spectator the replay from `to`, but nothing that other spectators have yet to see.
    pub fn rewind(&mut self, id: ViewerId, to: Tick, footage: Footage) -> Result<(), Refusal> {
        let is_spectator = |it: &Viewer| it.visibility == Visibility::Spectator;
        if to > self.horizon().0 || !self.viewers.get(&id).is_some_and(is_spectator) {
            return Err(out_of_reach(to));
        }
        self.rewinds.seek(id, to, (footage, self.epoch), self.audiences.live.stamp.due())
    }

    /// Does nothing to a viewer who watches the present.
    pub fn set_rewind_speed(&mut self, id: ViewerId, speed: f32) -> Result<(), Refusal> {
        self.rewinds.set_speed(id, speed)
    }

    /// Whether the next snapshot reads the replay on this thread. For a run to repeat exactly, the
    /// file must then be up to date.
    pub fn is_rewinding_in_step(&self) -> bool {
        self.rewinds.any_in_step()
    }

    pub fn end_rewind(&mut self, id: ViewerId) {
        self.rewinds.end(id);
    }

    /// The rewinds that have ended since the last call for a reason that their viewers should hear.
    pub fn take_failed_rewinds(&mut self) -> Vec<(ViewerId, Refusal)> {
        std::mem::take(&mut self.rewinds.mishaps)
    }

    /// The last tick of the match that spectators have been shown.
    fn horizon(&mut self) -> (Tick, Beyond) {
        let shown = self.audiences.of(Visibility::Spectator);
        match &shown.strategic.standing.outcome {
            Some(outcome) => (outcome.at, Beyond::Results),
            None => (shown.stamp.tick, Beyond::Live),
        }
    }

    pub fn set_camera(&mut self, id: ViewerId, camera: Camera) {
        self.viewers.get_mut(&id).into_iter().for_each(|viewer| viewer.set_camera(camera));
    }

    /// `own` is the team that the viewer plays for, if any. It is then told of no other.
    pub fn inquire(&mut self, id: ViewerId, inquiry: Inquiry, own: Option<TeamId>) {
        if let Some(viewer) = self.viewers.get_mut(&id) {
            viewer.subscription.ask(inquiry, own);
        }
    }

    /// `min_rtt` is the shortest round trip to the viewer that has been measured.
    pub fn report(&mut self, id: ViewerId, report: &ReplicaReport, min_rtt: Duration) {
        if let Some(viewer) = self.viewers.get_mut(&id).filter(|_| report.epoch == self.epoch) {
            viewer.hear(report, min_rtt);
        }
    }

    /// Call it whenever a tick is due, paused or not, with the real time at which it was. Every
    /// third call asks for a snapshot, or fewer where that would be over ten a second.
    /// [`Self::publish`] must then follow.
    pub fn next_snapshot(&mut self, now: Duration) -> Option<Wanted> {
        self.calls = self.calls.saturating_add(1);
        // Whoever only records has no use for a clock, and may pass the same time throughout.
        let is_too_soon =
            self.last_snapshot.is_some_and(|last| last < now && now < last + LEAST_INTERVAL);
        if self.calls < TICKS_PER_SNAPSHOT || is_too_soon {
            return None;
        }
        (self.calls, self.last_snapshot) = (0, Some(now));
        Some(self.audiences.wanted(self.viewers.values().map(|viewer| viewer.visibility)))
    }

    /// Has [`Self::next_snapshot`] ask for one at its next call, however recent the last was.
    pub fn hasten_snapshot(&mut self) {
        (self.calls, self.last_snapshot) = (TICKS_PER_SNAPSHOT, None);
    }

    /// The tick of the latest snapshot.
    pub fn published_tick(&self) -> Tick {
        self.audiences.live.stamp.tick
    }

    /// Takes the snapshot. `answer` is asked a few of the viewers' questions about the same moment.
    pub fn publish(
        &mut self,
        data: &TickData,
        now: Duration,
        answer: impl Fn(Question) -> Option<Finding>,
    ) -> Vec<Parcel> {
        self.audiences.advance(Stamp::new(data.tick, now), data);
        let (horizon, beyond) = self.horizon();
        let Self { audiences, history_log, viewers, rewinds, recorder, recent, findings, .. } =
            self;
        history_log.observe(data.tick, &data.whole.strategic);
        let hindmost = audiences.of(Visibility::Spectator).stamp.tick;
        let for_all = recorder.is_some() || hindmost < data.tick;
        let teams = audiences.live.chart.seat_ids().filter(|_| for_all);
        let subscriptions = viewers.values().map(|viewer| &viewer.subscription);
        findings.renew(subscriptions, teams, hindmost..data.tick, now, answer);
        recorder.iter_mut().for_each(|it| it.record(&mut audiences.live, history_log, findings));
        recorder.iter().flat_map(Recorder::chunks).for_each(|chunk| recent.follow(chunk));
        let cue =
            (!rewinds.is_empty()).then(|| Cue { now, horizon, beyond, recent: recent.clone() });
        let serve = |(&id, viewer): (_, &mut Viewer)| {
            let showing = cue.as_ref().map(|cue| {
                rewinds.turn(id, cue, |flashback| {
                    viewer.needs_reset |= flashback.is_first;
                    viewer.is_rewound = true;
                    viewer.serve(id, &mut flashback.audience, history_log, findings, now)
                })
            });
            if let Some(Showing::Past(parcel)) = showing {
                return parcel;
            }
            viewer.needs_reset |= std::mem::take(&mut viewer.is_rewound);
            viewer.serve(id, audiences.of(viewer.visibility), history_log, findings, now)
        };
        viewers.iter_mut().filter_map(serve).collect()
    }

    pub fn start_recorder(&mut self, bytes_per_second: u32) {
        self.recorder =
            Some(Recorder::new(bytes_per_second, &mut self.audiences.live, &self.history_log));
    }

    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut()
    }

    pub fn flush_recorder(&mut self) {
        self.recorder
            .iter_mut()
            .for_each(|recorder| recorder.flush(&mut self.audiences.live, &self.history_log));
    }

    pub fn stop_recorder(&mut self) -> Option<Recorder> {
        self.recorder.take()
    }
}

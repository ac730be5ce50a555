//! All that one person at the page knows and has chosen.

mod commands;
mod cue;
mod director;
mod events;
mod meter;
mod play;
mod speaker;

use std::collections::VecDeque;
use std::sync::Arc;

use myriad_protocol::control::{Seat, ServerTime};
use myriad_session::{JoinOptions, TunnelSession};
use myriad_view::WarView;
use myriad_view::seats::recoloured;
use web_time::Instant;

pub(crate) use self::cue::Cue;
use self::meter::Meter;
pub(crate) use self::play::Play;
pub(crate) use self::speaker::Playback;
use self::speaker::Speaker;
use crate::command::{Look, Preferences, ReportTab};
use crate::scene::{SceneUpdate, Shot, Stage};

/// While the page takes none, older cues than these are forgotten.
const MOST_CUES: usize = 200;

pub(crate) struct Viewer {
    pub(crate) session: TunnelSession,
    /// From a match's first snapshot until the lobby reopens.
    pub(crate) play: Option<Play>,
    /// The lobby's map, while there is no war.
    pub(crate) preview: Option<Play>,
    pub(crate) outage: Option<Outage>,
    pub(crate) application: Option<Application>,
    pub(crate) preferences: Preferences,
    pub(crate) look: Look,
    pub(crate) report: Option<ReportTab>,
    pub(crate) meter: Meter,
    pub(crate) speaker: Speaker,
    /// Something has happened that should not wait for the next refresh.
    pub(crate) has_changed: bool,
    is_in_dialog: bool,
    cues: VecDeque<Cue>,
    stage: Stage,
    scene: SceneState,
}

/// The connection is down, and the session is getting it back.
pub(crate) struct Outage {
    /// When it gives up on a server that said that it was stopping.
    pub(crate) waits_until: Option<Instant>,
}

/// Our own wish, which waits for somebody's consent. It lapses when the seats change.
pub(crate) struct Application {
    pub(crate) said: String,
    seats: Vec<Seat>,
}

#[derive(Default)]
struct SceneState {
    is_due: bool,
    /// The renderer needs everything again, and has no use for shots until then.
    is_stale: bool,
}

impl Viewer {
    pub(crate) fn new(options: JoinOptions, now: Instant) -> Self {
        Self {
            session: TunnelSession::new(options, now),
            play: None,
            preview: None,
            outage: None,
            application: None,
            preferences: Preferences::default(),
            look: Look::default(),
            report: None,
            meter: Meter::new(now),
            speaker: Speaker::default(),
            has_changed: true,
            is_in_dialog: false,
            cues: VecDeque::new(),
            stage: Stage::default(),
            scene: SceneState::default(),
        }
    }

    /// Takes in what the session has learned.
    pub(crate) fn catch_up(&mut self, now: Instant) {
        let mut has_snapshot = false;
        while let Some(event) = self.session.next_event() {
            has_snapshot |= matches!(event, myriad_session::Event::Snapshot { .. });
            self.note(event, now);
        }
        self.follow_war(has_snapshot, now);
        self.follow_preview(now);
        self.pause_for_dialog();
        self.steer_autopilot(now);
        self.meter.count_bytes(self.session.wire_bytes(), now);
    }

    pub(crate) fn take_cues(&mut self) -> Vec<Cue> {
        self.cues.drain(..).collect()
    }

    pub(crate) fn take_scene(&mut self) -> Option<SceneUpdate> {
        if self.play.is_none() {
            self.session.drain_changes().for_each(drop);
        }
        let shown = self.play.as_ref().or(self.preview.as_ref())?;
        // For a moment after a reconnection there is a war, but no replica of it.
        if !self.scene.is_due || (self.play.is_some() && self.session.strategic().is_none()) {
            return None;
        }
        if std::mem::take(&mut self.scene).is_stale {
            self.stage.resend_all();
        }
        let update = self.stage.update(&shown.war, &mut self.session);
        self.speaker.hear(self.look, &self.stage.noises);
        Some(update)
    }

    /// What to film, while the director has the camera.
    pub(crate) fn shot(&self) -> Option<Shot> {
        let play = self.play.as_ref()?;
        Some(self.stage.shot(&play.war, play.director.as_ref()?.subject()))
    }

    pub(crate) fn skip_scene(&mut self) {
        self.session.drain_changes().for_each(drop);
        self.redraw();
    }

    /// Rounded up, so that nothing is promised early.
    pub(crate) fn seconds_until(&self, time: ServerTime, now: Instant) -> u32 {
        let left = self.session.server_time(now).map(|present| time.since(present));
        left.unwrap_or_default().as_secs_f32().ceil() as u32
    }

    fn redraw(&mut self) {
        self.scene = SceneState { is_due: true, is_stale: true };
    }

    fn cue(&mut self, cue: Cue) {
        cue.sound().into_iter().for_each(|sound| self.speaker.play(sound));
        if self.cues.len() == MOST_CUES {
            self.cues.pop_front();
        }
        self.cues.push_back(cue);
    }

    /// Through a reconnection the war stays as it was last seen.
    fn follow_war(&mut self, has_snapshot: bool, now: Instant) {
        let (session, team) = (&self.session, self.session.team());
        let epoch = session.lobby().filter(|lobby| lobby.phase.has_war()).map(|lobby| lobby.epoch);
        match &mut self.play {
            Some(play) if Some(play.war.epoch) == epoch => {
                if has_snapshot && session.strategic().is_some() {
                    play.step(session.replica(), now, &mut self.speaker);
                    self.scene.is_due = true;
                }
                if play.war.team != team {
                    play.reseat(team);
                    self.recolour();
                }
            }
            play => {
                let war = session.chart().and_then(|_| epoch.and(session.strategic()));
                let war = war.and_then(|_| WarView::new(session.replica(), team));
                if play.is_some() || war.is_some() {
                    *play = war.map(|war| Play::new(war, now));
                    self.recolour();
                }
            }
        }
    }

    fn follow_preview(&mut self, now: Instant) {
        let (session, team) = (&self.session, self.session.team());
        let chart = session.chart().filter(|_| session.phase().is_some_and(|it| !it.has_war()));
        let is_same = |WarView { chart: shown, team: own, .. }: &WarView| {
            chart.is_some_and(|chart| Arc::ptr_eq(chart, shown)) && *own == team
        };
        self.preview.take_if(|preview| !is_same(&preview.war));
        if let Some(chart) = chart.filter(|_| self.preview.is_none()) {
            self.preview = Some(Play::new(WarView::before_the_start(chart.clone(), team), now));
            self.has_changed = true;
            self.redraw();
        }
    }

    fn recolour(&mut self) {
        if let Some((play, chart)) = self.play.as_mut().zip(self.session.chart()) {
            let wants_sides = self.preferences.colours_by_side;
            let own = play.war.team.and_then(|own| recoloured(chart, own, wants_sides));
            play.war.chart = own.map_or_else(|| chart.clone(), Arc::new);
        }
        self.has_changed = true;
        self.redraw();
    }
}

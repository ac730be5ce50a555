//! Plays a replay into an audience of one viewer, who keeps their camera and budget.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use myriad_protocol::history::History;
use myriad_protocol::{
    Beyond, Change, Epoch, Replica, Rewound, Shot, Stamp, TICKS_PER_SECOND, Tick, Ticks,
};
use myriad_replay::{RecentChunks, Replay, ReplayError};

use crate::Resighter;
use crate::audience::Audience;

/// After a delay it falls behind, since making up for one would bring on the next.
const LONGEST_STEP: Duration = Duration::from_millis(500);
/// Further apart than this, two snapshots have a gap between them, which is not sat through.
const GAP: Ticks = Ticks(4 * TICKS_PER_SECOND);

/// How things stand at the snapshot for which a flashback is wanted.
#[derive(Clone)]
pub(crate) struct Cue {
    pub now: Duration,
    /// Nothing later may be shown.
    pub horizon: Tick,
    pub beyond: Beyond,
    pub recent: RecentChunks,
}

pub(crate) enum Stop {
    CaughtUp,
    /// Nothing was recorded before the horizon.
    TooEarly,
    Broken(String),
}

impl From<ReplayError> for Stop {
    fn from(why: ReplayError) -> Self {
        Self::Broken(why.to_string())
    }
}

pub(crate) struct Flashback {
    pub audience: Audience,
    /// Whether the audience has moved on, and whether for the first time.
    pub has_news: bool,
    pub is_first: bool,
    replay: Replay,
    resighter: Resighter,
    to: Tick,
    /// In ticks, at the time of the last cue.
    playhead: f64,
    cued: Duration,
}

impl Flashback {
    pub(crate) fn open(
        path: &Path,
        epoch: Epoch,
        to: Tick,
        speed: f32,
        cue: &Cue,
    ) -> Result<Self, Stop> {
        let mut replay = Replay::open_into(path, Replica::with_change_log())?;
        replay.catch_up(&cue.recent)?;
        let first = replay.seek(to)?.filter(|&it| it <= cue.horizon).ok_or(Stop::TooEarly)?;
        replay.drain_changes().for_each(drop);
        let ships = replay.replica().restatement().collect();
        let mut flashback = Self {
            audience: Audience::new(replay.summary().chart.clone(), epoch),
            has_news: true,
            is_first: true,
            replay,
            resighter: Resighter::default(),
            to,
            playhead: first.0.into(),
            cued: cue.now,
        };
        flashback.encode(ships, &[], speed, cue)?;
        Ok(flashback)
    }

    pub(crate) fn advance(mut self, speed: f32, cue: &Cue) -> Result<Self, Stop> {
        let elapsed = cue.now.saturating_sub(std::mem::replace(&mut self.cued, cue.now));
        let seconds = elapsed.min(LONGEST_STEP).as_secs_f64() * f64::from(speed);
        self.playhead += seconds * f64::from(TICKS_PER_SECOND);
        let (before, mut is_still) = (self.tick(), speed == 0.0);
        let (mut changes, mut shots) = (Vec::new(), Vec::new());
        while !is_still {
            match self.upcoming(cue)? {
                Some(next) if next > self.tick() + GAP => self.playhead = next.0.into(),
                // Rounding must not make it skip one snapshot and then take two.
                Some(next) if f64::from(next.0) <= self.playhead + 1.0 => {}
                Some(_) => break,
                None if cue.beyond == Beyond::Nothing => {
                    is_still = true;
                    continue;
                }
                None => return Err(Stop::CaughtUp),
            }
            self.replay.step()?;
            changes.extend(self.replay.drain_changes());
            shots.extend(self.replay.volleys().iter().flat_map(|volley| &volley.shots));
        }
        // In slow motion, a tick that came twice would look like a pause.
        let has_news = is_still || self.tick() > before || !changes.is_empty();
        (self.has_news, self.is_first) = (has_news, false);
        if has_news {
            self.encode(changes, &shots, if is_still { 0.0 } else { speed }, cue)?;
        }
        Ok(self)
    }

    pub(crate) fn history(&self) -> Arc<History> {
        self.replay.replica().history()
    }

    fn upcoming(&mut self, cue: &Cue) -> Result<Option<Tick>, ReplayError> {
        if self.replay.upcoming().is_none() && cue.beyond != Beyond::Nothing {
            self.replay.catch_up(&cue.recent)?;
        }
        Ok(self.replay.upcoming().filter(|&next| next <= cue.horizon))
    }

    fn encode(
        &mut self,
        changes: Vec<Change>,
        shots: &[Shot],
        speed: f32,
        cue: &Cue,
    ) -> Result<(), Stop> {
        let mut strategic = self.replay.replica().strategic().ok_or(Stop::TooEarly)?.clone();
        let (to, speed_percent) = (self.to, (speed * 100.0).round() as u16);
        strategic.tables.set(&Rewound { to, speed_percent, end: cue.horizon, beyond: cue.beyond });
        // A broadcast records a feed that was delayed.
        strategic.delay = None;
        let (chart, stamp) = (self.audience.chart.clone(), Stamp::new(self.tick(), cue.now));
        let sightings = self.resighter.sightings(&chart, changes);
        self.audience.advance(stamp, &sightings, &Resighter::shots(&chart, shots), &strategic);
        Ok(())
    }

    fn tick(&self) -> Tick {
        self.replay.replica().stamp().unwrap_or_default().tick
    }
}

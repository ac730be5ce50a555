//! A replay, and the playhead that moves through it.

use std::sync::Arc;

use bevy::prelude::*;
use myriad_protocol::history::{Event, History};
use myriad_protocol::{Replica, TICKS_PER_SECOND, Tick};
use myriad_replay::{Replay, ReplayError, Summary};
use myriad_view::WarView;
use myriad_view::news::marked_battles;
use myriad_view::rewind::SPEEDS;

use super::ReplayRequest;
use crate::settings::Action;
use crate::stage::Arrivals;
use crate::state::WarChange;

/// A window that was hidden does not miss the war meanwhile.
const LONGEST_FRAME_SECONDS: f64 = 1.0;

/// The next of the [`SPEEDS`] for a key that asks for one, and otherwise the same.
pub(crate) fn speed_after(action: Action, speed: f32) -> f32 {
    match action {
        Action::Slower => SPEEDS.into_iter().rfind(|&step| step < speed).unwrap_or(speed),
        Action::Faster => SPEEDS.into_iter().find(|&step| step > speed).unwrap_or(speed),
        _ => speed,
    }
}

#[derive(Resource)]
pub(crate) struct Playback {
    replay: Replay,
    /// In ticks. The replica is at the first snapshot that is not before it.
    playhead: f64,
    pub(crate) speed: f32,
    pub(crate) paused: bool,
    /// The timeline is being dragged, so time does not pass.
    pub(crate) held: bool,
    /// The picture does not know of the last seek yet.
    jumped: bool,
    trouble: Option<ReplayError>,
    /// The graphs and events of the whole match, wherever the playhead is.
    pub(crate) story: Arc<History>,
    pub(crate) battles: Vec<Event>,
}

impl Playback {
    pub(crate) fn open(request: &ReplayRequest) -> Result<(Self, WarView), ReplayError> {
        let mut playback = Self {
            replay: Replay::open_into(&request.file, Replica::with_change_log())?,
            playhead: 0.0,
            speed: 1.0,
            paused: request.paused || request.time_seeks.is_some(),
            held: false,
            jumped: false,
            trouble: None,
            story: default(),
            battles: Vec::new(),
        };
        let end = playback.summary().end;
        // If the last chunks are damaged, the story is told as far as it can be.
        let mut times = (0..=8).rev().map(|eighth| Tick((u64::from(end.0) * eighth / 8) as u32));
        times.any(|tick| playback.replay.seek(tick).is_ok());
        playback.story = playback.replica().history();
        playback.battles = marked_battles(&playback.story, end);
        playback.seek(request.at);
        match WarView::new(playback.replica(), None) {
            Some(war) => Ok((playback, war)),
            None => Err(ReplayError::NoMatch { path: request.file.clone() }),
        }
    }

    pub(crate) fn path(&self) -> &std::path::Path {
        &self.replay.file().path
    }

    pub(crate) fn summary(&self) -> &Summary {
        self.replay.summary()
    }

    pub(crate) fn replica(&self) -> &Replica {
        self.replay.replica()
    }

    /// In ticks.
    pub(crate) fn playhead(&self) -> f64 {
        self.playhead
    }

    pub(crate) fn tick(&self) -> Tick {
        Tick(self.playhead as u32)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.tick() >= self.summary().end
    }

    pub(super) fn take_trouble(&mut self) -> Option<String> {
        self.trouble.take().map(|error| match error {
            ReplayError::Damaged { at, .. } => {
                let time = at.clock();
                format!("The file is damaged at {time}, so that stretch is skipped.")
            }
            other => other.to_string(),
        })
    }

    pub(super) fn obey(&mut self, action: Action) {
        match action {
            Action::Pause if self.is_over() => {
                self.seek(Tick(0));
                self.paused = false;
            }
            Action::Pause => self.paused ^= true,
            _ => self.speed = speed_after(action, self.speed),
        }
    }

    pub(super) fn seek(&mut self, tick: Tick) {
        if let Err(error) = self.replay.seek(tick) {
            self.trouble = Some(error);
            self.step();
        }
        self.land();
    }

    /// Lets real time pass, and hands what happened in it to the picture.
    pub(super) fn advance(&mut self, seconds: f64, arrivals: &mut Arrivals) -> Option<WarChange> {
        // The frame in which a seek is made shows exactly that moment.
        if !(self.paused || self.held || self.jumped) {
            let pace = f64::from(self.speed) * f64::from(TICKS_PER_SECOND);
            let end = self.summary().end.0.into();
            self.playhead = (self.playhead + seconds.min(LONGEST_FRAME_SECONDS) * pace).min(end);
        }
        let mut progress = None;
        while self.latest() < self.playhead && self.step() {
            progress = Some(WarChange::Advanced);
            arrivals.changes.extend(self.replay.drain_changes());
            arrivals.volleys.extend_from_slice(self.replay.volleys());
            let latest = self.latest();
            if self.summary().gaps.iter().any(|gap| f64::from(gap[1].0) == latest) {
                self.land();
            }
        }
        if std::mem::take(&mut self.jumped) {
            progress = Some(WarChange::Jumped);
            arrivals.restate(self.replay.replica());
            arrivals.volleys = self.replay.volleys().to_vec();
        }
        progress
    }

    /// Puts the playhead where the replica is.
    fn land(&mut self) {
        self.replay.drain_changes().for_each(drop);
        (self.playhead, self.jumped) = (self.latest(), true);
    }

    /// Goes to the next snapshot that is sound. False if there is none.
    fn step(&mut self) -> bool {
        let mut step = self.replay.step();
        while let Err(error) = step {
            self.trouble.get_or_insert(error);
            step = self.replay.step();
            self.land();
        }
        matches!(step, Ok(Some(_)))
    }

    fn latest(&self) -> f64 {
        self.replica().stamp().map_or(0.0, |stamp| stamp.tick.0.into())
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::{collections::BTreeMap, fs, path::PathBuf};

    use myriad_protocol::{Change, Ship, ShipKey};

    use super::*;

    /// Three chunks of 150 ticks.
    pub(crate) const FIXTURE: &str =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/v1.myriad-replay");

    /// A playback, and the ships that a picture which is fed by it holds.
    struct Screen {
        playback: Playback,
        ships: BTreeMap<ShipKey, Ship>,
    }

    impl Screen {
        fn new(file: impl Into<PathBuf>) -> Self {
            let playback = Playback::open(&ReplayRequest::of(file.into())).unwrap().0;
            let mut screen = Self { playback, ships: BTreeMap::new() };
            assert!(screen.frame(0.5) == Some(WarChange::Jumped));
            screen
        }

        fn frame(&mut self, seconds: f64) -> Option<WarChange> {
            let mut arrivals = Arrivals::default();
            let progress = self.playback.advance(seconds, &mut arrivals);
            for change in arrivals.changes {
                match change {
                    Change::Cleared => self.ships.clear(),
                    Change::Entered { key, ship, .. } | Change::Updated { key, ship } => {
                        self.ships.insert(key, ship);
                    }
                    Change::Died { key } | Change::Left { key } => _ = self.ships.remove(&key),
                    _ => {}
                }
            }
            progress
        }

        fn frames(&mut self, count: u32, seconds: f64) -> Tick {
            (0..count).for_each(|_| _ = self.frame(seconds));
            self.playback.tick()
        }

        /// Keys depend on the way there, so they are left out.
        fn picture(&self) -> Vec<String> {
            let mut ships: Vec<_> = self.ships.values().map(|ship| format!("{ship:?}")).collect();
            ships.sort();
            ships
        }
    }

    #[test]
    fn the_playhead_follows_the_speed_and_the_pause_and_starts_again_from_the_end() {
        let mut screen = Screen::new(FIXTURE);
        assert_eq!(screen.frames(8, 0.125), Tick(30));
        (0..9).for_each(|_| screen.playback.obey(Action::Slower));
        assert_eq!(screen.frames(16, 0.125), Tick(45));
        (0..9).for_each(|_| screen.playback.obey(Action::Faster));
        assert_eq!(screen.frames(8, 0.125), Tick(285));

        screen.playback.obey(Action::Pause);
        assert_eq!(screen.frames(8, 0.125), Tick(285));
        screen.playback.obey(Action::Pause);
        assert_eq!(screen.frames(8, 0.125), Tick(450));
        screen.playback.obey(Action::Pause);
        assert_eq!(screen.frames(2, 0.125), Tick(30));
    }

    #[test]
    fn a_seek_either_way_leaves_the_picture_as_playing_there_does() {
        let (mut player, mut seeker) = (Screen::new(FIXTURE), Screen::new(FIXTURE));
        let played: Vec<_> = (0..15)
            .map(|_| {
                let tick = player.frames(2, 0.5);
                (tick, player.picture(), player.playback.replica().strategic().cloned())
            })
            .collect();
        assert!(played[0].1.len() > 100 && played[0].1 != played[1].1);

        for index in [14, 0, 7, 8, 4, 5, 9, 3, 13] {
            let (tick, picture, state) = &played[index];
            seeker.playback.seek(*tick);
            assert!(seeker.frame(0.5) == Some(WarChange::Jumped));
            assert_eq!((seeker.playback.tick(), &seeker.picture()), (*tick, picture));
            assert!(seeker.playback.replica().strategic() == state.as_ref());
            if let Some((_, next, _)) = played.get(index + 1) {
                seeker.frames(2, 0.5);
                assert_eq!(&seeker.picture(), next);
            }
        }
    }

    #[test]
    fn a_damaged_stretch_is_reported_and_skipped() {
        let (folder, mut bytes) = (tempfile::tempdir().unwrap(), fs::read(FIXTURE).unwrap());
        let (file, middle) = (folder.path().join("damaged"), bytes.len() * 11 / 20);
        bytes[middle] ^= 1;
        fs::write(&file, bytes).unwrap();

        let (mut screen, mut sound) = (Screen::new(file), Screen::new(FIXTURE));
        assert_eq!(screen.frames(5, 1.0), Tick(300));
        let trouble = screen.playback.take_trouble().unwrap();
        assert_eq!(trouble, "The file is damaged at 0:05, so that stretch is skipped.");
        assert_eq!(screen.frames(2, 1.0), sound.frames(12, 1.0));
        assert_eq!(screen.picture(), sound.picture());
    }
}

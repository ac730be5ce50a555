//! Records each match, on a server that has a folder for it.

use std::path::{Path, PathBuf};

use myriad_feed::TICKS_PER_SNAPSHOT;
use myriad_protocol::Ticks;
use myriad_replay::Player;
use myriad_store::replay::{Earlier, Folder, Recording};
use tracing::warn;

use crate::Host;
use crate::roster::Roster;

impl Host {
    /// Call it once the war is built or resumed, before its first tick.
    pub(crate) fn start_recording(&mut self, earlier: &Earlier) {
        // Two writers at once could overrun the quota.
        self.recording = None;
        let (Some(path), Some(war)) = (self.replay_folder(), self.stage.war_mut()) else { return };
        let (folder, options) = (Folder { path, game: self.match_id }, self.options.replays);
        war.replay.clone_from(&earlier.name);
        // A match that resumes on its end screen has its replay already.
        if options.quota_bytes == 0 || war.simulation.outcome().is_some() {
            return;
        }
        match Recording::resume(folder, earlier, options, &war.simulation, &mut war.feeds) {
            Ok(recording) => {
                war.replay = recording.path().file_name().map(|name| name.to_string_lossy().into());
                self.recording = Some(recording);
            }
            Err(why) => warn!("cannot record the match ({why}); it goes on"),
        }
    }

    pub(crate) fn replay_folder(&self) -> Option<PathBuf> {
        self.options.replay_folder.clone().or_else(|| Some(self.replays_beside_saves()?.path))
    }

    /// The present match's.
    pub(crate) fn replay_path(&self) -> Option<PathBuf> {
        // A save supplies the name, so it must not lead out of the folder.
        let name = Path::new(self.stage.war()?.replay.as_ref()?).file_name()?;
        Some(self.replay_folder()?.join(name))
    }

    /// The replays that give way when saves need their room.
    pub fn replays_beside_saves(&self) -> Option<Folder> {
        Some(Folder { path: self.options.data_dir.as_ref()?.join("replays"), game: self.match_id })
    }

    pub(crate) fn follow_recording(&mut self) {
        if let (Some(recording), Some(war)) = (&mut self.recording, self.stage.war_mut()) {
            recording.follow(&war.simulation, &mut war.feeds, || players(&self.roster));
        }
    }

    /// So that the replay on disk reaches as far as a save that is taken now.
    pub(crate) fn flush_recording(&mut self) {
        // A replay bridges the ticks between two snapshots at normal speed, but not at a higher.
        self.record_the_present(Ticks(TICKS_PER_SNAPSHOT));
        if let (Some(recording), Some(war)) = (&mut self.recording, self.stage.war_mut()) {
            recording.flush(&war.simulation, &mut war.feeds, || players(&self.roster));
        }
    }

    /// For a driver whose clock runs faster than a disk can follow.
    pub fn wait_for_recording(&mut self) {
        self.recording.iter_mut().for_each(Recording::wait);
    }

    /// The writer finishes by itself. It is waited for when the next match begins or the host ends.
    pub(crate) fn close_recording(&mut self) {
        self.record_the_present(Ticks(1));
        if let (Some(recording), Some(war)) = (&mut self.recording, self.stage.war_mut()) {
            recording.close(&war.simulation, &mut war.feeds, players(&self.roster));
        }
    }

    /// Takes the next snapshot now, if the replay is at least `lag` behind the match.
    fn record_the_present(&mut self, lag: Ticks) {
        let Some(war) = self.stage.war_mut() else { return };
        let behind = war.simulation.tick().since(war.feeds.published_tick());
        if war.feeds.recorder().is_some() && behind >= lag {
            war.feeds.hasten_snapshot();
            self.output.extend(self.roster.address(war.tick(false)));
            self.follow_recording();
        }
    }
}

fn players(roster: &Roster) -> Vec<Player> {
    let players = roster.iter().filter_map(|person| {
        person.played_for.map(|team| Player::new(person.id, person.name.clone(), team))
    });
    players.collect()
}

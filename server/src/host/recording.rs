//! Records each match, on a server that has a folder for it.

use tracing::warn;

use super::Host;
use super::people::People;
use crate::replay::{Player, Recording};

impl Host {
    /// Call it once the war is built or resumed, before its first tick.
    pub(super) fn start_recording(&mut self) {
        // Two writers at once could overrun the quota.
        self.recording = None;
        let in_data = || Some(self.options.data_dir.as_ref()?.join("replays"));
        let folder = self.options.replay_folder.clone().or_else(in_data);
        let (Some(folder), Some(war)) = (folder, &mut self.war) else { return };
        let options = self.options.replays;
        // A match that resumes on its end screen has its replay already.
        if options.quota_bytes > 0 && war.simulation.outcome().is_none() {
            self.recording =
                Recording::start(&folder, self.match_id, options, &war.simulation, &mut war.feeds)
                    .inspect_err(|why| warn!("cannot record the match ({why}); it goes on"))
                    .ok();
        }
    }

    pub(super) fn follow_recording(&mut self) {
        if let (Some(recording), Some(war)) = (&mut self.recording, &mut self.war) {
            recording.follow(&war.simulation, &mut war.feeds, || players(&self.people));
        }
    }

    /// So that the replay on disk reaches as far as a save that is taken now.
    pub(super) fn flush_recording(&mut self) {
        if let (Some(recording), Some(war)) = (&mut self.recording, &mut self.war) {
            recording.flush(&war.simulation, &mut war.feeds, || players(&self.people));
        }
    }

    /// For a driver whose clock runs faster than a disk can follow.
    pub(crate) fn wait_for_recording(&mut self) {
        self.recording.iter_mut().for_each(Recording::wait);
    }

    /// The writer finishes by itself. It is waited for when the next match begins or the host ends.
    pub(super) fn close_recording(&mut self) {
        if let (Some(recording), Some(war)) = (&mut self.recording, &mut self.war) {
            recording.close(&war.simulation, &mut war.feeds, players(&self.people));
        }
    }
}

fn players(people: &People) -> Vec<Player> {
    let players = people.iter().filter_map(|person| {
        person.played_for.map(|team| Player::new(person.id, person.name.clone(), team))
    });
    players.collect()
}

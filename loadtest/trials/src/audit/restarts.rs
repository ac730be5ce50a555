//! A server resumes exactly from its last save, and tells its clients what that cost.

use myriad_protocol::control::Name;
use myriad_protocol::{Epoch, Tick};
use myriad_session::{Event, Session};
use myriad_sim::Simulation;

use super::{Tab, Tally};

/// How a match stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    game: u64,
    pub(crate) tick: Tick,
    commands: usize,
    state_hash: u64,
}

/// A crash that a session has yet to be told of, and the war that it had then.
pub(super) struct Crash {
    game: u64,
    epoch: Epoch,
}

impl Mark {
    pub(crate) fn of(simulation: &Simulation) -> Self {
        Self {
            game: simulation.chart().seed,
            tick: simulation.tick(),
            commands: simulation.log().len(),
            state_hash: simulation.state_hash(),
        }
    }

    pub(crate) fn check_resumed(saved: Option<Self>, resumed: Option<&Simulation>) {
        let mut resumed = resumed.map(Self::of);
        // A player's time may have run out since the host last looked, which it then notes at once.
        if let Some((saved, resumed)) = saved.zip(resumed.as_mut())
            && resumed.commands > saved.commands
        {
            (resumed.commands, resumed.state_hash) = (saved.commands, saved.state_hash);
        }
        assert_eq!(resumed, saved, "the server has not resumed from its last save");
    }
}

impl Tab {
    pub(crate) fn note_crash(&mut self, session: &Session) {
        if let (Some(lobby), Some(_), true) =
            (session.lobby(), session.strategic(), session.is_connected())
        {
            self.crash = Some(Crash { game: lobby.seed, epoch: lobby.epoch });
        }
    }

    pub(super) fn follow_news(
        &mut self,
        who: &Name,
        session: &mut Session,
        event: &Event,
        tally: &mut Tally,
    ) {
        let (Some(crash), Some(lobby)) = (&self.crash, session.lobby()) else { return };
        let (is_after, is_same_match) = (lobby.epoch != crash.epoch, lobby.seed == crash.game);
        match event {
            // The answer comes after all that the server has to say by itself.
            Event::Joined { .. } => session.sync(),
            Event::Notice(text) if text.contains("was cut off") => {
                tally.add("clients told of a crash", 1);
                self.crash = None;
            }
            Event::Synced if is_after => {
                assert!(!is_same_match, "{who} has not been told that the match went back");
                self.crash = None;
            }
            _ => {}
        }
    }
}

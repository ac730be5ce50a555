//! A lockstep match whose first seat is in this process.

use myriad_host::MatchFlags;
use myriad_protocol::control::Name;
use myriad_protocol::lockstep::Turn;
use myriad_protocol::{TeamId, Ticks};

use crate::{Entrant, LockstepError, Referee};

/// The referee seats the local player first, and hears them first.
const OWN: usize = 0;

pub struct LocalMatch(Referee);

impl LocalMatch {
    /// The player has the first team, unless they only watch. `others`, or else the preset's AI,
    /// has the rest.
    pub fn new(
        game: &MatchFlags,
        name: Name,
        is_watching: bool,
        others: Option<Entrant>,
    ) -> Result<Self, LockstepError> {
        let (setup, own) = (game.setup()?, (!is_watching).then_some(TeamId(0)));
        let others = others.unwrap_or_else(|| Entrant::Ai(setup.rules.default_ai()));
        let entrants = vec![&others; setup.seats.len()];
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Referee::seating(setup, &entrants, Some((name, own)), threads).map(Self)
    }

    /// What the player is told before they have asked for anything.
    pub fn first_turn(&mut self) -> Turn {
        self.0.take_turn(OWN, true)
    }

    /// Carries out `control`, and lets the match go on for `wait` or to its end.
    pub fn play(&mut self, control: &[u8], wait: Ticks) -> Result<Turn, LockstepError> {
        let has_changed = self.0.hear(OWN, control);
        let until = self.0.simulation().tick() + wait;
        while self.0.simulation().tick() < until && !self.0.is_over() {
            self.0.hear_bots()?;
            self.0.step();
        }
        Ok(self.0.take_turn(OWN, has_changed || wait > Ticks(0)))
    }

    pub fn state_hash(&self) -> u64 {
        self.0.simulation().state_hash()
    }
}

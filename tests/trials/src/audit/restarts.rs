//! A restart undoes nothing that anybody has heard, and clients are told of a crash.

use myriad_protocol::control::Name;
use myriad_protocol::{Epoch, Tick, Ticks};
use myriad_session::{Event, Session};
use myriad_sim::Simulation;

use super::{Tab, Tally};

/// The most game time that a kill may cost, and that a power cut may.
const LOST_TO_A_KILL: Ticks = Ticks::SECOND;
const LOST_TO_A_POWER_CUT: Ticks = Ticks(2 * Ticks::SECOND.0);

/// How a match stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    game: u64,
    tick: Tick,
    commands: usize,
    state_hash: u64,
}

/// How a server ended.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    /// All that it had done was on the disk, so it must resume from exactly here.
    Whole(Option<Mark>),
    /// It was killed with something that it had yet to save, or had said that it could not.
    Killed,
    PowerCut,
}

/// What clients have heard from a server that said it was saving. None of it may be undone.
#[derive(Default)]
pub(crate) struct Promises {
    /// The matches' seeds, in the order in which they began.
    games: Vec<u64>,
    /// The server has gone on from the last of them to a lobby.
    has_moved_on: bool,
    /// Of the latest match that anybody has heard of.
    heard: Option<Heard>,
    /// The server is up, and its health check passes.
    pub(crate) are_binding: bool,
}

#[derive(Clone, Copy, Debug)]
struct Heard {
    game: u64,
    tick: Tick,
    commands: usize,
    has_ended: bool,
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
}

impl Promises {
    pub(super) fn observe(&mut self, simulation: Option<&Simulation>) {
        self.has_moved_on = simulation.is_none();
        let game = simulation.map(|simulation| simulation.chart().seed);
        if let Some(game) = game.filter(|game| self.games.last() != Some(game)) {
            self.games.retain(|&known| known != game);
            self.games.push(game);
        }
    }

    /// `commands` is how long the log is known to be. `epoch` shows that it is not an earlier
    /// server's word, which has been under way since.
    pub(super) fn hear(&mut self, session: &Session, commands: usize, epoch: Option<Epoch>) {
        let replica = session.replica();
        let (Some(chart), Some(stamp), Some(state)) =
            (replica.chart(), replica.stamp(), replica.strategic())
        else {
            return;
        };
        if !self.are_binding || replica.epoch() != epoch || self.games.last() != Some(&chart.seed) {
            return;
        }
        let fresh = Heard { game: chart.seed, tick: Tick(0), commands: 0, has_ended: false };
        let heard = self.heard.filter(|heard| heard.game == chart.seed).unwrap_or(fresh);
        // The ticks of an end screen decide nothing.
        let outcome = state.standing.outcome.as_ref();
        self.heard = Some(Heard {
            tick: heard.tick.max(outcome.map_or(stamp.tick, |outcome| outcome.at)),
            commands: heard.commands.max(commands),
            has_ended: heard.has_ended || outcome.is_some(),
            ..heard
        });
    }

    pub(crate) fn check_resumed(
        &mut self,
        ending: Ending,
        resumed: Option<&Simulation>,
        tally: &mut Tally,
    ) {
        if let Ending::Whole(before) = ending {
            let mut resumed = resumed.map(Mark::of);
            // A player's time may have run out since the host last looked, which it then notes at once.
            if let Some((before, resumed)) = before.zip(resumed.as_mut())
                && resumed.commands > before.commands
            {
                (resumed.commands, resumed.state_hash) = (before.commands, before.state_hash);
            }
            assert_eq!(resumed, before, "the server has not resumed from where it stood");
            tally.add("restarts compared by state hash", 1);
        }
        let Some(heard) = &mut self.heard else { return };
        let place = |game| self.games.iter().position(|&known| known == game);
        let Some(resumed) = resumed.filter(|it| it.chart().seed == heard.game) else {
            let is_later = match resumed {
                Some(other) => place(other.chart().seed) > place(heard.game),
                None => self.has_moved_on || self.games.last() != Some(&heard.game),
            };
            assert!(is_later, "a match that people were in is gone: {heard:?}");
            self.heard = None;
            return;
        };
        let (tick, commands) = (resumed.tick(), resumed.log().len());
        let is_power_cut = matches!(ending, Ending::PowerCut);
        let allowed = if is_power_cut { LOST_TO_A_POWER_CUT } else { LOST_TO_A_KILL };
        assert!(
            heard.tick.since(tick) <= allowed,
            "{ending:?} went back to {tick:?} from {heard:?}"
        );
        assert!(
            is_power_cut || commands >= heard.commands,
            "an acknowledged order is lost: {heard:?}"
        );
        assert!(!heard.has_ended || resumed.outcome().is_some(), "a result is undone");
        (heard.tick, heard.commands) = (heard.tick.min(tick), heard.commands.min(commands));
        tally.add("restarts compared with what was heard", 1);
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
            // It has the seed of one that the disk never took.
            Event::Notice(text) if text.contains("went on to another match") => self.crash = None,
            Event::Synced if is_after => {
                assert!(!is_same_match, "{who} has not been told that the match went back");
                self.crash = None;
            }
            _ => {}
        }
    }
}

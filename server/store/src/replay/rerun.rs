//! Brings a simulation to a moment of a replay, from the checkpoint before it.

use std::path::Path;

use myriad_protocol::Tick;
use myriad_protocol::history::History;
use myriad_replay::{Replay, ReplayError, block};
use myriad_sim::{Command, Simulation};

use super::verify::{count_shared, log};

/// A match as it stood at one snapshot, before the commands that followed that.
pub struct PastMoment {
    pub simulation: Simulation,
    pub history: History,
    /// What was commanded from then on.
    pub later: Vec<(Tick, Command)>,
}

impl PastMoment {
    /// The last snapshot that is not after `at`. The file is only read.
    pub fn of(path: &Path, at: Tick, threads: usize) -> Result<Self, ReplayError> {
        let mut replay = Replay::open(path)?;
        let refuse = |why: String| ReplayError::NoSequel { path: path.into(), at, why };
        let (summary, opening) = (replay.summary().clone(), replay.file().opening()?);
        let differs = |what: &dyn std::fmt::Display| {
            let release = &summary.release;
            refuse(format!(
                "the build of Myriad {release} that recorded it simulates differently from this \
                 one ({what}); use that build"
            ))
        };
        if !opening.has_setup() {
            return Err(refuse("a broadcast recorded it; ask the host for theirs".into()));
        }
        if let Some(outcome) = summary.outcome.as_ref().filter(|it| it.at <= at) {
            return Err(refuse(format!("the match ended at {}", outcome.at.clock())));
        }
        let tick = replay.seek(at)?.filter(|_| at <= summary.end);
        let tick = tick.ok_or_else(|| refuse(format!("it ends at {}", summary.end.clock())))?;

        let checkpoints = replay.file().of_kind(block::CHECKPOINT);
        let checkpoint = checkpoints.rev().find(|it| it.header.span.first <= tick);
        // A damaged one costs only time.
        let mut simulation = match checkpoint.and_then(|it| replay.file().read(it).ok()) {
            Some(bytes) => Simulation::restore(&bytes, threads).map_err(|why| differs(&why))?,
            None => {
                let setup =
                    opening.setup().map_err(|_| differs(&"its rules have other figures"))?;
                Simulation::new(&setup, threads).map_err(|why| differs(&why))?
            }
        };
        let commands = log(&replay).map_err(|_| differs(&"it has other commands"))?;
        let mut commands = commands.into_iter().skip(simulation.log().len()).peekable();
        while simulation.tick() < tick {
            while let Some((_, command)) = commands.next_if(|it| it.0 <= simulation.tick()) {
                simulation.command(command).map_err(|_| differs(&"a command is refused"))?;
            }
            if simulation.log_is_full() {
                let at = simulation.tick().clock();
                return Err(refuse(format!("its log of commands filled up at {at}")));
            }
            simulation.step();
        }
        if simulation.tick() != tick || count_shared(replay.replica(), &simulation).is_none() {
            return Err(differs(&"it shows other ships"));
        }
        let history = History::clone(&replay.replica().history());
        Ok(Self { simulation, history, later: commands.collect() })
    }
}

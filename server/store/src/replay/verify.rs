//! Simulates a replay's match again from its setup and commands, and compares the two.

use std::collections::HashSet;

use myriad_protocol::{Replica, Sighting, Tick};
use myriad_replay::{Replay, ReplayError, block, sections};
use myriad_sim::{Command, Simulation};

/// What [`verify`] found to agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verified {
    /// How far the match was simulated.
    pub tick: Tick,
    /// The ships of the replay's last snapshot, each of which the simulation has too.
    pub ships: usize,
    /// `None` if the replay has no hash to compare, because it was not closed.
    pub state_hash: Option<u64>,
}

/// Plays the whole replay, which checks every chunk and page, then simulates its match. Only
/// the release that recorded it is sure to agree. It takes about as long as `sim` would.
pub fn verify(replay: &mut Replay, threads: usize) -> Result<Verified, ReplayError> {
    let mut end = replay.seek(Tick(0))?.ok_or_else(|| replay.file().no_match())?;
    while let Some(tick) = replay.step()? {
        end = tick;
        replay.drain_changes().for_each(drop);
        if replay.replica().stats().checksum_mismatches > 0 {
            return Err(replay.file().damaged(tick, "a page's checksum is wrong"));
        }
    }

    let setup = replay.file().opening()?.setup().map_err(|why| other_release(replay, why))?;
    let mut commands = log(replay)?.into_iter().peekable();
    let mut simulation =
        Simulation::new(&setup, threads).map_err(|why| other_release(replay, why))?;
    let closed = replay.summary().state_hash;
    let (last, mut ships) = (closed.map_or(end, |(tick, _)| tick.max(end)), 0);
    loop {
        let now = simulation.tick();
        if now == end {
            ships = count_shared(replay.replica(), &simulation)
                .ok_or_else(|| diverged(replay, now, "it shows other ships".into()))?;
        }
        while let Some((_, command)) = commands.next_if(|&(tick, _)| tick <= now) {
            let refused = |_| diverged(replay, now, "a command in its log is refused".into());
            simulation.command(command).map_err(refused)?;
        }
        if simulation.log_is_full() {
            return Err(ReplayError::LogFull { path: replay.file().path.clone(), at: now });
        }
        if now == last {
            break;
        }
        simulation.step();
    }
    let state_hash = closed.map(|(_, hash)| hash);
    match state_hash.map(|recorded| (recorded, simulation.state_hash())) {
        Some((recorded, simulated)) if recorded != simulated => {
            let what = format!("its state hash is {recorded:016x}, not {simulated:016x}");
            Err(diverged(replay, last, what))
        }
        _ => Ok(Verified { tick: last, ships, state_hash }),
    }
}

pub(super) fn log(replay: &Replay) -> Result<Vec<(Tick, Command)>, ReplayError> {
    let mut log = Vec::new();
    for block in replay.file().of_kind(block::LOG) {
        let body = replay.file().read(block)?;
        sections::extend_log(&mut log, &body).map_err(|why| other_release(replay, why))?;
    }
    Ok(log)
}

fn other_release(replay: &Replay, why: impl ToString) -> ReplayError {
    let (path, release) = (replay.file().path.clone(), replay.summary().release.to_string());
    ReplayError::OtherRelease { path, release, why: why.to_string() }
}

fn diverged(replay: &Replay, at: Tick, what: String) -> ReplayError {
    let (path, release) = (replay.file().path.clone(), replay.summary().release.to_string());
    ReplayError::Diverged { path, release, at, what }
}

/// How many ships the replica has, unless the simulation lacks one of them.
pub(super) fn count_shared(replica: &Replica, simulation: &Simulation) -> Option<usize> {
    let seen = simulation.survey().filter_map(|sighting| match sighting {
        Sighting::Seen { ship, .. } => Some(ship),
        Sighting::Gone { .. } => None,
    });
    let truth: HashSet<_> = seen.collect();
    replica.ships().all(|(_, ship)| truth.contains(ship)).then(|| replica.ship_count())
}

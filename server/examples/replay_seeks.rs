//! Times seeks all over a replay, and checks that each gives the state that playing there does.

use std::collections::BTreeMap;
use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use myriad_protocol::{Replica, Tick};
use myriad_replay::Replay;
use myriad_test_kit::war::held_ships;

#[derive(Parser)]
struct Args {
    /// A .myriad-replay file
    file: PathBuf,
    /// Seek to every Nth snapshot. A prime comes to every place in a chunk
    #[arg(long, value_name = "N", default_value_t = 37, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (args, hasher) = (Args::parse(), RandomState::new());
    let mut replay = Replay::open(&args.file)?;
    let (mut played, mut snapshots) = (BTreeMap::new(), 0u32..);
    while let Some(tick) = replay.step()? {
        if snapshots.next().is_some_and(|count| count.is_multiple_of(args.every)) {
            played.insert(tick, digest(replay.replica(), &hasher));
        }
    }

    let mut targets: Vec<Tick> = played.keys().copied().collect();
    targets.sort_by_key(|&tick| hasher.hash_one(tick));
    let mut times = Vec::new();
    for tick in targets {
        let start = Instant::now();
        replay.seek(tick)?;
        times.push(start.elapsed());
        if digest(replay.replica(), &hasher) != played[&tick] {
            return Err(format!("seeking to tick {} differs from playing there", tick.0).into());
        }
    }
    times.sort();
    let (longest, seconds) = (times.last().ok_or("it is empty")?, replay.summary().end.seconds());
    println!(
        "{} seeks in {seconds:.0} s of play, each to the state that playing gives",
        times.len()
    );
    println!("median {:.1?}, longest {longest:.1?}", times[times.len() / 2]);
    Ok(())
}

/// Of all that a replica holds but the ships' keys, which depend on the way there.
fn digest(replica: &Replica, hasher: &RandomState) -> u64 {
    let ships = held_ships(replica);
    let rest = format!("{:?}", (replica.strategic(), replica.history(), replica.insight()));
    ships.map(|ship| hasher.hash_one(ship)).fold(hasher.hash_one(rest), u64::wrapping_add)
}

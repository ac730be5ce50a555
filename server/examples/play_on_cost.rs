//! Times playing on from all over a replay, and checks that the same orders lead to the same end.

use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use myriad_protocol::{Tick, Ticks};
use myriad_replay::Replay;
use myriad_store::replay::PastMoment;

const SPACING: Ticks = Ticks(47 * Ticks::SECOND.0);

#[derive(Parser)]
struct Args {
    /// A .myriad-replay file that was closed
    file: PathBuf,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (file, threads) = (Args::parse().file, std::thread::available_parallelism()?.get());
    let summary = Replay::open(&file)?.summary().clone();
    let (end, hash) = summary.state_hash.ok_or("it was not closed")?;
    let mut times = Vec::new();
    for at in (0..summary.end.0).step_by(SPACING.0 as usize).map(Tick) {
        let start = Instant::now();
        PastMoment::of(&file, at, threads)?;
        times.push(start.elapsed());
    }
    times.sort();
    println!(
        "playing on: median {:.1?}, longest {:.1?}",
        times[times.len() / 2],
        times[times.len() - 1]
    );

    let PastMoment { mut simulation, later, .. } =
        PastMoment::of(&file, Tick(summary.end.0 / 2), threads)?;
    let mut later = later.into_iter().peekable();
    while simulation.tick() < end {
        while let Some((_, command)) = later.next_if(|it| it.0 <= simulation.tick()) {
            simulation.command(command).map_err(|why| format!("{why:?}"))?;
        }
        simulation.step();
    }
    if simulation.state_hash() != hash {
        return Err("playing on from the middle leads to another state".into());
    }
    println!("playing on from the middle leads to the original's hash");
    Ok(())
}

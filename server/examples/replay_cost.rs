//! Records one match at full speed, and measures what that costs.

use std::error::Error;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Parser;
use myriad_host::{MatchFlags, SimulationFeeds};
use myriad_protocol::Epoch;
use myriad_replay::Replay;
use myriad_sim::Simulation;
use myriad_store::replay::{Recording, ReplayOptions};

const CHUNK_TICKS: u32 = 600;

#[derive(Parser)]
struct Args {
    /// The folder to record into
    folder: PathBuf,
    /// Stop after N ticks, if the match has not ended
    #[arg(long, value_name = "N", default_value_t = 108_000)]
    ticks: u32,
    /// The recording's rate, in kbit/s
    #[arg(long, value_name = "N")]
    kbit: Option<u16>,
    /// Run the same match unrecorded beside it, to find what recording adds to a tick
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    game: MatchFlags,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let setup = args.game.setup()?;
    let war = || {
        Simulation::new(&setup, 1).map(|mut sim| (SimulationFeeds::new(&mut sim, Epoch(0)), sim))
    };
    let ((mut feeds, mut sim), mut twin) = (war()?, args.compare.then(war).transpose()?);
    let mut options = ReplayOptions::DEFAULT;
    if let Some(kbit) = args.kbit {
        options.bytes_per_second = u32::from(kbit) * (1000 / 8);
    }
    let mut recording = Recording::start(&args.folder, Epoch(0), options, &sim, &mut feeds)?;

    let (mut recorded, mut unrecorded, mut writing) = (Vec::new(), Vec::new(), Duration::ZERO);
    while sim.tick().0 < args.ticks && sim.outcome().is_none() {
        sim.step();
        recorded.push(time(|| {
            feeds.publish(&mut sim, Duration::ZERO);
            recording.follow(&sim, &mut feeds, Vec::new);
        }));
        if sim.tick().0.is_multiple_of(CHUNK_TICKS) {
            writing += time(|| recording.wait());
        }
        if let Some((feeds, sim)) = &mut twin {
            sim.step();
            unrecorded.push(time(|| feeds.publish(sim, Duration::ZERO)));
        }
    }
    recording.close(&sim, &mut feeds, Vec::new());
    writing += time(|| recording.wait());
    for (how, times) in [("recorded", recorded), ("unrecorded", unrecorded)] {
        let every = |ticks: u32| {
            times.iter().copied().skip(ticks as usize - 1).step_by(ticks as usize).collect()
        };
        report(&format!("feeds, {how}, per snapshot"), every(3));
        report(&format!("feeds, {how}, at a chunk's end"), every(CHUNK_TICKS));
    }
    println!("compressing and writing: {writing:.2?}");

    let summary = Replay::open(recording.path())?.summary().clone();
    let (megabytes, seconds) = (summary.bytes as f32 / 1e6, summary.end.seconds());
    println!("{}: {megabytes:.1} MB for {seconds:.0} s", recording.path().display());
    println!("1 ship in {} at the thinnest; {} ships at the end", summary.sampling, sim.ships());
    report("open", vec![time(|| Replay::open(recording.path()).unwrap())]);
    Ok(())
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    if let Some(max) = times.last() {
        let (min, median) = (times[0], times[times.len() / 2]);
        println!("{what}: min {min:.2?}, median {median:.2?}, max {max:.2?}");
    }
}

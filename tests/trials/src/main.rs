//! Runs the real server and real sessions, QUIC included, on a simulated network and clock.
//!
//! A seed decides everything, so a run repeats exactly. `docs/testing.md` says what is checked.

mod audit;
mod every_request;
mod fault_injector;
mod faults;
mod fixture;
mod guest;
mod net;
mod onlookers;
mod soak;
mod world;

use std::alloc::System;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Parser;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use tokio::time::Instant;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::format::Writer;

use self::audit::Tally;
use self::soak::Soak;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Runs a whole Myriad system on a simulated network and clock. RUST_LOG=info tells its story
#[derive(Parser)]
enum Command {
    /// Put a server and its clients through a storm of faults, and check that all heals
    Faults {
        /// The first seed
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// How many seeds to run
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
        count: u64,
        /// Record matches under fog, with a broadcast, and with people who rewind and fetch replays
        #[arg(long)]
        broadcast: bool,
    },
    /// Play match after match with clients who come and go, and check that memory stays flat
    Soak(Soak),
}

fn main() -> ExitCode {
    let (mut tally, mut failed) = (Tally::default(), Vec::new());
    match Command::parse() {
        Command::Faults { seed, count, broadcast } => {
            let flag = if broadcast { " --broadcast" } else { "" };
            for seed in (0..count).map(|index| seed.wrapping_add(index)) {
                let Some(outcome) =
                    attempt(format!("faults --seed {seed}{flag}"), faults::trial(seed, broadcast))
                else {
                    failed.push(seed);
                    continue;
                };
                println!("seed {seed}: {:016x} {}", outcome.fingerprint, outcome.game);
                outcome.tally.0.iter().for_each(|(what, &times)| tally.add(what, times));
            }
        }
        Command::Soak(soak) => {
            let arguments: Vec<_> = std::env::args().skip(1).collect();
            match attempt(arguments.join(" "), soak.run()) {
                Some(outcome) => tally = outcome,
                None => failed.push(soak.seed),
            }
        }
    }
    tally.0.iter().for_each(|(what, times)| println!("{times:9}  {what}"));
    if failed.is_empty() {
        println!("passed");
        return ExitCode::SUCCESS;
    }
    println!("failed seeds: {failed:?}");
    ExitCode::FAILURE
}

/// A panic is a failure, even in a task or a thread that would take it to its grave.
fn attempt<T>(arguments: String, trial: impl Future<Output = T>) -> Option<T> {
    let has_panicked = Arc::<AtomicBool>::default();
    let (flag, report) = (has_panicked.clone(), panic::take_hook());
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        if !flag.swap(true, Ordering::Relaxed) {
            eprintln!("To repeat this: cargo run --bin myriad-trials -- {arguments}");
        }
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        world::simulate(async {
            let _log = log_in_simulated_time();
            trial.await
        })
    }));
    drop(panic::take_hook());
    outcome.ok().filter(|_| !has_panicked.load(Ordering::Relaxed))
}

fn log_in_simulated_time() -> impl Drop {
    struct Since(Instant);

    impl tracing_subscriber::fmt::time::FormatTime for Since {
        fn format_time(&self, out: &mut Writer<'_>) -> std::fmt::Result {
            write!(out, "{:9.3}", self.0.elapsed().as_secs_f64())
        }
    }

    let log = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| "off".into()))
        .with_timer(Since(Instant::now()))
        .with_writer(std::io::stderr);
    tracing::subscriber::set_default(log.finish())
}

/// What the whole process has allocated and not freed.
fn heap_bytes() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated.saturating_sub(stats.bytes_deallocated)
}

//! Feeds one recorded war to Myriad and to bevy_replicon, and prints what a client costs each.
//!
//! Neither side has sockets or encryption, and neither pays for simulating: the cost is that of
//! turning a changed world into each client's bytes, and of hearing that they arrived.

mod cost;
mod myriad;
mod recording;
mod replicon;

use std::error::Error;
use std::process::ExitCode;

use clap::{Parser, value_parser};

use self::cost::Series;
use self::recording::Recording;
use self::replicon::{PackedCourse, Position};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Compares the bytes and the server CPU that it takes to follow every ship of one war.
#[derive(Parser)]
#[command(name = "myriad-peers", version)]
struct Args {
    /// The size of the war
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = value_parser!(u32).range(1..))]
    ships: u32,
    #[arg(long, value_name = "NAME", default_value = "classic")]
    preset: String,
    #[arg(long, value_name = "N", default_value_t = 8)]
    teams: usize,
    /// [default: the preset's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Seconds of war before the measurement, for battles to form and for clients to join
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=600))]
    lead_in: u32,
    /// Seconds of war to measure
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=600))]
    seconds: u32,
    /// The numbers of clients to try
    #[arg(long, value_name = "N,N", value_delimiter = ',', default_value = "1,16,64", value_parser = value_parser!(u16).range(1..))]
    clients: Vec<u16>,
}

fn main() -> ExitCode {
    let mut args = Args::parse();
    args.clients.sort_unstable();
    args.clients.dedup();
    let (error, code) = match Recording::make(&args).map(|war| compare(&war, &args.clients)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (error.to_string(), 1),
        Err(error) => (error.to_string(), 2),
    };
    eprintln!("error: {error}");
    ExitCode::from(code)
}

fn compare(war: &Recording, clients: &[u16]) -> Result<()> {
    println!("{war}");
    if cfg!(debug_assertions) {
        println!("This is a debug build, whose times mean nothing; use --release.");
    }
    println!("\n{}", cost::HEADING);
    let ours = Series::measure("Myriad", clients, |n| myriad::serve(war, n))?;
    let positions =
        Series::measure("replicon, positions", clients, |n| replicon::serve::<Position>(war, n))?;
    let courses =
        Series::measure("replicon, courses", clients, |n| replicon::serve::<PackedCourse>(war, n))?;
    println!("Each run ended with a client's copy of the ships equal to the recording's.\n");

    let all = [&ours, &positions, &courses];
    if let [Some(us), Some(with_positions), Some(with_courses)] = all.map(Series::marginal_ms) {
        println!("Server CPU for one more client, in ms a snapshot:");
        println!("  Myriad {us:.3}, positions {with_positions:.3}, courses {with_courses:.3}\n");
        println!("{}", ratio("CPU, against positions", us, with_positions, Some(100.0)));
        println!("{}", ratio("CPU, against courses", us, with_courses, Some(10.0)));
    }
    println!("{}", ratio("Bytes, against positions", ours.mbit(), positions.mbit(), Some(20.0)));
    println!("{}", ratio("Bytes, against courses", ours.mbit(), courses.mbit(), None));
    println!(
        "Only Myriad's bytes include teams, types, health, shots, strategic state and history."
    );
    Ok(())
}

/// Myriad's cost as a fraction of the peer's, against the fraction that it aims for.
fn ratio(what: &str, ours: f64, theirs: f64, aim: Option<f64>) -> String {
    if ours <= 0.0 || theirs <= 0.0 {
        return format!("{what:26}lost in the noise; use more --clients or a quieter computer");
    }
    let times = theirs / ours;
    let verdict = aim.map_or(String::new(), |aim| {
        format!("  (aim: 1/{aim}, {})", if times >= aim { "met" } else { "missed" })
    });
    match times {
        1.0.. => format!("{what:26}1/{times:.1}{verdict}"),
        _ => format!("{what:26}{:.2} times as much{verdict}", 1.0 / times),
    }
}

//! Follows a whole match through the feeds at full speed, and prints what that cost a viewer.
//!
//! `cargo run --release -p myriad-server --example whole_match -- [MATCH FLAGS]`

use std::error::Error;
use std::time::Duration;

use clap::Parser;
use myriad_feed::{Budget, ViewerId};
use myriad_host::{MatchFlags, SimulationFeeds};
use myriad_protocol::{Epoch, Replica, TICKS_PER_SECOND};
use myriad_sim::Simulation;

#[derive(Parser)]
struct Flags {
    /// Stop after this many seconds of game time, if the match has not ended
    #[arg(long, default_value_t = 1800)]
    seconds: u32,
    #[command(flatten)]
    game: MatchFlags,
}

#[derive(Default)]
struct Viewer {
    replica: Replica,
    bytes: usize,
    snapshots: u32,
    complete_snapshots: u32,
    lowest_share: Option<f64>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let flags = Flags::parse();
    let mut sim = Simulation::new(&flags.game.setup()?, 1)?;
    let mut feeds = SimulationFeeds::new(&mut sim, Epoch(0));
    let budgets = [("1 Mbit/s", Budget::DEFAULT), ("no limit", Budget::from_kbit(u32::MAX))];
    let mut viewers = budgets.map(|_| Viewer::default());
    (0..).zip(budgets).for_each(|(id, (_, budget))| feeds.add_viewer(ViewerId(id), budget));

    let mut most_ships = 0;
    while sim.outcome().is_none() && sim.tick().0 < flags.seconds * TICKS_PER_SECOND {
        sim.step();
        most_ships = most_ships.max(sim.ships());
        let now = Duration::from_secs_f32(sim.tick().seconds());
        for parcel in feeds.publish(&mut sim, now) {
            let viewer = &mut viewers[parcel.viewer.0 as usize];
            viewer.bytes += parcel.stream.len() + parcel.shots.map_or(0, |shots| shots.len());
            viewer.replica.feed(&parcel.stream)?;
            if let Some(report) = viewer.replica.take_report() {
                feeds.report(parcel.viewer, &report, Duration::ZERO);
            }
            let share = viewer.replica.ship_count() as f64 / f64::from(sim.ships());
            viewer.snapshots += 1;
            viewer.complete_snapshots +=
                u32::from(viewer.replica.ship_count() == sim.ships() as usize);
            viewer.lowest_share =
                Some(viewer.lowest_share.map_or(share, |lowest| lowest.min(share)));
        }
    }

    let seconds = f64::from(sim.tick().seconds());
    println!("{seconds:.0} s, up to {most_ships} ships");
    for ((name, _), viewer) in budgets.iter().zip(&viewers) {
        println!(
            "{name}: {:.0} kbit/s; every ship in {} of {} snapshots, and never under {:.1}%; {} mismatches",
            viewer.bytes as f64 * 8.0 / 1000.0 / seconds,
            viewer.complete_snapshots,
            viewer.snapshots,
            viewer.lowest_share.unwrap_or_default() * 100.0,
            viewer.replica.stats().checksum_mismatches,
        );
    }
    Ok(())
}

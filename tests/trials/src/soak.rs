//! Hours of full-size matches with guests who come and go, recorded and saved, in flat memory.

use std::time::Duration;

use clap::builder::PossibleValuesParser;
use fastrand::Rng;
use myriad_host::MatchFlags;
use myriad_host::admin::Directive;
use myriad_loadtest::resident_mb;
use myriad_protocol::control::Role;
use myriad_replay::Replay;
use myriad_sim::Rules;
use myriad_test_kit::server::replays_in;
use tokio::time::Instant;

use crate::audit::Tally;
use crate::fixture::ServerFixture;
use crate::guest::{Conduct, Guest};
use crate::net::{Harm, Net};
use crate::world::World;
use crate::{fault_injector, heap_bytes};

/// A match to warm up, one to compare with, and more after it.
const LEAST_MATCHES: usize = 4;
/// A peak may be this much above the second match's, beyond what a larger war has needed. The first
/// is no yardstick, since no client still holds an earlier war.
const RESIDENT_SLACK: f64 = 1.15;
/// Between matches there is no such excuse. This is for the 2,048 visitors whom a server remembers.
const HEAP_SLACK_MB: f64 = 1.5;

#[derive(clap::Args)]
pub(crate) struct Soak {
    /// The least simulated time. The last match is played to its end
    #[arg(long, default_value = "2h", value_parser = humantime::parse_duration)]
    duration: Duration,
    /// When the clock decides a match that nobody has won
    #[arg(long, default_value = "15min", value_parser = humantime::parse_duration)]
    match_length: Duration,
    /// An onslaught is left out, because no clock ends it
    #[arg(long, default_value = "frontier")]
    #[arg(value_parser = PossibleValuesParser::new(Rules::PRESETS.iter().filter(|&&it| it != "onslaught")))]
    preset: String,
    #[arg(long, default_value_t = 0)]
    pub(crate) seed: u64,
}

/// The process's memory in one match, in megabytes.
struct Memory {
    resident_peak: f64,
    heap_peak: f64,
    /// Once the war is gone, unless a countdown outlasted the guests and the next has begun.
    heap_after: Option<f64>,
}

impl Soak {
    pub(crate) async fn run(&self) -> Tally {
        let (mut world, start) = (self.world(), Instant::now());
        let mut matches = Vec::new();
        println!("match   minutes   peak resident MB   peak heap MB   heap MB after");
        while start.elapsed() < self.duration || matches.len() < LEAST_MATCHES {
            let memory = play(&mut world, self.match_length).await;
            let Memory { resident_peak, heap_peak, heap_after } = memory;
            matches.push(memory);
            let (number, minutes) = (matches.len(), start.elapsed().as_secs_f64() / 60.0);
            let heap_after = heap_after.map_or("-".into(), |heap| format!("{heap:.2}"));
            println!(
                "{number:5} {minutes:9.1} {resident_peak:18.1} {heap_peak:14.1} {heap_after:>15}"
            );
        }
        let heaps: Vec<_> = matches.iter().filter_map(|memory| memory.heap_after).collect();
        assert!(heaps.len() * 2 >= matches.len(), "too few matches were weighed; try another seed");
        let (second, mut larger_by) = (&matches[1], 0.0_f64);
        for (number, memory) in (1..).zip(&matches) {
            // The allocator keeps what the largest war so far has taken.
            larger_by = larger_by.max(memory.heap_peak - second.heap_peak);
            let is_flat = memory.resident_peak <= second.resident_peak * RESIDENT_SLACK + larger_by
                && memory.heap_after.is_none_or(|heap| heap <= heaps[0] + HEAP_SLACK_MB);
            assert!(is_flat, "memory has grown by match {number}");
        }
        world.stop_server(Duration::ZERO);
        check_replays(&mut world, matches.len());
        world.audit.tally
    }

    fn world(&self) -> World {
        let game = MatchFlags { preset: Some(self.preset.clone()), ..MatchFlags::default() };
        let rules = format!("victory.deadline_seconds = {}", self.match_length.as_secs().max(1));
        let mut rng = Rng::with_seed(self.seed);
        let (fixture, net) = (ServerFixture::new(game, &rules), Net::new(rng.fork()));
        let players = ["Ada", "Bob", "Cy"].map(|name| (name, Role::Player));
        let spectators = ["Di", "Ed"].map(|name| (name, Role::Spectator));
        let guests = players.into_iter().chain(spectators).map(|(name, role)| {
            let mut guest = Guest::new(name, role, &net, rng.fork());
            guest.tempo = Duration::from_secs(2);
            guest
        });
        let guests: Vec<_> = guests.collect();
        fixture.age(guests.iter().take(1), &mut rng);
        World::new(fixture, net, guests, rng)
    }
}

/// From one lobby to the next, with a full comparison half-way.
async fn play(world: &mut World, length: Duration) -> Memory {
    world.set_conduct(Conduct::Steady);
    let has_not_begun = |world: &mut World| world.simulation().is_none().then(|| "no match".into());
    world.await_no(Duration::from_secs(120), has_not_begun).await;
    let (start, mut stock_taken) = (Instant::now(), false);
    let (mut resident_peak, mut heap_peak) = (0.0, 0.0);
    while world.simulation().is_some() {
        assert!(start.elapsed() < length + Duration::from_secs(300), "the match does not end");
        if world.rng.u8(..10) == 0 {
            churn(world);
        }
        if !stock_taken && start.elapsed() >= length / 3 {
            world.take_stock().await;
            world.administer(Directive::Resume);
            world.set_conduct(Conduct::Steady);
            stock_taken = true;
        }
        world.run(Duration::from_secs(1)).await;
        resident_peak = resident_mb().expect("the soak needs Linux's /proc").max(resident_peak);
        heap_peak = heap_mb().max(heap_peak);
    }
    // A client keeps the last war for its lobby's backdrop, so only the server is weighed.
    world.set_conduct(Conduct::Gone);
    world.guests.iter_mut().for_each(|guest| guest.quit(Duration::ZERO, &mut world.audit));
    let is_in_use = |world: &mut World| {
        let connections = world.server()?.connections();
        (connections > 0).then(|| format!("the server holds {connections} connections"))
    };
    world.await_no(Duration::from_secs(60), is_in_use).await;
    world.run(Duration::from_secs(1)).await;
    let heap_after = world.simulation().is_none().then(heap_mb);
    Memory { resident_peak, heap_peak, heap_after }
}

fn heap_mb() -> f64 {
    heap_bytes() as f64 / 1e6
}

/// A player comes back to their seat, and a spectator's place goes to somebody new.
fn churn(world: &mut World) {
    let World { rng, guests, net, audit, .. } = world;
    let (guest, pause) =
        (rng.choice(guests).expect("there are guests"), fault_injector::seconds(rng, 0..12));
    let (end, name): (fn(&mut Guest, _, &mut _), _) = match rng.u8(..3) {
        0 => (Guest::kill, "client killed"),
        1 => (Guest::quit, "client quit"),
        _ => {
            net.harm(guest.line, Harm::BLACKOUT, pause);
            return audit.tally.add("blackout", 1);
        }
    };
    end(guest, pause, audit);
    audit.tally.add(name, 1);
    if guest.role == Role::Spectator {
        guest.become_a_stranger();
    }
}

/// Every match has a whole replay, and simulating the last again gives the same state.
fn check_replays(world: &mut World, matches: usize) {
    let mut files = replays_in(world.fixture.path());
    files.sort_by_cached_key(|file| file.metadata().and_then(|it| it.modified()).ok());
    assert_eq!(files.len(), matches, "not every match has one replay");
    for file in &files {
        let mut replay = Replay::open(file).unwrap_or_else(|why| panic!("{why}"));
        let flaws = replay.summary().flaws();
        assert!(flaws.is_empty(), "{}: {flaws:?}", file.display());
        if Some(file) == files.last() {
            let verified =
                myriad_store::replay::verify(&mut replay, 1).unwrap_or_else(|why| panic!("{why}"));
            assert!(verified.state_hash.is_some(), "the last replay was never closed");
        }
    }
    world.audit.tally.add("whole replays", matches as u64);
}

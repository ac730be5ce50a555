//! The work that a large war repeats most: `cargo bench -p myriad-server`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use myriad_feed::{Budget, Parcel, ViewerId};
use myriad_host::SimulationFeeds;
use myriad_protocol::{Course, Epoch, Replica, ReplicaReport, Tick};
use myriad_sim::{MatchSetup, Scenario, Simulation};
use myriad_test_kit::war::{setup, simulate, true_ships};

const SHIPS: u32 = 200_000;
const TICK: Duration = Duration::from_nanos(1_000_000_000 / 30);

/// Twenty seconds in, when the fronts have met.
fn war(scenario: Scenario, threads: usize) -> Simulation {
    simulate(&MatchSetup { scenario, ..setup("classic", 8, 12345, "") }, threads, 600)
}

/// A war whose viewers all keep up.
struct Broadcast {
    sim: Simulation,
    feeds: SimulationFeeds,
    applied: Vec<u64>,
    now: Duration,
}

impl Broadcast {
    fn new(viewers: u64, budget: Budget) -> Self {
        let mut sim = war(Scenario::MidWar { ships: SHIPS }, 2);
        let mut feeds = SimulationFeeds::new(&mut sim, Epoch(0));
        (0..viewers).for_each(|id| feeds.add_viewer(ViewerId(id), budget));
        Self { sim, feeds, applied: vec![0; viewers as usize], now: Duration::ZERO }
    }

    /// The next snapshot's parcels, and the time that the feeds took over them.
    fn snapshot(&mut self) -> (Vec<Parcel>, Duration) {
        let (mut parcels, mut spent) = (Vec::new(), Duration::ZERO);
        for _ in 0..3 {
            self.sim.step();
            self.now += TICK;
            let started = Instant::now();
            parcels = self.feeds.publish(&mut self.sim, self.now);
            spent += started.elapsed();
        }
        for parcel in &parcels {
            let applied = &mut self.applied[parcel.viewer.0 as usize];
            *applied += parcel.stream.len() as u64;
            let report = ReplicaReport { epoch: Epoch(0), applied: *applied, damaged: Vec::new() };
            self.feeds.report(parcel.viewer, &report, Duration::ZERO);
        }
        (parcels, spent)
    }
}

fn courses(criterion: &mut Criterion) {
    let sim = war(Scenario::Brawl { ships: 10_000 }, 1);
    let courses: Vec<Course> = true_ships(&sim).map(|(_, ship)| ship.course).collect();
    let later = Tick(sim.tick().0 + 7);
    let mut group = criterion.benchmark_group("course");
    group.throughput(Throughput::Elements(courses.len() as u64));
    group.bench_function("position", |b| {
        b.iter(|| courses.iter().for_each(|it| _ = black_box(it.position_at(later))))
    });
    group.bench_function("pose", |b| {
        b.iter(|| courses.iter().for_each(|it| _ = black_box(it.pose_at(later))))
    });
}

fn ticks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tick");
    for (name, scenario) in
        [("war", Scenario::MidWar { ships: SHIPS }), ("brawl", Scenario::Brawl { ships: 50_000 })]
    {
        for threads in [1, 2] {
            let mut sim = None;
            group.bench_function(format!("{name}/{threads} threads"), |b| {
                let sim = sim.get_or_insert_with(|| war(scenario, threads));
                b.iter(|| sim.step());
            });
        }
    }
}

fn snapshots(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("snapshot");
    for viewers in [0, 256] {
        let mut broadcast = None;
        group.bench_function(format!("encode/{viewers} viewers"), |b| {
            let broadcast =
                broadcast.get_or_insert_with(|| Broadcast::new(viewers, Budget::DEFAULT));
            b.iter_custom(|count| (0..count).map(|_| broadcast.snapshot().1).sum());
        });
    }
    let (mut broadcast, mut replica) = (None, Replica::new());
    group.bench_function("apply/1 Mbit", |b| {
        let broadcast = broadcast.get_or_insert_with(|| Broadcast::new(1, Budget::DEFAULT));
        let mut apply = |_| {
            let (parcels, _) = broadcast.snapshot();
            let started = Instant::now();
            parcels.iter().for_each(|parcel| _ = replica.feed(&parcel.stream).unwrap());
            started.elapsed()
        };
        b.iter_custom(|count| (0..count).map(&mut apply).sum());
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).measurement_time(Duration::from_secs(4));
    targets = courses, ticks, snapshots
}
criterion_main!(benches);

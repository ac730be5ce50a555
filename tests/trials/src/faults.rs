//! One seed's trial: a storm of faults, then proof that all has healed and all is given back.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use fastrand::Rng;
use myriad_host::MatchFlags;
use myriad_host::admin::Directive;
use myriad_protocol::control::{Invite, Role};
use myriad_sim::{Rules, Simulation};
use myriad_store::save::{SaveKind, Saves};
use myriad_test_kit::mock::MemoryDisk;
use tokio::runtime::Handle;
use tokio::time::sleep;
use tracing::info;

use crate::audit::Tally;
use crate::fixture::ServerFixture;
use crate::guest::{Conduct, Guest};
use crate::net::Net;
use crate::onlookers::Onlookers;
use crate::world::World;
use crate::{fault_injector, heap_bytes};

const STORM: Duration = Duration::from_secs(40);
/// What an empty server may keep: those whom it remembers, and tables that have grown.
const KEPT_BYTES: usize = 128 << 10;

pub(crate) struct Outcome {
    /// What was played.
    pub(crate) game: String,
    /// A hash of every packet's time and length, and of the match's last state.
    pub(crate) fingerprint: u64,
    pub(crate) tally: Tally,
}

pub(crate) async fn trial(seed: u64, is_broadcast: bool) -> Outcome {
    let mut rng = Rng::with_seed(seed);
    let presets = Rules::PRESETS;
    let preset =
        if is_broadcast { "frontier" } else { presets[(seed % presets.len() as u64) as usize] };
    let (fixture, game) = fixture(preset, is_broadcast, &mut rng);
    let net = Net::new(rng.fork());
    let cast = [
        ("Ada", Role::Player),
        ("Bob", Role::Player),
        ("Cy", Role::Spectator),
        ("Max", Role::Player),
    ];
    let mut guests = cast.map(|(name, role)| Guest::new(name, role, &net, rng.fork()));
    let [.., max] = &mut guests;
    (max.conduct, max.tempo) = (Conduct::Mischievous, Duration::from_millis(250));
    fixture.age(guests.iter().take(1), &mut rng);
    let mut world = World::new(fixture, net, guests.into(), rng);
    // The server's clock is about to outgrow 32 bits of microseconds.
    sleep(Duration::from_micros(1 << 32) - fault_injector::seconds(&mut world.rng, 1..20)).await;
    let at_first = Holdings::of(&world);

    if is_broadcast {
        let server = world.server().expect("it has started");
        let invites = [server.invite(), server.feed()].map(Invite::clone);
        let host = (&world.fixture.options.host, world.fixture.path().join("replays"));
        world.onlookers = Some(Onlookers::new(invites, host, &world.net, world.rng.fork()));
    }
    fault_injector::blow(&mut world, STORM).await;
    info!("all is healed");
    world.set_conduct(Conduct::Steady);
    let fails_to_save =
        |world: &mut World| world.vitals().map_or(Some("no server".into()), |it| it.disk.failure);
    world.await_no(Duration::from_secs(35), fails_to_save).await;
    world.pardon();
    world.onlookers = None;
    world.take_stock().await;
    let state_hash = world.simulation().map(Simulation::state_hash);

    info!("everybody goes");
    desert(&mut world).await;
    let tally = std::mem::take(&mut world.audit.tally);
    let at_last = Holdings::of(&world);
    info!(?at_first, ?at_last);
    assert_eq!(at_last.connections, 0, "the server keeps connections that have ended");
    assert_eq!(at_last.tasks, at_first.tasks, "tasks outlive their connections");
    let kept = at_last.heap_bytes.saturating_sub(at_first.heap_bytes);
    assert!(kept <= KEPT_BYTES, "the empty server holds {kept} bytes more than at first");

    let mut fingerprint = DefaultHasher::new();
    (world.net.trace(), state_hash, &tally.0).hash(&mut fingerprint);
    Outcome { game, fingerprint: fingerprint.finish(), tally }
}

/// A small, short match, in which everything that a preset has happens soon.
fn fixture(preset: &str, is_broadcast: bool, rng: &mut Rng) -> (ServerFixture, String) {
    let (deadline, delay) =
        (rng.u32(10..30), rng.u32(..2).max(is_broadcast.into()) * rng.u32(1..8));
    let rules = format!(
        "galaxy = {{ planets_per_team = 5, neutral_planets = 8, radius = 600 }}
         victory.deadline_seconds = {deadline}
         wormholes = {{ first_seconds = 4, warning_seconds = 2, shortest = 200 }}
         spectators.delay_seconds = {delay}"
    );
    let teams = Some(rng.u8(2..4));
    // An onslaught has no mid-war start.
    let ships = (rng.u8(..4) == 0 && preset != "onslaught").then(|| rng.u32(300..900));
    let game = MatchFlags { preset: Some(preset.into()), teams, ships, ..Default::default() };
    let name = ships.map_or(preset.into(), |ships| format!("{preset} --ships {ships}"));
    let mut fixture = ServerFixture::new(game, &rules);
    fixture.disk = Some(MemoryDisk::default());
    fixture.options.host.save_interval = fault_injector::seconds(rng, 4..15);
    if !is_broadcast {
        // Recording would take most of the time.
        fixture.options.host.replays.quota_bytes = 0;
    }
    (fixture, name)
}

/// Every client quits or is killed. The match must wait for them, and be shelved when it is given up.
async fn desert(world: &mut World) {
    world.administer(Directive::Resume);
    world.set_conduct(Conduct::Gone);
    for guest in &mut world.guests {
        let end = if world.rng.bool() { Guest::kill } else { Guest::quit };
        end(guest, Duration::ZERO, &mut world.audit);
    }
    let unfinished = |world: &World| {
        let host = world.server().expect("the server is up").host();
        host.simulation().filter(|_| host.phase().takes_orders()).map(Simulation::tick)
    };
    wait_minutes(world, 3).await;
    let left_at = unfinished(world);
    wait_minutes(world, 32).await;
    assert_eq!(unfinished(world), left_at, "a match that everybody has left has not waited");
    world.administer(Directive::Next);
    wait_minutes(world, 3).await;
    let saves = Saves::new(world.fixture.disk.clone().expect("a trial has one"))
        .list()
        .expect("a sound disk");
    let shelved = saves.iter().filter(|save| save.kind == SaveKind::Shelved);
    assert!(
        left_at.is_none() || shelved.map(|save| save.tick).any(|tick| tick == left_at),
        "it was not shelved"
    );
    let seats = world.roster();
    assert!(seats.is_empty(), "seats are still kept: {seats:?}");
}

/// Nothing happens but timeouts, so the host looks at its clock only now and then.
async fn wait_minutes(world: &mut World, minutes: u32) {
    for _ in 0..minutes {
        world.work_on_saves();
        sleep(Duration::from_secs(60)).await;
        world.run(Duration::from_millis(200)).await;
    }
}

#[derive(Debug)]
struct Holdings {
    connections: usize,
    tasks: usize,
    heap_bytes: usize,
}

impl Holdings {
    fn of(world: &World) -> Self {
        Self {
            connections: world.server().expect("the server is up").connections(),
            tasks: Handle::current().metrics().num_alive_tasks(),
            heap_bytes: heap_bytes()
                - world.fixture.disk.as_ref().map_or(0, MemoryDisk::heap_bytes),
        }
    }
}

//! A replay of format 1, which every later release must play.

use std::fs;
use std::path::Path;

use myriad_protocol::{PlanetId, Ship, Strategic, Tick};
use myriad_replay::Replay;
use myriad_test_kit::war::held_ships;

const STOPS: [u32; 3] = [150, 300, 450];

/// In terms that outlast any change to the types.
fn describe(
    tick: Tick,
    ships: impl Iterator<Item = (PlanetId, Ship)>,
    state: &Strategic,
) -> String {
    let (count, sum) = ships.fold((0, 0), |(count, sum), (_, ship)| {
        (count + 1, sum + ship.course.position_at(tick).abs().as_uvec3().element_sum())
    });
    let owners = state.planets.iter().map(|it| it.owner.map_or('-', |team| (b'0' + team.0).into()));
    let owners: String = owners.collect();
    format!("tick {}: {count} ships, coordinates adding up to {sum}, owners {owners}\n", tick.0)
}

/// The expected text came from the simulation, and not from the file.
#[test]
fn the_replay_of_format_1_plays() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/v1.myriad-replay");
    let mut replay = Replay::open(&path).unwrap();
    let summary = replay.summary();
    assert_eq!((&*summary.chart.preset, summary.end, summary.commands), ("skirmish", Tick(450), 1));
    assert_eq!((&*summary.players[0].name, summary.state_hash.is_some()), ("Ada", true));

    let (mut lines, mut shots) = (String::new(), 0);
    while let Some(tick) = replay.step().unwrap() {
        shots += replay.volleys().iter().map(|volley| volley.shots.len()).sum::<usize>();
        if STOPS.contains(&tick.0) {
            let replica = replay.replica();
            lines += &describe(tick, held_ships(replica), replica.strategic().unwrap());
        }
    }
    let expected = fs::read_to_string(path.with_extension("txt")).unwrap();
    assert_eq!(lines.lines().collect::<Vec<_>>(), expected.lines().collect::<Vec<_>>());
    let stats = replay.replica().stats();
    assert!(shots > 0 && stats.checksums_verified > 0 && stats.checksum_mismatches == 0);
}

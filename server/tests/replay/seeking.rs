//! A seek restores everything that a spectator sees, and not only the ships.

use std::collections::{BTreeMap, BTreeSet};

use myriad_protocol::{Replica, Tick};
use myriad_replay::Replay;
use myriad_sim::Simulation;
use myriad_test_kit::war::{mid_war, setup};

use crate::harness::{Digest, record};

fn all_of(replica: &Replica) -> impl PartialEq + use<> {
    let (chart, state) = (replica.chart().cloned(), replica.strategic().cloned());
    (chart, state, Digest::of_replica(replica), replica.history(), replica.insight().cloned())
}

#[test]
fn a_seek_in_a_living_galaxy_gives_all_that_playing_there_does() {
    let early = "first_seconds = 15\nwarning_seconds = 5\nopen_seconds = 20\nshortest = 200";
    let setup = mid_war(1500, setup("frontier", 2, 1, &format!("[wormholes]\n{early}")));
    let (_folder, mut war) = record(Simulation::new(&setup, 1).unwrap());
    war.run(1500);
    let mut replay = Replay::open(&war.close()).unwrap();

    let (mut played, mut seen) = (BTreeMap::new(), BTreeSet::new());
    while let Some(tick) = replay.step().unwrap() {
        let (replica, history) = (replay.replica(), replay.replica().history());
        let state = replica.strategic().unwrap();
        let parts = [
            ("graphs", history.samples().len() > 1),
            ("events", !history.events().is_empty()),
            ("reasoning", !replica.insight().unwrap().reasoning.is_empty()),
            ("terrain", replica.chart().unwrap().terrain != Default::default()),
            ("wormholes", !state.wormholes.is_empty()),
        ];
        seen.extend(parts.into_iter().filter(|part| part.1).map(|part| part.0));
        played.insert(tick, (all_of(replica), replay.volleys().to_vec()));
    }
    let expected = ["events", "graphs", "reasoning", "terrain", "wormholes"];
    assert_eq!(seen, expected.into(), "the match must have all that is to be compared");

    let borders = [1500, 0, 1203, 1200, 1197, 600, 603];
    for target in borders.into_iter().chain((0..30).map(|index| index * 927 % 1500)).map(Tick) {
        let tick = replay.seek(target).unwrap().unwrap();
        for (&tick, (everything, volleys)) in played.range(tick..).take(3) {
            let is_same = all_of(replay.replica()) == *everything && replay.volleys() == volleys;
            assert!(is_same, "at {tick:?}, after a seek to {target:?}");
            replay.step().unwrap();
        }
    }
}

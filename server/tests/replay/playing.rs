//! Playing and seeking give the simulation's state.

use std::collections::BTreeMap;

use myriad_protocol::{Change, Ending, Order, PlanetRole, Replica, TeamId, Tick};
use myriad_replay::Replay;
use myriad_sim::Simulation;
use myriad_test_kit::war::setup;

use crate::harness::{Digest, record, replay_info, skirmish};

#[test]
fn playing_and_seeking_give_the_simulations_state() {
    let (_folder, mut war) = record(skirmish(600));
    war.run(600);
    // A pause on the border of two chunks, with an order in it, shifts all later snapshots.
    war.assign(PlanetRole::Forge);
    (0..10).for_each(|_| war.publish());
    war.run(800);
    let path = war.close();

    let mut replay = Replay::open_into(&path, Replica::with_change_log()).unwrap();
    let (mut played, mut shots, mut deaths, mut clearings) = (BTreeMap::new(), 0, 0, 0);
    let mut histories = BTreeMap::new();
    while let Some(tick) = replay.step().unwrap() {
        assert_eq!(Digest::of_replica(replay.replica()), war.truth[&tick], "at {tick:?}");
        shots += replay.volleys().iter().map(|volley| volley.shots.len()).sum::<usize>();
        for change in replay.drain_changes() {
            deaths += u64::from(matches!(change, Change::Died { .. }));
            clearings += u32::from(change == Change::Cleared);
        }
        histories.insert(tick, replay.replica().history());
        played.insert(tick, (replay.replica().strategic().cloned(), replay.volleys().to_vec()));
    }
    assert_eq!(played.keys().copied().collect::<Vec<_>>(), war.ticks());
    let totals = war.sim.totals();
    assert!(deaths >= totals.deaths && totals.deaths > 20, "{deaths} of {}", totals.deaths);
    assert!(shots as u64 <= totals.shots && shots as u64 > totals.shots * 9 / 10, "{shots}");
    assert_eq!(clearings, 2, "only the chart and the first state clear the ships");

    let borders = [1400, 0, 600, 599, 601, 602, 1202, 1201, 1205, 1202, 5000];
    for target in borders.into_iter().chain((0..25).map(|index| index * 487 % 1400)).map(Tick) {
        let (&tick, (strategic, volleys)) = played.range(..=target).next_back().unwrap();
        assert_eq!(replay.seek(target).unwrap(), Some(tick));
        assert_eq!(Digest::of_replica(replay.replica()), war.truth[&tick], "at {target:?}");
        assert!(replay.replica().strategic() == strategic.as_ref(), "at {target:?}");
        assert!(replay.volleys() == volleys, "at {target:?}");
        assert_eq!(replay.replica().history(), histories[&tick], "at {target:?}");
        assert_eq!(histories[&tick].samples().len() as u32, tick.0 / 60 + 1);
    }
    replay.seek(Tick(1100)).unwrap();
    assert_eq!(war.check(&mut replay).last(), Some(&Tick(1400)));

    let verified = myriad_store::replay::verify(&mut replay, 1).unwrap();
    assert_eq!((verified.tick, verified.state_hash), (Tick(1400), Some(war.sim.state_hash())));
}

#[test]
fn a_growing_file_gives_what_has_been_written() {
    let (_folder, mut war) = record(skirmish(200));
    war.recording.wait();
    let mut early = Replay::open(war.recording.path()).unwrap();
    assert_eq!((early.seek(Tick(9)).unwrap(), early.summary().end), (None, Tick(0)));

    war.assign(PlanetRole::Forge);
    war.run(630);
    war.recording.wait();
    let mut replay = Replay::open(war.recording.path()).unwrap();
    assert_eq!((replay.summary().end, replay.summary().state_hash), (Tick(600), None));
    let (code, text, _) = replay_info(war.recording.path(), &["--verify"]);
    assert!(code == Some(0) && text.contains("still being recorded"), "{text}");
    assert!(text.contains("verified: simulating 600 ticks"), "{text}");

    war.run_chunk(60);
    assert_eq!(war.check(&mut replay).len(), 201);
    assert_eq!(war.check(&mut Replay::open(war.recording.path()).unwrap()), war.ticks());
}

#[test]
fn a_replay_ends_with_its_match_and_tells_who_played_and_won() {
    let mut setup = setup("skirmish", 2, 5, "");
    setup.seats[0].ai = None;
    let (_folder, mut war) = record(Simulation::new(&setup, 1).unwrap());
    war.run(60);
    war.sim.order(TeamId(0), None, &Order::Surrender).unwrap();
    war.run(90);
    war.recording.wait();

    let replay = Replay::open(war.recording.path()).unwrap();
    let (summary, outcome) = (replay.summary(), war.sim.outcome().unwrap());
    assert_eq!((summary.end, outcome.ended_by), (outcome.at, Ending::Surrender));
    assert_eq!(summary.outcome, Some(outcome));

    let (code, json, _) = replay_info(war.recording.path(), &["--json", "--verify"]);
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    let expected = serde_json::json!({
        "format": 1, "preset": "skirmish", "seed": 5, "winner": 1, "ended_by": "surrender",
        "commands": 1, "sampling": 1, "closed": true, "gaps": [], "ticks": summary.end,
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&report[key], value));
    assert_eq!(report["teams"][0]["players"][0], "Ada");
    assert_eq!((code, report["verified"]["state_hash"].as_bool()), (Some(0), Some(true)));
    let (_, text, _) = replay_info(war.recording.path(), &[]);
    assert!(text.contains("green won by surrender") && text.contains("red       Ada"), "{text}");
}

#[test]
fn verifying_fails_when_the_match_was_not_what_the_log_says() {
    let (_folder, mut war) = record(skirmish(200));
    war.run(30);
    let mut other = skirmish(220);
    (0..30).for_each(|_| other.step());
    war.sim = other;
    let (code, _, error) = replay_info(&war.close(), &["--verify"]);
    assert!(code == Some(1) && error.contains("at 0:01: its state hash is"), "{error}");
}

#[test]
fn every_teams_reasoning_is_there_after_a_seek_as_after_playing_and_tuning_is_simulated_again() {
    let (_folder, mut war) = record(skirmish(600));
    war.run(300);
    war.sim.tune("ships.interceptor.speed", 6.0).unwrap();
    war.run(420);
    let mut replay = Replay::open(&war.close()).unwrap();

    let mut played = BTreeMap::new();
    while let Some(tick) = replay.step().unwrap() {
        let insight = replay.replica().insight().unwrap().clone();
        let fresh = insight.reasoning.values().filter(|it| tick.since(it.at).seconds() <= 2.2);
        assert!(tick < Tick(9) || fresh.count() == 2, "at {tick:?}");
        played.insert(tick, insight);
    }
    for tick in [603, 150, 600, 720, 30].map(Tick) {
        replay.seek(tick).unwrap();
        assert_eq!(replay.replica().insight(), Some(&played[&tick]), "at {tick:?}");
        let fleet_speed = replay.replica().strategic().unwrap().fleet_speed;
        assert_eq!(fleet_speed, (tick > Tick(300)).then_some(6.0));
    }
    war.assert_verifies(&mut replay);
}

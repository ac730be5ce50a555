//! The strategic state of a galaxy fits a viewer's budget, and a thin link still gets in.

use std::time::Duration;

use myriad_feed::Budget;
use myriad_protocol::Empires;
use myriad_test_kit::war::{mid_war, setup, simulate};

use crate::harness::WatchedWar;

#[test]
fn a_link_of_64_kbit_gets_into_4096_planets_and_keeps_up() {
    let setup = mid_war(20_000, setup("galaxy", 128, 1, "galaxy.planets_per_team = 32"));
    let mut war = WatchedWar::around(simulate(&setup, 1, 30));
    let viewer = war.join(Budget::DEFAULT);
    war.viewers[viewer].link_bytes_per_second = 7500;
    // The map and the first state take this long, whatever the war does meanwhile.
    war.paused = true;
    war.run(900);
    war.paused = false;
    war.run(250);
    let mut ships = Vec::new();
    for _ in 0..50 {
        war.run(1);
        ships.push(war.viewers[viewer].replica.ship_count());
        assert!(war.age(viewer) < Duration::from_secs(2), "{:?}", war.age(viewer));
    }
    let replica = &war.viewers[viewer].replica;
    assert_eq!((replica.stats().resyncs, replica.stats().checksum_mismatches), (0, 0));
    assert!(ships.iter().filter(|&&count| count > 0).count() > 25, "{ships:?}");
}

#[test]
fn a_player_s_own_figures_stay_fresh_when_the_others_are_thinned() {
    let setup = mid_war(20_000, setup("galaxy", 128, 1, ""));
    let mut war = WatchedWar::around(simulate(&setup, 1, 30));
    let player = war.play_red(Budget::from_kbit(32));
    war.run(200);
    let (mut changes, mut seen) = ([0; 2], war.view(player).scores.clone());
    for _ in 0..200 {
        war.run(1);
        let scores = war.view(player).scores.clone();
        (0..2).for_each(|team| changes[team] += u32::from(scores[team] != seen[team]));
        seen = scores;
    }
    let [own, other] = changes;
    assert!(own >= 10 && other < own / 3, "{changes:?}");
}

#[test]
fn a_galaxy_s_tables_come_through_as_patches_in_a_part_of_the_budget() {
    let mut war = WatchedWar::around(simulate(&setup("galaxy", 128, 1, ""), 1, 600));
    let viewer = war.join(Budget::DEFAULT);
    war.run(150);
    let needed = war.feeds.crowd().cheapest;
    assert!(needed < Budget::DEFAULT, "{needed:?}");

    war.paused = true;
    war.run(20);
    let empires =
        |tables: &myriad_protocol::Tables| tables.get::<Empires>(war.sim.chart()).unwrap();
    assert_eq!(empires(&war.view(viewer).tables), empires(&war.sim.tables()));
    assert_eq!(war.view(viewer).tables, war.sim.tables());
}

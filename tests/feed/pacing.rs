//! A viewer gets what its budget and its link allow, and troubles nobody else.

use std::collections::BTreeMap;
use std::time::Duration;

use myriad_feed::Budget;
use myriad_sim::Simulation;
use myriad_test_kit::war::{mid_war, setup};

use crate::harness::WatchedWar;

#[test]
fn a_viewer_of_a_large_war_uses_most_of_its_budget_and_never_more() {
    let mut war = WatchedWar::new("classic", 60_000, 1);
    let budgets = [Budget::from_kbit(300), Budget::DEFAULT];
    budgets.into_iter().for_each(|budget| _ = war.join(budget));
    war.run(200);
    for (viewer, budget) in war.viewers.iter().zip(budgets) {
        // The headers of QUIC, UDP and IP add about 5%.
        let share = viewer.bytes_sent as f32 / 20.0 / budget.bytes_per_second() as f32;
        assert!((0.8..0.95).contains(&share), "{share} of {budget:?}");
    }
}

#[test]
fn a_narrow_link_loses_ships_rather_than_time() {
    let mut war = WatchedWar::new("classic", 20_000, 2);
    let viewer = war.join(Budget::DEFAULT);
    war.run(50);
    let before = war.viewers[viewer].replica.ship_count();
    war.viewers[viewer].link_bytes_per_second = 25_000;
    war.run(100);
    for _ in 0..200 {
        war.run(1);
        assert!(war.age(viewer) < Duration::from_secs(1), "{:?}", war.age(viewer));
    }
    assert!((500..before / 2).contains(&war.viewers[viewer].replica.ship_count()));

    war.viewers[viewer].link_bytes_per_second = usize::MAX;
    war.run(200);
    assert!(war.viewers[viewer].replica.ship_count() > before * 3 / 4);
}

#[test]
fn a_full_link_is_kept_busy_without_a_backlog() {
    let mut war = WatchedWar::new("classic", 20_000, 5);
    let viewer = war.join(Budget::DEFAULT);
    war.viewers[viewer].link_bytes_per_second = 7000;
    war.run(200);
    let before = war.viewers[viewer].bytes_sent;
    let mut ages = Vec::new();
    for _ in 0..400 {
        war.run(1);
        ages.push(war.age(viewer).as_millis());
    }
    let rate = (war.viewers[viewer].bytes_sent - before) / 40;
    ages.sort_unstable();
    let (median, worst) = (ages[200], ages[399]);
    assert!(median < 200 && worst < 500, "{median} and {worst} ms");
    assert!(rate > 6000, "{rate} bytes a second");
}

#[test]
fn one_snapshot_on_its_way_is_no_queue() {
    let mut war = WatchedWar::new("classic", 60_000, 7);
    let (prompt, late) = (war.join(Budget::DEFAULT), war.join(Budget::DEFAULT));
    war.viewers[late].report_delay = 1;
    war.run(100);
    let bytes = |viewer: usize| war.viewers[viewer].bytes_sent;
    assert!(bytes(late) > bytes(prompt) * 98 / 100, "{} of {}", bytes(late), bytes(prompt));
}

#[test]
fn a_queue_of_somebody_elses_traffic_does_not_starve_a_viewer() {
    let mut war = WatchedWar::new("classic", 20_000, 6);
    let viewers: Vec<_> = (0..16).map(|_| war.join(Budget::from_kbit(300))).collect();
    war.run(100);
    for phase in 0..40 {
        // Steady delays of up to 0.7 s, and between each two, one that wavers from one to the other.
        for (halves, &viewer) in viewers.iter().enumerate() {
            war.viewers[viewer].report_delay = (halves + phase % 2) / 2;
        }
        war.run(8);
    }
    let ships: Vec<_> = war.viewers.iter().map(|viewer| viewer.replica.ship_count()).collect();
    assert!(ships.iter().all(|&count| count > ships[0] * 3 / 4), "{ships:?}");
}

#[test]
fn a_stalled_viewer_is_given_up_on_then_resynchronised_and_nobody_else_notices() {
    let bytes_for_a_bystander = |stall: bool| {
        let mut war = WatchedWar::new("classic", 20_000, 3);
        let (bystander, stalled) = (war.join(Budget::DEFAULT), war.join(Budget::DEFAULT));
        war.run(30);
        if stall {
            war.viewers[stalled].link_bytes_per_second = 0;
        }
        war.run(30);
        let queued = war.viewers[stalled].queue.len();
        war.run(100);
        assert!(queued < 150_000 && war.viewers[stalled].queue.len() == queued, "{queued}");

        war.viewers[stalled].link_bytes_per_second = usize::MAX;
        war.run(150);
        let replica = &war.viewers[stalled].replica;
        assert_eq!(
            (replica.stats().resyncs, replica.stats().checksum_mismatches),
            (stall.into(), 0)
        );
        assert!(
            war.age(stalled).as_millis() == 0 && replica.ship_count() > 2000,
            "{}",
            replica.ship_count()
        );
        war.viewers[bystander].bytes_sent
    };
    assert_eq!(bytes_for_a_bystander(true), bytes_for_a_bystander(false));
}

#[test]
fn a_budget_that_the_whole_strategic_state_overdraws_still_gets_ships() {
    let mut war = WatchedWar::new("skirmish", 2000, 4);
    war.paused = true;
    let viewer = war.join(Budget::from_kbit(16));
    war.run(200);
    let replica = &war.viewers[viewer].replica;
    assert!(replica.stats().resyncs == 0 && replica.ship_count() > 100, "{:?}", replica.stats());
}

#[test]
fn a_link_that_the_counts_would_fill_gets_them_less_often_and_still_gets_ships() {
    let setup = mid_war(30_000, setup("classic", 8, 1, ""));
    let mut war = WatchedWar::around(Simulation::new(&setup, 1).unwrap());
    let (wide, thin) = (war.join(Budget::DEFAULT), war.join(Budget::DEFAULT));
    war.run(150);
    war.viewers[thin].link_bytes_per_second = 6000;
    war.run(200);
    let (mut planets, mut ships) = (BTreeMap::new(), 0);
    for snapshot in 0..200 {
        war.run(1);
        planets.insert(war.shown(wide), war.view(wide).planets.clone());
        assert!(war.age(thin) < Duration::from_secs(1), "{:?}", war.age(thin));
        // Ownership is never thinned: it is as the wide link had it at that tick.
        let then = planets.get(&war.shown(thin));
        assert!(snapshot < 10 || then == Some(&war.view(thin).planets));
        ships += war.viewers[thin].replica.ship_count();
    }
    assert!(ships / 200 > 100, "{}", ships / 200);
    assert_ne!(war.view(thin).forces, war.view(wide).forces);

    war.viewers[thin].link_bytes_per_second = usize::MAX;
    war.run(150);
    assert_eq!(war.view(thin), war.view(wide));
}

#[test]
fn a_cap_on_spectators_spares_players_and_a_shared_bottleneck_shows_as_a_jam() {
    let mut war = WatchedWar::new("classic", 40_000, 1);
    let player = war.play_red(Budget::DEFAULT);
    let spectators = [(); 4].map(|()| war.join(Budget::DEFAULT));
    assert!(war.feeds.cap_spectators(Some(Budget::from_kbit(250))));
    war.run(100);
    let [own, theirs] = [player, spectators[0]].map(|it| war.viewers[it].bytes_sent);
    assert!(own > 3 * theirs, "{own} against {theirs}");
    assert!(!war.feeds.crowd().is_jammed());

    assert!(!war.feeds.cap_spectators(None));
    war.viewers.iter_mut().for_each(|viewer| viewer.link_bytes_per_second = 30_000);
    war.run(100);
    assert!(war.feeds.crowd().is_jammed());
}

//! A viewer gets what its budget and its link allow, and troubles nobody else.

use std::collections::BTreeMap;
use std::time::Duration;

use myriad_feed::Budget;
use myriad_sim::Simulation;
use myriad_test_kit::war::{mid_war, setup};

use crate::harness::Rig;

#[test]
fn a_viewer_of_a_large_war_uses_most_of_its_budget_and_never_more() {
    let mut rig = Rig::new("classic", 60_000, 1);
    let budgets = [Budget::from_kbit(300), Budget::DEFAULT];
    budgets.into_iter().for_each(|budget| _ = rig.join(budget));
    rig.run(200);
    for (viewer, budget) in rig.viewers.iter().zip(budgets) {
        // The headers of QUIC, UDP and IP add about 5%.
        let share = viewer.bytes_sent as f32 / 20.0 / budget.bytes_per_second() as f32;
        assert!((0.8..0.95).contains(&share), "{share} of {budget:?}");
    }
}

#[test]
fn a_narrow_link_loses_ships_rather_than_time() {
    let mut rig = Rig::new("classic", 20_000, 2);
    let viewer = rig.join(Budget::DEFAULT);
    rig.run(50);
    let before = rig.viewers[viewer].replica.ship_count();
    rig.viewers[viewer].link_bytes_per_second = 25_000;
    rig.run(100);
    for _ in 0..200 {
        rig.run(1);
        assert!(rig.age(viewer) < Duration::from_secs(1), "{:?}", rig.age(viewer));
    }
    assert!((500..before / 2).contains(&rig.viewers[viewer].replica.ship_count()));

    rig.viewers[viewer].link_bytes_per_second = usize::MAX;
    rig.run(200);
    assert!(rig.viewers[viewer].replica.ship_count() > before * 3 / 4);
}

#[test]
fn a_full_link_is_kept_busy_without_a_backlog() {
    let mut rig = Rig::new("classic", 20_000, 5);
    let viewer = rig.join(Budget::DEFAULT);
    rig.viewers[viewer].link_bytes_per_second = 7000;
    rig.run(200);
    let before = rig.viewers[viewer].bytes_sent;
    let mut ages = Vec::new();
    for _ in 0..400 {
        rig.run(1);
        ages.push(rig.age(viewer).as_millis());
    }
    let rate = (rig.viewers[viewer].bytes_sent - before) / 40;
    ages.sort_unstable();
    let (median, worst) = (ages[200], ages[399]);
    assert!(median < 200 && worst < 500, "{median} and {worst} ms");
    assert!(rate > 6000, "{rate} bytes a second");
}

#[test]
fn one_snapshot_on_its_way_is_no_queue() {
    let mut rig = Rig::new("classic", 60_000, 7);
    let (prompt, late) = (rig.join(Budget::DEFAULT), rig.join(Budget::DEFAULT));
    rig.viewers[late].report_delay = 1;
    rig.run(100);
    let bytes = |viewer: usize| rig.viewers[viewer].bytes_sent;
    assert!(bytes(late) > bytes(prompt) * 98 / 100, "{} of {}", bytes(late), bytes(prompt));
}

#[test]
fn a_queue_of_somebody_elses_traffic_does_not_starve_a_viewer() {
    let mut rig = Rig::new("classic", 20_000, 6);
    let viewers: Vec<_> = (0..16).map(|_| rig.join(Budget::from_kbit(300))).collect();
    rig.run(100);
    for phase in 0..40 {
        // Steady delays of up to 0.7 s, and between each two, one that wavers from one to the other.
        for (halves, &viewer) in viewers.iter().enumerate() {
            rig.viewers[viewer].report_delay = (halves + phase % 2) / 2;
        }
        rig.run(8);
    }
    let ships: Vec<_> = rig.viewers.iter().map(|viewer| viewer.replica.ship_count()).collect();
    assert!(ships.iter().all(|&count| count > ships[0] * 3 / 4), "{ships:?}");
}

#[test]
fn a_stalled_viewer_is_given_up_on_then_resynchronised_and_nobody_else_notices() {
    let bytes_for_a_bystander = |stall: bool| {
        let mut rig = Rig::new("classic", 20_000, 3);
        let (bystander, stalled) = (rig.join(Budget::DEFAULT), rig.join(Budget::DEFAULT));
        rig.run(30);
        if stall {
            rig.viewers[stalled].link_bytes_per_second = 0;
        }
        rig.run(30);
        let queued = rig.viewers[stalled].queue.len();
        rig.run(100);
        assert!(queued < 150_000 && rig.viewers[stalled].queue.len() == queued, "{queued}");

        rig.viewers[stalled].link_bytes_per_second = usize::MAX;
        rig.run(150);
        let replica = &rig.viewers[stalled].replica;
        assert_eq!(
            (replica.stats().resyncs, replica.stats().checksum_mismatches),
            (stall.into(), 0)
        );
        assert!(
            rig.age(stalled).as_millis() == 0 && replica.ship_count() > 2000,
            "{}",
            replica.ship_count()
        );
        rig.viewers[bystander].bytes_sent
    };
    assert_eq!(bytes_for_a_bystander(true), bytes_for_a_bystander(false));
}

#[test]
fn a_budget_that_the_whole_strategic_state_overdraws_still_gets_ships() {
    let mut rig = Rig::new("skirmish", 2000, 4);
    rig.paused = true;
    let viewer = rig.join(Budget::from_kbit(16));
    rig.run(200);
    let replica = &rig.viewers[viewer].replica;
    assert!(replica.stats().resyncs == 0 && replica.ship_count() > 100, "{:?}", replica.stats());
}

#[test]
fn a_link_that_the_counts_would_fill_gets_them_less_often_and_still_gets_ships() {
    let setup = mid_war(30_000, setup("classic", 8, 1, ""));
    let mut rig = Rig::around(Simulation::new(&setup, 1).unwrap());
    let (wide, thin) = (rig.join(Budget::DEFAULT), rig.join(Budget::DEFAULT));
    rig.run(150);
    rig.viewers[thin].link_bytes_per_second = 6000;
    rig.run(200);
    let (mut planets, mut ships) = (BTreeMap::new(), 0);
    for snapshot in 0..200 {
        rig.run(1);
        planets.insert(rig.shown(wide), rig.view(wide).planets.clone());
        assert!(rig.age(thin) < Duration::from_secs(1), "{:?}", rig.age(thin));
        // Ownership is never thinned: it is as the wide link had it at that tick.
        let then = planets.get(&rig.shown(thin));
        assert!(snapshot < 10 || then == Some(&rig.view(thin).planets));
        ships += rig.viewers[thin].replica.ship_count();
    }
    assert!(ships / 200 > 100, "{}", ships / 200);
    assert_ne!(rig.view(thin).forces, rig.view(wide).forces);

    rig.viewers[thin].link_bytes_per_second = usize::MAX;
    rig.run(150);
    assert_eq!(rig.view(thin), rig.view(wide));
}

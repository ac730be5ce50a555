//! A replica is the server's state, or an exact sample of it.

use std::collections::HashMap;

use myriad_feed::Budget;
use myriad_protocol::{Change, PlanetId, Ship, ShipKey, frame, shots};

use crate::harness::{Rig, UNLIMITED};

/// A renderer's copy of the ships, built from the change log alone.
#[derive(Default)]
struct Mirror {
    ships: HashMap<ShipKey, Ship>,
    entered: usize,
    died: usize,
    left: usize,
}

impl Mirror {
    fn apply(&mut self, change: Change) {
        match change {
            Change::Cleared => self.ships.clear(),
            Change::Entered { key, ship, .. } => {
                assert_eq!(self.ships.insert(key, ship), None);
                self.entered += 1;
            }
            Change::Updated { key, ship } => assert!(self.ships.insert(key, ship).is_some()),
            Change::Died { key } => self.died += usize::from(self.ships.remove(&key).is_some()),
            Change::Left { key } => self.left += usize::from(self.ships.remove(&key).is_some()),
            _ => {}
        }
    }
}

#[test]
fn replicas_equal_the_server_through_births_deaths_zone_changes_and_camera_moves() {
    for (preset, seed) in [("classic", 1), ("skirmish", 2)] {
        let mut rig = Rig::new(preset, 8000, seed);
        let (whole, sampled) = (rig.join(UNLIMITED), rig.join(Budget::from_kbit(200)));
        let mut mirrors = [Mirror::default(), Mirror::default()];
        rig.run(10);
        for snapshot in 0..300 {
            if snapshot % 25 == 0 {
                rig.look_at(sampled, PlanetId(snapshot / 25 * 4));
            }
            rig.run(1);
            let truth = rig.truth();
            assert!(rig.held_by(whole) == truth, "seed {seed}, snapshot {snapshot}");
            assert_eq!(rig.viewers[whole].replica.ship_count(), truth.len());
            assert!(rig.held_by(sampled).is_subset(&truth), "seed {seed}, snapshot {snapshot}");
            for (viewer, mirror) in rig.viewers.iter_mut().zip(&mut mirrors) {
                viewer.replica.drain_changes().for_each(|change| mirror.apply(change));
                assert!(
                    mirror.ships
                        == viewer.replica.ships().map(|(key, ship)| (key, *ship)).collect()
                );
            }
        }
        let [all, sample] = mirrors;
        assert!(
            all.died > 500 && all.left > 500 && all.entered > 9000,
            "the war was too quiet to prove much"
        );
        assert!((200..6000).contains(&sample.ships.len()), "{} ships", sample.ships.len());
        for stats in rig.viewers.iter().map(|viewer| viewer.replica.stats()) {
            assert!(
                stats.checksums_verified > 300 && stats.checksum_mismatches + stats.resyncs == 0,
                "{stats:?}"
            );
        }
    }
}

#[test]
fn the_strategic_state_is_exact_for_early_and_late_viewers_once_it_stands_still() {
    let mut rig = Rig::new("skirmish", 3000, 3);
    rig.join(Budget::from_kbit(200));
    rig.run(100);
    rig.paused = true;
    rig.join(Budget::DEFAULT);
    rig.run(16);
    assert!(
        rig.viewers.iter().all(|viewer| viewer.replica.strategic() == Some(&rig.sim.strategic()))
    );
    assert_eq!(rig.viewers[1].replica.ship_count(), rig.sim.ships() as usize);
}

#[test]
fn a_corrupted_page_is_noticed_and_repaired() {
    let mut rig = Rig::new("classic", 3000, 4);
    let viewer = rig.join(UNLIMITED);
    rig.run(10);
    // Losing one snapshot whole leaves ghosts, misses births, and keeps stale courses.
    rig.publish();
    rig.viewers[viewer].queue.clear();
    rig.run(1);
    assert!(rig.held_by(viewer) != rig.truth());

    rig.run(55);
    assert!(rig.held_by(viewer) == rig.truth());
    let stats = rig.viewers[viewer].replica.stats();
    assert!(stats.checksum_mismatches > 0 && stats.resyncs == 0, "{stats:?}");
    rig.run(60);
    assert_eq!(rig.viewers[viewer].replica.stats().checksum_mismatches, stats.checksum_mismatches);
}

#[test]
fn one_flipped_bit_in_a_ship_is_caught_by_the_checksum() {
    let mut rig = Rig::new("classic", 3000, 4);
    rig.paused = true;
    let viewer = rig.join(UNLIMITED);
    rig.publish();
    // A join ends with a whole page: its last ship's course, then 4 bits and a 32-bit checksum.
    let queue = &mut rig.viewers[viewer].queue;
    let in_last_course = queue.len() - 9;
    queue[in_last_course] ^= 1;
    rig.deliver();
    assert_eq!(rig.viewers[viewer].replica.stats().checksum_mismatches, 1);
    rig.run(3);
    assert!(rig.held_by(viewer) == rig.truth());
}

#[test]
fn the_camera_gets_the_detail_and_every_zone_a_sample() {
    let mut rig = Rig::new("classic", 40_000, 5);
    let viewer = rig.join(Budget::from_kbit(250));
    let zones = rig.sim.chart().planet_ids();
    let mut busiest: Vec<_> = zones.clone().collect();
    busiest.sort_by_key(|&zone| std::cmp::Reverse(rig.sim.strategic().ships_in(zone)));
    let share_of = |rig: &Rig, zone| {
        rig.viewers[viewer].replica.ship_count_in(zone) as f32
            / rig.sim.strategic().ships_in(zone) as f32
    };
    let chart = rig.sim.chart().clone();
    let here = busiest[0];
    let there =
        *busiest[..10].iter().max_by_key(|&&zone| chart.distance(here, zone).to_bits()).unwrap();
    for (near, far) in [(here, there), (there, here)] {
        rig.look_at(viewer, near);
        rig.run(40);
        assert!(
            share_of(&rig, near) > 0.95 && share_of(&rig, far) < 0.8,
            "{} {}",
            share_of(&rig, near),
            share_of(&rig, far)
        );
        assert!(
            zones
                .clone()
                .all(|zone| rig.sim.strategic().ships_in(zone) < 20 || share_of(&rig, zone) > 0.0)
        );
    }
}

#[test]
fn shots_arrive_where_they_were_fired() {
    let mut rig = Rig::new("classic", 8000, 6);
    let viewer = rig.join(Budget::DEFAULT);
    rig.run(30);
    let chart = rig.sim.chart();
    let datagrams = &rig.viewers[viewer].shots;
    assert!(datagrams.iter().all(|datagram| datagram.len() <= 1100));
    let volleys =
        datagrams.iter().map(|it| shots::read(chart, frame::read(&mut &it[..]).unwrap()).unwrap());
    let seen: Vec<_> = volleys.flat_map(|volley| volley.shots).collect();

    let mut again = Rig::new("classic", 8000, 6).sim;
    let mut fired = Vec::new();
    (0..90).for_each(|_| again.step());
    again.drain_shots(&mut fired);
    assert!(seen.len() > 300);
    assert!(seen.iter().all(|seen| fired.iter().any(|(_, shot)| {
        shot.team == seen.team
            && shot.from.distance(seen.from) < 0.25
            && shot.to.distance(seen.to) < 0.6
    })));
}

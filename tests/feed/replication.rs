//! A replica is the server's state, or an exact sample of it.

use std::collections::HashMap;

use myriad_feed::Budget;
use myriad_protocol::{Change, PlanetId, Ship, ShipKey, frame, shots};

use crate::harness::{UNLIMITED, WatchedWar};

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
        let mut war = WatchedWar::new(preset, 8000, seed);
        let (whole, sampled) = (war.join(UNLIMITED), war.join(Budget::from_kbit(200)));
        let mut mirrors = [Mirror::default(), Mirror::default()];
        war.run(10);
        for snapshot in 0..300 {
            if snapshot % 25 == 0 {
                war.look_at(sampled, PlanetId(snapshot / 25 * 4));
            }
            war.run(1);
            let truth = war.truth();
            assert!(war.held_by(whole) == truth, "seed {seed}, snapshot {snapshot}");
            assert_eq!(war.viewers[whole].replica.ship_count(), truth.len());
            assert!(war.held_by(sampled).is_subset(&truth), "seed {seed}, snapshot {snapshot}");
            for (viewer, mirror) in war.viewers.iter_mut().zip(&mut mirrors) {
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
        for stats in war.viewers.iter().map(|viewer| viewer.replica.stats()) {
            assert!(
                stats.checksums_verified > 300 && stats.checksum_mismatches + stats.resyncs == 0,
                "{stats:?}"
            );
        }
    }
}

#[test]
fn the_strategic_state_is_exact_for_early_and_late_viewers_once_it_stands_still() {
    let mut war = WatchedWar::new("skirmish", 3000, 3);
    war.join(Budget::from_kbit(200));
    war.run(100);
    war.paused = true;
    war.join(Budget::DEFAULT);
    war.run(16);
    let mut truth = war.sim.strategic().clone();
    truth.tables = war.sim.tables();
    assert!(war.viewers.iter().all(|viewer| viewer.replica.strategic() == Some(&truth)));
    assert_eq!(war.viewers[1].replica.ship_count(), war.sim.ships() as usize);
}

#[test]
fn a_corrupted_page_is_noticed_and_repaired() {
    let mut war = WatchedWar::new("classic", 3000, 4);
    let viewer = war.join(UNLIMITED);
    war.run(10);
    // Losing one snapshot whole leaves ghosts, misses births, and keeps stale courses.
    war.publish();
    war.viewers[viewer].queue.clear();
    war.run(1);
    assert!(war.held_by(viewer) != war.truth());

    war.run(55);
    assert!(war.held_by(viewer) == war.truth());
    let stats = war.viewers[viewer].replica.stats();
    assert!(stats.checksum_mismatches > 0 && stats.resyncs == 0, "{stats:?}");
    war.run(60);
    assert_eq!(war.viewers[viewer].replica.stats().checksum_mismatches, stats.checksum_mismatches);
}

#[test]
fn one_flipped_bit_in_a_ship_is_caught_by_the_checksum() {
    let mut war = WatchedWar::new("classic", 3000, 4);
    war.paused = true;
    let viewer = war.join(UNLIMITED);
    war.publish();
    // A join ends with a whole page: its last ship's course, then 4 bits and a 32-bit checksum.
    let queue = &mut war.viewers[viewer].queue;
    let in_last_course = queue.len() - 9;
    queue[in_last_course] ^= 1;
    war.deliver();
    assert_eq!(war.viewers[viewer].replica.stats().checksum_mismatches, 1);
    war.run(3);
    assert!(war.held_by(viewer) == war.truth());
}

#[test]
fn the_camera_gets_the_detail_and_every_zone_a_sample() {
    let mut war = WatchedWar::new("classic", 40_000, 5);
    let viewer = war.join(Budget::from_kbit(250));
    let zones = war.sim.chart().planet_ids();
    let mut busiest: Vec<_> = zones.clone().collect();
    busiest.sort_by_key(|&zone| std::cmp::Reverse(war.sim.strategic().ships_in(zone)));
    let share_of = |war: &WatchedWar, zone| {
        war.viewers[viewer].replica.ship_count_in(zone) as f32
            / war.sim.strategic().ships_in(zone) as f32
    };
    let chart = war.sim.chart().clone();
    let here = busiest[0];
    let there =
        *busiest[..10].iter().max_by_key(|&&zone| chart.distance(here, zone).to_bits()).unwrap();
    for (near, far) in [(here, there), (there, here)] {
        war.look_at(viewer, near);
        war.run(40);
        assert!(
            share_of(&war, near) > 0.95 && share_of(&war, far) < 0.8,
            "{} {}",
            share_of(&war, near),
            share_of(&war, far)
        );
        assert!(
            zones
                .clone()
                .all(|zone| war.sim.strategic().ships_in(zone) < 20 || share_of(&war, zone) > 0.0)
        );
    }
}

#[test]
fn shots_arrive_where_they_were_fired() {
    let mut war = WatchedWar::new("classic", 8000, 6);
    let viewer = war.join(Budget::DEFAULT);
    war.run(30);
    let chart = war.sim.chart();
    let datagrams = &war.viewers[viewer].shots;
    assert!(datagrams.iter().all(|datagram| datagram.len() <= 1100));
    let volleys =
        datagrams.iter().map(|it| shots::read(chart, frame::read(&mut &it[..]).unwrap()).unwrap());
    let seen: Vec<_> = volleys.flat_map(|volley| volley.shots).collect();

    let mut again = WatchedWar::new("classic", 8000, 6).sim;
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

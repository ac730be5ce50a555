//! A player's stream holds what their alliance sees, and not a bit more.

use std::collections::{HashSet, VecDeque};

use myriad_feed::{Budget, Inquiry, ViewerId, Visibility};
use myriad_protocol::*;
use myriad_sim::{MatchSetup, Personality, Simulation};
use myriad_test_kit::war::{
    GREEN, RED, held_ships, led_by, living, mid_war, send, setup, simulate,
};

use crate::harness::{UNLIMITED, WatchedWar};

/// The snapshots for which a ship may lag behind the light: two rounds, since it can miss a turn.
const LAG: usize = 17;

fn foggy(preset: &str, teams: usize, changes: &str) -> MatchSetup {
    led_by(None, setup(preset, teams, 7, &format!("fog.enabled = true\n{changes}")))
}

impl WatchedWar {
    fn order(&mut self, team: TeamId, order: Order) -> Vec<FleetId> {
        self.sim.order(team, None, &order).unwrap()
    }
}

/// Two runs of a match, each with two players of red, on a wide link and a narrow, and a spectator.
struct Twins([WatchedWar; 2]);

impl Twins {
    fn new(sims: [Simulation; 2]) -> Self {
        Self(sims.map(|sim| {
            let mut war = WatchedWar::around(sim);
            // Both look as deep as they may: at the AI's reasons, and through a debug view.
            for (budget, kind) in [
                (UNLIMITED, insight::ProbeKind::FIGHTERS),
                (Budget::from_kbit(60), insight::ProbeKind::UNIT_GRID),
            ] {
                let probe =
                    insight::Probe { kind, team: None, around: PlanetId(0), reach: u16::MAX };
                let inquiry = Inquiry { reasoning: Some(RED), probe: Some(probe) };
                let viewer = ViewerId(war.play_red(budget) as u64);
                war.feeds.inquire(viewer, inquiry, Some(RED));
            }
            war.join(UNLIMITED);
            war
        }))
    }

    /// Returns whether the spectators were sent anything different.
    fn run_with_red_none_the_wiser(&mut self, snapshots: u32) -> bool {
        let mut differ = false;
        for _ in 0..snapshots {
            self.0.iter_mut().for_each(WatchedWar::publish);
            let [one, other] = &self.0;
            for (one, other) in one.viewers.iter().zip(&other.viewers).take(2) {
                assert!(
                    one.queue == other.queue,
                    "the streams differ at {:?}",
                    self.0[0].sim.tick()
                );
                assert!(one.shots == other.shots);
            }
            differ |= one.viewers[2].queue != other.viewers[2].queue;
            self.0.iter_mut().for_each(WatchedWar::deliver);
        }
        differ
    }
}

#[test]
fn an_enemy_that_builds_and_conquers_out_of_sight_changes_no_byte_of_a_player_s_snapshots() {
    let mut twins = Twins::new([None, Personality::named("hard").ok()].map(|green| {
        let mut setup = foggy("skirmish", 2, "");
        setup.seats[GREEN.index()].ai = green;
        Simulation::new(&setup, 1).unwrap()
    }));
    twins.0[0].order(GREEN, Order::Autopilot(Autopilot::OFF));
    twins.0[0].order(GREEN, Order::Mix(Mix::Heavy));
    assert!(twins.run_with_red_none_the_wiser(700));

    // Red's own fleet is not even numbered differently.
    let ids = twins.0.each_mut().map(|war| {
        let home = war.sim.chart().team(RED).home;
        war.order(RED, send(Source::Planet(home), Share::All, home))
    });
    assert_eq!(ids[0], ids[1]);
    let [idle, busy] = twins.0.each_ref().map(|war| war.sim.strategic().scores.clone());
    assert!(idle[1].planets == 1 && busy[1].planets > 2 && idle[1].ships() != busy[1].ships());
    assert!(busy[0].planets > 1, "red stood still, which proves little");
}

#[test]
fn orders_behind_the_front_change_no_byte_of_a_player_s_snapshots_in_the_thick_of_a_war() {
    let setup = mid_war(6000, foggy("frontier", 4, ""));
    let sim = simulate(&setup, 1, 450);
    let save = sim.checkpoint().to_bytes();
    let mut twins = Twins::new([sim, Simulation::restore(&save, 1).unwrap()]);
    assert!(!twins.run_with_red_none_the_wiser(10));

    // Blue, across the galaxy, takes the fighters that it has at home out of the autopilot's hands.
    let (war, blue) = (&mut twins.0[1], TeamId(2));
    let home = war.sim.chart().team(blue).home;
    war.order(blue, send(Source::Planet(home), Share::Half, home));
    war.order(blue, Order::Role { planets: vec![home], role: PlanetRole::Fortress });
    assert!(twins.run_with_red_none_the_wiser(20));

    let war = &twins.0[0];
    let enemies = held_ships(&war.viewers[0].replica).filter(|(_, ship)| ship.team != RED).count();
    assert!((50..2000).contains(&enemies), "red sees {enemies} enemies");
    assert!(!war.viewers[0].shots.is_empty());
}

#[test]
fn a_fleet_that_crosses_the_edge_of_the_fog_again_and_again_leaves_no_ghost() {
    let setup =
        mid_war(800, foggy("skirmish", 2, "fog.building_range = 60\nfog.planet_range = 60"));
    let mut war = WatchedWar::around(Simulation::new(&setup, 1).unwrap());
    [RED, GREEN]
        .into_iter()
        .for_each(|team| drop(war.order(team, Order::Autopilot(Autopilot::OFF))));
    let viewer = war.play_red(UNLIMITED);
    war.run(500);

    let (chart, truth) = (war.sim.chart().clone(), war.sim.strategic().clone());
    let lanes = chart.lanes.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
    let borders =
        lanes.filter(|&(a, b)| (truth.owner(a), truth.owner(b)) == (Some(GREEN), Some(RED)));
    let (base, target) =
        borders.max_by_key(|&(base, _)| truth.garrison(base, GREEN).ships).unwrap();
    let fleet = Source::Fleet(war.order(GREEN, send(Source::Planet(base), Share::All, target))[0]);

    // For each recent snapshot, the enemies that were in the light.
    let mut lit = VecDeque::<HashSet<_>>::new();
    let (mut crossings, mut is_coming, mut entered, mut left) = (0, true, 0, 0);
    war.viewers[viewer].replica.drain_changes().for_each(drop);
    while crossings < 12 {
        assert!(war.sim.tick().seconds() < 600.0, "only {crossings} crossings");
        war.run(1);
        let (now, held) = (war.sim.tick(), war.held_by(viewer));
        let truth = war.truth();
        assert!(held.is_subset(&truth), "a ghost at {now:?}");
        assert!(truth.iter().all(|it| it.1.team != RED || held.contains(it)));

        let enemies = || living(war.sim.survey()).filter(|(_, _, ship)| ship.team == GREEN);
        let is_lit = |ship: &Ship| war.view(viewer).lit(ship.course.position_at(now));
        lit.push_front(enemies().filter(|it| is_lit(&it.2)).map(|it| it.0).collect());
        lit.truncate(LAG + 1);
        for (slot, zone, ship) in enemies().filter(|_| lit.len() > LAG) {
            let times = lit.iter().filter(|then| then.contains(&slot)).count();
            let must_not_be = if held.contains(&(zone, ship)) { 0 } else { lit.len() };
            assert_ne!(times, must_not_be, "{slot:?} at {now:?}");
        }

        for change in war.viewers[viewer].replica.drain_changes() {
            entered +=
                usize::from(matches!(change, Change::Entered { ship, .. } if ship.team == GREEN));
            left += usize::from(matches!(change, Change::Left { .. }));
        }
        if war.view(viewer).fleets.is_empty() != is_coming {
            (crossings, is_coming) = (crossings + 1, !is_coming);
            let back = Order::Recall { from: vec![fleet] };
            war.order(GREEN, if is_coming { send(fleet, Share::All, target) } else { back });
        }
    }
    assert!(entered > 50 && left > 50, "{entered} entered, {left} left");
    let stats = war.viewers[viewer].replica.stats();
    assert!(stats.checksums_verified > 0 && stats.checksum_mismatches + stats.resyncs == 0);
}

#[test]
fn a_viewer_that_changes_sides_keeps_nothing_of_the_last_view() {
    let setup = mid_war(2000, foggy("skirmish", 2, ""));
    let mut war = WatchedWar::around(Simulation::new(&setup, 1).unwrap());
    let (player, guest) = (war.play_red(UNLIMITED), war.join(UNLIMITED));
    war.run(30);
    assert!(war.held_by(player).len() < 1500 && war.view(guest).fog.is_none());

    war.feeds.set_visibility(ViewerId(guest as u64), Visibility::Side(AllianceId(0)));
    war.run(10);
    assert!(war.held_by(guest) == war.held_by(player) && war.view(guest) == war.view(player));

    war.feeds.set_visibility(ViewerId(player as u64), Visibility::Spectator);
    war.run(10);
    assert!(war.held_by(player) == war.truth() && war.view(player).fog.is_none());
}

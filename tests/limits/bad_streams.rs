//! What a session refuses from a server. A replay goes through the same checks.

use std::time::Instant;

use glam::Vec3;
use myriad_protocol::control::{Controls, Figure, Member, ServerMessage};
use myriad_protocol::insight::{Finding, UnitGrid};
use myriad_protocol::pages::{self, Basis, PageKey, PageWriter, Tier};
use myriad_protocol::snapshot::{self, Rows, Snapshot};
use myriad_protocol::*;
use myriad_session::SessionCore;
use myriad_test_kit::mock::Script;

const EPOCH: Epoch = Epoch(1);

fn session() -> SessionCore {
    let session = Script::honest(EPOCH).heard();
    assert!(session.strategic().is_some() && session.team().is_some());
    session
}

fn chart() -> Chart {
    Chart::clone(session().chart().unwrap())
}

fn is_refused(stream: &[u8]) -> bool {
    let mut session = session();
    session.receive_snapshots(stream, Instant::now());
    session.traffic().decode_errors == 1 && !session.is_connected()
}

fn snapshot(strategic: &[u8], pages: &[u8]) -> Vec<u8> {
    Snapshot { stamp: Stamp::default(), reset: false, strategic, pages }.frame()
}

/// A page with one ship in it, or the changes that bring one and take it away again.
fn page(chart: &Chart, zone: PlanetId, key: PageKey, stays: bool) -> Vec<u8> {
    let (basis, mut writer) = (Basis::new(chart, zone, Tick(0)), PageWriter::new(key));
    let slot = writer.enter(&Ship::default(), &basis).unwrap();
    if !stays {
        writer.remove(slot, true);
    }
    let (mut deltas, mut block) = (Vec::new(), Vec::new());
    writer.flush(false, &mut deltas);
    pages::write_deltas(&mut block, zone, &deltas);
    block
}

#[test]
fn a_map_with_a_figure_or_a_count_out_of_range_is_refused() {
    let faults: [fn(&mut Chart); 16] = [
        |chart| chart.radius = f32::NAN,
        |chart| chart.fleet_speed = f32::INFINITY,
        |chart| chart.storage = 0,
        |chart| chart.planets[0].position = Vec3::splat(1e30),
        |chart| chart.planets[0].radius = 0.0,
        |chart| chart.planets[0].income[1] = -1.0,
        |chart| chart.planets[0].moons[0].position.y = f32::NAN,
        |chart| chart.planets[0].moons = vec![chart.planets[0].moons[0]; 13],
        |chart| chart.planets[0].name = "n".repeat(41),
        |chart| chart.planets.resize(4097, chart.planets[0].clone()),
        |chart| chart.teams.resize(256, chart.teams[0].clone()),
        |chart| chart.teams.clear(),
        |chart| chart.ship_types[0].length = f32::MAX,
        |chart| chart.lanes.resize(999, chart.lanes[0]),
        |chart| chart.terrain.belts[0].rock = vec![0..0; 500_000],
        |chart| chart.terrain.nebulae.resize(9999, chart.terrain.nebulae[0]),
    ];
    assert!(!is_refused(&snapshot::chart_frame(Epoch(2), &chart())));
    for (number, fault) in faults.into_iter().enumerate() {
        let mut chart = chart();
        fault(&mut chart);
        assert!(is_refused(&snapshot::chart_frame(Epoch(2), &chart)), "{number}");
    }
}

#[test]
fn a_match_cannot_change_its_map_or_come_back_with_another() {
    let mut other = chart();
    other.planets.push(other.planets[0].clone());
    let [same, changed, next] = [(EPOCH, &chart()), (EPOCH, &other), (Epoch(2), &other)]
        .map(|(epoch, chart)| snapshot::chart_frame(epoch, chart));

    assert!(!is_refused(&same) && !is_refused(&next));
    assert!(is_refused(&changed) && is_refused(&[next, changed].concat()));
}

#[test]
fn rows_that_would_overflow_a_sum_or_fill_memory_are_refused() {
    let faults: [fn(&mut Strategic); 8] = [
        |state| state.lanes[0] = vec![PlanetId(1); 256],
        |state| state.forces[0] = vec![Force::default(); 2],
        |state| state.forces[0] = vec![Force { workers: u32::MAX, ..Force::default() }],
        |state| state.scores[0].planets = 9999,
        |state| state.fleet_speed = Some(f32::INFINITY),
        |state| {
            state.standing.countdown = Some(Countdown { alliance: AllianceId(9), ends: Tick(9) })
        },
        |state| state.fleets.values_mut().for_each(|it| it.onward = vec![PlanetId(0); 9999]),
        |state| {
            let fleet = state.fleets.values().next().unwrap().clone();
            state.fleets.extend((0..20_000).map(|id| (FleetId(id), fleet.clone())));
        },
    ];
    for (number, fault) in faults.into_iter().enumerate() {
        let mut sent = session().strategic().unwrap().clone();
        let (mut state, mut rows) = (sent.clone(), Vec::new());
        fault(&mut state);
        snapshot::write_strategic(&mut sent, &state, Rows::All, &mut rows);
        assert!(is_refused(&snapshot(&rows, &[])), "{number}");
    }
    let grid = |cell| Finding::UnitGrid(UnitGrid { cell, zones: Vec::new(), is_cut_short: false });
    assert_eq!(
        [9.0, -9.0, f32::MAX].map(|it| is_refused(&grid(it).to_frame())),
        [false, true, true]
    );
}

#[test]
fn only_pages_with_ships_count_against_their_limit() {
    let chart = chart();
    let pages = |stays| -> Vec<u8> {
        let keys = || (0..PageKey::MAX_PARTS).map(|part| PageKey::new(Tier::from_hash(1), part));
        let all = chart.planet_ids().flat_map(|zone| keys().map(move |key| (zone, key)));
        all.flat_map(|(zone, key)| page(&chart, zone, key, stays)).collect()
    };
    assert!(is_refused(&snapshot(&[], &pages(true))));
    assert!(!is_refused(&snapshot(&[], &pages(false))));
}

#[test]
fn a_log_of_changes_that_is_never_drained_stays_bounded_and_true() {
    let (chart, mut replica) = (chart(), Replica::with_change_log());
    replica.feed(&snapshot::chart_frame(EPOCH, &chart)).unwrap();
    replica.feed(&snapshot(&[], &page(&chart, PlanetId(0), PageKey::FIRST, true))).unwrap();
    let churn = snapshot(&[], &page(&chart, PlanetId(1), PageKey::FIRST, false).repeat(50_000));
    (0..12).for_each(|_| drop(replica.feed(&churn).unwrap()));

    let changes: Vec<_> = replica.drain_changes().collect();
    let count = |which: fn(&Change) -> bool| changes.iter().filter(|it| which(it)).count();
    assert!(changes.len() < 1 << 20);
    let died = count(|it| matches!(it, Change::Died { .. }));
    assert_eq!(count(|it| matches!(it, Change::Entered { .. })) - died, 1);
}

#[test]
fn control_messages_with_figures_out_of_range_are_refused() {
    let (lobby, status) = (session().lobby().unwrap().clone(), session().status().unwrap().clone());
    let figure =
        Figure { key: "ai.near".parse().unwrap(), value: f64::NAN, original: 1.0, is_whole: false };
    for message in [
        ServerMessage::Lobby(control::Lobby { seats: Vec::new(), ..lobby.clone() }),
        ServerMessage::Lobby(control::Lobby { ais: vec![lobby.preset.clone(); 999], ..lobby }),
        ServerMessage::Status(control::Status { speed: f32::NAN, ..status }),
        ServerMessage::Controls(Controls { speed: -1.0, figures: Vec::new() }),
        ServerMessage::Controls(Controls { speed: 1.0, figures: vec![figure] }),
    ] {
        let mut session = session();
        session.receive_control(&message.to_frame(), Instant::now());
        assert_eq!(session.traffic().decode_errors, 1, "{message:?}");
    }
}

#[test]
fn a_seat_on_a_team_that_the_war_lacks_is_no_seat() {
    let mut session = session();
    let mut lobby = session.lobby().unwrap().clone();
    let me = Member { team: Some(TeamId(5)), ..session.me().unwrap().clone() };
    session.receive_control(&ServerMessage::Member(me).to_frame(), Instant::now());
    assert_eq!(session.team(), None);

    lobby.seats.resize(6, lobby.seats[0].clone());
    session.receive_control(&ServerMessage::Lobby(lobby).to_frame(), Instant::now());
    assert_eq!(session.team(), None);
}

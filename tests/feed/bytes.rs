//! What a replica does with bytes that no server of today sends.

use myriad_feed::Budget;
use myriad_protocol::Replica;
use myriad_protocol::frame::{self, Kind};

use crate::harness::WatchedWar;

fn recorded_stream() -> Vec<u8> {
    let mut war = WatchedWar::new("skirmish", 400, 1);
    let viewer = war.join(Budget::DEFAULT);
    (0..5).for_each(|_| war.publish());
    war.viewers[viewer].queue.drain(..).collect()
}

fn ships_after(stream: &[u8]) -> Vec<myriad_protocol::Ship> {
    let mut replica = Replica::new();
    assert_eq!(replica.feed(stream).unwrap().len(), 5);
    replica.ships().map(|(_, ship)| *ship).collect()
}

#[test]
fn frames_of_unknown_kinds_are_skipped_between_snapshots_and_inside_them() {
    let stream = recorded_stream();
    let (mut rest, mut newer) = (&stream[..], Vec::new());
    while !rest.is_empty() {
        let known = frame::read(&mut rest).unwrap();
        let mut payload = known.payload.to_vec();
        if known.kind == Kind(2) {
            frame::write(&mut payload, Kind(900), b"wormholes");
        }
        frame::write(&mut newer, known.kind, &payload);
        frame::write(&mut newer, Kind(901), b"wildlife");
    }
    assert_eq!(ships_after(&newer), ships_after(&stream));
    assert!(ships_after(&stream).len() > 300);
}

#[test]
fn mangled_streams_are_refused_or_survived_but_never_panic() {
    let stream = recorded_stream();
    let mut refused = 0;
    for round in 0..6000_usize {
        let mut mangled = stream.clone();
        let noise = round.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16;
        mangled[noise % stream.len()] ^= (noise >> 32) as u8 | 1;
        mangled.truncate(if round % 7 == 0 { noise % stream.len() } else { usize::MAX });
        let mut replica = Replica::with_change_log();
        refused += usize::from(replica.feed(&mangled).is_err());
        // Whatever got through has ids that a client can index with.
        if let Some((chart, state)) = replica.chart().zip(replica.strategic()) {
            replica
                .ships()
                .for_each(|(_, ship)| _ = (chart.team(ship.team), chart.ship_type(ship.kind)));
            for planet in chart.planet_ids() {
                state.enemies_at(chart, planet, myriad_protocol::TeamId(0));
                state.turrets(chart, planet);
            }
        }
    }
    assert!(refused > 500, "{refused}");
}

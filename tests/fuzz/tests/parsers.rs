//! Properties of the parsers. The seed is fixed, unless `PROPTEST_RNG_SEED` gives another.

use std::cell::Cell;
use std::path::Path;

use glam::Vec3;
use myriad_fuzz::courses::{CHART, NOW, ZONE};
use myriad_fuzz::*;
use myriad_protocol::frame::{self, Deframer, Kind};
use myriad_protocol::pages::{self, Basis, PageKey, PageWriter};
use myriad_protocol::{Course, Health, Pose, Ship, ShipTypeId, TeamId, Tick};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let mut config = Config { cases, failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap();
}

#[derive(Clone, Debug)]
enum Damage {
    Overwrite(Index, u8),
    Insert(Index, u8),
    Remove(Index),
    Cut(Index),
}

fn damage() -> impl Strategy<Value = Damage> {
    // 251 to 253 start bincode's long integers, and 127 and 255 end a float that is not finite.
    let byte = || prop_oneof![any::<u8>(), 0..3_u8, 251..=255_u8, Just(127)];
    prop_oneof![
        8 => (any::<Index>(), byte()).prop_map(|(at, byte)| Damage::Overwrite(at, byte)),
        1 => (any::<Index>(), byte()).prop_map(|(at, byte)| Damage::Insert(at, byte)),
        1 => any::<Index>().prop_map(Damage::Remove),
        1 => any::<Index>().prop_map(Damage::Cut),
    ]
}

/// Also runs every input on which the fuzzer ever found a fault.
fn survives_damage(subject: Subject, cases: u32) {
    let examples = (subject.examples)();
    assert!(examples.iter().all(|example| (subject.exercise)(example)), "an example is refused");
    let refusals = Cell::new(0);
    check(cases, (any::<Index>(), vec(damage(), 1..4)), |(which, damage)| {
        let mut input = which.get(&examples).clone();
        for damage in damage {
            match (damage, input.len()) {
                (_, 0) => {}
                (Damage::Overwrite(at, byte), length) => input[at.index(length)] = byte,
                (Damage::Insert(at, byte), length) => input.insert(at.index(length), byte),
                (Damage::Remove(at), length) => _ = input.remove(at.index(length)),
                (Damage::Cut(at), length) => input.truncate(at.index(length)),
            }
        }
        refusals.set(refusals.get() + u32::from(!(subject.exercise)(&input)));
    });
    assert!(
        (1..cases).contains(&refusals.get()),
        "the damage does not reach the parser, or never gets past it"
    );

    let found = Path::new(env!("CARGO_MANIFEST_DIR")).join("found").join(subject.name);
    for file in found.read_dir().into_iter().flatten() {
        (subject.exercise)(&std::fs::read(file.unwrap().path()).unwrap());
    }
}

#[test]
fn a_host_survives_damaged_client_frames() {
    survives_damage(client_frames::SUBJECT, 150);
}

#[test]
fn a_session_survives_damaged_server_frames() {
    survives_damage(server_frames::SUBJECT, 1500);
}

#[test]
fn a_replica_survives_damaged_course_records() {
    survives_damage(courses::SUBJECT, 5000);
}

#[test]
fn a_damaged_invite_is_refused_or_reads_back_as_it_is_written() {
    survives_damage(invites::SUBJECT, 5000);
}

#[test]
fn a_host_survives_damaged_saves_with_true_checksums() {
    survives_damage(saves::SUBJECT, 100);
}

#[test]
fn a_player_survives_damaged_replays_with_true_checksums() {
    survives_damage(replays::SUBJECT, 400);
}

#[test]
fn a_mistyped_command_gets_an_answer() {
    survives_damage(commands::SUBJECT, 5000);
}

#[test]
fn a_hub_s_damaged_message_is_refused_or_reads_back_as_it_is_written() {
    survives_damage(hub_messages::SUBJECT, 5000);
}

#[test]
fn a_match_survives_damaged_mods() {
    survives_damage(mods::SUBJECT, 3000);
}

#[test]
fn no_damaged_answer_of_a_router_leads_to_another_device() {
    survives_damage(routers::SUBJECT, 5000);
}

#[test]
fn a_damaged_rules_file_gets_an_answer() {
    survives_damage(rules::SUBJECT, 500);
}

#[test]
fn frames_come_out_as_they_went_in_however_the_stream_is_sliced() {
    check(
        500,
        (vec((any::<u32>(), vec(any::<u8>(), 0..300)), 0..8), 1..200_usize),
        |(frames, slice)| {
            let mut stream = Vec::new();
            frames
                .iter()
                .for_each(|(kind, payload)| frame::write(&mut stream, Kind(*kind), payload));
            let (mut deframer, mut read) = (Deframer::new(1000), Vec::new());
            for piece in stream.chunks(slice) {
                deframer.push(piece);
                while let Some(frame) = deframer.next_frame().unwrap() {
                    read.push((frame.kind.0, frame.payload.to_vec()));
                }
            }
            assert_eq!(read, frames);
        },
    );
}

fn ship() -> impl Strategy<Value = Ship> {
    let vector = |reach: f32| [-reach..reach, -reach..reach, -reach..reach].prop_map(Vec3::from);
    let start = prop_oneof![0..=NOW.0, NOW.0 - 5..=NOW.0];
    let flight = (
        vector(1.0),
        0.0..Course::MAX_SPEED,
        vector(1.0),
        prop_oneof![Just(0.0), 0.0..Course::MAX_TURN_RATE],
    );
    let place = prop_oneof![vector(40.0), vector(40_000.0)];
    (start, place, flight, 0..2_u8, 0..7_u8, 0.01..1.0_f32, any::<u8>()).prop_map(
        |(start, place, (heading, speed, toward, rate), team, kind, health, mark)| {
            let pose =
                Pose::nearest(CHART.planet(ZONE).position + place, heading.normalize_or(Vec3::X));
            Ship {
                course: Course::turning(Tick(start), pose, speed, toward, rate),
                team: TeamId(team),
                kind: ShipTypeId(kind),
                health: Health::from_fraction(health),
                mark,
            }
        },
    )
}

#[test]
fn a_replica_has_every_bit_of_every_ship_after_any_changes() {
    check(1000, vec((ship(), any::<Index>(), 0..4_u8), 1..40), |changes| {
        let (basis, mut page) = (Basis::new(&CHART, ZONE, NOW), PageWriter::new(PageKey::FIRST));
        let (mut truth, mut deltas, mut blocks) = (Vec::<(_, Ship)>::new(), Vec::new(), Vec::new());
        for (ship, which, what) in changes {
            match (what, truth.len()) {
                (0 | 1, _) | (_, 0) => truth.push((page.enter(&ship, &basis).unwrap(), ship)),
                (2, _) => {
                    let (slot, known) = which.get_mut(&mut truth);
                    *known = Ship { course: ship.course, health: ship.health, ..*known };
                    page.update(*slot, known, &basis);
                }
                (_, ships) => {
                    page.remove(truth.swap_remove(which.index(ships)).0, ship.mark % 2 == 0)
                }
            }
        }
        page.flush(true, &mut deltas);
        pages::write_deltas(&mut blocks, ZONE, &deltas);
        let replica = courses::replica_of(&blocks).unwrap();
        assert_eq!((replica.stats().checksums_verified, replica.ship_count()), (1, truth.len()));
        assert!(truth.iter().all(|(_, ship)| replica.ships().any(|(_, seen)| seen == ship)));
    });
}

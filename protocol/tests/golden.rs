//! The bytes of the snapshot stream, and the course formula, as released clients expect them.
//!
//! If one of these fails, the change would break those clients. Add a new kind of frame instead.

use std::time::Duration;

use data_encoding::HEXLOWER;
use glam::Vec3;
use myriad_protocol::history::{self, Event, EventKind, Graph, History, Sample, Series};
use myriad_protocol::pages::{self, Basis, PageKey, PageWriter, Tier};
use myriad_protocol::snapshot::{self, Rows, Snapshot};
use myriad_protocol::terrain::{Belt, Nebula, Terrain};
use myriad_protocol::*;

const NOW: Tick = Tick(1000);
const MIRA: PlanetId = PlanetId(0);
const VEGA: PlanetId = PlanetId(1);

#[track_caller]
fn pinned(bytes: &[u8], golden: &str) {
    assert_eq!(HEXLOWER.encode(bytes), golden.split_whitespace().collect::<String>());
}

fn chart() -> Chart {
    let planet = |name: &str, x| Planet {
        name: name.into(),
        position: Vec3::new(x, 2.0, 0.0),
        radius: 4.0,
        income: [100.0, 20.0, 0.0],
        moons: vec![Moon { position: Vec3::new(x, 21.0, 0.0), radius: 0.5 }],
    };
    let team = |name: &str, index: u8| Team {
        name: name.into(),
        colour: [1, 2, 3],
        home: PlanetId(index.into()),
        alliance: AllianceId(index),
        seated: true,
    };
    let ship = |role| ShipType { name: "s".into(), role, length: 1.0, strength: 3 };
    let building = |kind| BuildingType { name: "b".into(), kind, strength: 35 };
    Chart {
        preset: "skirmish".into(),
        seed: 7,
        radius: 100.0,
        flat: true,
        planets: vec![planet("Mira", -90.0), planet("Vega", 90.0)],
        lanes: vec![[MIRA, VEGA]],
        teams: vec![team("red", 0), team("green", 1)],
        ship_types: [ShipRole::Fighter, ShipRole::Worker, ShipRole::Trader].map(ship).into(),
        building_types: [BuildingKind::Factory, BuildingKind::Turret, BuildingKind::Lab]
            .map(building)
            .into(),
        storage: 4000,
        fleet_speed: 10.0,
        terrain: Terrain {
            belts: vec![Belt {
                centre: Vec3::Y,
                radius: 50.0,
                half_width: 8.0,
                rock: vec![5..6, 7..900],
            }],
            nebulae: vec![Nebula { centre: Vec3::Z, radius: 30.0 }],
        },
    }
}

fn strategic() -> Strategic {
    let (mut state, green, turret) = (Strategic::new(&chart()), TeamId(1), BuildingTypeId(1));
    let capture = Some(Capture { by: TeamId(0), percent: 40, stalled: true });
    state.planets[1] =
        PlanetState { owner: Some(green), capture, role: PlanetRole::Fortress, rally: Some(MIRA) };
    state.lanes[0].push(MIRA);
    state.moons[0][0] = MoonState {
        holds: MoonUse::Site { kind: turret, percent_built: 5 },
        planned: Some(turret),
    };
    state.moons[1][0].holds = MoonUse::Building { kind: turret, percent_health: 90 };
    state.stocks[1] = [1, 300, 4000];
    let (fighters, unclaimed) =
        (Might { ships: 800, strength: 900 }, Might { ships: 8, strength: 9 });
    state.forces[1].push(Force { team: green, fighters, unclaimed, workers: 20, traders: 3 });
    let ours = Might { ships: 2480, strength: 2600 };
    state.forces[0].push(Force {
        team: TeamId(0),
        fighters: ours,
        unclaimed: ours,
        workers: 0,
        traders: 0,
    });
    state.teams[1] = TeamState {
        defeated: true,
        mix: Mix::Heavy,
        autopilot: Autopilot::CHORES,
        unattended: true,
    };
    state.scores[1] = Score {
        planets: 1,
        buildings: 2,
        fighters,
        workers: 3,
        traders: 4,
        supply_used: 5,
        supply_cap: 6,
        income: [7, 8, 9],
        kills: 10,
        losses: 11,
        planet_seconds: 12,
    };
    let mouths = [MIRA, VEGA].map(|planet| Mouth { planet, position: [-60, 1, 2].into() });
    state.wormholes.push(Wormhole { mouths, opens: Tick(30), closes: Tick(3000) });
    let fleet = Fleet {
        team: green,
        call_sign: 25,
        author: Some(PlayerId(4)),
        might: unclaimed,
        task: FleetTask::Retreating,
        from: VEGA,
        next: MIRA,
        departed: Tick(900),
        arrives: Tick(1440),
        onward: vec![VEGA],
        through: Some(mouths),
    };
    state.fleets.insert(FleetId(3), fleet);
    state.standing = Standing {
        planets_to_win: Some(2),
        countdown: Some(Countdown { alliance: AllianceId(1), ends: Tick(2700) }),
        deadline: Some(Tick(54_000)),
        outcome: Some(Outcome { winners: vec![green], ended_by: Ending::Domination, at: NOW }),
    };
    state
}

fn orbit() -> Course {
    let pose = Pose::nearest(Vec3::new(110.0, 2.0, 3.0), Vec3::new(0.0, 3.0, -4.0));
    Course::turning(Tick(10), pose, 10.0, Vec3::NEG_X, 0.5)
}

/// Every type of block, and every type of record.
fn pages() -> (Vec<u8>, Ship) {
    let basis = Basis::new(&chart(), VEGA, NOW);
    let mut page = PageWriter::new(PageKey::new(Tier::from_hash(4), 1));
    let mut ship = Ship {
        course: orbit(),
        team: TeamId(1),
        kind: ShipTypeId(2),
        health: Health::FULL,
        mark: 77,
    };
    let slots = [(); 3].map(|()| page.enter(&ship, &basis).unwrap());
    let (mut whole, mut deltas, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
    page.flush(false, &mut Vec::new());
    page.encode_whole(&basis, &mut whole);

    ship.course = Course::straight(Tick(998), orbit().pose_at(Tick(998)), 10.0);
    page.update(slots[0], &ship, &basis);
    page.flush(false, &mut deltas);
    ship.course = Course::turning(NOW, Pose::nearest(Vec3::ONE, Vec3::Y), 20.0, Vec3::Z, 6.0);
    ship.health = Health::from_fraction(0.3);
    page.update(slots[0], &ship, &basis);
    page.remove(slots[1], true);
    page.remove(slots[2], false);
    page.flush(true, &mut deltas);

    pages::write_trim(&mut blocks, MIRA, PageKey::FIRST);
    pages::write_whole(&mut blocks, VEGA, &whole);
    pages::write_deltas(&mut blocks, VEGA, &deltas);
    (blocks, ship)
}

fn snapshot() -> Vec<u8> {
    let mut tables = Vec::new();
    snapshot::write_strategic(&mut Strategic::new(&chart()), &strategic(), Rows::All, &mut tables);
    let stamp = Stamp::new(NOW, Duration::from_millis(33_333));
    Snapshot { stamp, reset: true, strategic: &tables, pages: &pages().0 }.frame()
}

#[test]
fn the_chart_is_pinned() {
    pinned(
        &snapshot::chart_frame(Epoch(9), &chart()),
        "e901010908736b69726d697368070000c8420102044d6972610000b4c20000004000000000000080400000c8
         420000a04100000000010000b4c20000a841000000000000003f04566567610000b442000000400000000000
         0080400000c8420000a04100000000010000b4420000a841000000000000003f010001020372656401020300
         000105677265656e010203010101030173000000803f030173010000803f030173020000803f030301620023
         0162012301620223fba00f0000204101000000000000803f00000000000048420000004102050607fb840301
         00000000000000000000803f0000f041",
    );
}

#[test]
fn a_snapshot_is_pinned() {
    pinned(
        &snapshot(),
        "9e02020801fbe803fc089ffc0100020b100101010101002801020100051101000201000e1202000101010501
         01010102015a000913010101fb2c01fba00f1f1402000100fbb009fb280afbb009fb280a0000010101fb2003
         fb8403080914030915010101020101010001141601010102fb2003fb8403030405060708090a0b0c1d170103
         01011901040809020100fb8403fba0050101010077020401770204121801020101fb8c0a01fbf0d201010102
         fbe8030d280100770204017702041efbb80b5d030200050d01144d7a0f002800001822d9ffa1e80a00165034
         e93d00a00000608864ff87a22b009840d1a4f700800200802192fd1f8aae00e0b7d4833a00041e0d00202c0d
         00c0fe587f0040c0fff3ffa034418005e8049cc0cf93ee3a01",
    );
}

#[test]
fn those_bytes_mean_what_was_written_and_the_report_is_pinned() {
    let mut replica = Replica::new();
    replica.feed(&[snapshot::chart_frame(Epoch(9), &chart()), snapshot()].concat()).unwrap();
    assert_eq!(
        (replica.chart().map(|it| &**it), replica.strategic()),
        (Some(&chart()), Some(&strategic()))
    );
    assert_eq!(replica.ships().map(|(_, ship)| *ship).collect::<Vec<_>>(), [pages().1]);
    assert_eq!((replica.stats().checksums_verified, replica.stats().checksum_mismatches), (2, 0));

    let report = replica.take_report().unwrap();
    assert_eq!(report.applied, snapshot().len() as u64);
    pinned(
        &codec::encode(&ReplicaReport { damaged: vec![(VEGA, PageKey::END)], ..report }),
        "09fb21010101fbffff",
    );
}

#[test]
fn a_history_is_pinned_and_one_that_does_not_fit_is_refused() {
    let series = vec![Series::Team(TeamId(1)), Series::named("n", [1, 2, 3])];
    let graphs = [Graph { name: "g".into(), unit: "u".into(), series }];
    let sample = Sample { tick: NOW, values: vec![7, 300] };
    let (planet, team, other) = (Some(VEGA), Some(TeamId(0)), Some(TeamId(1)));
    let event = Event { tick: NOW, kind: EventKind::BATTLE, planet, team, other, amount: 9 };
    let frames = |period, sample: &Sample, event: &Event| {
        let mut frames = Vec::new();
        history::write_graphs(&mut frames, &graphs);
        history::write_sample(&mut frames, Ticks(period), sample);
        history::write_event(&mut frames, event);
        frames
    };
    let good = frames(60, &sample, &event);
    pinned(
        &good,
        "0e20010167017502000101016e010203 09213cfbe8030207fb2c01 0b22fbe8030201010100010109",
    );
    let read = History::from_frames(&chart(), &good).unwrap();
    assert_eq!(
        (read.graphs(), &read.samples()[0], read.events()[0]),
        (&graphs[..], &sample, event)
    );

    for bad in [
        frames(0, &sample, &event),
        frames(60, &Sample { tick: NOW, values: vec![7] }, &event),
        frames(60, &sample, &Event { other: Some(TeamId(2)), ..event }),
        frames(60, &sample, &Event { planet: Some(PlanetId(2)), ..event }),
    ] {
        assert!(History::from_frames(&chart(), &bad).is_err());
    }
}

#[test]
fn two_graphs_of_one_name_are_refused() {
    let graph = Graph { name: "g".into(), unit: "u".into(), series: Vec::new() };
    let mut frames = Vec::new();
    history::write_graphs(&mut frames, &[graph.clone(), graph]);
    assert!(History::from_frames(&chart(), &frames).is_err());
}

#[test]
fn a_place_beyond_any_map_or_light_without_end_is_refused() {
    let faults: [fn(&mut Strategic); 5] = [
        |state| state.wormholes[0].mouths[1].position.x = i32::MAX,
        |state| {
            let fleet = state.fleets.get_mut(&FleetId(3)).unwrap();
            fleet.through.as_mut().unwrap()[0].position.z = i32::MIN;
        },
        |state| {
            let might = Might::default();
            let fronts = vec![Front { gate: glam::IVec3::MAX, planet: VEGA, might }];
            state.next_wave =
                Some(Wave { number: 1, arrives: NOW, mix: Mix::Heavy, toughness: 100, fronts });
        },
        |state| {
            let (species, mood, far) = (Species::Spore, Mood::Calm, Vec3::splat(1e8));
            let leg = Leg::new(far, far, NOW);
            state.wildlife.creatures.push(Creature {
                id: CreatureId(1),
                species,
                mood,
                size: 1,
                leg,
            });
        },
        |state| {
            let mut fog = Fog::new(&chart(), AllianceId(1));
            let row = |z: i16| (0..300).map(move |x: i16| terrain::Tile { x: 16 * x, z: 16 * z });
            fog.light = (0..300).flat_map(row).collect();
            state.fog = Some(fog);
        },
    ];
    assert_eq!(strategic().validate(&chart()), Ok(()));
    for (number, fault) in faults.into_iter().enumerate() {
        let mut state = strategic();
        fault(&mut state);
        assert!(state.validate(&chart()).is_err(), "{number}");
    }
}

#[test]
fn wildlife_and_waves_are_pinned() {
    let creature = |id, species, mood, to| {
        let leg = Leg::new(Vec3::new(100.0, -2.25, 7.0), to, NOW);
        Creature { id: CreatureId(id), species, mood, size: 3, leg }
    };
    let (mut sent, mut state) = (Strategic::new(&chart()), Strategic::new(&chart()));
    let mut replica = Replica::new();
    replica.feed(&snapshot::chart_frame(Epoch(9), &chart())).unwrap();
    let mut send = |state: &Strategic| {
        let mut tables = Vec::new();
        snapshot::write_strategic(&mut sent, state, Rows::All, &mut tables);
        let stamp = Stamp::default();
        let snapshot = Snapshot { stamp, reset: false, strategic: &tables, pages: &[] };
        replica.feed(&snapshot.frame()).unwrap();
        assert_eq!(replica.strategic(), Some(state));
        tables
    };
    state.wildlife.creatures = vec![
        creature(2, Species::Spore, Mood::Calm, Vec3::new(100.0, -2.25, 7.0)),
        creature(5, Species::Grazer, Mood::Fleeing, Vec3::new(90.0, 0.0, 0.0)),
        creature(9, Species::Hunter, Mood::Chasing, Vec3::new(110.0, 0.0, 0.0)),
    ];
    state.wildlife.zones[1] = ZoneLife { bloom: 12, hunters: 1 };
    let might = Might { ships: 80, strength: 90 };
    let fronts = vec![Front { gate: [200, 0, -3].into(), planet: VEGA, might }];
    let wave = Wave { number: 3, arrives: Tick(1800), mix: Mix::Heavy, toughness: 100, fronts };
    state.next_wave = Some(wave);
    state.survival =
        Some(Survival { seconds: 33, waves: 1, kills: 40, points: [33, 50, 4], homes: 2 });
    pinned(
        &send(&state),
        "2d30000302000003fb200311380000000005010203fb200311384f1237fbe80309020303fb20031138501237
         fbe803043101010c0110320103fb0807026401fb9001000501505a08330121012821320402",
    );

    state.wildlife.creatures.remove(0);
    state.wildlife.creatures[1].mood = Mood::Feeding;
    pinned(&send(&state), "123001020109020103fb20031138501237fbe803");
}

#[test]
fn an_unknown_ending_is_refused() {
    pinned(&codec::encode(&[Ending::Overrun, Ending::Mod]), "0405");
    assert!(codec::decode::<Ending>(&[6]).is_err());
}

#[test]
fn fog_and_a_delay_are_pinned_and_read_back() {
    let (mut sent, mut fog) = (Strategic::new(&chart()), Fog::new(&chart(), AllianceId(1)));
    fog.seen = vec![Seen::Last { at: NOW, enemies: Might { ships: 8, strength: 9 } }, Seen::Now];
    fog.light.insert(terrain::Tile { x: -1, z: 17 });
    let mut state = sent.clone();
    (state.fog, state.delay) =
        (Some(fog), Some(Delay { behind: Ticks(1800), starts_in: Ticks(30) }));
    let mut frames = Vec::new();
    snapshot::write_strategic(&mut sent, &state, Rows::All, &mut frames);
    pinned(
        &frames,
        "012c010a2d020002fbe80308090101152e011f2000fb00800000000000000000000000000000052f01fb08071e",
    );

    let mut read = Strategic::new(&chart());
    assert!(snapshot::read_strategic(&mut read, &chart(), &frames[3..]).is_err());
    snapshot::read_strategic(&mut read, &chart(), &frames).unwrap();
    assert_eq!(read, state);
}

#[test]
fn the_course_formula_is_pinned_to_the_bit() {
    let positions = [11, 1_080_000].map(|tick| orbit().position_at(Tick(tick)));
    pinned(
        &codec::encode(&(orbit().words(), positions)),
        "fd0a000000801b0000fd80000000c0000000fd91ecff50b802800094fedb4274cb0c403dee2e40adf89242f2
         b00b411a57bfc0",
    );
}

#[test]
fn a_datagram_of_shots_is_pinned() {
    let shot = Shot {
        from: Vec3::new(100.0, 4.0, -8.0),
        to: Vec3::new(70.0, 5.0, 0.0),
        team: TeamId(1),
        heavy: true,
    };
    let mut records = Vec::new();
    shots::write_records(&chart(), VEGA, &[shot], &mut records);
    pinned(&shots::datagram(NOW, &records), "0f01e8030000010001511001c1cfd4408c");
}

#[test]
fn orders_and_the_camera_are_pinned() {
    let from = vec![Source::Planet(MIRA), Source::Fleet(FleetId(3))];
    let orders = [
        Order::Send {
            from: from.clone(),
            share: Share::ThreeQuarters,
            to: VEGA,
            timing: Timing::Together,
        },
        Order::Recall { from: from.clone() },
        Order::Release { from },
        Order::Rally { from: vec![MIRA], to: Some(VEGA) },
        Order::Role { planets: vec![VEGA], role: PlanetRole::Lab },
        Order::Build { planet: VEGA, moon: 2, building: Some(BuildingTypeId(1)) },
        Order::Mix(Mix::Swarm),
        Order::Autopilot(Autopilot::CHORES),
        Order::Surrender,
    ];
    pinned(
        &codec::encode(&(orders, Camera { focus: Vec3::X, distance: 2.0 })),
        "0002000001030201020102000001030202000001030301000101040101030501020101060007010101000800
         00803f000000000000000000000040",
    );
}

#[test]
fn purchases_are_pinned() {
    use myriad_protocol::{Doctrine, Purchase};
    let purchases = [
        Purchase::Develop(VEGA),
        Purchase::Starbase(VEGA),
        Purchase::Gate(VEGA),
        Purchase::Titan,
        Purchase::Age(Doctrine::Mobilisation),
        Purchase::Boon(myriad_protocol::Boon::Industry),
        Purchase::Levy,
    ];
    pinned(&codec::encode(&purchases.map(Order::Buy)), "09000109010109020109030904080905040906");
}

#[test]
fn overtures_are_pinned() {
    use myriad_protocol::Overture::*;
    let orders = [Truce, Refuse, Break, Tribute, GivePlanet(VEGA), GiveFleet(FleetId(7))]
        .map(|it| Order::Treat(TeamId(1), it));
    pinned(&codec::encode(&orders), "0a01000a01010a01020a01030a0104010a010507");
}

#[test]
fn a_forecast_reads_as_a_sentence() {
    let preview = forecast(
        &chart(),
        &strategic(),
        TeamId(0),
        (&[Source::Planet(MIRA)], Share::Half),
        VEGA,
        Timing::Now,
    );
    assert_eq!(
        preview.unwrap().describe(&chart()),
        "1,300 strong, 18 s, against 900 + 35 in turrets + 154 that can come in time: too close to call. Leaves Mira with 1,300."
    );
}

fn findings() -> [insight::Finding; 4] {
    use insight::*;
    let reasons = vec![Reason::RICH, Reason::CLOSE, Reason(250), Reason::LIGHTLY_HELD];
    let choice =
        Choice { planet: VEGA, aim: Aim::ATTACK, weight: 30, ships: 76, arrived: 9, reasons };
    let decision = Decision {
        at: Tick(9),
        aim: Aim::REINFORCE,
        planet: Some(MIRA),
        odds: Some([40, 30]),
        reasons: vec![Reason::FLEET_INBOUND],
    };
    let commander = Commander {
        personality: control::Name::lossy("hard"),
        given: vec![decision],
        next: None,
        peace_until: Some(Tick(90)),
    };
    let (corner, team) = (glam::I16Vec3::new(-1, 0, 2), TeamId(1));
    let cell = GridCell { corner, units: vec![(AllianceId(1), 7)] };
    let (course, spot) = (pages().1.course, Some(corner));
    let ship = Intention { team, course, aim: Aim::FETCH, planet: MIRA, spot, then: Some(VEGA) };
    let cells = vec![SliceCell { nearest: VEGA, candidates: 2 }];
    [
        Finding::Reasoning(Reasoning {
            team,
            at: NOW,
            allotments: vec![Allotment {
                role: ShipRole::Fighter,
                ships: 200,
                choices: vec![choice],
            }],
            commander: Some(commander),
        }),
        Finding::UnitGrid(UnitGrid {
            cell: 2.0,
            zones: vec![(VEGA, vec![cell])],
            is_cut_short: true,
        }),
        Finding::NearestSlice(NearestSlice { cell: 2.0, side: 1, layer: 0, cells }),
        Finding::Intentions(Intentions { role: ShipRole::Trader, out_of: 5, ships: vec![ship] }),
    ]
}

#[test]
fn findings_are_pinned_and_read_as_sentences() {
    let frames = findings().map(|finding| finding.to_frame()).concat();
    pinned(
        &frames,
        "252401fbe8030100c80101011e4c09040001fa0201046861726401090b010001281e010500015a0e25000000
         40010101010004010107010926000000400100010102272702050101fde803000040000000fd400000004000
         0000fdffe7ffa09820c0000600010100040101",
    );
    let mut replica = Replica::new();
    replica.feed(&[snapshot::chart_frame(Epoch(9), &chart()), frames].concat()).unwrap();
    let insight = replica.insight().unwrap();
    assert!(insight.unit_grid.is_some() && insight.nearest_slice.is_some());
    assert!(insight.intentions.is_some());
    let fighters = &insight.reasoning[&TeamId(1)].allotments[0];
    assert_eq!(
        fighters.describe(&fighters.choices[0], &chart()),
        "38% of free fighters are going to Vega: rich, close, lightly held"
    );
}

#[test]
fn a_finding_about_a_planet_that_is_not_there_is_refused() {
    let mut lonely = chart();
    (lonely.lanes, lonely.teams[1].home) = (Vec::new(), MIRA);
    lonely.planets.pop();
    for finding in findings() {
        let stream = [snapshot::chart_frame(Epoch(9), &lonely), finding.to_frame()].concat();
        assert!(Replica::new().feed(&stream).is_err(), "{finding:?}");
    }
}

#[test]
fn a_tuned_fleet_speed_is_pinned() {
    let (mut tuned, mut bytes) = (Strategic::new(&chart()), Vec::new());
    tuned.fleet_speed = Some(2.0);
    snapshot::write_strategic(&mut Strategic::new(&chart()), &tuned, Rows::All, &mut bytes);
    pinned(&bytes, "05240100000040");
}

//! Pins the bytes of every control frame. A failure here means that released clients would break.

use std::fmt::Debug;
use std::sync::Arc;

use data_encoding::HEXLOWER;
use glam::Vec3;

use super::*;
use crate::frame::{self, Frame, Kind};
use crate::insight::{Probe, ProbeKind};
use crate::{
    AllianceId, Camera, Chart, DecodeError, Epoch, FleetId, Order, PlanetId, PlayerId,
    ReplicaReport, TeamId, Tick, codec,
};

type Reader<M> = fn(Frame) -> Result<Option<M>, DecodeError>;

/// Checks that each message has exactly its bytes both ways, that every kind has an example, and
/// that no shortened or altered payload makes the reader panic.
fn check<M: PartialEq + Debug>(
    examples: &[(M, &str)],
    kinds: &[u32],
    write: fn(&M) -> Vec<u8>,
    read: Reader<M>,
) {
    let written: Vec<_> = examples.iter().map(|(m, _)| HEXLOWER.encode(&write(m))).collect();
    assert_eq!(written, examples.iter().map(|(_, hex)| *hex).collect::<Vec<_>>());

    let mut covered = Vec::new();
    for (message, hex) in examples {
        let bytes = HEXLOWER.decode(hex.as_bytes()).unwrap();
        let Frame { kind, payload } = frame::read(&mut &bytes[..]).unwrap();
        assert_eq!(read(Frame { kind, payload }).unwrap().as_ref(), Some(message));
        covered.push(kind.0);
        for at in 0..payload.len() {
            assert!(read(Frame { kind, payload: &payload[..at] }).is_err(), "{message:?}");
            let mut altered = payload.to_vec();
            altered[at] ^= 0xfd;
            assert_ne!(
                read(Frame { kind, payload: &altered }).ok().flatten().as_ref(),
                Some(message)
            );
        }
    }
    covered.dedup();
    assert_eq!(covered, kinds);
    assert_eq!(read(Frame { kind: Kind(9999), payload: &[1, 2, 3] }), Ok(None));
}

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn replay() -> ReplayName {
    "1-a".parse().unwrap()
}

fn referral() -> Referral {
    Referral::Direct { invite: Invite::exact("a:1").unwrap(), link: None }
}

#[test]
fn client_messages() {
    use ClientMessage as M;
    let hello = |role, secret| Hello {
        key: PlayerKey([1; 32]),
        proof: vec![2; 4].into(),
        secret,
        name: name("Ada"),
        role,
        budget: Some(8000),
        session: SessionId(3),
        resuming: Some(Epoch(2)),
        release: name("0.1.0"),
    };
    let probe =
        Probe { kind: ProbeKind::WORKERS, team: Some(TeamId(2)), around: PlanetId(5), reach: 7 };
    let order = Submission::new(OrderNumber(7), Epoch(2), TeamId(1), &Order::Surrender);
    let examples = [
        (
            M::Hello(hello(Role::Player, Some(Secret([4; 10])))),
            "42010101010101010101010101010101010101010101010101010101010101010101\
             04020202020104040404040404040404034164610001fb401f03010205302e312e30",
        ),
        (
            M::Hello(hello(Role::Spectator, None)),
            "38010101010101010101010101010101010101010101010101010101010101010101\
             040202020200034164610101fb401f03010205302e312e30",
        ),
        (M::Ping(Ping { stamp: 5, round_trip: Micros(300) }), "040205fb2c01"),
        (
            M::Report(ReplicaReport { epoch: Epoch(2), applied: 9, damaged: Vec::new() }),
            "0303020900",
        ),
        (M::Order(order), "05040702010108"),
        (M::Input, "0005"),
        (M::WatchTimings(true), "010601"),
        (
            M::Knock(hello(Role::Spectator, None)),
            "38070101010101010101010101010101010101010101010101010101010101010101\
             040202020200034164610101fb401f03010205302e312e30",
        ),
        (M::WatchReasoning(Some(TeamId(2))), "02080102"),
        (M::WatchProbe(Some(probe)), "0609010301020507"),
        (M::WatchCasters(true), "010a01"),
        (M::Vacancy(Vacancy { referral: referral(), places: 7 }), "070b0003613a310007"),
        (
            M::WatchReplay(
                hello(Role::Spectator, None),
                ReplayWish { name: replay(), at: Tick(90) },
            ),
            "3d0c0101010101010101010101010101010101010101010101010101010101010101\
             040202020200034164610101fb401f03010205302e312e3003312d615a",
        ),
        (M::FetchReplay(replay(), 5), "050d03312d6105"),
    ];
    check(&examples, M::KINDS, M::to_frame, M::read);
}

#[test]
fn requests() {
    use Request as R;
    let examples = [
        (R::Sit(Some(TeamId(2))), "02200102"),
        (R::Spectate, "0021"),
        (R::Ready(true), "012201"),
        (R::Rename(name("李")), "042303e69d8e"),
        (R::SetPreset(name("epic")), "05240465706963"),
        (R::SetSeed(12345), "0325fb3930"),
        (R::SetTeams(4), "012604"),
        (R::SetAi(TeamId(1), name("hard")), "0627010468617264"),
        (R::SetAlliance(TeamId(1), AllianceId(3)), "02280103"),
        (R::Start, "0029"),
        (R::Rematch, "002a"),
        (R::Kick(PlayerId(5)), "012b05"),
        (R::Ban(PlayerId(6)), "012c06"),
        (R::Say(Channel::Allies, Text::lossy("hi")), "042d01026869"),
        (R::PingMap(MapPoint([1, -2, 3])), "032e020306"),
        (R::Pause, "002f"),
        (R::Resume, "0030"),
        (R::SetSpeed(2.0), "043100000040"),
        (R::Tune(Line::lossy("k"), 2.0), "0a32016b0000000000000040"),
        (R::Consent(PlayerId(5), true), "02330501"),
        (R::Rules, "0034"),
        (R::SetTimeLimit(Some(20)), "02350114"),
        (R::SetHandicap(TeamId(1), 25), "02360119"),
        (R::Rewind(Some(crate::Tick(90))), "0237015a"),
        (R::RewindSpeed(2.0), "043800000040"),
        (R::Cast(true), "013901"),
        (R::TakeBack, "003a"),
    ];
    let examples = examples.map(|(request, hex)| (ClientMessage::Request(request), hex));
    check(&examples, R::KINDS, ClientMessage::to_frame, ClientMessage::read);
}

#[test]
fn client_datagrams() {
    use ClientDatagram as D;
    let camera = Camera { focus: Vec3::new(1.0, 2.0, 3.0), distance: 4.0 };
    check(
        &[(D::Camera(camera), "10010000803f000000400000404000008040")],
        D::KINDS,
        D::to_frame,
        D::read,
    );
}

#[test]
fn server_messages() {
    use ServerMessage as M;
    let (ada, until) = (PlayerId(1), ServerTime(9));
    let refusal = || Refusal::new(Reason::Full, "No.");
    let lobby = |phase| {
        M::Lobby(Lobby {
            epoch: Epoch(2),
            phase,
            preset: name("a"),
            seed: 3,
            seats: vec![Seat { ai: name("b"), alliance: AllianceId(4) }],
            leader: Some(ada),
            host: None,
            deadline: Some(until),
            presets: vec![name("c")],
            ais: vec![name("d")],
        })
    };
    let member = |presence| {
        let team = Some(TeamId(3));
        M::Member(Member {
            id: ada,
            name: name("Ada"),
            team,
            ready: true,
            presence,
            pauses_left: 2,
        })
    };
    let chart = Chart {
        preset: "a".into(),
        seed: 3,
        radius: 1.0,
        flat: true,
        planets: Vec::new(),
        lanes: Vec::new(),
        teams: Vec::new(),
        ship_types: Vec::new(),
        building_types: Vec::new(),
        storage: 4,
        fleet_speed: 2.0,
        terrain: Default::default(),
    };
    let status = Status {
        speed: 1.0,
        overloaded: true,
        ships: 2,
        players: 3,
        spectators: 4,
        ticks: vec![Micros(5)],
        round_trips: vec![(ada, Micros(6))],
    };
    let [last, min, mean, max] = [2, 1, 3, 4].map(Micros);
    let timing = SystemTiming { name: Line::lossy("ai"), last, min, mean, max };
    let release = || name("0.1.0");
    let welcome = Welcome { you: ada, last_order: OrderNumber(7), budget: 8, release: release() };
    let outlook = Outlook {
        name: name("a"),
        release: release(),
        phase: name("b"),
        players: 2,
        spectators: 3,
        seat: true,
    };
    let chat =
        Chat { from: ada, name: name("Ada"), channel: Channel::All, text: Text::lossy("hi") };
    let examples = [
        (
            M::Versions(Versions { protocols: Version(1)..=Version(2), release: release() }),
            "0800010205302e312e30",
        ),
        (M::Welcome(welcome), "090101070805302e312e30"),
        (M::Goodbye(refusal()), "09020466756c6c034e6f2e"),
        (M::Pong(Pong { stamp: 5, received: until, held: Micros(6) }), "0303050906"),
        (
            M::Reply(Reply {
                number: OrderNumber(7),
                result: Ok(Tick(8)),
                fleets: vec![FleetId(9)],
            }),
            "05040700080109",
        ),
        (
            M::Reply(Reply { number: OrderNumber(7), result: Err(refusal()), fleets: Vec::new() }),
            "0c0407010466756c6c034e6f2e00",
        ),
        (M::Refused(refusal()), "09050466756c6c034e6f2e"),
        (lobby(Phase::Lobby), "14060200016103010162040101000109010163010164"),
        (lobby(Phase::Countdown { until }), "1506020109016103010162040101000109010163010164"),
        (lobby(Phase::Playing), "14060202016103010162040101000109010163010164"),
        (
            lobby(Phase::Paused { by: ada, until }),
            "160602030109016103010162040101000109010163010164",
        ),
        (lobby(Phase::Ended), "14060204016103010162040101000109010163010164"),
        (M::Preview(Arc::new(chart)), "14070161030000803f01000000000004000000400000"),
        (member(Presence::Here), "0a0801034164610103010002"),
        (member(Presence::Idle), "0a0801034164610103010102"),
        (member(Presence::Away), "0a0801034164610103010202"),
        (M::MemberLeft(ada), "010901"),
        (M::Chat(chat), "090a010341646100026869"),
        (M::MapPing(MapPing { from: ada, at: MapPoint([1, -2, 3]) }), "040b01020306"),
        (M::Notice(Text::lossy("hi")), "030c026869"),
        (M::Status(status), "0d0d0000803f010203040105010106"),
        (M::Timings(vec![timing]), "080e0102616902010304"),
        (M::Outlook(outlook), "0d0f016105302e312e300162020301"),
        (
            M::Controls(Controls {
                speed: 2.0,
                figures: vec![Figure {
                    key: Line::lossy("k"),
                    value: 2.0,
                    original: 1.0,
                    is_whole: true,
                }],
            }),
            "18100000004001016b0000000000000040000000000000f03f01",
        ),
        (
            M::Rights(Rights {
                moderates: true,
                surrenders: true,
                applicants: [Wish::Sit(TeamId(2)), Wish::Ally(TeamId(3))]
                    .map(|wish| Applicant { player: ada, wish })
                    .into(),
                ..Rights::default()
            }),
            "0c11010001000002010002010103",
        ),
        (M::Rules("a=1".into()), "041203613d31"),
        (
            M::Mods(vec![ModLabel { title: name("K"), description: Text::lossy("Hi") }]),
            "061301014b024869",
        ),
        (
            M::Terms(super::Terms { time_limit: Some(crate::Ticks(30)), handicaps: vec![0, 25] }),
            "0514011e020019",
        ),
        (
            M::Casters(vec![Caster { id: ada, name: name("Ada"), camera: None }]),
            "071501010341646100",
        ),
        (M::Referral(referral()), "06160003613a3100"),
        (
            M::Referral(Referral::AtSameHub(Invite::exact("http://a/").unwrap())),
            "0b160109687474703a2f2f612f",
        ),
        (M::Recorded(Some(replay())), "05170103312d61"),
        (
            M::ReplayPart(ReplayPart { offset: 1, total: 3, bytes: vec![8, 9].into() }),
            "05180103020809",
        ),
    ];
    check(&examples, M::KINDS, M::to_frame, M::read);
}

#[test]
fn the_handshake_s_names_never_change() {
    assert_eq!(Version::CURRENT.alpn(), b"myriad/1");
    assert_eq!(Version::FALLBACK_ALPN, b"myriad/versions");
    assert_eq!(Binding([b'x'; 32]).challenge()[..24], *b"EXPORTER-myriad-playerxx");
}

#[test]
fn a_control_code_does_not_survive_decoding() {
    let payload = &codec::encode(&"\x1b[2J");
    let error = ServerMessage::read(Frame { kind: Kind(12), payload }).unwrap_err();
    assert!(error.to_string().contains("U+001B"), "{error}");
}

//! What a client sends, given to a host that trusts it as far as it trusts anybody: as its owner.
//!
//! The first byte chooses the lobby or a match. Frames follow; one of kind 0 holds a datagram.

use myriad_host::{Input, Start};
use myriad_protocol::control::{Channel, ClientDatagram, ClientMessage, Name, Request, Text};
use myriad_protocol::frame::{self, Kind};
use myriad_protocol::{
    AllianceId, BuildingTypeId, Camera, DecodeError, FleetId, Order, PlanetId, PlanetRole, Share,
    Source, TeamId, Timing,
};
use myriad_test_kit::fixture::{self, HostFixture};

use crate::Subject;

pub const SUBJECT: Subject = Subject { name: "client_frames", examples, exercise };

const DATAGRAM: Kind = Kind(0);
/// Each is followed by a tick.
const MOST_FRAMES: usize = 24;

fn fixture(in_lobby: bool) -> HostFixture {
    HostFixture::new(fixture::options(
        if in_lobby { Start::Lobby } else { Start::FirstPlayer },
        None,
    ))
}

fn exercise(input: &[u8]) -> bool {
    let Some((&stage, frames)) = input.split_first() else { return false };
    let frames = myriad_test_kit::frames(frames).take(MOST_FRAMES);
    let Ok(inputs) = frames.map(read).collect::<Result<Vec<_>, _>>() else { return false };
    if inputs.iter().all(Option::is_none) {
        return false;
    }
    let mut fixture = fixture(stage % 2 == 0);
    for input in inputs.into_iter().flatten() {
        fixture.tell_host(input);
        fixture.run(1);
    }
    fixture.run(16);
    // Whatever the host was told, what it says is sound.
    assert_eq!(fixture.session.traffic().decode_errors, 0, "{:?}", fixture.session.link());
    assert_eq!(fixture.session.replica().stats().checksum_mismatches, 0);
    true
}

fn read(mut frame: frame::Frame) -> Result<Option<Input>, DecodeError> {
    if frame.kind == DATAGRAM {
        return Ok(ClientDatagram::read(frame::read(&mut frame.payload)?)?.map(Input::Datagram));
    }
    let Some(message) = ClientMessage::read(frame)? else { return Ok(None) };
    let written = message.to_frame();
    let again = ClientMessage::read(frame::read(&mut &written[..]).unwrap()).unwrap().unwrap();
    assert_eq!(again.to_frame(), written);
    Ok(Some(Input::Message(message)))
}

fn examples() -> Vec<Vec<u8>> {
    let (team, home, next) = (TeamId(0), PlanetId(0), PlanetId(2));
    let in_lobby = [
        Request::Rename(Name::lossy("Bo")),
        Request::SetSeed(5),
        Request::SetTeams(3),
        Request::SetAi(TeamId(1), Name::lossy("hard")),
        Request::SetAlliance(TeamId(1), AllianceId(0)),
        Request::Spectate,
        Request::Sit(Some(team)),
        Request::Consent(myriad_protocol::PlayerId(1), true),
        Request::Start,
    ];
    let mut lobby = vec![0];
    in_lobby.into_iter().for_each(|request| ClientMessage::Request(request).write(&mut lobby));

    let mut fixture = fixture(false);
    let from = vec![Source::Planet(home)];
    for order in [
        Order::Send { from: from.clone(), share: Share::Half, to: next, timing: Timing::Together },
        Order::Send {
            from: vec![Source::Fleet(FleetId(256))],
            share: Share::All,
            to: home,
            timing: Timing::Queued,
        },
        Order::Rally { from: vec![home], to: Some(next) },
        Order::Role { planets: vec![home], role: PlanetRole::Forge },
        Order::Build { planet: home, moon: 1, building: Some(BuildingTypeId(1)) },
        Order::Recall { from },
    ] {
        fixture.session.order(&order).unwrap();
    }
    let figure = fixture.session.controls().unwrap().figures[0].clone();
    fixture.session.watch_reasoning(Some(team));
    fixture.session.watch_timings(true);
    fixture.session.request(Request::Say(Channel::All, Text::lossy("hello")));
    fixture.session.request(Request::Tune(figure.key, figure.value));
    [Request::SetSpeed(2.0), Request::Pause, Request::Resume]
        .into_iter()
        .for_each(|it| fixture.session.request(it));
    let mut war = [vec![1], fixture.session.take_control(std::time::Instant::now())].concat();
    let camera = Camera { focus: [1.0, 2.0, 3.0].into(), distance: 90.0 };
    frame::write(&mut war, DATAGRAM, &ClientDatagram::Camera(camera).to_frame());
    vec![lobby, war]
}

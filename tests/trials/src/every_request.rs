//! Every request there is, for a guest who tries each of them whatever the phase.

use fastrand::Rng;
use myriad_protocol::control::{Channel, Line, MapPoint, Name, Request, Text};
use myriad_protocol::{AllianceId, PlayerId, TeamId, Tick};
use myriad_session::Session;

/// Names that pass for a regular's or the server's, if they are let through.
pub(crate) const FORGERIES: [&str; 6] =
    ["Ada", "Ada\u{200b}", "\u{410}da", "B0b", "The admin", "Admin: bye"];
const KINDS: u8 = 27;

/// With its name, for the tally.
pub(crate) fn any_request(session: &Session, rng: &mut Rng) -> (&'static str, Request) {
    let teams = session.lobby().map_or(1, |lobby| lobby.seats.len() as u8);
    let (team, alliance) = (TeamId(rng.u8(..=teams)), AllianceId(rng.u8(..=teams)));
    let members: Vec<_> = session.members().map(|member| member.id).collect();
    let player = rng.choice(members).unwrap_or(PlayerId(0));
    // Another preset would be another trial, so it asks for this one or for none.
    let preset = session.lobby().map(|lobby| lobby.preset.clone()).filter(|_| rng.bool());
    const { assert!(Request::KINDS.len() == KINDS as usize, "a kind of request is never tried") };
    // Seats twice over, since most mischief needs one.
    match rng.u8(..KINDS + 2) {
        0 => ("spectate", Request::Spectate),
        1 => ("ready", Request::Ready(rng.bool())),
        2 => ("rename", Request::Rename(Name::lossy(FORGERIES[rng.usize(..FORGERIES.len())]))),
        3 => ("preset", Request::SetPreset(preset.unwrap_or_else(|| Name::lossy("chess")))),
        // The audit knows a match by its seed.
        4 => ("seed", Request::SetSeed(rng.u64(1 << 32..1 << 48))),
        5 => ("teams", Request::SetTeams(rng.u8(..4))),
        6 => ("ai", Request::SetAi(team, Name::lossy("easy"))),
        7 => ("alliance", Request::SetAlliance(session.team().unwrap_or(team), alliance)),
        8 => ("start", Request::Start),
        9 => ("rematch", Request::Rematch),
        10 => ("kick", Request::Kick(player)),
        11 => ("ban", Request::Ban(player)),
        12 => ("say", Request::Say(Channel::Allies, Text::lossy("boo"))),
        13 => ("ping", Request::PingMap(MapPoint([0; 3]))),
        14 => ("pause", Request::Pause),
        15 => ("resume", Request::Resume),
        16 => ("speed", Request::SetSpeed(4.0)),
        17 => ("tune", Request::Tune(Line::lossy("ships.frigate.speed"), 99.0)),
        18 => ("consent", Request::Consent(player, true)),
        19 => ("rules", Request::Rules),
        20 => ("time limit", Request::SetTimeLimit(Some(rng.u16(30..60)))),
        21 => ("handicap", Request::SetHandicap(team, rng.u8(..100))),
        22 => ("rewind", Request::Rewind(rng.bool().then(|| Tick(rng.u32(..3000))))),
        23 => ("rewind speed", Request::RewindSpeed(rng.f32() * 10.0)),
        24 => ("cast", Request::Cast(rng.bool())),
        // Alone they would be granted it, and the audit takes a match that goes back for a lost one.
        25 if session.members().filter(|it| it.team.is_some()).count() > 1 => {
            ("take back", Request::TakeBack)
        }
        _ => ("sit", Request::Sit(rng.bool().then_some(team))),
    }
}

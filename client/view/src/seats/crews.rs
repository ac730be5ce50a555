//! Who commands each team, and what each person is doing.

use myriad_protocol::TeamId;
use myriad_protocol::control::{Lobby, Member, Presence};

use super::team_note;
use crate::WarView;
use crate::words::{Phrase, Tone, title};

/// The names of a team's players, or else of its AI.
pub fn crew<'a>(lobby: &Lobby, members: impl Iterator<Item = &'a Member>, team: TeamId) -> String {
    let players = members.filter(|member| member.team == Some(team));
    let names: Vec<_> = players.map(|member| member.name.as_str()).collect();
    match lobby.seats.get(team.index()) {
        Some(seat) if names.is_empty() => title(&seat.stand_in()),
        Some(_) => names.join(", "),
        None => "From the rim".into(),
    }
}

/// Followed by what the team is to the viewer.
pub fn crew_with_note<'a>(
    war: &WarView,
    lobby: &Lobby,
    members: impl Iterator<Item = &'a Member> + Clone,
    team: TeamId,
) -> String {
    match team_note(war, team, members.clone()) {
        "" => crew(lobby, members, team),
        note => format!("{} · {note}", crew(lobby, members, team)),
    }
}

/// The word beside somebody's name, if there is anything to say.
pub fn presence(member: &Member) -> Option<Phrase> {
    match member.presence {
        Presence::Away => Some(("away".into(), Tone::Bad)),
        Presence::Idle => Some(("idle".into(), Tone::Quiet)),
        Presence::Here if member.ready => Some(("ready".into(), Tone::Good)),
        Presence::Here => member.team.is_none().then(|| ("watching".into(), Tone::Quiet)),
    }
}

/// The name of the way out of a running match, and what comes of taking it.
pub fn giving_up(may_surrender: bool, is_shared: bool) -> (&'static str, &'static str) {
    match (may_surrender, is_shared) {
        (true, true) => (
            "Surrender",
            "This is your vote. Once most of its players agree, your team leaves the match for good.",
        ),
        (true, false) => {
            ("Surrender", "Your team leaves the match for good. You can stay and watch.")
        }
        (false, _) => (
            "Hand back",
            "You have only just taken this team, so you cannot surrender it. It plays on without \
             you, and you watch.",
        ),
    }
}

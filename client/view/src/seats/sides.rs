//! The player's team, its allies and its enemies.

use myriad_protocol::control::{Member, Presence, Seat, Wish};
use myriad_protocol::{AllianceId, Chart, TeamId};

use crate::WarView;
use crate::words::title;

/// In sRGB, as are the next two.
pub const MINE: [u8; 3] = [72, 150, 255];
pub const ALLIED: [u8; 3] = [255, 240, 110];
pub const HOSTILE: [u8; 3] = [236, 62, 56];

/// The chart with each team coloured by its side.
pub fn by_side(original: &Chart, own: TeamId) -> Chart {
    let mut chart = original.clone();
    for (id, team) in original.team_ids().zip(&mut chart.teams) {
        team.colour = match id {
            _ if id == own => MINE,
            _ if original.allied(id, own) => ALLIED,
            _ => HOSTILE,
        };
    }
    chart
}

/// More colours than this cannot be told apart.
const FEW_TEAMS: usize = 16;

/// The chart in the colours that a player should see, unless those are its own. In a crowd, the
/// player's side is bright and the enemies keep only a tint of their colours.
pub fn recoloured(original: &Chart, own: TeamId, wants_sides: bool) -> Option<Chart> {
    let mut chart =
        (wants_sides || original.teams.len() > FEW_TEAMS).then(|| by_side(original, own))?;
    for (id, team) in original.team_ids().zip(&mut chart.teams) {
        if !wants_sides && !original.allied(id, own) {
            team.colour = original.team(id).colour.map(|channel| 52 + channel / 5 * 2);
        }
    }
    Some(chart)
}

/// What a team is to the viewer, in a word or two. It is empty for an enemy that plays on.
pub fn team_note<'a>(
    war: &WarView,
    team: TeamId,
    members: impl Iterator<Item = &'a Member>,
) -> &'static str {
    let mut players = members.filter(|member| member.team == Some(team)).peekable();
    let is_unattended = players.peek().is_some() && players.all(|it| it.presence != Presence::Here);
    match war.team {
        _ if war.state.teams[team.index()].defeated => "out",
        _ if is_unattended => "on autopilot",
        Some(own) if own == team => "you",
        _ if war.is_ally(team) => "ally",
        _ => "",
    }
}

/// An alliance that no other team is in, and the present one if that will do.
pub fn alliance_of_one(seats: &[Seat], team: TeamId) -> AllianceId {
    let others = || seats.iter().enumerate().filter(|&(index, _)| index != team.index());
    let present = seats.get(team.index()).map(|seat| seat.alliance);
    let mut choices = present.into_iter().chain((0..=u8::MAX).map(AllianceId));
    choices.find(|id| others().all(|(_, seat)| seat.alliance != *id)).unwrap_or_default()
}

/// What somebody called `name` asks of the player. `None` until the chart has the team.
pub fn consent_question(
    chart: &Chart,
    own: Option<TeamId>,
    name: &str,
    wish: Wish,
) -> Option<String> {
    let (Wish::Sit(team) | Wish::Ally(team)) = wish;
    let named = title(&chart.teams.get(team.index())?.name);
    Some(match wish {
        Wish::Sit(_) if own == Some(team) => format!("{name} asks to share your team."),
        Wish::Sit(_) => format!("{name} asks to play your ally {named}, and see what you see."),
        Wish::Ally(_) => format!("{name} asks to be your ally, and see what you see."),
    })
}

//! The names of a team's players, or else of its AI.

use myriad_protocol::TeamId;
use myriad_protocol::control::Name;
use myriad_replay::Summary;
use myriad_view::WarView;
use myriad_view::seats::team_note;
use myriad_view::words::title;

use crate::link::{Link, MatchSource};
use crate::ui::kit::for_display;

pub(crate) fn live(link: &Link, team: TeamId) -> String {
    let players = link.members().filter(|member| member.team == Some(team));
    let seat = link.lobby().and_then(|lobby| lobby.seats.get(team.index()));
    names(players.map(|member| &member.name), seat.map(|seat| seat.stand_in()))
}

/// Everybody who commanded the team at some time.
pub(crate) fn recorded(summary: &Summary, team: TeamId) -> String {
    let players = summary.players.iter().filter(|player| player.team == team);
    let ai = |ai: &Option<Name>| ai.as_ref().map_or("autopilot".into(), |ai| format!("{ai} AI"));
    names(players.map(|player| &player.name), summary.ais.get(team.index()).map(ai))
}

/// Followed by what the team is to the viewer.
pub(crate) fn with_note(war: &WarView, source: &MatchSource, team: TeamId) -> String {
    let names = match (&source.playback, &source.link) {
        _ if !war.chart.has_seat(team) => return "From the rim".into(),
        (Some(playback), _) => recorded(playback.summary(), team),
        (None, link) => link.as_ref().map(|link| live(link, team)).unwrap_or_default(),
    };
    let note = team_note(war, team, source.link.iter().flat_map(|link| link.members()));
    let parts = [&names, note].into_iter().filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(" · ")
}

fn names<'a>(players: impl Iterator<Item = &'a Name>, ai: Option<String>) -> String {
    let names: Vec<_> = players.map(|name| for_display(name.as_str())).collect();
    ai.filter(|_| names.is_empty()).map_or_else(|| names.join(", "), |ai| title(&ai))
}

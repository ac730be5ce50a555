//! What a lobby or an end screen waits for, and the alliances that a team can join.

use myriad_protocol::control::{Lobby, Member, Phase, ServerTime, Terms};
use myriad_protocol::{AllianceId, Chart, TeamId};

use super::alliance_of_one;
use crate::words::{Phrase, Tone, counted, seconds, title};

/// When the next match will start. It is empty while there is nothing to say of that.
pub fn next_start<'a>(
    lobby: &Lobby,
    members: impl Iterator<Item = &'a Member> + Clone,
    seconds_until: impl Fn(ServerTime) -> u32,
) -> Phrase {
    let players = members.filter(|member| member.team.is_some());
    let (ready, all) = (players.clone().filter(|member| member.ready).count(), players.count());
    let text = match (lobby.phase, lobby.deadline.map(&seconds_until)) {
        (Phase::Countdown { until }, _) => {
            return (format!("Starting in {}", seconds_until(until)), Tone::Warning);
        }
        (Phase::Lobby, Some(seconds)) if lobby.leader.is_none() => {
            format!("Starting in {seconds} s. AIs take the empty seats.")
        }
        (Phase::Lobby, Some(seconds)) => {
            format!("{} not ready. Starting anyway in {seconds} s.", all - ready)
        }
        (Phase::Lobby, None) => "The match starts when every player is ready.".into(),
        (Phase::Ended, Some(seconds)) => format!("Next match in {seconds} s"),
        (Phase::Ended, None) if ready > 0 => format!("{ready} of {all} want a rematch"),
        _ => String::new(),
    };
    (text, Tone::Quiet)
}

/// Alliances are numbers on the wire, but people think "with Blue". The first is "No allies".
pub fn alliance_choices(lobby: &Lobby, chart: &Chart, team: TeamId) -> Vec<(AllianceId, String)> {
    let others = chart.team_ids().zip(&lobby.seats).filter(|&(other, _)| other != team);
    let with = |other: TeamId| format!("With {}", title(&chart.team(other).name));
    let alone = (alliance_of_one(&lobby.seats, team), "No allies".into());
    [alone].into_iter().chain(others.map(|(other, seat)| (seat.alliance, with(other)))).collect()
}

/// Those that a lobby offers, in percent.
pub const HANDICAPS: [u8; 5] = [0, 10, 25, 40, 60];

/// It is the share of its supply and of its factories' speed that a team gives up.
pub fn handicap(percent: u8) -> String {
    if percent == 0 { "No handicap".into() } else { format!("{percent}% weaker") }
}

/// "30 minutes"
pub fn time_limit(terms: &Terms) -> String {
    terms.time_limit.map_or("No limit".into(), |it| counted(seconds(it).div_ceil(60), "minute"))
}

/// Those that a lobby offers, in minutes, each with its label.
pub fn time_limits() -> impl Iterator<Item = (Option<u16>, String)> {
    let fixed = [5, 8, 10, 15, 20, 30, 45, 60].map(|it| (Some(it), counted(it.into(), "minute")));
    [(None, "As the preset has it".into())].into_iter().chain(fixed)
}

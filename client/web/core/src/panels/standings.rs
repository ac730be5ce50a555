//! The clock, the race for planets and the scoreboard.

use myriad_protocol::control::Lobby;
use myriad_protocol::{PlanetId, TeamId};
use myriad_session::SessionCore;
use myriad_view::WarView;
use myriad_view::orders::roster::supply;
use myriad_view::seats::crew_with_note;
use myriad_view::standings::{Race, Tally, figures, ranking};
use myriad_view::words::grouped;
use serde::Serialize;
use tsify::Tsify;

use crate::command::Ask;
use crate::parts::{Choice, Phrase, Tone};
use crate::viewer::Viewer;

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Standings {
    clock: String,
    /// Each team's planets, with the player's side first.
    held: Vec<(TeamId, u32)>,
    planets_to_win: Option<u32>,
    progress: Vec<Phrase>,
    /// How the match is won.
    rule: Option<String>,
    /// Best first.
    teams: Vec<TeamRow>,
    /// The player's supply and income.
    economy: Vec<Phrase>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(super) struct TeamRow {
    team: TeamId,
    crew: String,
    is_own: bool,
    is_out: bool,
    planets: String,
    ships: String,
    whereabouts: Option<PlanetId>,
    /// How a spectator can come to play it.
    seat: Option<Choice>,
}

impl Standings {
    pub(super) fn of(viewer: &Viewer, war: &WarView) -> Option<Self> {
        let (session, lobby) = (&*viewer.session, viewer.session.lobby()?);
        let Race { held, progress, rule } = Race::of(war);
        let progress = match Tally::of(war) {
            Some(tally) => {
                vec![Phrase::new(tally.heading(), Tone::Normal), tally.homes(war).into()]
            }
            None => Vec::from_iter(progress.map(|text| Phrase::new(text, Tone::Quiet))),
        };
        let economy = war.command().into_iter().flat_map(|team| {
            let [a, b, c] = war.state.scores[team.index()].income.map(grouped);
            [supply(war, team).into(), Phrase::new(format!("Income {a} / {b} / {c}"), Tone::Quiet)]
        });
        let teams = ranking(war).into_iter().map(|team| TeamRow::of(session, lobby, war, team));
        Some(Self {
            clock: war.time().clock(),
            held,
            planets_to_win: war.state.standing.planets_to_win,
            progress,
            rule: Tally::goal(war).or(rule),
            teams: teams.collect(),
            economy: economy.collect(),
        })
    }
}

impl TeamRow {
    pub(super) fn of(session: &SessionCore, lobby: &Lobby, war: &WarView, team: TeamId) -> Self {
        let [planets, ships, ..] = figures(war, team);
        let may_sit = war.team.is_none() && !war.is_over() && !session.rights().is_waiting;
        let is_open = may_sit && war.chart.has_seat(team) && !war.is_defeated(team);
        let is_manned = session.members().any(|member| member.team == Some(team));
        let label = if is_manned { "Ask to share" } else { "Take over" };
        Self {
            team,
            crew: crew_with_note(war, lobby, session.members(), team),
            is_own: war.team == Some(team),
            is_out: war.is_defeated(team),
            planets: planets.text(),
            ships: ships.text(),
            whereabouts: war.whereabouts(team),
            seat: is_open.then(|| Choice::new(label, Ask::Sit(Some(team)))),
        }
    }
}

//! The match's settings and seats, and our own place among them.

use myriad_protocol::control::{Lobby, Name, Seat};
use myriad_protocol::{Chart, TeamId};
use myriad_session::SessionCore;
use myriad_view::seats::{
    HANDICAPS, ai_meaning, alliance_choices, crew, handicap, next_start, preset_meaning,
    time_limit, time_limits,
};
use myriad_view::words::title;
use serde::Serialize;
use tsify::Tsify;
use web_time::Instant;

use crate::command::Ask;
use crate::parts::{Choice, Phrase};
use crate::viewer::Viewer;

/// With more teams than this, a leader is offered only their own team's alliances.
const MOST_ALLIABLE: usize = 32;

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Room {
    #[tsify(type = r#""lobby" | "countdown" | "playing" | "paused" | "ended""#)]
    phase: &'static str,
    team: Option<TeamId>,
    is_leader: bool,
    is_ready: bool,
    next_start: Phrase,
    presets: Vec<Choice>,
    seed: String,
    /// The present one first. Empty where there is no clock to set.
    time_limits: Vec<Choice>,
    /// Each mod's title and description.
    mods: Vec<(String, String)>,
    /// By `TeamId`. Empty during a war.
    seats: Vec<SeatRow>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct SeatRow {
    crew: String,
    is_manned: bool,
    /// Empty unless we may choose the team's AI.
    ais: Vec<Choice>,
    /// Only the present one unless we may change it, and none where all are allied.
    alliances: Vec<Choice>,
    /// Only the present one unless we may change it, and then none if it is no handicap.
    handicaps: Vec<Choice>,
    action: Choice,
}

impl Room {
    pub(super) fn of(viewer: &Viewer, now: Instant) -> Option<Self> {
        let (session, lobby) = (&*viewer.session, viewer.session.lobby()?);
        let preset = |name: &Name| {
            Choice::new(title(name), Ask::Preset(name.to_string()))
                .chosen_if(*name == lobby.preset)
                .meaning(preset_meaning(name))
        };
        let chart = session.chart().filter(|_| !lobby.phase.has_war());
        let seats = chart.into_iter().flat_map(|chart| {
            chart.seat_ids().map(move |team| SeatRow::of(session, lobby, chart, team))
        });
        let present = Choice::new(time_limit(session.terms()), Ask::TimeLimit(0)).chosen_if(true);
        let others =
            time_limits().map(|(it, label)| Choice::new(label, Ask::TimeLimit(it.unwrap_or(0))));
        let limits = [present].into_iter().chain(others);
        let seconds_until = |time| viewer.seconds_until(time, now);
        Some(Self {
            phase: lobby.phase.name(),
            team: session.team(),
            is_leader: session.is_leader(),
            is_ready: session.me().is_some_and(|me| me.ready),
            next_start: next_start(lobby, session.members(), seconds_until).into(),
            presets: offered(&lobby.presets, &lobby.preset).map(preset).collect(),
            seed: lobby.seed.to_string(),
            time_limits: limits
                .filter(|_| chart.is_some_and(|it| it.outsider().is_none()))
                .collect(),
            mods: (session.mods().iter())
                .map(|it| (it.title.to_string(), it.description.to_string()))
                .collect(),
            seats: seats.collect(),
        })
    }
}

impl SeatRow {
    fn of(session: &SessionCore, lobby: &Lobby, chart: &Chart, team: TeamId) -> Self {
        let (seat, is_own) = (&lobby.seats[team.index()], session.team() == Some(team));
        let is_manned = session.members().any(|member| member.team == Some(team));
        let may_choose = session.is_leader() && !is_manned;
        let ais = offered(&lobby.ais, &seat.ai).filter(|_| may_choose).map(|ai| {
            let label = title(&Seat { ai: ai.clone(), ..*seat }.stand_in());
            Choice::new(label, Ask::Ai(team, ai.to_string()))
                .chosen_if(*ai == seat.ai)
                .meaning(ai_meaning(ai))
        });

        let may_ally = is_own || (session.is_leader() && lobby.seats.len() <= MOST_ALLIABLE);
        let alliances = alliance_choices(lobby, chart, team);
        let present = alliances.iter().position(|&(alliance, _)| alliance == seat.alliance);
        let alliances = (alliances.into_iter().enumerate())
            .filter(|&(at, _)| chart.outsider().is_none() && (may_ally || Some(at) == present))
            .map(|(at, (alliance, label))| {
                Choice::new(label, Ask::Alliance(team, alliance)).chosen_if(Some(at) == present)
            });
        let own = session.terms().handicap(team);
        let offered = HANDICAPS.into_iter().filter(|&it| it != own && session.is_leader());
        let mut handicaps =
            Vec::from_iter(offered.chain((own > 0 || session.is_leader()).then_some(own)));
        handicaps.sort_unstable();
        let choice = |it| Choice::new(handicap(it), Ask::Handicap(team, it)).chosen_if(it == own);
        Self {
            handicaps: handicaps.into_iter().map(choice).collect(),
            crew: crew(lobby, session.members(), team),
            is_manned,
            ais: ais.collect(),
            alliances: alliances.collect(),
            action: match (is_own, is_manned) {
                (true, _) => Choice::new("Watch", Ask::Spectate),
                (false, true) => Choice::new("Share", Ask::Sit(Some(team))),
                (false, false) => Choice::new("Sit here", Ask::Sit(Some(team))),
            },
        }
    }
}

/// The names that the server lists, and the present one, which may be from a file of the host's.
fn offered<'a>(listed: &'a [Name], present: &'a Name) -> impl Iterator<Item = &'a Name> {
    listed.iter().chain(Some(present).filter(|name| !listed.contains(name)))
}

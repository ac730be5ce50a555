//! What the page can ask for.

use glam::Vec3;
use myriad_protocol::control::{Channel, Name, Request, Text};
use myriad_protocol::{
    AllianceId, Chart, Order, Overture, PlanetId, PlayerId, Share, Source, TeamId, Tick, Timing,
};
use myriad_view::rewind::Control;
use myriad_view::standings::run_up_to;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

// The protocol knows nothing of browsers, so its few types that cross over are declared here.
#[wasm_bindgen(typescript_custom_section)]
const PROTOCOL_TYPES: &str = r#"
export type AllianceId = number;
export type FleetId = number;
export type PlanetId = number;
export type PlayerId = number;
export type TeamId = number;
export type Tick = number;
export type Vec3 = [number, number, number];
export type Source = { planet: PlanetId } | { fleet: FleetId };
export type Share = "quarter" | "half" | "three_quarters" | "all";
export type Timing = "now" | "queued" | "together";
/** The page only hands back an order that it was offered. */
export type Order = object | string;
"#;

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Command {
    Ask(Ask),
    Act(Act),
    Prefer(Preferences),
    Look(Look),
    /// The person has touched the controls.
    Stir,
    /// A dialog has opened or closed. It pauses a solo game.
    Dialog(bool),
    Report(Option<ReportTab>),
    Wind(Wind),
    WatchCasters(bool),
    /// Fetches the finished match's replay.
    KeepReplay,
}

/// A [`Control`] of the timeline.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Wind {
    Seek(Tick),
    SkipBack,
    SkipAhead,
    Pause,
    Speed(f32),
    Slower,
    Faster,
    Leave,
}

/// A [`Request`] of the lobby.
#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Ask {
    Sit(Option<TeamId>),
    Spectate,
    Ready(bool),
    Rename(String),
    Preset(String),
    /// In digits, since a JavaScript number cannot hold every seed.
    Seed(String),
    Teams(u8),
    Ai(TeamId, String),
    Alliance(TeamId, AllianceId),
    /// In minutes; 0 is the preset's own.
    TimeLimit(u16),
    Handicap(TeamId, u8),
    Start,
    Rematch,
    /// To just before this moment.
    Rewind(Tick),
    TakeBack,
    Cast(bool),
    Kick(PlayerId),
    Ban(PlayerId),
    Say(String),
    TellAllies(String),
    Ping(Vec3),
    Consent(PlayerId, bool),
}

/// What makes sense only during a war.
#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Act {
    Select(Source),
    Toggle(Source),
    SelectBox {
        things: Vec<Source>,
        adds: bool,
    },
    SelectAll,
    Deselect,
    NextFleet,
    Share(Share),
    Timing(Timing),
    /// Opens a tool or, if it is open, closes it.
    Tool(Tool),
    CloseTool,
    /// Previews the order that [`Self::Target`] would give.
    Aim(Option<Target>),
    /// A rally while that tool is open, and otherwise a send.
    Target(Target),
    StopRally,
    Recall,
    Release,
    Give(Order),
    Pause,
    SkipHint,
    Direct(bool),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct Target {
    pub(crate) planet: PlanetId,
    /// Set while a key that overrides the chosen timing is held.
    #[tsify(optional)]
    pub(crate) timing: Option<Timing>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Tool {
    Send,
    Rally,
    Role,
    Autopilot,
    Buy,
    Truces,
    Inspect,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum ReportTab {
    Scores,
    Graphs,
    Events,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Preferences {
    pub(crate) shows_hints: bool,
    pub(crate) colours_by_side: bool,
    pub(crate) uses_touch: bool,
    pub(crate) plays_sound: bool,
}

/// Where the camera is, and how much it shows.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Look {
    pub(crate) focus: Vec3,
    pub(crate) distance: f32,
    pub(crate) planets_in_view: usize,
}

impl Ask {
    /// The error is a sentence for the player.
    pub(crate) fn into_request(self) -> Result<Request, String> {
        let say = |channel, text: String| Request::Say(channel, Text::lossy(&text));
        Ok(match self {
            Self::Sit(team) => Request::Sit(team),
            Self::Spectate => Request::Spectate,
            Self::Ready(is_ready) => Request::Ready(is_ready),
            Self::Rename(name) => Request::Rename(Name::lossy(&name)),
            Self::Preset(name) => Request::SetPreset(Name::lossy(&name)),
            Self::Seed(digits) => Request::SetSeed(
                digits.trim().parse().or(Err("A seed is a whole number of up to 19 digits."))?,
            ),
            Self::Teams(count) => Request::SetTeams(count),
            Self::Ai(team, name) => Request::SetAi(team, Name::lossy(&name)),
            Self::Alliance(team, alliance) => Request::SetAlliance(team, alliance),
            Self::TimeLimit(minutes) => Request::SetTimeLimit((minutes > 0).then_some(minutes)),
            Self::Handicap(team, percent) => Request::SetHandicap(team, percent),
            Self::Start => Request::Start,
            Self::Rematch => Request::Rematch,
            Self::Rewind(moment) => Request::Rewind(Some(run_up_to(moment))),
            Self::TakeBack => Request::TakeBack,
            Self::Cast(on) => Request::Cast(on),
            Self::Kick(player) => Request::Kick(player),
            Self::Ban(player) => Request::Ban(player),
            Self::Say(text) => say(Channel::All, text),
            Self::TellAllies(text) => say(Channel::Allies, text),
            Self::Ping(place) => Request::PingMap(place.into()),
            Self::Consent(player, agrees) => Request::Consent(player, agrees),
        })
    }
}

impl Act {
    /// Whether every planet and team that it names is the chart's. A command can cross the
    /// start of a match on a smaller map.
    pub(crate) fn fits(&self, chart: &Chart) -> bool {
        let planets = chart.planets.len();
        let exists = |thing: &Source| !matches!(thing, Source::Planet(it) if it.index() >= planets);
        match self {
            Self::Select(thing) | Self::Toggle(thing) => exists(thing),
            Self::SelectBox { things, .. } => things.iter().all(exists),
            Self::Aim(Some(target)) | Self::Target(target) => target.planet.index() < planets,
            Self::Give(Order::Role { planets: named, .. }) => {
                named.iter().all(|planet| planet.index() < planets)
            }
            Self::Give(Order::Build { planet, .. }) => planet.index() < planets,
            Self::Give(Order::Treat(team, overture)) => {
                team.index() < chart.teams.len()
                    && !matches!(overture, Overture::GivePlanet(it) if it.index() >= planets)
            }
            Self::Give(Order::Buy(purchase)) => {
                purchase.planet().is_none_or(|it| it.index() < planets)
            }
            _ => true,
        }
    }
}

impl From<Wind> for Control {
    fn from(wind: Wind) -> Self {
        match wind {
            Wind::Seek(to) => Self::Seek(to),
            Wind::SkipBack => Self::SkipBack,
            Wind::SkipAhead => Self::SkipAhead,
            Wind::Pause => Self::Pause,
            Wind::Speed(speed) => Self::Speed(speed),
            Wind::Slower => Self::Slower,
            Wind::Faster => Self::Faster,
            Wind::Leave => Self::Leave,
        }
    }
}

impl From<Ask> for Command {
    fn from(ask: Ask) -> Self {
        Self::Ask(ask)
    }
}

impl From<Act> for Command {
    fn from(act: Act) -> Self {
        Self::Act(act)
    }
}

impl From<Order> for Command {
    fn from(order: Order) -> Self {
        Self::Act(Act::Give(order))
    }
}

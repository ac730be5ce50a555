//! Everything that the client says. Serialised it is a JSON line, and displayed it is the words.

use std::fmt;

use myriad_protocol::Might;
use myriad_protocol::control::{Name, Reason, Text};
use myriad_view::news::News;
use serde::Serialize;

use super::{
    Applicant, FleetRow, LobbyOverview, Person, PlanetDetail, PlanetRow, Rights, Status, Why,
    Wildlife,
};
use crate::command::Mistake;
use crate::command::help::Entry;
use crate::game::Game;

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Message {
    /// A command was carried out. Its words may be empty, when a notice has said it all.
    Ok {
        message: String,
        /// Those that an order formed or commanded.
        fleets: Vec<String>,
    },
    Error(Mistake),
    Help {
        commands: Vec<Entry>,
    },
    Status(Box<Status>),
    Observation(Box<super::Observation>),
    Rules(super::Rules),
    Hash {
        tick: u32,
        /// In hexadecimal, because many JSON readers cannot hold 64 bits in a number.
        state_hash: String,
    },
    Lobby(LobbyOverview),
    Players {
        players: Vec<Person>,
        rights: Rights,
    },
    Planets {
        planets: Vec<PlanetRow>,
    },
    Planet(Box<PlanetDetail>),
    Fleets {
        fleets: Vec<FleetRow>,
    },
    Treasury(super::Treasury),
    Truces(super::Truces),
    Costs(super::Costs),
    Why(Why),
    Graphs(super::Graphs),
    Events {
        events: Vec<super::EventRow>,
    },
    Wildlife(Wildlife),
    Preview {
        message: String,
        sent: Might,
        seconds: u32,
        route: Vec<String>,
        enemies: Might,
        turrets: Might,
        /// The enemy strength that can come in time.
        relief: u32,
        /// In percent of extra damage.
        fatigue: u32,
        odds: &'static str,
    },

    Joined {
        name: Name,
        team: Option<String>,
        /// This is an automatic reconnection.
        again: bool,
    },
    Dropped {
        code: String,
        message: String,
    },
    /// The last message, when the client ends without having been told to.
    Closed {
        code: String,
        message: String,
    },
    Phase {
        phase: &'static str,
        /// Until a countdown or a pause ends.
        seconds: Option<u64>,
    },
    Chat {
        from: Name,
        allies_only: bool,
        text: Text,
    },
    Ping {
        from: Option<Name>,
        /// The nearest to the point.
        planet: String,
    },
    Notice {
        message: String,
    },
    Applicant(Applicant),
    #[serde(untagged)]
    News {
        #[serde(flatten)]
        news: News,
        /// What to type, in words.
        #[serde(skip)]
        hint: &'static str,
    },
}

impl Message {
    /// The status of the war or, before there is one, the lobby.
    pub(crate) fn overview(game: &Game) -> Self {
        match game.war() {
            Ok(war) => Self::Status(Status::of(war, game).into()),
            Err(_) => Self::Lobby(LobbyOverview::of(game)),
        }
    }

    pub(crate) fn done(message: impl Into<String>) -> Self {
        Self::Ok { message: message.into(), fleets: Vec::new() }
    }

    pub(crate) fn notice(message: impl Into<String>) -> Self {
        Self::Notice { message: message.into() }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok { message, fleets } if fleets.is_empty() => f.write_str(message),
            Self::Ok { message, fleets } => write!(f, "{}. {message}", fleets.join(", ")),
            Self::Error(mistake) if mistake.is_pending() => write!(f, "* {}", mistake.message),
            Self::Error(mistake) => write!(f, "! {}", mistake.message),
            Self::Help { commands } => write_help(f, commands),
            Self::Status(status) => status.fmt(f),
            Self::Observation(observation) => observation.fmt(f),
            Self::Rules(rules) => rules.fmt(f),
            Self::Hash { tick, state_hash } => write!(f, "State {state_hash} at tick {tick}."),
            Self::Lobby(lobby) => lobby.fmt(f),
            Self::Players { players, rights } => {
                super::write_people(f, players).and_then(|()| rights.fmt(f))
            }
            Self::Planets { planets } => super::write_planets(f, planets),
            Self::Planet(planet) => planet.fmt(f),
            Self::Fleets { fleets } => super::write_fleets(f, fleets),
            Self::Treasury(treasury) => treasury.fmt(f),
            Self::Truces(truces) => truces.fmt(f),
            Self::Costs(costs) => costs.fmt(f),
            Self::Why(why) => why.fmt(f),
            Self::Graphs(graphs) => graphs.fmt(f),
            Self::Events { events } => super::write_events(f, events),
            Self::Wildlife(wildlife) => wildlife.fmt(f),
            Self::Preview { message, .. } => f.write_str(message),

            Self::Joined { again: true, .. } => f.write_str("* You are connected again."),
            Self::Joined { name, team: Some(team), .. } => {
                write!(f, "* You are {name}, and play {team}. Type help for the commands.")
            }
            Self::Joined { name, team: None, .. } => {
                write!(f, "* You are {name}, and watching. Type sit to play, or help.")
            }
            Self::Dropped { code, .. } if code == Reason::Restarting.code() => f.write_str(
                "* The server has stopped. Waiting for it to come back; Ctrl+C gives up.",
            ),
            Self::Dropped { .. } => {
                f.write_str("* The connection broke. Reconnecting; Ctrl+C gives up.")
            }
            Self::Closed { message, .. } | Self::Notice { message } => write!(f, "* {message}"),
            Self::Phase { phase: "countdown", seconds: Some(seconds) } => {
                write!(f, "* The match starts in {seconds} s.")
            }
            Self::Phase { phase: "paused", seconds: Some(seconds) } => {
                write!(
                    f,
                    "* Paused for up to {seconds} s. Orders still work; type resume to go on."
                )
            }
            // A notice, the lobby or the outcome says more.
            Self::Phase { .. } => Ok(()),
            // The brackets keep any name from passing for the client's or the server's own words.
            Self::Chat { from, allies_only: false, text } => write!(f, "<{from}> {text}"),
            Self::Chat { from, allies_only: true, text } => write!(f, "(allies) <{from}> {text}"),
            Self::Ping { from, planet } => {
                write!(f, "* {} points at {planet}.", from.as_deref().unwrap_or("Somebody"))
            }
            Self::Applicant(applicant) => write!(f, "* {applicant}"),
            Self::News { news, hint } => write!(f, "{news}{hint}"),
        }
    }
}

fn write_help(f: &mut fmt::Formatter<'_>, commands: &[Entry]) -> fmt::Result {
    if let [Entry { usage, does, example, .. }] = commands {
        return write!(f, "{usage}\n  {does}\n  for example: {example}");
    }
    for group in commands.chunk_by(|a, b| a.group == b.group) {
        writeln!(f, "{}", group[0].group)?;
        let width = group.iter().map(|entry| entry.usage.len()).max().unwrap_or(0);
        group
            .iter()
            .try_for_each(|entry| writeln!(f, "  {:width$}  {}", entry.usage, entry.does))?;
    }
    writeln!(f, "FROM is a planet, a fleet or all. Names may be cut short.")?;
    write!(f, "A force such as 120/340 is 120 fighters with the strength of 340 interceptors.")
}

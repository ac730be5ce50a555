//! Why a team's AI does what it does.

use std::fmt;

use myriad_protocol::control::Name;
use myriad_protocol::insight::{Allotment, Choice, Decision, Reasoning};
use myriad_protocol::{ShipRole, Tick, Ticks};
use myriad_view::WarView;
use myriad_view::words::{minutes, seconds};
use serde::Serialize;

/// In words, only this many of a role's options are spelt out.
const SPOKEN: usize = 6;

#[derive(Debug, Serialize)]
pub(crate) struct Why {
    team: String,
    tick: u32,
    options: Vec<OptionRow>,
    commander: Option<Commander>,
}

#[derive(Debug, Serialize)]
struct OptionRow {
    role: ShipRole,
    planet: String,
    aim: &'static str,
    /// Both in percent.
    share: u8,
    weight: u8,
    ships: u32,
    reasons: Vec<&'static str>,
    message: String,
}

#[derive(Debug, Serialize)]
struct Commander {
    ai: Name,
    given: Vec<Step>,
    next: Option<Step>,
    peace_until_seconds: Option<u32>,
}

#[derive(Debug, Serialize)]
struct Step {
    /// Into the match.
    seconds: u32,
    aim: &'static str,
    planet: Option<String>,
    message: String,
}

impl Why {
    pub(crate) fn of(war: &WarView, reasoning: &Reasoning) -> Self {
        let row = |all: &Allotment, choice: &Choice| OptionRow {
            role: all.role,
            planet: war.name(choice.planet).to_owned(),
            aim: choice.aim.verb(),
            share: all.percent(choice),
            weight: choice.weight,
            ships: choice.ships,
            reasons: choice.reasons.iter().filter_map(|reason| reason.words()).collect(),
            message: all.describe(choice, &war.chart),
        };
        let into_match = |at: Tick| seconds(Ticks(at.0));
        let step = |decision: &Decision| Step {
            seconds: into_match(decision.at),
            aim: decision.aim.verb(),
            planet: decision.planet.map(|planet| war.name(planet).to_owned()),
            message: decision.describe(&war.chart),
        };
        let allotments = reasoning.allotments.iter();
        Self {
            team: war.team_name(reasoning.team),
            tick: reasoning.at.0,
            options: allotments.flat_map(|all| all.choices.iter().map(|it| row(all, it))).collect(),
            commander: reasoning.commander.as_ref().map(|commander| Commander {
                ai: commander.personality.clone(),
                given: commander.given.iter().map(step).collect(),
                next: commander.next.as_ref().map(step),
                peace_until_seconds: commander.peace_until.map(into_match),
            }),
        }
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let idle = if self.options.is_empty() { " has no free ships." } else { ":" };
        write!(f, "The autopilot of {}{idle}", self.team)?;
        for options in self.options.chunk_by(|a, b| a.role == b.role) {
            let (spoken, rest) = options.split_at(options.len().min(SPOKEN));
            for option in spoken {
                write!(f, "\n  {} (weight {}%)", option.message, option.weight)?;
            }
            if !rest.is_empty() {
                let planets: Vec<_> = rest.iter().map(|option| option.planet.as_str()).collect();
                write!(f, "\n  and fewer: {}", planets.join(", "))?;
            }
        }
        let Some(commander) = &self.commander else { return Ok(()) };
        write!(f, "\nIts {} commander:", commander.ai)?;
        for step in commander.given.iter().rev() {
            write!(f, "\n  {} {}", minutes(step.seconds), step.message)?;
        }
        match &commander.next {
            Some(step) => write!(f, "\n  next, at {}: {}", minutes(step.seconds), step.message)?,
            None => write!(f, "\n  sees no order worth giving now")?,
        }
        (commander.peace_until_seconds.iter())
            .try_for_each(|&until| write!(f, "\n  keeps the peace until {}", minutes(until)))
    }
}

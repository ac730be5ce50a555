//! The `wait` command, which lets a script keep step with the match.

use std::time::Duration;

use myriad_protocol::PlanetId;
use myriad_protocol::control::Phase;
use myriad_session::SessionCore;

use crate::answers::Message;
use crate::command::{Mistake, names};
use crate::game::{Game, seat};

const LONGEST_SECONDS: f64 = 7.0 * 24.0 * 3600.0;

pub(crate) struct Wait {
    goal: Goal,
    /// In real time or, in lockstep, in game time.
    pub(crate) limit: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Time,
    Lobby,
    Playing,
    Ended,
    News,
    /// Until the planet is ours or an ally's.
    Planet(PlanetId),
}

impl Wait {
    pub(crate) fn new(
        session: &SessionCore,
        until: Option<&str>,
        seconds: Option<f64>,
    ) -> Result<Self, Mistake> {
        if seconds.is_some_and(|seconds| !(0.0..=LONGEST_SECONDS).contains(&seconds)) {
            return Err(Mistake::usage("A wait lasts from 0 seconds to a week."));
        }
        let goal = match until {
            None if seconds.is_none() => {
                return Err(Mistake::usage("A wait needs until or seconds."));
            }
            None => Goal::Time,
            Some("start") => Goal::Playing,
            Some("end") => Goal::Ended,
            Some(typed) => {
                let planets = session.chart().into_iter().flat_map(|chart| {
                    chart.planet_ids().map(|id| (chart.planet(id).name.as_str(), Goal::Planet(id)))
                });
                let states = [
                    ("lobby", Goal::Lobby),
                    ("playing", Goal::Playing),
                    ("ended", Goal::Ended),
                    ("news", Goal::News),
                ];
                names::find("planet or phase", typed, states.into_iter().chain(planets))?
            }
        };
        Ok(Self { goal, limit: seconds.map(Duration::from_secs_f64) })
    }

    /// The answer, if the wait is over. `news` is whether there has just been some.
    pub(crate) fn answer(&self, game: &Game, news: bool) -> Option<Message> {
        let war = game.war();
        // The outcome comes on the other stream than the phase, and a script will ask for it next.
        let ended =
            game.phase() == Some(Phase::Ended) && war.as_ref().is_ok_and(|war| war.is_over());
        let reached = match self.goal {
            Goal::Time => false,
            Goal::Lobby => game.phase() == Some(Phase::Lobby),
            Goal::Playing => game.phase() == Some(Phase::Playing) && war.is_ok(),
            Goal::Ended => ended,
            Goal::News => news || ended,
            Goal::Planet(planet) => match war.and_then(|war| Ok((war, seat(war.team)?))) {
                Err(mistake) => return Some(Message::Error(mistake)),
                Ok((war, team)) => {
                    let exists = planet.index() < war.chart.planets.len();
                    let ours = exists && war.state.is_friendly(&war.chart, planet, team);
                    if !ours && (ended || war.is_defeated(team)) {
                        let mistake = Mistake::new("match_over", "The match is over for you.");
                        return Some(Message::Error(mistake));
                    }
                    ours
                }
            },
        };
        // A script that waited would never get to its `resume`.
        let is_endless = self.limit.is_none() && self.goal != Goal::News;
        if !reached && is_endless && is_paused_by_us_alone(game) {
            let mistake = Mistake::new("paused", "The game stays paused until you type resume.");
            return Some(Message::Error(mistake));
        }
        reached.then(|| Message::done(""))
    }

    /// The answer at the limit.
    pub(crate) fn expire(&self) -> Message {
        match self.goal {
            Goal::Time | Goal::News => Message::done(""),
            _ => Message::Error(Mistake::new("timeout", "That did not happen in time.")),
        }
    }

    /// The answer once a lockstep match has ended, after which no time passes.
    pub(crate) fn outlast(&self) -> Message {
        match self.goal {
            Goal::Time | Goal::News => Message::done(""),
            _ => Message::Error(Mistake::new("match_over", "The match is over.")),
        }
    }
}

/// Whether the game is in a pause of ours that has no end of its own.
pub(crate) fn is_paused_by_us_alone(session: &SessionCore) -> bool {
    session.phase().zip(session.me()).is_some_and(|(phase, me)| {
        phase.is_open_ended() && matches!(phase, Phase::Paused { by, .. } if by == me.id)
    })
}

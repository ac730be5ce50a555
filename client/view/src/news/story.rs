//! One piece of news, in words and as JSON.

use std::fmt;

use myriad_protocol::control::Name;
use myriad_protocol::{Doctrine, Might, PlanetId, TeamId};
use serde::Serialize;

use super::reports::BattleReport;
use super::truces::{TributeNews, TruceNews};
use super::wormholes::WormholeState;
use crate::standings::{NextWave, Verdict, VictoryCountdown};
use crate::words::{Named, force, minutes, roman, word};

#[derive(Debug, Serialize)]
pub struct News {
    #[serde(flatten)]
    pub what: Happening,
    /// Seconds of game time.
    pub at: u32,
    /// A player can do without it.
    #[serde(skip)]
    pub is_minor: bool,
    /// The team that the words call "you".
    #[serde(skip)]
    pub(super) own: Option<TeamId>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Happening {
    Captured { planet: Named<PlanetId>, by: Named<TeamId>, from: Option<Named<TeamId>> },
    Discovered { planet: Named<PlanetId>, owner: Named<TeamId> },
    Inbound { planet: Named<PlanetId>, team: Named<TeamId>, force: Might, seconds: u32 },
    Attacked { planet: Named<PlanetId>, force: Might, defenders: Might },
    Losing { planet: Named<PlanetId>, to: Named<TeamId> },
    FleetArrived { fleet: String, planet: Named<PlanetId>, force: Might, attacking: bool },
    FleetJoined { fleet: String, into: String },
    FleetLost { fleet: String, planet: Named<PlanetId> },
    Countdown(VictoryCountdown),
    CountdownStopped,
    Wave(NextWave),
    Defeated { team: Named<TeamId> },
    Unattended { on: bool },
    Wormhole(WormholeState),
    Age { team: Named<TeamId>, age: usize, doctrine: Doctrine },
    TitanLaidDown { team: Named<TeamId>, name: Name, planet: Named<PlanetId>, seconds: u32 },
    TitanLaunched { team: Named<TeamId>, name: Name, planet: Named<PlanetId> },
    TitanLost { team: Named<TeamId> },
    Truce(TruceNews),
    Tribute(TributeNews),
    Battle(BattleReport),
    LineMoved { planets_to_win: u32 },
    BoonDue,
    NestFell { planet: Named<PlanetId>, percent: u32 },
    QueenCame { planet: Named<PlanetId> },
    QueenSlain,
    ModNotice { title: Name, message: String },
    Ended(Verdict),
}

impl fmt::Display for News {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] ", minutes(self.at))?;
        self.tell(f)
    }
}

impl News {
    /// Without its time.
    pub(super) fn words(&self) -> String {
        fmt::from_fn(|f| self.tell(f)).to_string()
    }

    fn tell(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Display;
        match &self.what {
            Happening::Captured { planet, by, from } => {
                let by = if self.own == Some(by.id) { "You" } else { &by.name };
                match from {
                    None => write!(f, "{by} took {planet}."),
                    Some(from) if Some(from.id) == self.own => {
                        write!(f, "You lost {planet} to {by}!")
                    }
                    Some(from) => write!(f, "{by} took {planet} from {from}."),
                }
            }
            Happening::Discovered { planet, owner } => {
                write!(f, "{planet} is in sight: {owner} holds it.")
            }
            Happening::Inbound { planet, team, force: might, seconds } => {
                write!(f, "{} of {team} inbound to {planet}, {seconds} s.", force(*might))
            }
            Happening::Attacked { planet, force: might, defenders } => {
                let (them, us) = (force(*might), force(*defenders));
                write!(f, "{planet} is under attack: {them} against your {us}.")
            }
            Happening::Losing { planet, to } => write!(f, "{to} is capturing {planet}!"),
            Happening::FleetArrived { fleet, planet, force: might, attacking } => {
                let does = if *attacking { "is taking" } else { "holds at" };
                write!(f, "{fleet} {does} {planet} with {}.", force(*might))
            }
            Happening::FleetJoined { fleet, into } => write!(f, "{fleet} has joined {into}."),
            Happening::FleetLost { fleet, planet } => {
                write!(f, "{fleet} was destroyed near {planet}.")
            }
            Happening::Countdown(countdown) => countdown.fmt(f),
            Happening::Wormhole(wormhole) => wormhole.fmt(f),
            Happening::CountdownStopped => write!(f, "The countdown has stopped."),
            Happening::Wave(wave) => wave.fmt(f),
            Happening::Defeated { team } => write!(f, "{team} is out of the match."),
            Happening::Unattended { on: true } => {
                write!(f, "The autopilot has taken over.")
            }
            Happening::Unattended { on: false } => write!(f, "You are in command."),
            Happening::Age { team, age, doctrine } => {
                write!(f, "{team} enters age {}, with {}.", roman(*age), word(doctrine))
            }
            Happening::TitanLaidDown { team, name, planet, seconds } => {
                write!(f, "{team} lays down the titan {name} at {planet}: {seconds} s.")
            }
            Happening::TitanLaunched { team, name, planet } => {
                write!(f, "{team} launches the titan {name} at {planet}.")
            }
            Happening::TitanLost { team } => write!(f, "{team} has lost a titan."),
            Happening::Truce(news) => write!(f, "{news}."),
            Happening::Tribute(news) => write!(f, "{news}."),
            Happening::Battle(report) => report.fmt(f),
            Happening::LineMoved { planets_to_win } => {
                write!(f, "It now takes {planets_to_win} planets to win.")
            }
            Happening::BoonDue => {
                write!(f, "The wave has earned you a boon. The treasury lists three.")
            }
            Happening::NestFell { planet, percent } => {
                write!(f, "The nest at {planet} is dead: waves are {percent}% weaker.")
            }
            Happening::QueenCame { planet } => write!(f, "The queen has come, at {planet}."),
            Happening::QueenSlain => {
                write!(f, "The queen is slain: you have won. The waves go on, for the score.")
            }
            Happening::ModNotice { message, .. } => f.write_str(message),
            Happening::Ended(verdict) => verdict.fmt(f),
        }
    }
}

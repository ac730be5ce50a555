//! Compares each snapshot with the one before, to find what a player would want to be told.

use std::collections::BTreeMap;
use std::fmt;

use myriad_protocol::{Fleet, FleetId, FleetTask, Might, PlanetId, Strategic, TeamId, Tick, Ticks};
use serde::Serialize;

use crate::view::{Verdict, War, clock, force, seconds};

/// A warning about a planet is not repeated until its cause has been gone for this long.
const CALM: Ticks = Ticks(20 * Ticks::SECOND.0);
/// Fewer enemies than this are stragglers, not an attack.
const LEAST_THREAT: u32 = 10;
/// A countdown is repeated as it passes these seconds.
const REMINDERS: [u32; 2] = [30, 10];
/// With more teams than this, other teams' captures are too many to read.
const FEW_TEAMS: usize = 8;

#[derive(Debug, Serialize)]
pub(crate) struct News {
    #[serde(flatten)]
    what: What,
    /// Seconds of game time.
    at: u32,
    /// A player can do without it, so only programs and spectators are told.
    #[serde(skip)]
    pub(crate) minor: bool,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum What {
    Captured { planet: String, by: String, from: Option<String> },
    Inbound { planet: String, team: String, force: Might, seconds: u32 },
    Attacked { planet: String, force: Might, defenders: Might },
    Losing { planet: String, to: String },
    FleetArrived { fleet: String, planet: String, force: Might, attacking: bool },
    FleetGone { fleet: String, planet: String },
    Countdown { teams: Vec<String>, seconds: u32 },
    CountdownStopped,
    Defeated { team: String },
    Unattended { on: bool },
    Ended(Verdict),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Warning {
    Inbound(FleetId, PlanetId),
    Attacked(PlanetId),
    Losing(PlanetId),
}

/// Follows one match.
pub(crate) struct Watch {
    before: Strategic,
    then: Tick,
    /// When the cause of each warning was last seen.
    warned: BTreeMap<Warning, Tick>,
}

impl Watch {
    pub(crate) fn new(war: War) -> Self {
        Self { before: war.state.clone(), then: war.now, warned: BTreeMap::new() }
    }

    /// What has happened since the last call. While `commanding`, a fleet that disappears has been
    /// merged or released by the player, who needs no telling.
    pub(crate) fn update(&mut self, war: War, commanding: bool) -> Vec<News> {
        let mut news = Vec::new();
        let at = war.now.seconds() as u32;
        self.captures(war, |what, minor| news.push(News { what, at, minor }));
        let mut tell = |what| news.push(News { what, at, minor: false });
        if let Some(team) = war.team.filter(|_| war.state.standing.outcome.is_none()) {
            self.warnings(war, team, &mut tell);
            self.fleets(war, team, commanding, &mut tell);
        }
        self.standing(war, &mut tell);
        self.before.clone_from(war.state);
        self.then = war.now;
        news
    }

    fn captures(&self, war: War, mut tell: impl FnMut(What, bool)) {
        for planet in war.chart.planet_ids() {
            let from = self.before.owner(planet);
            let Some(by) = war.state.owner(planet).filter(|&by| Some(by) != from) else { continue };
            let far_away = from.is_none() || war.chart.teams.len() > FEW_TEAMS;
            let ours = war.is_ally(by) || from.is_some_and(|from| war.is_ally(from));
            let what = What::Captured {
                planet: war.planet_name(planet),
                by: war.team_name(by),
                from: from.map(|from| war.team_name(from)),
            };
            tell(what, war.team.is_some() && far_away && !ours);
        }
    }

    fn warnings(&mut self, war: War, team: TeamId, tell: &mut impl FnMut(What)) {
        self.warned.retain(|_, seen| war.now.since(*seen) < CALM);
        let mut is_new = |warning| self.warned.insert(warning, war.now).is_none();
        for (id, fleet) in war.threats() {
            if fleet.might.strength >= LEAST_THREAT && is_new(Warning::Inbound(id, fleet.next)) {
                tell(What::Inbound {
                    planet: war.planet_name(fleet.next),
                    team: war.team_name(fleet.team),
                    force: fleet.might,
                    seconds: seconds(fleet.arrives.since(war.now)),
                });
            }
        }
        for planet in war.chart.planet_ids().filter(|&id| war.state.owner(id) == Some(team)) {
            let force = war.state.enemies_at(war.chart, planet, team);
            if force.strength >= LEAST_THREAT && is_new(Warning::Attacked(planet)) {
                let defenders = war.state.friends_at(war.chart, planet, team);
                tell(What::Attacked { planet: war.planet_name(planet), force, defenders });
            }
            if let Some(capture) = war.state.planets[planet.index()].capture
                && !capture.stalled
                && is_new(Warning::Losing(planet))
            {
                tell(What::Losing {
                    planet: war.planet_name(planet),
                    to: war.team_name(capture.by),
                });
            }
        }
    }

    fn fleets(&self, war: War, team: TeamId, commanding: bool, tell: &mut impl FnMut(What)) {
        let ordered = |fleet: &Fleet| fleet.team == team && fleet.author.is_some();
        for (id, before) in self.before.fleets.iter().filter(|(_, fleet)| ordered(fleet)) {
            match war.state.fleets.get(id) {
                None if !commanding => {
                    tell(What::FleetGone {
                        fleet: before.name(),
                        planet: war.planet_name(before.next),
                    });
                }
                Some(fleet)
                    if before.stopped_at().is_none()
                        && matches!(fleet.task, FleetTask::Attacking | FleetTask::Holding) =>
                {
                    tell(What::FleetArrived {
                        fleet: fleet.name(),
                        planet: war.planet_name(fleet.next),
                        force: fleet.might,
                        attacking: fleet.task == FleetTask::Attacking,
                    });
                }
                _ => {}
            }
        }
        let on = war.state.teams[team.index()].unattended;
        if on != self.before.teams[team.index()].unattended {
            tell(What::Unattended { on });
        }
    }

    fn standing(&self, war: War, tell: &mut impl FnMut(What)) {
        let (before, now) = (&self.before.standing, &war.state.standing);
        for team in war.chart.team_ids() {
            if war.state.teams[team.index()].defeated && !self.before.teams[team.index()].defeated {
                tell(What::Defeated { team: war.team_name(team) });
            }
        }
        match (before.countdown, now.countdown) {
            _ if now.outcome.is_some() => {
                let verdict = Verdict::of(war).filter(|_| before.outcome.is_none());
                verdict.into_iter().for_each(|verdict| tell(What::Ended(verdict)));
            }
            (earlier, Some(countdown)) => {
                let [was, left] = [self.then, war.now].map(|at| seconds(countdown.ends.since(at)));
                let reminder = REMINDERS.iter().any(|mark| (left..was).contains(mark));
                if reminder || earlier != Some(countdown) {
                    tell(What::Countdown { teams: war.members(countdown.alliance), seconds: left });
                }
            }
            (Some(_), None) => tell(What::CountdownStopped),
            (None, None) => {}
        }
    }
}

impl fmt::Display for News {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] ", clock(self.at))?;
        match &self.what {
            What::Captured { planet, by, from: None } => write!(f, "{by} took {planet}."),
            What::Captured { planet, by, from: Some(from) } => {
                write!(f, "{by} took {planet} from {from}.")
            }
            What::Inbound { planet, team, force: might, seconds } => {
                write!(f, "{} of {team} inbound to {planet}, {seconds} s.", force(*might))
            }
            What::Attacked { planet, force: might, defenders } => {
                let (them, us) = (force(*might), force(*defenders));
                write!(f, "{planet} is under attack: {them} against your {us}.")
            }
            What::Losing { planet, to } => write!(f, "{to} is capturing {planet}!"),
            What::FleetArrived { fleet, planet, force: might, attacking } => {
                let does = if *attacking { "attacks" } else { "holds at" };
                write!(f, "{fleet} {does} {planet} with {}.", force(*might))
            }
            What::FleetGone { fleet, planet } => write!(f, "{fleet} is gone, near {planet}."),
            What::Countdown { teams, seconds } => {
                write!(f, "{} will win in {seconds} s, unless stopped.", teams.join(" and "))
            }
            What::CountdownStopped => write!(f, "The countdown has stopped."),
            What::Defeated { team } => write!(f, "{team} is out of the match."),
            What::Unattended { on: true } => {
                write!(f, "The autopilot has taken over. Type anything to take your team back.")
            }
            What::Unattended { on: false } => write!(f, "You are in command."),
            What::Ended(verdict) => write!(f, "{verdict} Type rematch or quit."),
        }
    }
}

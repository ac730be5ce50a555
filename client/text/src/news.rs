//! Compares each snapshot with the one before, to find what a player would want to be told.

use std::collections::BTreeMap;
use std::fmt;

use myriad_protocol::{Fleet, FleetId, FleetTask, Might, PlanetId, Strategic, TeamId, Tick, Ticks};
use serde::Serialize;

use crate::answers::{NextWave, Verdict, War, WormholeRow, clock, force, seconds};

/// A warning about a planet is not repeated until its cause has been gone for this long.
const CALM: Ticks = Ticks(20 * Ticks::SECOND.0);
/// Fewer enemies than this are stragglers, not an attack.
const LEAST_THREAT: u32 = 10;
/// Nor is an enemy worth a warning while the defenders have this many times its strength.
const SAFE_ODDS: u32 = 3;
/// A countdown is repeated as it passes these seconds.
const REMINDERS: [u32; 2] = [30, 10];
const WAVE_REMINDER: u32 = 20;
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
    /// The team that the words call "you".
    #[serde(skip)]
    own: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum What {
    Captured { planet: String, by: String, from: Option<String> },
    Discovered { planet: String, owner: String },
    Inbound { planet: String, team: String, force: Might, seconds: u32 },
    Attacked { planet: String, force: Might, defenders: Might },
    Losing { planet: String, to: String },
    FleetArrived { fleet: String, planet: String, force: Might, attacking: bool },
    FleetJoined { fleet: String, into: String },
    FleetLost { fleet: String, planet: String },
    Countdown { teams: Vec<String>, seconds: u32 },
    CountdownStopped,
    Wave(NextWave),
    Defeated { team: String },
    Unattended { on: bool },
    Wormhole(WormholeRow),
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

    /// False if fog or a delay has come or gone, so that what differs has not just happened. The
    /// end of the match is news all the same.
    pub(crate) fn leads_to(&self, war: War) -> bool {
        war.state.standing.outcome.is_some() || self.has_view_of(war)
    }

    fn has_view_of(&self, war: War) -> bool {
        self.before.limits() == war.state.limits()
            && self.before.is_withheld() == war.state.is_withheld()
    }

    /// What has happened since the last call. While `commanding`, a fleet that disappears has been
    /// merged or released by the player, who needs no telling.
    pub(crate) fn update(&mut self, war: War, commanding: bool) -> Vec<News> {
        let mut news = Vec::new();
        let at = war.now.seconds() as u32;
        let own = || war.team.map(|team| war.team_name(team));
        self.captures(war, |what, minor| news.push(News { what, at, minor, own: own() }));
        let mut tell = |what| news.push(News { what, at, minor: false, own: own() });
        if let Some(team) = war.team.filter(|_| war.state.standing.outcome.is_none()) {
            self.warnings(war, team, &mut tell);
            self.fleets(war, team, commanding, &mut tell);
        }
        self.waves(war, &mut tell);
        self.standing(war, &mut tell);
        WormholeRow::changes(&self.before, self.then, war)
            .into_iter()
            .map(What::Wormhole)
            .for_each(tell);
        self.before.clone_from(war.state);
        self.then = war.now;
        news
    }

    fn captures(&self, war: War, mut tell: impl FnMut(What, bool)) {
        for planet in war.chart.planet_ids().filter(|_| self.has_view_of(war)) {
            let from = self.before.owner(planet);
            let Some(by) = war.state.owner(planet).filter(|&by| Some(by) != from) else { continue };
            let far_away = from.is_none() || war.chart.teams.len() > FEW_TEAMS;
            let ours = war.is_ally(by) || from.is_some_and(|from| war.is_ally(from));
            let (was_watching, planet, by) =
                (self.before.sees(planet), war.planet_name(planet), war.team_name(by));
            let what = match was_watching {
                true => What::Captured { planet, by, from: from.map(|from| war.team_name(from)) },
                false => What::Discovered { planet, owner: by },
            };
            tell(what, war.team.is_some() && far_away && !ours);
        }
    }

    fn warnings(&mut self, war: War, team: TeamId, tell: &mut impl FnMut(What)) {
        self.warned.retain(|_, seen| war.now.since(*seen) < CALM);
        let mut is_new = |warning| self.warned.insert(warning, war.now).is_none();
        let endangers = |force: Might, planet| {
            let fighters = war.state.friends_at(war.chart, planet, team);
            let defence = fighters + war.state.turrets(war.chart, planet);
            force.strength >= LEAST_THREAT.max(defence.strength / SAFE_ODDS)
        };
        for (id, fleet) in war.threats() {
            if endangers(fleet.might, fleet.next) && is_new(Warning::Inbound(id, fleet.next)) {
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
            if endangers(force, planet) && is_new(Warning::Attacked(planet)) {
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
                None if !commanding => tell(match self.heir(war, before) {
                    Some(heir) => What::FleetJoined { fleet: before.name(), into: heir.name() },
                    None => What::FleetLost {
                        fleet: before.name(),
                        planet: war.planet_name(before.next),
                    },
                }),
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

    /// The fleet that `gone` has merged into. Its count may come a few snapshots late, but a fleet
    /// that is shot down has dwindled first.
    fn heir<'a>(&self, war: War<'a>, gone: &Fleet) -> Option<&'a Fleet> {
        let mut beside = war
            .state
            .fleets
            .iter()
            .filter(|(_, fleet)| fleet.team == gone.team && fleet.next == gone.next);
        let grew = |id, fleet: &Fleet| {
            self.before.fleets.get(id).is_some_and(|was| fleet.might.ships > was.might.ships)
        };
        let found = beside.find(|&(id, fleet)| {
            grew(id, fleet) || (fleet.stopped_at().is_some() && gone.might.strength >= LEAST_THREAT)
        });
        found.map(|(_, fleet)| fleet)
    }

    /// A wave is told of when it is announced, and again just before it comes.
    fn waves(&self, war: War, tell: &mut impl FnMut(What)) {
        let Some(wave) = &war.state.next_wave else { return };
        let [was, left] = [self.then, war.now].map(|at| seconds(wave.arrives.since(at)));
        if self.before.next_wave.as_ref() != Some(wave) || (left..was).contains(&WAVE_REMINDER) {
            NextWave::of(war).into_iter().for_each(|wave| tell(What::Wave(wave)));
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
            What::Captured { planet, by, from } => {
                let by = if self.own.as_ref() == Some(by) { "You" } else { by };
                match from {
                    None => write!(f, "{by} took {planet}."),
                    Some(_) if *from == self.own => write!(f, "You lost {planet} to {by}!"),
                    Some(from) => write!(f, "{by} took {planet} from {from}."),
                }
            }
            What::Discovered { planet, owner } => {
                write!(f, "{planet} is in sight: {owner} holds it.")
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
                let does = if *attacking { "is taking" } else { "holds at" };
                write!(f, "{fleet} {does} {planet} with {}.", force(*might))
            }
            What::FleetJoined { fleet, into } => write!(f, "{fleet} has joined {into}."),
            What::FleetLost { fleet, planet } => write!(f, "{fleet} was destroyed near {planet}."),
            What::Countdown { teams, seconds } => {
                write!(f, "{} will win in {seconds} s, unless stopped.", teams.join(" and "))
            }
            What::Wormhole(wormhole) => write!(f, "{wormhole}"),
            What::CountdownStopped => write!(f, "The countdown has stopped."),
            What::Wave(wave) => wave.fmt(f),
            What::Defeated { team } => write!(f, "{team} is out of the match."),
            What::Unattended { on: true } => {
                write!(f, "The autopilot has taken over. Type anything to take your team back.")
            }
            What::Unattended { on: false } => write!(f, "You are in command."),
            What::Ended(verdict) => write!(f, "{verdict} Type rematch or quit."),
        }
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Capture, Countdown, Force};
    use myriad_server::MatchFlags;

    use super::*;

    const US: TeamId = TeamId(0);
    const THEM: TeamId = TeamId(1);

    fn might(ships: u32) -> Might {
        Might { ships, strength: ships }
    }

    #[test]
    fn a_siege_is_told_step_by_step_and_each_step_once() {
        let chart = MatchFlags::default().setup().unwrap().chart().unwrap();
        let (home, mut state) = (chart.team(US).home, Strategic::new(&chart));
        let force = |team, ships| Force { team, fighters: might(ships), ..Force::default() };
        state.planets[home.index()].owner = Some(US);
        state.forces[home.index()] = vec![force(US, 300), force(THEM, 20)];
        let mut now = Tick(0);
        let mut watch = Watch::new(War { chart: &chart, state: &state, team: Some(US), now });
        let mut after = |change: &dyn Fn(&mut Strategic)| {
            change(&mut state);
            now += Ticks::SECOND;
            let war = War { chart: &chart, state: &state, team: Some(US), now };
            let words: String = watch.update(war, false).iter().map(News::to_string).collect();
            words.replace(&chart.planet(home).name, "Home").replace(&chart.team(THEM).name, "Foe")
        };
        let raid = Fleet {
            team: THEM,
            call_sign: 0,
            author: None,
            might: might(500),
            task: FleetTask::Travelling,
            from: chart.team(THEM).home,
            next: home,
            departed: Tick(0),
            arrives: Tick(480),
            onward: Vec::new(),
            through: None,
        };
        let capture = Capture { by: THEM, percent: 1, stalled: false };
        let countdown = Countdown { alliance: chart.team(THEM).alliance, ends: Tick(38 * 30) };

        assert_eq!(after(&|_| ()), "", "twenty are no danger to three hundred");
        let words = after(&|state| drop(state.fleets.insert(FleetId(1), raid.clone())));
        assert_eq!(words, "[0:02] 500 of Foe inbound to Home, 14 s.");
        let words = after(&|state| state.forces[home.index()][1] = force(THEM, 500));
        assert_eq!(words, "[0:03] Home is under attack: 500 against your 300.");
        let words = after(&|state| state.planets[home.index()].capture = Some(capture));
        assert_eq!(words, "[0:04] Foe is capturing Home!");
        assert_eq!(after(&|_| ()), "");
        let words = after(&|state| state.planets[home.index()].owner = Some(THEM));
        assert_eq!(words, "[0:06] You lost Home to Foe!");
        let words = after(&|state| state.standing.countdown = Some(countdown));
        assert_eq!(words, "[0:07] Foe will win in 31 s, unless stopped.");
        assert_eq!(after(&|_| ()), "[0:08] Foe will win in 30 s, unless stopped.");
        let words = after(&|state| state.standing.countdown = None);
        assert_eq!(words, "[0:09] The countdown has stopped.");
    }
}

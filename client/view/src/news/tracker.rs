//! Compares each state with the one before, to find what a player would want to be told.

use std::collections::BTreeMap;

use myriad_protocol::{
    Battles, Fleet, FleetId, FleetTask, LostFleet, PlanetId, TeamId, Tick, Ticks,
};

use super::neighbourhood::{FEW_TEAMS, Neighbourhood};
use super::story::{Happening, News};
use super::threat::{LEAST_THREAT, Threat};
use super::truces::{TributeNews, TruceNews};
use super::wormholes::WormholeState;
use crate::WarView;
use crate::standings::{NextWave, Verdict, VictoryCountdown, mod_notices};
use crate::words::seconds;

/// A warning about a planet is not repeated until its cause has been gone for this long.
const CALM: Ticks = Ticks(20 * Ticks::SECOND.0);
/// A countdown is repeated as it passes these seconds.
const REMINDERS: [u32; 2] = [30, 10];
const WAVE_REMINDER: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Warning {
    Inbound(FleetId, PlanetId),
    Attacked(PlanetId),
    Losing(PlanetId),
}

/// Follows one match.
#[derive(Default)]
pub struct NewsTracker {
    /// When the cause of each warning was last seen.
    warned: BTreeMap<Warning, Tick>,
}

impl NewsTracker {
    /// What happened in the last step of `war`. Nothing does after the end.
    pub fn review(&mut self, war: &WarView) -> Vec<News> {
        let mut news = Vec::new();
        // The end is news even if the fog lifts with it.
        if war.previous.standing.outcome.is_some()
            || war.has_jumped
            || !(war.follows_on() || war.is_over())
        {
            return news;
        }
        let (at, own) = (war.time().seconds() as u32, war.team);
        captures(war, |what, is_minor| news.push(News { what, at, is_minor, own }));
        let near = Neighbourhood::of(war);
        let mut tell = |what| news.push(News { is_minor: is_remote(&what, &near), what, at, own });
        if let Some(team) = war.team.filter(|_| !war.is_over()) {
            self.warnings(war, team, &mut tell);
            fleets(war, team, &mut tell);
        }
        WormholeState::changes(war).map(Happening::Wormhole).for_each(&mut tell);
        if war.follows_on() {
            super::empires::changes(war, &mut tell);
            super::truces::changes(war, &mut tell);
            super::reports::changes(war, &mut tell);
            super::horde::changes(war, &mut tell);
        }
        for (_, title, message) in mod_notices(war).filter(|it| it.0 > war.previous_tick) {
            tell(Happening::ModNotice { title: title.clone(), message });
        }
        standing(war, &mut tell);
        news
    }

    fn warnings(&mut self, war: &WarView, team: TeamId, tell: &mut impl FnMut(Happening)) {
        self.warned.retain(|_, seen| war.tick.since(*seen) < CALM);
        let mut is_new = |warning| self.warned.insert(warning, war.tick).is_none();
        for id in war.own_planets() {
            let (threat, planet) = (Threat::at(war, id, team), || war.named_planet(id));
            for &(fleet_id, fleet) in threat.approaching().map_or(&[][..], |_| &threat.inbound) {
                if is_new(Warning::Inbound(fleet_id, id)) {
                    let (team, force) = (war.named_team(fleet.team), fleet.might);
                    let seconds = war.seconds_until(fleet.arrives);
                    tell(Happening::Inbound { planet: planet(), team, force, seconds });
                }
            }
            if threat.is_attacked() && is_new(Warning::Attacked(id)) {
                let Threat { present: force, defenders, .. } = threat;
                tell(Happening::Attacked { planet: planet(), force, defenders });
            }
            if let Some(capture) = threat.capture.filter(|_| is_new(Warning::Losing(id))) {
                tell(Happening::Losing { planet: planet(), to: war.named_team(capture.by) });
            }
        }
    }
}

fn is_remote(what: &Happening, near: &Neighbourhood) -> bool {
    match what {
        Happening::Age { team, .. }
        | Happening::TitanLaidDown { team, .. }
        | Happening::TitanLaunched { team, .. }
        | Happening::TitanLost { team } => !near.has(team.id),
        Happening::Truce(TruceNews { from, to, .. })
        | Happening::Tribute(TributeNews { from, to, .. }) => {
            !near.has(from.id) && !near.has(to.id)
        }
        Happening::Wormhole(wormhole) => wormhole.is_gate_of(|team| !near.has(team)),
        _ => false,
    }
}

fn captures(war: &WarView, mut tell: impl FnMut(Happening, bool)) {
    for id in war.chart.planet_ids().filter(|_| war.follows_on()) {
        let from = war.previous.owner(id);
        let Some(by) = war.state.owner(id).filter(|&by| Some(by) != from) else { continue };
        let far_away = from.is_none() || war.chart.teams.len() > FEW_TEAMS;
        let ours = war.is_ally(by) || from.is_some_and(|from| war.is_ally(from));
        let (planet, by) = (war.named_planet(id), war.named_team(by));
        let what = match war.previous.sees(id) {
            true => Happening::Captured { planet, by, from: from.map(|it| war.named_team(it)) },
            false => Happening::Discovered { planet, owner: by },
        };
        tell(what, war.team.is_some() && far_away && !ours);
    }
}

fn fleets(war: &WarView, team: TeamId, tell: &mut impl FnMut(Happening)) {
    let ordered = |fleet: &Fleet| fleet.team == team && fleet.author.is_some();
    for (id, before) in war.previous.fleets.iter().filter(|(_, fleet)| ordered(fleet)) {
        match war.state.fleets.get(id) {
            None => match (merged_into(war, before), &war.battles) {
                (Some(heir), battles) if battles.iter().all(|it| !has_lost(it, before)) => {
                    tell(Happening::FleetJoined { fleet: before.name(), into: heir.name() });
                }
                (_, None) => tell(Happening::FleetLost {
                    fleet: before.name(),
                    planet: war.named_planet(before.next),
                }),
                // Where there are reports, they tell of a loss.
                (_, Some(_)) => {}
            },
            Some(fleet)
                if before.stopped_at().is_none()
                    && matches!(fleet.task, FleetTask::Attacking | FleetTask::Holding) =>
            {
                tell(Happening::FleetArrived {
                    fleet: fleet.name(),
                    planet: war.named_planet(fleet.next),
                    force: fleet.might,
                    attacking: fleet.task == FleetTask::Attacking,
                });
            }
            Some(_) => {}
        }
    }
    let on = war.state.teams[team.index()].unattended;
    if on != war.previous.teams[team.index()].unattended && !war.is_defeated(team) {
        tell(Happening::Unattended { on });
    }
}

fn has_lost(battles: &Battles, fleet: &Fleet) -> bool {
    let is_it = |it: &LostFleet| (it.team, it.call_sign) == (fleet.team, fleet.call_sign);
    battles.lost_fleets.iter().any(|it| is_it(it) && it.at >= fleet.departed)
}

/// The count may come a few snapshots late, but a fleet that is shot down has dwindled first.
fn merged_into<'a>(war: &'a WarView, gone: &Fleet) -> Option<&'a Fleet> {
    let mut beside =
        war.state.fleets.iter().filter(|(_, it)| it.team == gone.team && it.next == gone.next);
    let grew = |id, fleet: &Fleet| {
        war.previous.fleets.get(id).is_some_and(|was| fleet.might.ships > was.might.ships)
    };
    let found = beside.find(|&(id, fleet)| {
        grew(id, fleet) || (fleet.stopped_at().is_some() && gone.might.strength >= LEAST_THREAT)
    });
    found.map(|(_, fleet)| fleet)
}

fn standing(war: &WarView, tell: &mut impl FnMut(Happening)) {
    let (before, now) = (&war.previous, &war.state);
    let has_passed = |due: Tick, marks: &[u32]| {
        let seconds_left = war.seconds_until(due)..seconds(due.since(war.previous_tick));
        marks.iter().any(|mark| seconds_left.contains(mark))
    };
    if let Some(wave) = &now.next_wave
        && (before.next_wave != now.next_wave || has_passed(wave.arrives, &[WAVE_REMINDER]))
    {
        NextWave::of(war).map(Happening::Wave).into_iter().for_each(&mut *tell);
    }
    for team in war.chart.team_ids() {
        if now.teams[team.index()].defeated && !before.teams[team.index()].defeated {
            tell(Happening::Defeated { team: war.named_team(team) });
        }
    }
    if let Some(planets_to_win) =
        now.standing.planets_to_win.filter(|_| war.line_moved == Some(war.tick))
    {
        tell(Happening::LineMoved { planets_to_win });
    }
    let ending = match (before.standing.countdown, now.standing.countdown) {
        _ if war.is_over() => Verdict::of(war).map(Happening::Ended),
        (earlier, Some(it)) if earlier != Some(it) || has_passed(it.ends, &REMINDERS) => {
            VictoryCountdown::of(war).map(Happening::Countdown)
        }
        (Some(_), None) => Some(Happening::CountdownStopped),
        (_, Some(_)) | (None, None) => None,
    };
    ending.into_iter().for_each(tell);
}

#[cfg(test)]
mod tests {
    use glam::IVec3;
    use myriad_protocol::{
        AllianceId, Capture, Countdown, Ending, Mouth, Outcome, Strategic, Team, Wormhole,
    };

    use super::*;
    use crate::fixture::*;

    /// Gives the words that follow each change.
    fn narrator(mut war: WarView) -> impl FnMut(&dyn Fn(&mut Strategic)) -> String {
        let mut tracker = NewsTracker::default();
        move |change| {
            advance(&mut war, change);
            tracker.review(&war).iter().map(News::to_string).collect()
        }
    }

    #[test]
    fn a_siege_is_told_step_by_step_and_each_step_once() {
        let (mut after, home) = (narrator(war()), MIRA.index());
        let capture = Capture { by: THEM, percent: 1, stalled: false };
        let countdown =
            Countdown { alliance: war().chart.team(THEM).alliance, ends: Tick(38 * 30) };

        let words = after(&|state| state.forces[home] = vec![force(US, 300), force(THEM, 20)]);
        assert_eq!(words, "", "twenty are no danger to three hundred");
        let words = after(&|state| drop(state.fleets.insert(FleetId(1), fleet(THEM, 500, MIRA))));
        assert_eq!(words, "[0:02] 500 of Team 1 inbound to Mira, 12 s.");
        let words = after(&|state| state.forces[home][1] = force(THEM, 500));
        assert_eq!(words, "[0:03] Mira is under attack: 500 against your 300.");
        let words = after(&|state| state.planets[home].capture = Some(capture));
        assert_eq!(words, "[0:04] Team 1 is capturing Mira!");
        assert_eq!(after(&|_| ()), "");
        let words = after(&|state| state.planets[home].owner = Some(THEM));
        assert_eq!(words, "[0:06] You lost Mira to Team 1!");
        let words = after(&|state| state.standing.countdown = Some(countdown));
        assert_eq!(words, "[0:07] Team 1 will win in 31 s, unless stopped.");
        assert_eq!(after(&|_| ()), "[0:08] Team 1 will win in 30 s, unless stopped.");
        let words = after(&|state| state.standing.countdown = None);
        assert_eq!(words, "[0:09] The countdown has stopped.");
    }

    #[test]
    fn the_beaten_are_not_told_who_is_in_command() {
        let mut after = narrator(war());
        let words = after(&|state| state.teams[US.index()].unattended = true);
        assert_eq!(words, "[0:01] The autopilot has taken over.");
        after(&|state| state.teams[US.index()].defeated = true);
        assert_eq!(after(&|state| state.teams[US.index()].unattended = false), "");
    }

    #[test]
    fn among_many_teams_a_strangers_gate_is_minor_and_a_wormhole_is_not() {
        let is_minor = |teams: u8, closes| {
            let mut chart = (*war().chart).clone();
            let stranger = chart.team(THEM).clone();
            let more = (2..teams).map(|id| Team { alliance: AllianceId(id), ..stranger.clone() });
            chart.teams.extend(more);
            let mut war = WarView::before_the_start(chart.into(), Some(US));
            war.state.lanes[MIRA.index()].clear();
            [VEGA, ORION].iter().for_each(|it| war.state.planets[it.index()].owner = Some(THEM));
            let mouths = [VEGA, ORION].map(|planet| Mouth { planet, position: IVec3::ZERO });
            advance(&mut war, |state| {
                state.wormholes.push(Wormhole { mouths, opens: Tick(900), closes })
            });
            Vec::from_iter(NewsTracker::default().review(&war).iter().map(|news| news.is_minor))
        };
        assert_eq!(is_minor(12, Tick::NEVER), [true]);
        assert_eq!([is_minor(12, Tick(1800)), is_minor(2, Tick::NEVER)], [[false]; 2]);
    }

    #[test]
    fn the_end_is_the_last_news_and_what_the_fog_hid_is_none() {
        let mut after = narrator(fogged_war());
        let words = after(&|state| {
            let outcome = Outcome { winners: vec![US], ended_by: Ending::Clock, at: Tick(30) };
            (state.fog, state.standing.outcome) = (None, Some(outcome));
            state.planets[VEGA.index()].owner = Some(THEM);
        });
        assert_eq!(words, "[0:01] Victory! Team 0 won on the clock.");
        assert_eq!(after(&|state| state.planets[MIRA.index()].owner = Some(THEM)), "");
    }
}

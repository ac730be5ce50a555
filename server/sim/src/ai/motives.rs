//! Names what an option is for, and which of the facts that its doctrine weighs speak for it.
//!
//! A fact that the doctrine ignores is never given as a reason, however true it is: the swarm is
//! drawn to enemies, so it never goes anywhere because that is "lightly held".

use myriad_protocol::insight::{Aim, Reason};
use myriad_protocol::{PlanetId, ShipRole};

use super::TeamView;
use super::swarm::{self, Scores};
use crate::planets::next_job;
use crate::plans::TeamPlan;
use crate::rules::Floors;
use crate::ships::Goal;

/// A swarm's score counts as a reason from here up, if that is also above its floor.
const NOTABLE: f32 = 0.5;
/// Less strength than this next door hardly moves a guard post's weight.
const MASSING: f32 = 50.0;

pub(super) struct Motives<'a> {
    team_view: &'a TeamView<'a>,
    plan: &'a TeamPlan,
    /// `None` under the doctrine of fronts.
    scores: Option<Vec<(PlanetId, Scores)>>,
}

/// The reasons whose facts hold.
pub(super) fn those_that_hold(facts: impl IntoIterator<Item = (Reason, bool)>) -> Vec<Reason> {
    facts.into_iter().filter_map(|(reason, holds)| holds.then_some(reason)).collect()
}

/// Whether the planet measures no more than its `peers` do on average.
fn is_low(planet: PlanetId, peers: &[PlanetId], measure: impl Fn(PlanetId) -> f32) -> bool {
    measure(planet) * peers.len() as f32 <= peers.iter().copied().map(&measure).sum()
}

impl TeamView<'_> {
    /// Richer than the average planet.
    pub(super) fn is_rich(&self, planet: PlanetId) -> bool {
        let all: Vec<_> = self.chart.planet_ids().collect();
        !is_low(planet, &all, |planet| self.earnings(planet))
    }

    /// How its defence compares with that of the other enemy planets in reach, if it is weak.
    pub(super) fn softness(&self, planet: PlanetId) -> [(Reason, bool); 2] {
        let defence = |planet| self.enemies(planet) + self.turrets(planet);
        let held: Vec<_> = self.frontier.iter().copied().filter(|&it| self.is_enemy(it)).collect();
        let is_bare = defence(planet) == 0.0 && self.view.sees(planet);
        let is_light = !is_bare && held.len() > 1 && is_low(planet, &held, defence);
        [(Reason::UNGUARDED, is_bare), (Reason::LIGHTLY_HELD, is_light)]
    }
}

impl<'a> Motives<'a> {
    pub(super) fn new(team_view: &'a TeamView<'a>, plan: &'a TeamPlan) -> Self {
        Self {
            team_view,
            plan,
            scores: team_view.constants.swarms().then(|| swarm::score(team_view)),
        }
    }

    pub(super) fn of(&self, role: ShipRole, goal: Goal) -> (Aim, Vec<Reason>) {
        let (team_view, planet) = (self.team_view, goal.planet());
        let ai = &team_view.constants.figures.ai;
        let (aim, floors, otherwise) = match goal {
            Goal::Capture(_) => (Aim::CAPTURE, &ai.capture, Reason::NEXT_DOOR),
            Goal::Build { .. } => (Aim::BUILD, &ai.build, Reason::FREE_MOON),
            _ if role != ShipRole::Fighter => return (Aim::WAIT, vec![self.waiting(planet)]),
            _ if team_view.constants.arena.is_some() => return (Aim::ATTACK, vec![Reason::ARENA]),
            _ if team_view.is_friendly(planet) => (Aim::GUARD, &ai.defend, Reason::OURS),
            _ if team_view.is_enemy(planet) || self.plan.offensive == Some(planet) => {
                (Aim::ATTACK, &ai.attack, Reason::NEXT_DOOR)
            }
            _ => (Aim::EXPAND, &ai.attack, Reason::NEXT_DOOR),
        };
        let mut reasons = match &self.scores {
            _ if self.is_ordered(goal) => vec![Reason::ORDERED],
            Some(scores) => self.swarming(planet, scores, floors),
            None => self.on_a_front(aim, planet),
        };
        if reasons.is_empty() {
            reasons.push(otherwise);
        }
        reasons.truncate(3);
        (aim, reasons)
    }

    fn is_ordered(&self, goal: Goal) -> bool {
        let TeamView { constants, view, team, .. } = *self.team_view;
        match goal {
            Goal::Capture(planet) => {
                let mut fleets = view.fleets.values().filter(|fleet| fleet.team == team);
                fleets.any(|fleet| fleet.next == planet || fleet.onward.contains(&planet))
                    || self.plan.rally_points.contains(&planet)
            }
            Goal::Build { planet, .. } => {
                let (role, moons) =
                    (view.planets[planet.index()].role, &view.moons[planet.index()]);
                next_job(&constants.units, role, moons).is_some_and(|job| job.is_ordered)
            }
            _ => false,
        }
    }

    fn waiting(&self, planet: PlanetId) -> Reason {
        let team_view = self.team_view;
        let is_camp = self.plan.workers.offers().any(|(goal, ..)| {
            matches!(goal, Goal::Capture(prize) if super::chores::camp(team_view, prize) == Some(planet))
        });
        if is_camp { Reason::BEHIND_THE_FIGHT } else { Reason::NO_JOB }
    }

    fn swarming(&self, planet: PlanetId, all: &[(PlanetId, Scores)], of: &Floors) -> Vec<Reason> {
        let Some((_, scores)) = all.iter().find(|it| it.0 == planet) else { return Vec::new() };
        let lifts = |floor: Option<f32>, score| floor.is_some_and(|it| score > it.max(NOTABLE));
        those_that_hold([
            (Reason::RICH, lifts(of.richness, scores.richness) && self.team_view.is_rich(planet)),
            (Reason::CLOSE, of.closeness.is_some_and(|floor| scores.closeness > floor)),
            (Reason::ENEMIES_THERE, lifts(of.threat, scores.threat)),
            (Reason::COVERED, lifts(of.cover, scores.cover)),
        ])
    }

    fn on_a_front(&self, aim: Aim, planet: PlanetId) -> Vec<Reason> {
        let team_view = self.team_view;
        let rich = (Reason::RICH, team_view.is_rich(planet));
        match aim {
            Aim::GUARD => {
                let enemies = team_view.enemies(planet);
                let faces_enemy = team_view.neighbours(planet).any(|it| team_view.is_enemy(it));
                let is_open =
                    team_view.neighbours(planet).any(|it| team_view.view.owner(it).is_none());
                let mut reasons = those_that_hold([
                    (Reason::ENEMIES_THERE, enemies > 0.0),
                    (Reason::FLEET_INBOUND, team_view.threat(planet) > enemies),
                    (Reason::ENEMIES_NEXT_DOOR, team_view.looming(planet) >= MASSING),
                    (Reason::ENEMY_BORDER, faces_enemy && team_view.looming(planet) < MASSING),
                    (Reason::OPEN_BORDER, is_open && !faces_enemy),
                ]);
                reasons.extend(team_view.advice(planet).escort_for);
                reasons
            }
            Aim::ATTACK => {
                let [bare, light] = team_view.softness(planet);
                those_that_hold([
                    rich,
                    bare,
                    light,
                    (Reason::LEADERS, team_view.is_leaders(planet)),
                ])
            }
            Aim::CAPTURE if self.plan.offensive == Some(planet) => vec![Reason::OFFENSIVE],
            Aim::EXPAND | Aim::CAPTURE => {
                let from_home =
                    |it| team_view.chart.distance(team_view.chart.team(team_view.team).home, it);
                those_that_hold([
                    rich,
                    (Reason::CLOSE, is_low(planet, &team_view.frontier, from_home)),
                    (Reason::BEGUN, super::fronts::is_begun(team_view, planet)),
                ])
            }
            _ => Vec::new(),
        }
    }
}

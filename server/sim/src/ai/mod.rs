//! The AI, in two layers. A team's plan lists weighted options, which every unclaimed ship picks
//! from by itself. A commander, if the seat has one, gives orders on top as a player would.
//!
//! Both read their team's strategic view, and so know of other teams only what its players do.

mod chores;
mod commander;
mod detours;
mod explain;
mod fronts;
mod guesses;
mod motives;
mod spending;
mod swarm;
mod trade;

pub(crate) use commander::AiOrder;
pub(crate) use explain::Explainer;
use legion::{Resources, system};
use myriad_protocol::{Autopilot, Chart, PlanetId, Strategic, TeamId, Tick, Ticks};

use crate::constants::MatchConstants;
use crate::module::Advice;
use crate::planets::can_capture;
use crate::plans::{TeamPlan, TeamPlans};
use crate::schedule::{ScheduleBuilder, Stage};
use crate::ships::{Census, Goal};
use crate::teams::Views;

/// Teams take turns, so that each plans twice a second.
const PERIOD: u32 = 15;
const WARINESS: Ticks = Ticks(20 * Ticks::SECOND.0);
/// A landmark or a nest counts as a planet that is this much richer.
const LANDMARK_WORTH: f32 = 4.0;

pub(crate) fn install(
    schedule: &mut ScheduleBuilder,
    resources: &mut Resources,
    constants: &MatchConstants,
) {
    resources.insert(TeamPlans(constants.chart.team_ids().map(|_| TeamPlan::default()).collect()));
    schedule.add_event::<AiOrder>(resources);
    schedule.add(Stage::Planning, plan_teams_system());
    schedule.add(Stage::Planning, commander::command_teams_system()).every(Ticks(PERIOD));
}

/// The war as one team sees it.
struct TeamView<'a> {
    constants: &'a MatchConstants,
    chart: &'a Chart,
    view: &'a Strategic,
    team: TeamId,
    now: Tick,
    /// With every switch on if the team is unattended.
    autopilot: Autopilot,
    own: Vec<PlanetId>,
    /// The planets that it could capture and that have a lane to a friendly one.
    frontier: Vec<PlanetId>,
}

impl<'a> TeamView<'a> {
    fn new(constants: &'a MatchConstants, view: &'a Strategic, team: TeamId, now: Tick) -> Self {
        let chart = &*constants.chart;
        let state = view.teams[team.index()];
        let friendly = chart.planet_ids().filter(|&planet| view.is_friendly(chart, planet, team));
        let mut frontier: Vec<_> =
            friendly.flat_map(|planet| &view.lanes[planet.index()]).copied().collect();
        frontier.sort_unstable();
        frontier.dedup();
        frontier.retain(|&planet| can_capture(constants, view, planet, team));
        Self {
            constants,
            chart,
            view,
            team,
            now,
            autopilot: if state.unattended { Autopilot::FULL } else { state.autopilot },
            own: chart.planet_ids().filter(|&planet| view.owner(planet) == Some(team)).collect(),
            frontier,
        }
    }

    fn neighbours(&self, planet: PlanetId) -> impl Iterator<Item = PlanetId> + Clone + use<'a> {
        self.view.lanes[planet.index()].iter().copied()
    }

    fn is_friendly(&self, planet: PlanetId) -> bool {
        self.view.is_friendly(self.chart, planet, self.team)
    }

    /// A partner's planet counts from shortly before the truce ends, so that the guards are back by then.
    fn is_enemy(&self, planet: PlanetId) -> bool {
        let truce = self.view.truce_over(planet, self.team);
        self.view.owner(planet).is_some()
            && !self.is_friendly(planet)
            && truce.is_none_or(|it| it.until.since(self.now) <= WARINESS)
    }

    /// Whether the next wave comes out of it.
    fn is_nest(&self, planet: PlanetId) -> bool {
        let mut fronts = self.view.next_wave.iter().flat_map(|wave| &wave.fronts);
        self.constants.catalogue.is_some()
            && self.is_enemy(planet)
            && fronts.any(|front| front.planet == planet)
    }

    fn is_oathbreakers(&self, planet: PlanetId) -> bool {
        let marked = self.view.diplomacy.as_ref().zip(self.view.owner(planet));
        marked.is_some_and(|(diplomacy, owner)| diplomacy.faithless.contains(&owner))
    }

    /// Whether the autopilot's switches let it go for this planet.
    fn may_take(&self, planet: PlanetId) -> bool {
        if self.is_enemy(planet) { self.autopilot.offence } else { self.autopilot.expansion }
    }

    fn enemies(&self, planet: PlanetId) -> f32 {
        let in_sight = self.view.enemies_at(self.chart, planet, self.team).strength as f32;
        in_sight.max(self.suspected(planet))
    }

    fn friends(&self, planet: PlanetId) -> f32 {
        self.view.friends_at(self.chart, planet, self.team).strength as f32
    }

    /// The friendly strength at the planet, or in own fleets bound for it if that is more.
    fn committed(&self, planet: PlanetId) -> f32 {
        let bound =
            self.view.fleets.values().filter(|it| it.team == self.team && it.target() == planet);
        self.friends(planet).max(bound.map(|fleet| fleet.might.strength as f32).sum())
    }

    fn turrets(&self, planet: PlanetId) -> f32 {
        self.view.turrets(self.chart, planet).strength as f32
    }

    /// The enemy strength at the planet, or in fleets flying to it if that is more. The two
    /// cannot be added, because a fleet that is nearly there is in both.
    fn threat(&self, planet: PlanetId) -> f32 {
        let hostile =
            self.view.fleets.values().filter(|fleet| !self.chart.allied(fleet.team, self.team));
        let inbound: u32 =
            hostile.filter(|fleet| fleet.next == planet).map(|fleet| fleet.might.strength).sum();
        self.enemies(planet).max(inbound as f32) + self.advice(planet).threat
    }

    fn advice(&self, planet: PlanetId) -> Advice {
        self.constants.rules.modules.advice(self.view, planet, self.now)
    }

    /// The enemy strength one lane away, or beyond a wormhole that is yet to open.
    fn looming(&self, planet: PlanetId) -> f32 {
        let ways = self.view.wormholes.iter().flat_map(|wormhole| wormhole.ways_through());
        let beyond = ways.filter(|[entry, _]| entry.planet == planet).map(|[_, exit]| exit.planet);
        self.neighbours(planet)
            .chain(beyond.filter(|other| !self.view.lanes[planet.index()].contains(other)))
            .filter(|&other| self.is_enemy(other))
            .map(|other| self.enemies(other))
            .sum()
    }

    fn earnings(&self, planet: PlanetId) -> f32 {
        self.chart.planet(planet).income.iter().sum::<f32>() * (1.0 + self.advice(planet).bounty)
    }

    fn richness(&self, planet: PlanetId) -> f32 {
        let is_famous = self.constants.landmarks[planet.index()].is_some() || self.is_nest(planet);
        let fame = if is_famous { LANDMARK_WORTH } else { 1.0 };
        self.earnings(planet) * fame
    }

    /// The planets of the team's alliance.
    fn holdings_of(&self, team: TeamId) -> u32 {
        let allies = self.chart.team_ids().filter(|&other| self.chart.allied(team, other));
        let known: u32 = allies.map(|ally| self.view.scores[ally.index()].planets).sum();
        known.max(self.proven_holdings(team))
    }

    /// The planet's owner is well ahead of this team, or about to win.
    fn is_leaders(&self, planet: PlanetId) -> bool {
        let Some(owner) = self.view.owner(planet) else { return false };
        let theirs = self.holdings_of(owner);
        let is_near_victory =
            self.view.standing.planets_to_win.is_some_and(|line| theirs + 2 >= line);
        theirs > self.holdings_of(self.team)
            && is_near_victory
            && self.chart.team_ids().all(|other| self.holdings_of(other) <= theirs)
    }
}

#[system]
fn plan_teams(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] truth: &Strategic,
    #[resource] views: &Views,
    #[resource] census: &Census,
    #[resource] plans: &mut TeamPlans,
) {
    for (team, plan) in constants.chart.seat_ids().zip(&mut plans.0) {
        if !(now.0 + u32::from(team.0)).is_multiple_of(PERIOD) && !plan.production.is_empty() {
            continue;
        }
        let team_view = TeamView::new(constants, views.of(team, truth), team, *now);
        plan.fighters.clear();
        plan.workers.clear();
        match constants.swarms() {
            true => swarm::plan(&team_view, census, plan),
            false => fronts::plan(&team_view, plan),
        }
        if !team_view.autopilot.defence {
            chores::stand_down(&team_view, plan);
        }
        if constants.figures.ai.fronts.detours && !constants.swarms() {
            let friendly = Vec::from_iter(
                constants.chart.planet_ids().filter(|&it| team_view.is_friendly(it)),
            );
            plan.fighters.mind_enemies(|goal| detours::to(&team_view, &friendly, goal));
        }
        let open = team_view.view.wormholes.iter().filter(|wormhole| wormhole.is_open(*now));
        let ways = open
            .flat_map(|it| it.ways_through())
            .filter(|[entry, _]| team_view.is_friendly(entry.planet));
        plan.fighters.mind_wormholes(team_view.chart, ways.clone());
        plan.workers.mind_wormholes(team_view.chart, ways);
        if let Some(arena) = constants.arena {
            plan.fighters.clear();
            plan.fighters.offer(constants, Goal::Hold(arena), 1.0);
        }
    }
}

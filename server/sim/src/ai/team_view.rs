//! What a team knows of the war, in the terms in which its AI thinks.

use myriad_protocol::{
    Autopilot, Chart, Fleet, FleetId, Might, PlanetId, Relation, Strategic, TeamId, Tick, Ticks,
};

use crate::constants::MatchConstants;
use crate::module::Advice;
use crate::planets::can_capture;

const WARINESS: Ticks = Ticks(20 * Ticks::SECOND.0);
/// A landmark or a nest counts as a planet that is this much richer.
const LANDMARK_WORTH: f32 = 4.0;

/// The war as one team sees it.
pub(super) struct TeamView<'a> {
    pub constants: &'a MatchConstants,
    pub chart: &'a Chart,
    pub view: &'a Strategic,
    pub team: TeamId,
    pub now: Tick,
    /// With every switch on if the team is unattended.
    pub autopilot: Autopilot,
    pub own: Vec<PlanetId>,
    /// The planets that it could capture and that have a lane to a friendly one.
    pub frontier: Vec<PlanetId>,
    // The rest are picked out once, since in a galaxy nearly all fleets and truces are other people's.
    pub fleets: Vec<(FleetId, &'a Fleet)>,
    truces: Vec<&'a Relation>,
    /// By planet: the strength of the hostile fleets whose next stop it is.
    inbound: Vec<u32>,
    /// By alliance: its planets.
    holdings: [u32; 256],
}

impl<'a> TeamView<'a> {
    pub(super) fn new(
        constants: &'a MatchConstants,
        view: &'a Strategic,
        team: TeamId,
        now: Tick,
    ) -> Self {
        let chart = &*constants.chart;
        let state = view.teams[team.index()];
        let friendly = chart.planet_ids().filter(|&planet| view.is_friendly(chart, planet, team));
        let mut frontier: Vec<_> =
            friendly.flat_map(|planet| &view.lanes[planet.index()]).copied().collect();
        frontier.sort_unstable();
        frontier.dedup();
        frontier.retain(|&planet| can_capture(constants, view, planet, team));
        let (mut fleets, mut inbound) = (Vec::new(), vec![0; chart.planets.len()]);
        for (&id, fleet) in &view.fleets {
            if fleet.team == team {
                fleets.push((id, fleet));
            } else if !chart.allied(fleet.team, team) {
                inbound[fleet.next.index()] += fleet.might.strength;
            }
        }
        let mut holdings = [0; 256];
        for (it, score) in chart.teams.iter().zip(&view.scores) {
            holdings[usize::from(it.alliance.0)] += score.planets;
        }
        Self {
            fleets,
            truces: view.truces_of(team).collect(),
            inbound,
            holdings,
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

    pub(super) fn neighbours(
        &self,
        planet: PlanetId,
    ) -> impl Iterator<Item = PlanetId> + Clone + use<'a> {
        self.view.lanes[planet.index()].iter().copied()
    }

    pub(super) fn is_friendly(&self, planet: PlanetId) -> bool {
        self.view.is_friendly(self.chart, planet, self.team)
    }

    /// A partner's planet counts from shortly before the truce ends, so that the guards are back by then.
    pub(super) fn is_enemy(&self, planet: PlanetId) -> bool {
        let Some(owner) = self.view.owner(planet) else { return false };
        let truce = self.truces.iter().find(|it| it.joins(self.team, owner));
        !self.is_friendly(planet) && truce.is_none_or(|it| it.until.since(self.now) <= WARINESS)
    }

    /// Whether the next wave comes out of it.
    pub(super) fn is_nest(&self, planet: PlanetId) -> bool {
        let mut fronts = self.view.next_wave.iter().flat_map(|wave| &wave.fronts);
        self.constants.catalogue.is_some()
            && self.is_enemy(planet)
            && fronts.any(|front| front.planet == planet)
    }

    pub(super) fn is_oathbreakers(&self, planet: PlanetId) -> bool {
        let marked = self.view.diplomacy.as_ref().zip(self.view.owner(planet));
        marked.is_some_and(|(diplomacy, owner)| diplomacy.faithless.contains(&owner))
    }

    /// Whether the autopilot's switches let it go for this planet.
    pub(super) fn may_take(&self, planet: PlanetId) -> bool {
        if self.is_enemy(planet) { self.autopilot.offence } else { self.autopilot.expansion }
    }

    pub(super) fn enemies(&self, planet: PlanetId) -> f32 {
        let in_sight = self.view.enemies_at(self.chart, planet, self.team).strength as f32;
        in_sight.max(self.suspected(planet))
    }

    pub(super) fn friends(&self, planet: PlanetId) -> f32 {
        self.view.friends_at(self.chart, planet, self.team).strength as f32
    }

    /// The friendly strength at the planet, or in own fleets bound for it if that is more.
    pub(super) fn committed(&self, planet: PlanetId) -> f32 {
        let bound = self.fleets.iter().filter(|(_, it)| it.target() == planet);
        self.friends(planet).max(bound.map(|(_, it)| it.might.strength as f32).sum())
    }

    /// The strength that a Send from the planet draws on.
    pub(super) fn garrison(&self, planet: PlanetId) -> f32 {
        let stopped = self.fleets.iter().filter(|(_, it)| it.stopped_at() == Some(planet));
        let stopped: Might = stopped.map(|(_, it)| it.might).sum();
        (self.view.force(planet, self.team).unclaimed + stopped).strength as f32
    }

    pub(super) fn turrets(&self, planet: PlanetId) -> f32 {
        self.view.turrets(self.chart, planet).strength as f32
    }

    /// The enemy strength at the planet, or in fleets flying to it if that is more. The two
    /// cannot be added, because a fleet that is nearly there is in both.
    pub(super) fn threat(&self, planet: PlanetId) -> f32 {
        self.enemies(planet).max(self.inbound[planet.index()] as f32) + self.advice(planet).threat
    }

    pub(super) fn advice(&self, planet: PlanetId) -> Advice {
        self.constants.rules.modules.advice(self.view, planet, self.now)
    }

    /// The enemy strength one lane away, or beyond a wormhole that is yet to open.
    pub(super) fn looming(&self, planet: PlanetId) -> f32 {
        let ways = self.view.wormholes.iter().flat_map(|wormhole| wormhole.ways_through());
        let beyond = ways.filter(|[entry, _]| entry.planet == planet).map(|[_, exit]| exit.planet);
        self.neighbours(planet)
            .chain(beyond.filter(|other| !self.view.lanes[planet.index()].contains(other)))
            .filter(|&other| self.is_enemy(other))
            .map(|other| self.enemies(other))
            .sum()
    }

    pub(super) fn earnings(&self, planet: PlanetId) -> f32 {
        self.chart.planet(planet).income.iter().sum::<f32>() * (1.0 + self.advice(planet).bounty)
    }

    pub(super) fn richness(&self, planet: PlanetId) -> f32 {
        let is_famous = self.constants.landmarks[planet.index()].is_some() || self.is_nest(planet);
        let fame = if is_famous { LANDMARK_WORTH } else { 1.0 };
        self.earnings(planet) * fame
    }

    /// The planets of the team's alliance.
    pub(super) fn holdings_of(&self, team: TeamId) -> u32 {
        self.holdings[usize::from(self.chart.team(team).alliance.0)].max(self.proven_holdings(team))
    }

    /// The planet's owner is well ahead of this team, or about to win.
    pub(super) fn is_leaders(&self, planet: PlanetId) -> bool {
        let Some(owner) = self.view.owner(planet) else { return false };
        let theirs = self.holdings_of(owner);
        let is_near_victory =
            self.view.standing.planets_to_win.is_some_and(|line| theirs + 2 >= line);
        theirs > self.holdings_of(self.team)
            && is_near_victory
            && self.chart.team_ids().all(|other| self.holdings_of(other) <= theirs)
    }
}

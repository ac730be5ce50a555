//! What every system may read and none can change.

use std::ops::Range;
use std::sync::Arc;

use myriad_protocol::{
    AllianceId, Catalogue, Chart, Landmark, Logistics, Moon, PlanetId, TeamId, Tick,
};

use crate::galaxy::{NearestPlanet, place_landmarks};
use crate::module::Module;
use crate::random::{Purpose, Random};
use crate::rules::{Figures, Strategy, Units};
use crate::schedule::Threads;
use crate::{MatchSetup, Rules, Scenario};

pub(crate) struct MatchConstants {
    /// As tuned between ticks. `figures` and `units` follow them.
    pub rules: Rules,
    pub figures: Arc<Figures>,
    pub units: Units,
    pub chart: Arc<Chart>,
    pub scenario: Scenario,
    /// `None` without treasuries, which a war without an end never has.
    pub catalogue: Option<Catalogue>,
    /// By planet.
    pub landmarks: Vec<Option<Landmark>>,
    /// Where a brawl is fought: the neutral planet with most room around it.
    pub arena: Option<PlanetId>,
    pub nearest: NearestPlanet,
    pub threads: Arc<Threads>,
    /// How far a ship may fly between looks around. Planets are spaced so that within this
    /// distance it can hit none but the nearest.
    pub leg: f32,
    pub logistics: Logistics,
    /// Whether battles and forces are reported, which they never are in a war without an end.
    pub has_reports: bool,
    /// Every planet's moons, in the order of the planets.
    pub moons: Vec<Moon>,
    first_moon: Vec<usize>,
    random_seed: u64,
}

impl MatchConstants {
    pub(crate) fn new(setup: &MatchSetup, chart: Chart, threads: usize) -> Self {
        let figures = setup.rules.figures.clone();
        let (mut moons, mut first_moon) = (Vec::new(), vec![0]);
        for planet in &chart.planets {
            moons.extend(&planet.moons);
            first_moon.push(moons.len());
        }
        let nearest = NearestPlanet::new(&chart);
        let neutral = chart.planet_ids().skip(chart.teams.len());
        let roomiest = neutral.max_by_key(|&planet| nearest.sure_radius(planet).to_bits());
        let is_fresh = setup.scenario == Scenario::Fresh;
        let is_brawl = matches!(setup.scenario, Scenario::Brawl { .. });
        Self {
            rules: setup.rules.clone(),
            units: Units::new(&figures),
            scenario: setup.scenario,
            catalogue: figures.catalogue().filter(|_| is_fresh),
            landmarks: match is_fresh {
                true => place_landmarks(&chart, &figures),
                false => vec![None; chart.planets.len()],
            },
            arena: is_brawl.then(|| roomiest.unwrap_or_default()),
            nearest,
            threads: Arc::new(Threads::new(threads)),
            leg: figures.galaxy.leg(),
            logistics: Logistics {
                nebula_pace: setup.rules.modules.on().map(Module::nebula_pace).product(),
                supply_reach: figures.combat.supply_reach,
                most_fatigue: if is_fresh { figures.combat.most_fatigue } else { 0.0 },
            },
            has_reports: is_fresh && figures.combat.reports,
            random_seed: chart.seed ^ setup.salt,
            chart: Arc::new(chart),
            figures,
            moons,
            first_moon,
        }
    }

    /// Whether the autopilot follows the swarm doctrine, as it does in any war without an end.
    pub(crate) fn swarms(&self) -> bool {
        self.figures.ai.doctrine == Strategy::Swarm || self.scenario != Scenario::Fresh
    }

    pub(crate) fn random(&self, who: u32, when: Tick, why: Purpose) -> Random {
        Random::new(self.random_seed, who, when, why)
    }

    /// The rows of the planet's moons.
    pub(crate) fn moons_of(&self, planet: PlanetId) -> Range<usize> {
        self.first_moon[planet.index()]..self.first_moon[planet.index() + 1]
    }

    pub(crate) fn alliance(&self, team: TeamId) -> AllianceId {
        self.chart.team(team).alliance
    }
}

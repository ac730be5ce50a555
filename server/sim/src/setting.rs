//! What every system may read and none can change.

use std::ops::Range;
use std::sync::Arc;

use myriad_protocol::{AllianceId, Chart, Moon, PlanetId, TeamId, Tick};

use crate::dice::{Dice, Purpose};
use crate::galaxy::NearestPlanet;
use crate::module::Module;
use crate::rules::{Doctrine, Figures, Units};
use crate::schedule::workers::Workers;
use crate::{MatchSetup, Rules, Scenario};

pub(crate) struct Setting {
    /// As tuned between ticks. `figures` and `units` follow them.
    pub rules: Rules,
    pub figures: Arc<Figures>,
    pub units: Units,
    pub chart: Arc<Chart>,
    pub scenario: Scenario,
    /// Where a brawl is fought: the neutral planet with most room around it.
    pub arena: Option<PlanetId>,
    pub nearest: NearestPlanet,
    pub workers: Arc<Workers>,
    /// How far a ship may fly between looks around. Planets are spaced so that within this
    /// distance it can hit none but the nearest.
    pub leg: f32,
    /// The share of its speed that a ship keeps in a nebula.
    pub nebula_pace: f32,
    /// Every planet's moons, in the order of the planets.
    pub moons: Vec<Moon>,
    first_moon: Vec<usize>,
    dice_seed: u64,
}

impl Setting {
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
        let is_brawl = matches!(setup.scenario, Scenario::Brawl { .. });
        Self {
            rules: setup.rules.clone(),
            units: Units::new(&figures),
            scenario: setup.scenario,
            arena: is_brawl.then(|| roomiest.unwrap_or_default()),
            nearest,
            workers: Arc::new(Workers::new(threads)),
            leg: figures.galaxy.leg(),
            nebula_pace: setup.rules.modules.on().map(Module::nebula_pace).product(),
            dice_seed: chart.seed ^ setup.salt,
            chart: Arc::new(chart),
            figures,
            moons,
            first_moon,
        }
    }

    /// Whether the autopilot follows the swarm doctrine, as it does in any war without an end.
    pub(crate) fn swarms(&self) -> bool {
        self.figures.ai.doctrine == Doctrine::Swarm || self.scenario != Scenario::Fresh
    }

    pub(crate) fn dice(&self, who: u32, when: Tick, why: Purpose) -> Dice {
        Dice::new(self.dice_seed, who, when, why)
    }

    /// The rows of the planet's moons.
    pub(crate) fn moons_of(&self, planet: PlanetId) -> Range<usize> {
        self.first_moon[planet.index()]..self.first_moon[planet.index() + 1]
    }

    pub(crate) fn alliance(&self, team: TeamId) -> AllianceId {
        self.chart.team(team).alliance
    }
}

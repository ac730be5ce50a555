//! The wildlife module: spores, grazers and hunters, which live on what the sun gives.
//!
//! Creatures are not ships. Each takes a turn every [`Leg::TIME`], in which it feeds, sets a straight
//! leg, pays for living and may breed. Nothing is ever added after the start.

mod bloom;
mod ecology;
mod energy;
mod habitat;
mod instincts;
mod neighbours;
mod rules;
mod surroundings;
mod turn;

use ecology::{Ecology, STEP};
pub use energy::Books;
use habitat::Habitat;
use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::insight::Reason;
use myriad_protocol::{Leg, PlanetId, Strategic, Tick};
use neighbours::Neighbours;
pub(crate) use rules::WildlifeRules;
use surroundings::Surroundings;

use crate::combat::Hits;
use crate::constants::MatchConstants;
use crate::module::{Advice, Installer, Module};
use crate::schedule::{Stage, columns};
use crate::ships::{Body, Census};
use crate::tiles::{ChunkSlot, TileMap};
use crate::toml_file::Fault;
use crate::{Rules, Simulation, planets};

impl Module for WildlifeRules {
    fn is_on(&self) -> bool {
        self.enabled
    }

    fn install(&self, installer: &mut Installer) {
        let habitat = Habitat::new(installer.chart(), self);
        installer.insert(self.clone());
        let grid = Neighbours::new(&habitat);
        installer.insert(habitat);
        installer.keep("wildlife", Ecology::default());
        installer.add(Stage::Planets, live_wild_system(grid)).every(STEP);
        installer.add(Stage::Planets, show_wildlife_system()).every(STEP).after("live_wild");
        installer
            .add(Stage::Planets, bloom::harvest_spores_system())
            .every(planets::PERIOD)
            .after("show_wildlife");
    }

    fn check(&self) -> Result<(), Fault> {
        self.check_figures()
    }

    fn advise(&self, view: &Strategic, planet: PlanetId, _now: Tick) -> Advice {
        let zone = view.wildlife.zones[planet.index()];
        let is_hunted = zone.hunters > 0;
        Advice {
            escort: if is_hunted { self.escort as f32 } else { 0.0 },
            escort_for: is_hunted.then_some(Reason::HUNTERS),
            bounty: f32::from(zone.bloom) / 100.0,
            ..Advice::default()
        }
    }
}

impl Rules {
    pub fn has_wildlife(&self) -> bool {
        self.modules.is_on::<WildlifeRules>()
    }
}

impl Simulation {
    /// With wildlife, its books and the energy that the living creatures hold.
    pub fn wildlife_books(&self) -> Option<(Books, u64)> {
        self.kept::<Ecology>().map(|ecology| (ecology.books, ecology.energy()))
    }
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
fn live_wild(
    world: &SubWorld,
    ships: &mut Query<&Body>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] rules: &WildlifeRules,
    #[resource] habitat: &Habitat,
    #[resource] tiles: &TileMap,
    #[resource] census: &Census,
    #[resource] ecology: &mut Ecology,
    #[resource] hits: &mut Hits,
    #[state] grid: &mut Neighbours,
) {
    let (now, bodies) = (*now, columns!(ships, world));
    let tiles = tiles.cursor(&constants.chart, ChunkSlot::default());
    let around = Surroundings { now, constants, rules, habitat, tiles, census, bodies };
    if now == Tick(0) {
        *ecology = Ecology::stock(&around);
    } else {
        ecology.step(&around, grid, &mut hits.0);
    }
}

#[system]
fn show_wildlife(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] rules: &WildlifeRules,
    #[resource] habitat: &Habitat,
    #[resource] ecology: &Ecology,
    #[resource] view: &mut Strategic,
) {
    view.wildlife.creatures.clear();
    view.wildlife.creatures.extend(ecology.lives.iter().map(|life| life.shown));
    if now.0.is_multiple_of(Leg::TIME.0) {
        view.wildlife.zones = bloom::survey(ecology, &constants.chart, habitat, rules);
    }
}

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
use myriad_protocol::{Leg, Strategic, Tick};
use neighbours::Neighbours;
pub(crate) use rules::WildlifeRules;
use surroundings::Surroundings;

use crate::columns::columns;
use crate::modules::Installer;
use crate::schedule::Stage;
use crate::setting::Setting;
use crate::ships::{Body, Census, Hits};
use crate::tiles::{ChunkSlot, TileMap};
use crate::{Simulation, planets};

pub(crate) fn install(installer: &mut Installer) {
    let rules = &installer.setting().figures.wildlife;
    if !rules.enabled {
        return;
    }
    let habitat = Habitat::new(installer.chart(), rules);
    installer.insert(Neighbours::new(&habitat));
    installer.insert(habitat);
    installer.keep("wildlife", Ecology::default());
    installer.add(Stage::Planets, live_wild_system()).every(STEP);
    installer.add(Stage::Planets, show_wildlife_system()).every(STEP).after("live_wild");
    installer
        .add(Stage::Planets, bloom::harvest_spores_system())
        .every(planets::PERIOD)
        .after("show_wildlife");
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
    #[resource] setting: &Setting,
    #[resource] habitat: &Habitat,
    #[resource] tiles: &TileMap,
    #[resource] census: &Census,
    #[resource] grid: &mut Neighbours,
    #[resource] ecology: &mut Ecology,
    #[resource] hits: &mut Hits,
) {
    let (now, rules, bodies) = (*now, &setting.figures.wildlife, columns!(ships, world));
    let tiles = tiles.cursor(&setting.chart, ChunkSlot::default());
    let around = Surroundings { now, setting, rules, habitat, tiles, census, bodies };
    if now == Tick(0) {
        *ecology = Ecology::stock(&around);
    } else {
        ecology.step(&around, grid, &mut hits.0);
    }
}

#[system]
fn show_wildlife(
    #[resource] now: &Tick,
    #[resource] setting: &Setting,
    #[resource] habitat: &Habitat,
    #[resource] ecology: &Ecology,
    #[resource] view: &mut Strategic,
) {
    view.wildlife.creatures.clear();
    view.wildlife.creatures.extend(ecology.lives.iter().map(|life| life.shown));
    if now.0.is_multiple_of(Leg::TIME.0) {
        view.wildlife.zones =
            bloom::survey(ecology, &setting.chart, habitat, &setting.figures.wildlife);
    }
}

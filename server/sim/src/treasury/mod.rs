//! Keeps the treasuries: counts what comes in, finishes what has been bought, and applies doctrines.
//!
//! Buying is an order, and is in `orders`. A match without treasuries gains no system and no saved
//! state, and the core finds its `Empires` empty.

mod doctrines;
mod ledger;
mod works;

use myriad_protocol::{Catalogue, Empire, Empires, Province, Ticks};

use crate::constants::MatchConstants;
use crate::module::{Installer, Stage};
use crate::rules::Goods;
use crate::teams::Takings;

pub(crate) fn install(installer: &mut Installer, constants: &MatchConstants) {
    let Some(catalogue) = &constants.catalogue else {
        installer.insert(Empires::default());
        return installer.insert(Takings::default());
    };
    let (chart, treasury) = (&constants.chart, constants.figures.treasury.start);
    let teams = vec![Empire { treasury, ..Empire::default() }; chart.teams.len()];
    let planets = constants
        .landmarks
        .iter()
        .map(|&landmark| Province { landmark, ..Province::default() })
        .collect();
    installer.keep("treasury.empires", Empires { teams, planets });
    installer.keep("treasury.takings", Takings(vec![Goods::ZERO; chart.teams.len()]));
    installer.keep("treasury.books", ledger::Books::new(chart));
    installer.insert(catalogue.clone());
    installer.publish::<Empires>();
    installer.publish::<Catalogue>();

    installer.schedule.next_module();
    let second = Ticks::SECOND;
    installer.add(Stage::Aftermath, ledger::govern_system()).every(second).after("judge");
    installer.add(Stage::Aftermath, works::finish_works_system()).every(second).after("govern");
    installer
        .add(Stage::Aftermath, doctrines::raise_militia_system())
        .every(second)
        .after("finish_works");
    installer
        .add(Stage::Aftermath, doctrines::repair_ships_system())
        .every(second)
        .after("raise_militia");
}

//! Tells viewers what the forces are made of, and how each battle went. Nothing else reads it.

mod battles;
mod decider;
mod makeups;

use myriad_protocol::{Battles, Makeups, Ticks};

use crate::constants::MatchConstants;
use crate::module::{Installer, Stage};

pub(crate) fn install(installer: &mut Installer, constants: &MatchConstants) {
    if !constants.has_reports {
        return;
    }
    installer.keep("reports.fights", battles::Fights::default());
    installer.keep("reports.battles", Battles::default());
    installer.keep("reports.survey", makeups::Survey::default());
    installer.keep("reports.makeups", Makeups::default());
    installer.publish::<Battles>();
    installer.publish::<Makeups>();
    installer.schedule.next_module();
    installer.add(Stage::Aftermath, makeups::survey_forces_system());
    installer.add(Stage::Aftermath, battles::count_casualties_system());
    (installer.add(Stage::Aftermath, battles::follow_battles_system()).every(Ticks::SECOND))
        .after("count_casualties")
        .after("survey_forces");
}

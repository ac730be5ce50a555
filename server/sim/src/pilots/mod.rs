//! How ships decide what to do next, and set their courses.

mod context;
mod fighter;
mod flight;
mod intentions;
mod lookout;
mod navigator;
mod steering;
mod trader;
mod worker;
mod wormways;

pub(crate) use flight::Decisions;
pub(crate) use intentions::Survey;
use legion::Resources;

use crate::schedule::{ScheduleBuilder, Stage};

pub(crate) fn install(schedule: &mut ScheduleBuilder, resources: &mut Resources) {
    resources.insert(Decisions::default());
    schedule.add(Stage::Ships, flight::wake_pilots_system());
    schedule.add(Stage::Ships, flight::set_courses_system()).after("wake_pilots");
    schedule.add(Stage::Ships, trader::move_cargo_system()).after("wake_pilots");
}

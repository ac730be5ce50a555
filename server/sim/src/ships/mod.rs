//! Ships: their components, their census, and how they are launched.

mod body;
mod census;
mod hangar;
mod journal;
mod pilot;

pub(crate) use body::{Body, FleetSlot, Work};
pub(crate) use census::{Census, Presence};
pub(crate) use hangar::{Bonuses, Hangar, Launch, grow};
pub(crate) use journal::Journal;
use legion::Resources;
pub(crate) use pilot::{Bearing, Goal, Mark, Pilot, Target, Wake};

use crate::schedule::{ScheduleBuilder, Stage};
use crate::setting::Setting;

pub(crate) fn install(
    schedule: &mut ScheduleBuilder,
    resources: &mut Resources,
    setting: &Setting,
) {
    resources.insert(Census::new(setting));
    resources.insert(Hangar::new(setting));
    resources.insert(Journal::default());
    schedule.add_event::<Launch>(resources);
    schedule.add(Stage::Arrivals, hangar::launch_ships_system());
}

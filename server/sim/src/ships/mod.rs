//! Ships: their components, their census, and how they are launched.

mod body;
mod census;
mod fixes;
mod launch;
mod pilot;
mod reservation;
mod sighting_log;

pub(crate) use body::{Body, FleetSlot, Work};
pub(crate) use census::{Census, Presence};
pub(crate) use fixes::{BATCH, Fixes};
pub(crate) use launch::{Bonuses, Launch, SlotAllocator, grow};
use legion::Resources;
pub(crate) use pilot::{Bearing, Goal, Mark, Pilot, Target, Wake};
pub(crate) use sighting_log::SightingLog;

use crate::constants::MatchConstants;
use crate::schedule::{ScheduleBuilder, Stage};

pub(crate) fn install(
    schedule: &mut ScheduleBuilder,
    resources: &mut Resources,
    constants: &MatchConstants,
) {
    resources.insert(Census::new(constants));
    resources.insert(SlotAllocator::new(constants));
    resources.insert(SightingLog::default());
    schedule.add_event::<Launch>(resources);
    schedule.add(Stage::Arrivals, launch::launch_ships_system());
}

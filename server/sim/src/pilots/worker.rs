//! How a worker decides: pick a job, park beside it, and work until it is done.

use myriad_protocol::{Tick, Ticks};

use super::context::PilotContext;
use super::steering::Ring;
use crate::rules::Strategy;
use crate::ships::{Goal, Work};

const RETHINK: Ticks = Ticks::SECOND;

/// Returns when to wake next.
pub(super) fn fly(context: &mut PilotContext) -> Tick {
    if context.now >= context.pilot.rethink_due {
        // That doctrine's weights are head counts, which only hold if workers keep following them.
        let is_restless = context.constants.figures.ai.doctrine == Strategy::Fronts;
        context.rethink(&context.plan().workers, RETHINK, is_restless);
    }
    if context.is_steering_due() {
        let steering = context.steering();
        context.approach(steering, &workplace(context));
    }
    if !context.pilot.on_station {
        return context.pilot.steering_due;
    }
    context.work = match context.pilot.goal {
        Goal::Capture(_) => Work::Capture,
        Goal::Build { moon, .. } => Work::Build { moon },
        _ => Work::None,
    };
    context.pilot.rethink_due
}

fn workplace(context: &PilotContext) -> Ring {
    match (context.pilot.goal, &context.rules.tools) {
        (Goal::Capture(_), Some(tools)) => context.ring_above(0.5, tools.capture_reach, true),
        (Goal::Build { planet, moon }, Some(tools)) => {
            let moon = context.constants.chart.planet(planet).moons[usize::from(moon)];
            // An orbit of the moon must not dip into the planet.
            let widest = 0.6 * context.constants.figures.galaxy.moon_height;
            Ring {
                centre: moon.position,
                inner: moon.radius + 0.3,
                outer: widest.min(moon.radius + tools.build_reach),
                taste: context.taste(),
                docks: true,
            }
        }
        _ => context.holding_ring(),
    }
}

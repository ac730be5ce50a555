//! How a worker decides: pick a job, park beside it, and work until it is done.

use myriad_protocol::{Tick, Ticks};

use super::cockpit::Cockpit;
use super::helm::Ring;
use crate::rules::Doctrine;
use crate::ships::{Goal, Work};

const RETHINK: Ticks = Ticks::SECOND;

/// Returns when to wake next.
pub(super) fn fly(cockpit: &mut Cockpit) -> Tick {
    if cockpit.now >= cockpit.pilot.rethink_due {
        // That doctrine's weights are head counts, which only hold if workers keep following them.
        let is_restless = cockpit.setting.figures.ai.doctrine == Doctrine::Fronts;
        cockpit.rethink(&cockpit.plan().workers, RETHINK, is_restless);
    }
    if cockpit.is_helm_due() {
        let helm = cockpit.helm();
        cockpit.approach(helm, &workplace(cockpit));
    }
    if !cockpit.pilot.on_station {
        return cockpit.pilot.helm_due;
    }
    cockpit.work = match cockpit.pilot.goal {
        Goal::Capture(_) => Work::Capture,
        Goal::Build { moon, .. } => Work::Build { moon },
        _ => Work::None,
    };
    cockpit.pilot.rethink_due
}

fn workplace(cockpit: &Cockpit) -> Ring {
    match (cockpit.pilot.goal, &cockpit.rules.tools) {
        (Goal::Capture(_), Some(tools)) => cockpit.ring_above(0.5, tools.capture_reach, true),
        (Goal::Build { planet, moon }, Some(tools)) => {
            let moon = cockpit.setting.chart.planet(planet).moons[usize::from(moon)];
            // An orbit of the moon must not dip into the planet.
            let widest = 0.6 * cockpit.setting.figures.galaxy.moon_height;
            Ring {
                centre: moon.position,
                inner: moon.radius + 0.3,
                outer: widest.min(moon.radius + tools.build_reach),
                taste: cockpit.taste(),
                docks: true,
            }
        }
        _ => cockpit.holding_ring(),
    }
}

//! The wormhole module: announces, opens and closes lanes between far planets.

use legion::system;
use myriad_protocol::{Mouth, PlanetId, Strategic, Tick, Ticks, Wormhole};
use serde::Deserialize;

use crate::Command;
use crate::constants::MatchConstants;
use crate::galaxy::mouth_offset;
use crate::module::{Installer, Module};
use crate::random::{Purpose, Random};
use crate::schedule::{Outbox, Stage};
use crate::toml_file::{Fault, within};

const ATTEMPTS: usize = 200;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WormholeRules {
    enabled: bool,
    first_seconds: u32,
    every_seconds: u32,
    warning_seconds: u32,
    open_seconds: u32,
    shortest: f32,
}

impl Module for WormholeRules {
    fn is_on(&self) -> bool {
        self.enabled
    }

    fn install(&self, installer: &mut Installer) {
        installer.insert(self.clone());
        installer.add(Stage::Aftermath, work_wormholes_system()).every(Ticks::SECOND);
    }

    fn check(&self) -> Result<(), Fault> {
        within(self.warning_seconds, 1.0, 3600.0, "wormholes.warning_seconds")?;
        within(self.open_seconds, 1.0, 3600.0, "wormholes.open_seconds")?;
        within(self.first_seconds, self.warning_seconds.into(), 1e6, "wormholes.first_seconds")?;
        // One round is gone before the next is announced.
        let round = self.warning_seconds + self.open_seconds;
        within(self.every_seconds, round.into(), 1e6, "wormholes.every_seconds")?;
        within(self.shortest, 200.0, 1e6, "wormholes.shortest")
    }
}

#[system]
fn work_wormholes(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] rules: &WormholeRules,
    #[resource] view: &mut Strategic,
    #[resource] commands: &mut Outbox<Command>,
) {
    for wormhole in view.wormholes.iter().filter(|it| [it.opens, it.closes].contains(now)) {
        commands
            .send(Command::SetLane { between: wormhole.planets(), open: wormhole.is_open(*now) });
    }
    view.wormholes.retain(|wormhole| wormhole.closes > *now);

    let seconds = |seconds: u32| Ticks(seconds * Ticks::SECOND.0);
    let opens = *now + seconds(rules.warning_seconds);
    let since_first = opens.0.checked_sub(seconds(rules.first_seconds).0);
    if since_first.is_some_and(|ticks| ticks.is_multiple_of(seconds(rules.every_seconds).0)) {
        let closes = opens + seconds(rules.open_seconds);
        let pairs =
            pick_ends(constants, rules, view, &mut constants.random(0, *now, Purpose::Wormhole));
        view.wormholes.retain(Wormhole::is_gate);
        let new = pairs.into_iter().map(|mouths| Wormhole { mouths, opens, closes });
        // Its closing would shut a gate between the same planets.
        let gated: Vec<_> = view.gates().map(Wormhole::planets).collect();
        let is_free = |it: &Wormhole| {
            !gated.iter().any(|ends| it.planets().iter().all(|end| ends.contains(end)))
        };
        view.wormholes.extend(new.filter(is_free));
    }
}

/// One pair of far planets and its turned copies, so that no start is favoured. Homes are spared.
fn pick_ends(
    constants: &MatchConstants,
    rules: &WormholeRules,
    view: &Strategic,
    random: &mut Random,
) -> Vec<[Mouth; 2]> {
    let chart = &*constants.chart;
    let teams = chart.seat_ids().count();
    let copies = if chart.flat { teams } else { 1 };
    let mut draw = || PlanetId((teams + random.below(chart.planets.len() - teams)) as u16);
    let fits = |&[a, b]: &[PlanetId; 2]| {
        // Copies of one planet would get two mouths each.
        b.index() < chart.planets.len()
            && a.index() / copies != b.index() / copies
            && chart.distance(a, b) >= rules.shortest
            && !view.lanes[a.index()].contains(&b)
    };
    let Some(ends) = (0..ATTEMPTS).map(|_| [draw(), draw()]).find(fits) else { return Vec::new() };
    let offsets = ends.map(|planet| mouth_offset(chart, planet, constants.leg, random));
    let turned = |end: usize, by: usize| {
        let index = ends[end].index();
        let planet = PlanetId((index - index % copies + (index + by) % copies) as u16);
        let position =
            chart.planet(planet).position + crate::galaxy::turn(by, copies) * offsets[end];
        Mouth { planet, position: position.round().as_ivec3() }
    };
    (0..copies).map(|by| [turned(0, by), turned(1, by)]).collect()
}

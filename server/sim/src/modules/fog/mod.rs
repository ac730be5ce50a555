//! Fog of war: each alliance knows only what its planets, buildings and ships have had in sight.
//!
//! The work goes round in turns. Each zone has its ships' places noted once a [`ROUND`]
//! ([`watch`]), and each side has its light traced from them ([`light`]). [`side_views`] then gives
//! every side its own strategic view, and a [`FogFilter`] its own sighting log.

mod contacts;
mod filter;
mod light;
mod rays;
mod side_views;
#[cfg(test)]
mod tests;
mod watch;

use std::collections::BTreeSet;

pub use filter::FogFilter;
use myriad_protocol::{AllianceId, Chart, Fog, Strategic, Tick};
use serde::{Deserialize, Serialize};

use super::tile_loader;
use crate::Rules;
use crate::module::{Draft, Installer, Module};
use crate::schedule::Stage;
use crate::standing::view;
use crate::teams::{Side, Views};
use crate::toml_file::{Fault, within};

/// In ticks. The fastest ships cross about one tile in a round.
const ROUND: u32 = 24;

/// In units. `presets/classic.toml` explains each key.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FogRules {
    enabled: bool,
    ship_range: f32,
    planet_range: f32,
    building_range: f32,
    nebula_range: f32,
}

/// A set of sides, as the tile map's light layer holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Sides(u32);

impl Module for FogRules {
    fn is_on(&self) -> bool {
        self.enabled
    }

    fn install(&self, installer: &mut Installer) {
        let chart = installer.chart();
        let views = Views::new(chart, |alliance| first_view(chart, alliance));
        tile_loader::install(installer);
        installer.keep("fog.watch", watch::Watch::new(chart, &views));
        installer.keep("fog.aliases", contacts::Aliases::new(&views));
        installer.keep("fog.views", views);
        installer.insert(self.clone());
        installer.insert(rays::Rays::new());
        installer.add(Stage::Arrivals, side_views::break_news_system());
        installer.add(Stage::Planets, light::note_gunfire_system());
        installer.add(Stage::Aftermath, watch::watch_zones_system());
        installer.add(Stage::Aftermath, light::trace_light_system()).after("watch_zones");
        (installer.add(Stage::Aftermath, side_views::brief_sides_system()).every(view::PERIOD))
            .after("trace_light");
        installer.after_commands(side_views::brief_sides_system());
    }

    fn check(&self) -> Result<(), Fault> {
        let ranges = [
            ("fog.ship_range", self.ship_range),
            ("fog.planet_range", self.planet_range),
            ("fog.building_range", self.building_range),
            ("fog.nebula_range", self.nebula_range),
        ];
        ranges
            .into_iter()
            .try_for_each(|(key, range)| within(range, 0.0, rays::MAX_RANGE.into(), key))
    }

    /// Refuses a match with more sides than the light layer has bits.
    fn draft(&self, draft: &mut Draft) -> Result<(), String> {
        let sides: BTreeSet<_> = draft.chart.teams.iter().map(|team| team.alliance).collect();
        if sides.len() <= Sides::MOST {
            return Ok(());
        }
        Err(format!(
            "fog of war is for at most {} sides, not {}; use fewer teams, ally some, or set \
             fog.enabled = false",
            Sides::MOST,
            sides.len()
        ))
    }
}

impl Rules {
    pub fn has_fog(&self) -> bool {
        self.modules.is_on::<FogRules>()
    }
}

/// The chart says where everybody begins.
fn first_view(chart: &Chart, alliance: AllianceId) -> Strategic {
    let mut view = Strategic::new(chart);
    view.fog = Some(Fog::new(chart, alliance));
    for team in chart.seat_ids() {
        view.planets[chart.team(team).home.index()].owner = Some(team);
    }
    view
}

/// Everything has its turn on the first tick, so that no match begins in the dark.
fn is_turn(index: usize, now: Tick) -> bool {
    now == Tick(0) || (now.0 as usize + index).is_multiple_of(ROUND as usize)
}

fn fog_of(view: &Strategic) -> &Fog {
    view.fog.as_ref().expect("`first_view` gave it fog")
}

fn fog_of_mut(view: &mut Strategic) -> &mut Fog {
    view.fog.as_mut().expect("`first_view` gave it fog")
}

impl Sides {
    const MOST: usize = u32::BITS as usize;
    const NONE: Self = Self(0);

    fn only(side: Side) -> Self {
        Self(1 << side.index())
    }

    fn has(self, side: Side) -> bool {
        self.0 & Self::only(side).0 != 0
    }

    fn without(self, side: Side) -> Self {
        Self(self.0 & !Self::only(side).0)
    }
}

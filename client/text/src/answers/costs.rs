//! What each resource, ship, building, role and mix costs and does.

use std::fmt;

use myriad_protocol::words::RESOURCES;
use myriad_view::WarView;
use myriad_view::orders::choices::{RESOURCE_USES, buildings, mixes, roles};
use myriad_view::words::title;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(crate) struct Costs {
    entries: Vec<Entry>,
}

#[derive(Debug, Serialize)]
struct Entry {
    kind: &'static str,
    name: String,
    text: String,
}

impl Costs {
    pub(crate) fn of(war: &WarView) -> Self {
        let mut entries = Vec::new();
        let mut add = |kind, name: &str, text: &str| {
            entries.push(Entry {
                kind,
                name: title(name),
                text: text.trim_end_matches('.').into(),
            });
        };
        RESOURCES.iter().zip(RESOURCE_USES).for_each(|(name, text)| add("resource", name, text));
        let ships = war.chart.ship_types.iter().zip(war.handbook.iter().flat_map(|it| &it.ships));
        ships.for_each(|(ship, text)| add("ship", &ship.name, text));
        buildings(war).for_each(|(_, name, text)| add("building", &name, text.unwrap_or_default()));
        roles(war).iter().for_each(|(_, name, text)| add("role", name, text));
        mixes(war).iter().for_each(|(_, name, text)| add("mix", name, text));
        Self { entries }
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries
            .iter()
            .try_for_each(|Entry { kind, name, text }| writeln!(f, "{name} ({kind}): {text}."))
    }
}

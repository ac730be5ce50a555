//! The wildlife in sight, and the planets to which it matters.

use std::collections::BTreeMap;
use std::fmt;

use myriad_protocol::{Mood, Species, ZoneLife};
use myriad_view::WarView;
use serde::Serialize;

use super::table::table;

#[derive(Debug, Serialize)]
pub(crate) struct Wildlife {
    counts: BTreeMap<Species, u32>,
    /// The viewer's first, then the richest in spores.
    planets: Vec<PlanetLife>,
    creatures: Vec<CreatureRow>,
}

#[derive(Debug, Serialize)]
struct PlanetLife {
    name: String,
    owner: Option<String>,
    #[serde(flatten)]
    life: ZoneLife,
}

#[derive(Debug, Serialize)]
struct CreatureRow {
    species: Species,
    mood: Mood,
    size: u8,
    position: [i32; 3],
}

impl Wildlife {
    pub(crate) fn of(war: &WarView) -> Self {
        let wildlife = &war.state.wildlife;
        let mut zones: Vec<_> = war.chart.planet_ids().zip(&wildlife.zones).collect();
        zones.retain(|(_, life)| **life != ZoneLife::default());
        zones.sort_by_key(|&(planet, life)| std::cmp::Reverse((war.owns(planet), life.bloom)));
        let planets = zones.into_iter().map(|(planet, &life)| PlanetLife {
            name: war.name(planet).to_owned(),
            owner: war.state.owner(planet).map(|team| war.team_name(team)),
            life,
        });
        let creatures = wildlife.creatures.iter().map(|creature| CreatureRow {
            species: creature.species,
            mood: creature.mood,
            size: creature.size,
            position: creature.leg.position(war.tick.into()).round().as_ivec3().to_array(),
        });
        Self {
            counts: Species::ALL.map(|species| (species, wildlife.count(species))).into(),
            planets: planets.collect(),
            creatures: creatures.collect(),
        }
    }
}

impl fmt::Display for Wildlife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.creatures.is_empty() && self.planets.is_empty() {
            return write!(f, "There is no wildlife in sight.");
        }
        let counts = self.counts.iter().map(|(species, n)| format!("{} {n}", species.plural()));
        writeln!(f, "In sight: {}.", counts.collect::<Vec<_>>().join(", "))?;
        writeln!(
            f,
            "Spores raise a planet's income. Fighters there keep grazers off them, and hunters off traders."
        )?;
        let rows = self.planets.iter().map(|PlanetLife { name, owner, life }| {
            let hunters = if life.hunters > 0 { life.hunters.to_string() } else { String::new() };
            let owner = owner.clone().unwrap_or_else(|| "-".into());
            [name.clone(), owner, format!("+{}%", life.bloom), hunters]
        });
        table(f, ["Planet", "Owner", ">Spores", ">Hunters"], rows)
    }
}

//! The figures of the treasury and of what it buys. `presets/classic.toml` explains each key.

use myriad_protocol::{
    Boon, BuildingKind, Catalogue, Doctrine, Empires, Funds, Landmark, ShipRole, TeamId,
};
use serde::Deserialize;

use super::Figures;
use super::check::one_of;
use crate::toml_file::{Fault, require, within};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TreasuryRules {
    pub enabled: bool,
    pub autopilot_buys: bool,
    pub start: Funds,
    pub reserve: f32,
    pub haul_share: f32,
    pub develop: Develop,
    pub starbase: Starbase,
    pub gate: Gate,
    pub titan: Titan,
    levy: Levy,
    pub ages: Ages,
    pub landmarks: Landmarks,
    pub doctrines: Doctrines,
    pub boons: Boons,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Develop {
    prices: [Funds; 3],
    pub income: f32,
    pub production: f32,
    supply: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Starbase {
    price: Funds,
    building: String,
    pub seconds: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gate {
    price: Funds,
    pub seconds: u32,
    shortest: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Titan {
    price: Funds,
    pub ship: String,
    pub seconds: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Levy {
    price: Funds,
    strength: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ages {
    prices: [Funds; 3],
    supply: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Landmarks {
    pub enabled: bool,
    pub motherlode: Funds,
    depot: f32,
    pub foundry: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Doctrines {
    pub salvage: f32,
    pub tithe: f32,
    pub repair: f32,
    pub raid_pace: f32,
    pub militia: u8,
    mobilised_supply: f32,
    pub mobilised_production: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Boons {
    pub reserves: f32,
    pub plating: f32,
    pub windfall: Funds,
    quarters: f32,
    pub industry: f32,
}

impl TreasuryRules {
    pub(super) fn check(&self, figures: &Figures) -> Result<(), Fault> {
        let Self { develop, starbase, gate, titan, ages, landmarks, doctrines, boons, .. } = self;
        for (value, low, high, key) in [
            (self.haul_share, 0.0, 1.0, "haul_share"),
            (develop.income, 0.0, 10.0, "develop.income"),
            (develop.production, 0.0, 10.0, "develop.production"),
            (starbase.seconds as f32, 1.0, 3600.0, "starbase.seconds"),
            (gate.seconds as f32, 1.0, 3600.0, "gate.seconds"),
            (gate.shortest, 200.0, 1e6, "gate.shortest"),
            (titan.seconds as f32, 1.0, 3600.0, "titan.seconds"),
            (self.levy.strength as f32, 1.0, 50_000.0, "levy.strength"),
            (ages.supply, 0.0, 10.0, "ages.supply"),
            (landmarks.depot, 0.0, 10.0, "landmarks.depot"),
            (landmarks.foundry, 0.0, 10.0, "landmarks.foundry"),
            (boons.reserves, 0.0, 2.0, "boons.reserves"),
            (boons.plating, 0.0, 10.0, "boons.plating"),
            (boons.quarters, 0.0, 10.0, "boons.quarters"),
            (boons.industry, 0.0, 10.0, "boons.industry"),
            (doctrines.salvage, 0.0, 10.0, "doctrines.salvage"),
            (doctrines.tithe, 0.0, 10.0, "doctrines.tithe"),
            (doctrines.repair, 0.0, 1.0, "doctrines.repair"),
            (doctrines.raid_pace, 1.0, 10.0, "doctrines.raid_pace"),
            (doctrines.mobilised_supply, 1.0, 10.0, "doctrines.mobilised_supply"),
            (doctrines.mobilised_production, 1.0, 10.0, "doctrines.mobilised_production"),
        ] {
            within(value, low, high, format_args!("treasury.{key}"))?;
        }
        if !self.enabled {
            return Ok(());
        }
        let (ship_key, building_key) = ("treasury.titan.ship", "treasury.starbase.building");
        one_of(&titan.ship, figures.ships.keys().map(String::as_str), ship_key)?;
        one_of(&starbase.building, figures.buildings.keys().map(String::as_str), building_key)?;
        let (ship, building) =
            (&figures.ships[&titan.ship], &figures.buildings[&starbase.building]);
        require(ship.role == ShipRole::Fighter, ship_key, "must name a fighter")?;
        require(building.kind == BuildingKind::Turret, building_key, "must name a turret")?;
        // Or factories and workers would make for nothing what is meant to be bought.
        within(ship.mix, 0.0, 0.0, format_args!("ships.{}.mix", titan.ship))?;
        within(building.draw, 0.0, 0.0, format_args!("buildings.{}.draw", starbase.building))
    }
}

impl Figures {
    /// `None` without treasuries.
    pub(crate) fn catalogue(&self) -> Option<Catalogue> {
        let TreasuryRules { develop, starbase, gate, titan, ages, landmarks, boons, .. } =
            Some(&self.treasury).filter(|rules| rules.enabled)?;
        let percent = |share: f32| (share * 100.0).round() as u32;
        Some(Catalogue {
            develop: develop.prices,
            income_percent: percent(develop.income),
            production_percent: percent(develop.production),
            supply: develop.supply,
            starbase: starbase.price,
            starbase_type: self.building_named(&starbase.building)?,
            gate: gate.price,
            shortest_gate: gate.shortest,
            titan: titan.price,
            titan_strength: self.ships[&titan.ship].strength.into(),
            titan_seconds: titan.seconds,
            ages: ages.prices,
            age_supply_percent: percent(ages.supply),
            motherlode: landmarks.motherlode,
            depot_percent: percent(landmarks.depot),
            foundry_percent: percent(landmarks.foundry),
            reserves_percent: percent(boons.reserves),
            plating_percent: percent(boons.plating),
            windfall: boons.windfall,
            quarters_percent: percent(boons.quarters),
            industry_percent: percent(boons.industry),
            levy: self.treasury.levy.price,
            levy_strength: self.treasury.levy.strength,
        })
    }

    /// Of a team with so many planets.
    pub(crate) fn supply_cap(&self, planets: u32, empires: &Empires, team: TeamId) -> f32 {
        let (rules, plain) = (&self.treasury, self.limits.supply_per_planet * planets as f32);
        let vigour = self.teams.vigour(team);
        let Some(empire) = empires.of(team) else { return (self.limits.supply + plain) * vigour };
        let developed = rules.develop.supply as f32 * empire.development as f32;
        let mobilised = empires.follows(team, Doctrine::Mobilisation);
        (self.limits.supply + plain + developed)
            * (1.0 + rules.ages.supply * empire.doctrines.len() as f32)
            * (1.0 + rules.landmarks.depot * f32::from(empires.holds(team, Landmark::Depot)))
            * (1.0 + rules.boons.quarters * f32::from(empires.boons(team, Boon::Quarters)))
            * vigour
            * if mobilised { rules.doctrines.mobilised_supply } else { 1.0 }
    }
}

//! The figures of each type of ship and building.

use std::collections::BTreeMap;

use glam::Vec3;
use myriad_protocol::{BuildingKind, BuildingTypeId, Mix, PlanetRole, ShipRole, ShipTypeId, Ticks};
use serde::{Deserialize, Deserializer};

use super::{Figures, Goods};
use crate::toml_file::any_case;

/// Of a ship that factories build. The most ships that a match can have still add up within a `u32`.
pub(super) const MOST_STRENGTH: u16 = 2000;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShipRules {
    #[serde(deserialize_with = "any_case")]
    pub role: ShipRole,
    pub length: f32,
    pub health: f32,
    pub speed: f32,
    pub acceleration: f32,
    pub turn_rate: f32,
    pub cost: Goods,
    pub build_seconds: f32,
    pub mix: f32,
    #[serde(default = "one")]
    pub supply: f32,
    #[serde(default = "one")]
    pub worth: f32,
    #[serde(default)]
    pub strength: u16,
    /// Fires forward, so the ship chases its target.
    pub gun: Option<Weapon>,
    /// Fires in any direction, once from each of `mounts`.
    pub turret: Option<Weapon>,
    #[serde(default)]
    pub mounts: Vec<Vec3>,
    pub tools: Option<Tools>,
    pub hold: Option<Hold>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weapon {
    pub range: f32,
    pub damage: f32,
    #[serde(deserialize_with = "seconds")]
    pub reload: Ticks,
    /// The range, if absent.
    search_reach: Option<f32>,
    #[serde(default, deserialize_with = "seconds")]
    pub search_period: Ticks,
    /// The cosine of the widest angle off the nose at which a gun fires.
    #[serde(default)]
    pub cone: f32,
    /// Of one shot from a building.
    #[serde(default)]
    pub cost: f32,
    /// Damage multipliers by the name of the victim's type.
    #[serde(default)]
    pub against: BTreeMap<String, f32>,
    #[serde(skip)]
    damage_by_type: Vec<f32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tools {
    pub capture_rate: u16,
    pub capture_reach: f32,
    pub build_rate: u16,
    pub build_reach: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hold {
    pub capacity: f32,
    pub docking_reach: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BuildingRules {
    #[serde(deserialize_with = "any_case")]
    pub kind: BuildingKind,
    pub health: f32,
    pub work: f32,
    pub draw: f32,
    #[serde(default)]
    pub strength: u16,
    pub turret: Option<Weapon>,
    pub research: Option<Research>,
}

/// What a lab adds to its planet's multipliers and income.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Research {
    pub speed: f32,
    pub acceleration: f32,
    pub health: f32,
    pub damage: f32,
    pub production: f32,
    pub income: Goods,
    /// Per second. A lab that cannot pay gives nothing.
    pub upkeep: Goods,
}

/// The types by id, with every name that the rules mention resolved.
#[derive(Debug)]
pub(crate) struct Units {
    pub ships: Vec<ShipRules>,
    pub buildings: Vec<BuildingRules>,
    /// The type that is bought, and that workers leave alone.
    pub starbase: Option<BuildingTypeId>,
    /// What a team that gives up leaves on successive moons.
    pub abandoned: Vec<BuildingTypeId>,
    bonuses_count: bool,
    /// Forge, fortress and lab.
    layouts: [Vec<BuildingTypeId>; 3],
    /// Per ship type, its mix weight under swarm, balanced and heavy production.
    mixes: Vec<[f32; 3]>,
}

fn one() -> f32 {
    1.0
}

fn seconds<'de, D: Deserializer<'de>>(from: D) -> Result<Ticks, D::Error> {
    f32::deserialize(from).map(Ticks::from_seconds)
}

impl ShipRules {
    /// Of its usual damage, the share that it does to a ship of that type.
    pub(crate) fn edge_over(&self, victim: ShipTypeId) -> f32 {
        let weapon = self.gun.as_ref().or(self.turret.as_ref()).filter(|it| it.damage > 0.0);
        weapon.map_or(1.0, |it| it.damage_to(Some(victim)) / it.damage)
    }
}

impl Weapon {
    pub(crate) fn search_reach(&self) -> f32 {
        self.search_reach.unwrap_or(self.range)
    }

    /// To a ship of that type, or to a building.
    pub(crate) fn damage_to(&self, victim: Option<ShipTypeId>) -> f32 {
        victim.map_or(self.damage, |kind| self.damage_by_type[kind.index()])
    }
}

impl Figures {
    pub(crate) fn ship_named(&self, name: &str) -> Option<ShipTypeId> {
        self.ships.keys().position(|key| key == name).map(|index| ShipTypeId(index as u8))
    }

    /// The names were checked on loading.
    pub(crate) fn layout(&self, names: &[String]) -> Vec<BuildingTypeId> {
        names.iter().filter_map(|name| self.building_named(name)).collect()
    }

    pub(crate) fn building_named(&self, name: &str) -> Option<BuildingTypeId> {
        self.buildings.keys().position(|key| key == name).map(|index| BuildingTypeId(index as u8))
    }
}

impl Units {
    pub(crate) fn new(figures: &Figures) -> Self {
        let factor = |by_name: &BTreeMap<String, f32>, name| by_name.get(name).map_or(1.0, |&f| f);
        let mut ships: Vec<_> = figures.ships.values().cloned().collect();
        let mut buildings: Vec<_> = figures.buildings.values().cloned().collect();
        let weapons = (ships.iter_mut().flat_map(|ship| [&mut ship.gun, &mut ship.turret]))
            .chain(buildings.iter_mut().map(|building| &mut building.turret));
        for weapon in weapons.flatten() {
            let damage = |name| weapon.damage * factor(&weapon.against, name);
            weapon.damage_by_type = figures.ships.keys().map(damage).collect();
        }
        let roles = &figures.construction;
        let layouts = [&roles.forge, &roles.fortress, &roles.lab].map(|it| figures.layout(it));
        let mixes = figures.ships.iter().map(|(name, ship)| {
            [factor(&figures.mix.swarm, name), 1.0, factor(&figures.mix.heavy, name)]
                .map(|factor| factor * ship.mix)
        });
        let starbase = figures.catalogue().map(|catalogue| catalogue.starbase_type);
        Self {
            ships,
            buildings,
            starbase,
            abandoned: figures.layout(&roles.abandoned),
            bonuses_count: figures.combat.bonuses_count,
            layouts,
            mixes: mixes.collect(),
        }
    }

    pub(crate) fn ship(&self, kind: ShipTypeId) -> &ShipRules {
        &self.ships[kind.index()]
    }

    /// Of a fighter that was built with `health`. A bonus to health goes with one to damage, and so
    /// multiplies its worth. `mark` rounds it up or down, so that many ships add up truly.
    #[inline]
    pub(crate) fn strength(&self, kind: ShipTypeId, health: f32, mark: u8) -> u16 {
        let rules = self.ship(kind);
        if !self.bonuses_count || health == rules.health {
            return rules.strength;
        }
        let exact = f32::from(rules.strength) * (health / rules.health) + f32::from(mark) / 256.0;
        (exact as u16).min(if rules.mix > 0.0 { MOST_STRENGTH } else { u16::MAX })
    }

    pub(crate) fn building(&self, kind: BuildingTypeId) -> &BuildingRules {
        &self.buildings[kind.index()]
    }

    /// The buildings that a role puts on successive moons, over and over. Empty for Auto.
    pub(crate) fn layout(&self, role: PlanetRole) -> &[BuildingTypeId] {
        match role {
            PlanetRole::Auto => &[],
            PlanetRole::Forge => &self.layouts[0],
            PlanetRole::Fortress => &self.layouts[1],
            PlanetRole::Lab => &self.layouts[2],
        }
    }

    /// Each type's share of its role's production.
    pub(crate) fn mix_shares(&self, mix: Mix) -> impl Iterator<Item = f32> + Clone {
        let weights = self.ships.iter().zip(self.mixes.iter().map(move |m| m[mix as usize]));
        weights.clone().map(move |(ship, weight)| {
            let peers = weights.clone().filter(|(peer, _)| peer.role == ship.role);
            weight / peers.map(|(_, weight)| weight).sum::<f32>().max(f32::MIN_POSITIVE)
        })
    }

    /// Whether the weakest fighter that factories make has a bonus against the strongest.
    pub(crate) fn light_beats_heavy(&self) -> bool {
        let all = (0..=u8::MAX).map(ShipTypeId).zip(&self.ships).zip(self.mix_shares(Mix::Heavy));
        let made = all.filter(|&((_, it), share)| it.role == ShipRole::Fighter && share > 0.0);
        let made = made.map(|(it, _)| it);
        let light = made.clone().min_by_key(|(_, it)| it.strength).and_then(|it| it.1.gun.as_ref());
        let heavy = made.max_by_key(|(_, it)| it.strength).map(|(kind, _)| kind);
        light.is_some_and(|gun| gun.damage_to(heavy) > gun.damage)
    }

    /// The fighters of each type that make up `strength` in this mix. The strongest are counted first,
    /// so that the weakest make up what rounding leaves, and mustering the result again changes nothing.
    pub(crate) fn muster(
        &self,
        mix: Mix,
        strength: f32,
    ) -> impl Iterator<Item = (ShipTypeId, u32)> + use<> {
        let types = (0..=u8::MAX).map(ShipTypeId).zip(&self.ships).zip(self.mix_shares(mix));
        let mut fighters: Vec<_> = types
            .filter(|((_, ship), share)| {
                ship.role == ShipRole::Fighter && ship.strength > 0 && *share > 0.0
            })
            .map(|((kind, ship), share)| (kind, f32::from(ship.strength), share))
            .collect();
        fighters.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut left = strength.max(1.0) as u32 as f32;
        let ships = left / fighters.iter().map(|(_, each, share)| each * share).sum::<f32>();
        let last = fighters.len();
        fighters.into_iter().enumerate().map(move |(index, (kind, each, share))| {
            let count = if index + 1 == last { left / each } else { ships * share } as u32;
            left -= count as f32 * each;
            (kind, count)
        })
    }

    pub(crate) fn weapons(&self) -> impl Iterator<Item = &Weapon> {
        (self.ships.iter().flat_map(|ship| [&ship.gun, &ship.turret]))
            .chain(self.buildings.iter().map(|building| &building.turret))
            .flatten()
    }

    /// Fleets keep together, so they fly at the speed of the slowest type of fighter.
    pub(crate) fn fleet_speed(&self) -> f32 {
        let fighters = self.ships.iter().filter(|ship| ship.role == ShipRole::Fighter);
        fighters.map(|ship| ship.speed).fold(myriad_protocol::Course::MAX_SPEED, f32::min)
    }
}

//! What wildlife means to a planet: the income that its spores add, and the hunters near it.

use glam::Vec3Swizzles;
use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Chart, Creature, Species, Strategic, ZoneLife};

use super::WildlifeRules;
use super::ecology::Ecology;
use super::habitat::Habitat;
use crate::constants::MatchConstants;
use crate::planets::{Economy, PERIOD};
use crate::rules::Goods;
use crate::schedule::columns;

/// A row for each planet. A spore counts by its size.
pub(super) fn survey(
    ecology: &Ecology,
    chart: &Chart,
    habitat: &Habitat,
    rules: &WildlifeRules,
) -> Vec<ZoneLife> {
    let of = |species| ecology.lives.iter().filter(move |life| life.shown.species == species);
    let spores: Vec<_> =
        of(Species::Spore).map(|it| (it.place, u32::from(it.shown.size))).collect();
    let reach = rules.bloom_reach * habitat.scale;
    let row = |planet: &myriad_protocol::Planet| {
        let centre = planet.position.xz();
        let near =
            spores.iter().filter(|(place, _)| place.distance_squared(centre) < reach * reach);
        let grown =
            near.map(|(_, size)| size + 1).sum::<u32>() as f32 / f32::from(Creature::FULL_SIZE + 1);
        let bloom = (grown * rules.bloom_per_spore).min(rules.most_bloom);
        ZoneLife { bloom: (bloom * 100.0 + 0.5) as u16, hunters: 0 }
    };
    let mut zones: Vec<_> = chart.planets.iter().map(row).collect();
    of(Species::Hunter).for_each(|hunter| zones[hunter.zone.index()].hunters += 1);
    zones
}

#[system]
pub(super) fn harvest_spores(
    world: &mut SubWorld,
    planets: &mut Query<&mut Economy>,
    #[resource] constants: &MatchConstants,
    #[resource] view: &Strategic,
) {
    let storage = Goods::splat(constants.figures.galaxy.storage);
    for (economy, zone) in columns!(mut planets, world).iter_mut().zip(&view.wildlife.zones) {
        let harvest = economy.income * f32::from(zone.bloom) / 100.0;
        economy.income += harvest;
        economy.stock = (economy.stock + harvest * PERIOD.seconds()).min(storage);
    }
}

//! Planets earn, and their labs and their development add to what they earn and build.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Boon, Doctrine, Empires, Landmark};

use super::{Building, Economy, Holding, PERIOD};
use crate::constants::MatchConstants;
use crate::rules::{Goods, Research};
use crate::schedule::columns;
use crate::ships::Bonuses;

#[system]
pub(super) fn earn_income(
    world: &mut SubWorld,
    planets: &mut Query<(&Holding, &mut Economy)>,
    moons: &mut Query<&Building>,
    #[resource] constants: &MatchConstants,
    #[resource] empires: &Empires,
) {
    let (mut planet_world, moon_world) = world.split_for_query(planets);
    let buildings = columns!(moons, &moon_world);
    let storage = Goods::splat(constants.figures.galaxy.storage);
    let (holdings, economies) = columns!(mut planets, &mut planet_world);
    for (planet, (holding, economy)) in
        constants.chart.planet_ids().zip(holdings.iter().zip(economies))
    {
        economy.income = constants.chart.planet(planet).income.into();
        economy.bonuses = Bonuses::NONE;
        let standing = buildings[constants.moons_of(planet)].iter().filter_map(Building::standing);
        for research in
            standing.filter_map(|it| constants.units.building(it.kind).research.as_ref())
        {
            economy.fund(research, constants.figures.limits.lab_bonus);
        }
        let (rules, level) =
            (&constants.figures.treasury, f32::from(empires.province(planet).level));
        economy.income *= 1.0 + rules.develop.income * level;
        economy.bonuses.production *= 1.0 + rules.develop.production * level;
        if holding.owner.is_some_and(|owner| empires.follows(owner, Doctrine::Mobilisation)) {
            economy.bonuses.production *= rules.doctrines.mobilised_production;
        }
        if holding.owner.is_some_and(|owner| empires.holds(owner, Landmark::Foundry)) {
            economy.bonuses.production *= 1.0 + rules.landmarks.foundry;
        }
        if let Some(owner) = holding.owner {
            let boon = |boon, each: f32| 1.0 + each * f32::from(empires.boons(owner, boon));
            let industry = boon(Boon::Industry, rules.boons.industry);
            let plating = boon(Boon::Plating, rules.boons.plating);
            economy.income *= industry;
            economy.bonuses.production *= industry * constants.figures.teams.vigour(owner);
            economy.bonuses.health *= plating;
            economy.bonuses.damage *= plating;
        }
        economy.stock = (economy.stock + economy.income * PERIOD.seconds()).min(storage);
    }
}

impl Economy {
    /// Pays only if all of `cost` is in stock.
    pub(super) fn pay(&mut self, cost: Goods) -> bool {
        let affordable = self.stock.cmpge(cost).all();
        if affordable {
            self.stock -= cost;
        }
        affordable
    }

    fn fund(&mut self, research: &Research, ceiling: f32) {
        if !self.pay(research.upkeep * PERIOD.seconds()) {
            return;
        }
        self.income += research.income;
        let bonuses = &mut self.bonuses;
        for (bonus, added) in [
            (&mut bonuses.speed, research.speed),
            (&mut bonuses.acceleration, research.acceleration),
            (&mut bonuses.health, research.health),
            (&mut bonuses.damage, research.damage),
            (&mut bonuses.production, research.production),
        ] {
            *bonus = (*bonus + added).min(ceiling);
        }
    }
}

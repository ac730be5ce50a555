//! Factories turn their planet's stock into ships.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{
    BuildingKind, Empires, ShipRole, ShipTypeId, Strategic, TeamId, Tick, Ticks,
};
use serde::{Deserialize, Serialize};

use super::{Building, Economy, Holding, Lot, PERIOD};
use crate::constants::MatchConstants;
use crate::plans::TeamPlans;
use crate::random::{Purpose, Random};
use crate::rules::ShipRules;
use crate::schedule::{Outbox, columns};
use crate::ships::{Bonuses, Census, Launch};

/// What a factory is doing.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Production {
    Idle,
    /// It has picked a ship that it cannot pay for yet.
    Saving {
        kind: ShipTypeId,
        until: Tick,
    },
    Building {
        kind: ShipTypeId,
        bonuses: Bonuses,
        seconds_left: f32,
    },
}

/// What a team's caps still allow.
#[derive(Clone, Copy)]
struct SpareCapacity {
    fighters: bool,
    civilians: bool,
}

impl SpareCapacity {
    fn of(
        team: TeamId,
        constants: &MatchConstants,
        census: &Census,
        view: &Strategic,
        empires: &Empires,
    ) -> Self {
        let limits = &constants.figures.limits;
        if let Some(ships) = constants.scenario.ships() {
            // Factories are far from a brawl, so they may add only a few ships to it.
            let at_large = constants
                .arena
                .map_or(0, |arena| census.ships().saturating_sub(view.ships_in(arena)));
            let open = census.ships() < ships && at_large < ships / 50;
            return Self { fighters: open, civilians: open };
        }
        let cap = constants.figures.supply_cap(view.scores[team.index()].planets, empires, team);
        let (fighters, all) = census.supply(&constants.units, team);
        let open = census.ships() < limits.ships && all < cap && view.standing.outcome.is_none();
        Self { fighters: open && fighters < cap * (1.0 - limits.civilian_share), civilians: open }
    }

    fn allows(self, ship: &ShipRules) -> bool {
        if ship.role == ShipRole::Fighter { self.fighters } else { self.civilians }
    }
}

struct Factory<'a> {
    now: Tick,
    constants: &'a MatchConstants,
    economy: &'a mut Economy,
    weights: &'a [f32],
    spare: SpareCapacity,
    random: Random,
}

impl Factory<'_> {
    /// Works for one period. Time left over from one ship goes into the next.
    fn run(&mut self, line: &mut Production, mut launch: impl FnMut(ShipTypeId, Bonuses)) {
        let mut seconds = PERIOD.seconds();
        loop {
            match line {
                Production::Building { seconds_left, .. } if *seconds_left > seconds => {
                    *seconds_left -= seconds;
                    return;
                }
                &mut Production::Building { kind, bonuses, seconds_left } => {
                    seconds -= seconds_left;
                    launch(kind, bonuses);
                    *line = Production::Idle;
                }
                Production::Idle => {
                    let Some(kind) = self.pick() else { return };
                    let patience =
                        Ticks::from_seconds(self.constants.figures.limits.saving_seconds);
                    *line = Production::Saving { kind, until: self.now + patience };
                }
                &mut Production::Saving { kind, until } => {
                    let ship = self.constants.units.ship(kind);
                    if self.now > until || !self.spare.allows(ship) {
                        *line = Production::Idle;
                    } else if self.economy.pay(ship.cost) {
                        let bonuses = self.economy.bonuses;
                        let seconds_left = ship.build_seconds / bonuses.production;
                        *line = Production::Building { kind, bonuses, seconds_left };
                    } else {
                        return;
                    }
                }
            }
        }
    }

    /// A draw among the ships that the planet can pay for now, or soon.
    fn pick(&mut self) -> Option<ShipTypeId> {
        let soon =
            self.economy.stock + self.economy.income * self.constants.figures.limits.saving_seconds;
        let weights = self.constants.units.ships.iter().zip(self.weights).map(|(ship, &weight)| {
            if self.spare.allows(ship) && soon.cmpge(ship.cost).all() { weight } else { 0.0 }
        });
        self.random.draw(weights).map(|index| ShipTypeId(index as u8))
    }
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn run_factories(
    world: &mut SubWorld,
    moons: &mut Query<&mut Building>,
    planets: &mut Query<(&Holding, &mut Economy)>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] census: &Census,
    #[resource] view: &Strategic,
    #[resource] plans: &TeamPlans,
    #[resource] empires: &Empires,
    #[resource] launches: &mut Outbox<Launch>,
) {
    let (mut moon_world, mut planet_world) = world.split_for_query(moons);
    let (holdings, economies) = columns!(mut planets, &mut planet_world);
    let spares: Vec<_> = constants
        .chart
        .team_ids()
        .map(|team| SpareCapacity::of(team, constants, census, view, empires))
        .collect();
    for (moon, Building { planet, lot, .. }) in
        columns!(mut moons, &mut moon_world).iter_mut().enumerate()
    {
        let Lot::Standing(structure) = lot else { continue };
        let team = structure.owner;
        let is_factory = constants.units.building(structure.kind).kind == BuildingKind::Factory;
        if !is_factory || view.teams[team.index()].defeated {
            continue;
        }
        let mut factory = Factory {
            now: *now,
            constants,
            economy: &mut economies[planet.index()],
            weights: &plans.0[team.index()].production,
            spare: spares[team.index()],
            random: constants.random(moon as u32, *now, Purpose::Production),
        };
        factory.run(&mut structure.line, |kind, bonuses| {
            let is_fighter = constants.units.ship(kind).role == ShipRole::Fighter;
            let rally = holdings[planet.index()].rally.filter(|_| is_fighter);
            let launch = Launch::new(team, kind, constants.moons[moon].position, *planet);
            // By then the team's plan knows of a rally point that was only just set.
            let patience = if rally.is_some() { Ticks::SECOND } else { Ticks(0) };
            launches.send(Launch { bonuses, rally, patience, ..launch });
        });
    }
}

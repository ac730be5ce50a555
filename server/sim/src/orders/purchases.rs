//! Spends a treasury.

use glam::UVec3;
use myriad_protocol::control::Name;
use myriad_protocol::{
    Boon, BuildingKind, Keel, Mouth, OrderRefusal, PlanetId, Purchase, PurchaseRefusal, TeamId,
    Tick, Ticks, Wormhole,
};

use super::CommandContext;
use crate::galaxy::mouth_offset;
use crate::planets::{Building, Lot, Structure};
use crate::random::Purpose;
use crate::scenario::near;
use crate::ships::Launch;

const TITANS: [&str; 12] = [
    "Leviathan",
    "Nemesis",
    "Colossus",
    "Tempest",
    "Sovereign",
    "Behemoth",
    "Eclipse",
    "Juggernaut",
    "Dominion",
    "Maelstrom",
    "Vanguard",
    "Oblivion",
];

impl CommandContext<'_> {
    pub(super) fn buy(&mut self, team: TeamId, purchase: Purchase) -> Result<(), OrderRefusal> {
        let Self { now, constants, .. } = *self;
        let catalogue = constants
            .catalogue
            .as_ref()
            .ok_or(OrderRefusal::Purchase(PurchaseRefusal::NoTreasury))?;
        purchase.planet().into_iter().try_for_each(|planet| self.check_owned(team, &[planet]))?;
        if purchase == Purchase::Levy && !self.has_room_for(team, catalogue.levy_strength) {
            return Err(OrderRefusal::Purchase(PurchaseRefusal::NoSupply));
        }
        let price = catalogue.quote((&constants.chart, self.view, self.empires), team, purchase);
        let (price, empire) =
            (price.map_err(OrderRefusal::Purchase)?, &mut self.empires.teams[team.index()]);
        let short = [0, 1, 2].map(|it| price[it].saturating_sub(empire.treasury[it]));
        if short != [0; 3] {
            return Err(OrderRefusal::Purchase(PurchaseRefusal::TooDear(short)));
        }
        empire.treasury = [0, 1, 2].map(|it| empire.treasury[it] - price[it]);

        let after = |seconds: u32| now + Ticks(seconds * Ticks::SECOND.0);
        let (rules, capital) = (&constants.figures.treasury, empire.capital.unwrap_or_default());
        match purchase {
            Purchase::Develop(planet) => {
                empire.development += 1;
                self.empires.planets[planet.index()].level += 1;
            }
            Purchase::Starbase(planet) => {
                let site = Lot::Site { kind: catalogue.starbase_type, progress: 0.0 };
                *self.least_missed_moon(planet) = Building { planet, lot: site, planned: None };
            }
            Purchase::Gate(planet) => {
                let mut random = constants.random(planet.0.into(), now, Purpose::Gate);
                let mouths = [capital, planet].map(|planet| {
                    let offset = mouth_offset(&constants.chart, planet, constants.leg, &mut random);
                    let position = constants.chart.planet(planet).position + offset;
                    Mouth { planet, position: position.round().as_ivec3() }
                });
                let (opens, closes) = (after(rules.gate.seconds), Tick::NEVER);
                self.view.wormholes.push(Wormhole { mouths, opens, closes });
            }
            Purchase::Titan => {
                let name = TITANS
                    [constants.random(team.0.into(), now, Purpose::Muster).below(TITANS.len())];
                let launches = after(rules.titan.seconds);
                empire.keel = Some(Keel { name: Name::lossy(name), planet: capital, launches });
            }
            Purchase::Age(doctrine) => {
                empire.doctrines.push(doctrine);
                empire.aged_at = now;
            }
            Purchase::Levy => {
                self.muster(team, capital, catalogue.levy_strength as f32);
            }
            Purchase::Boon(boon) => {
                empire.boons_due -= 1;
                empire.boons[boon as usize] = empire.boons[boon as usize].saturating_add(1);
                match boon {
                    Boon::Windfall => {
                        let funds = UVec3::from(empire.treasury);
                        empire.treasury = funds.saturating_add(rules.boons.windfall.into()).into();
                    }
                    Boon::Reserves => {
                        let cap = self.view.scores[team.index()].supply_cap;
                        self.muster(team, capital, rules.boons.reserves * cap as f32);
                    }
                    // They change a rule where that rule is applied.
                    Boon::Plating | Boon::Quarters | Boon::Industry => {}
                }
            }
        }
        Ok(())
    }

    fn muster(&mut self, team: TeamId, capital: PlanetId, strength: f32) {
        let Self { now, constants, .. } = *self;

        let kinds = constants.units.muster(self.view.teams[team.index()].mix, strength);
        let kinds = kinds.flat_map(|(kind, ships)| (0..ships).map(move |_| kind));
        let mut random = constants.random(team.0.into(), now, Purpose::Muster);
        for kind in kinds.take(self.room_for_ships() as usize) {
            let position = near(constants, capital, &mut random);
            self.launches.send(Launch::new(team, kind, position, capital));
        }
    }

    /// Ships that are yet to appear count too, or a pause would let any number past the supply cap.
    fn has_room_for(&self, team: TeamId, strength: u32) -> bool {
        let (score, units) = (&self.view.scores[team.index()], &self.constants.units);
        let waiting = self.launches.waiting().iter().filter(|launch| launch.team == team);
        let waiting: u32 = waiting.map(|launch| u32::from(units.ship(launch.kind).strength)).sum();
        let supply = score.supply_cap.saturating_sub(score.supply_used + waiting);
        strength <= supply.min(self.room_for_ships())
    }

    fn room_for_ships(&self) -> u32 {
        let taken = self.census.ships() + self.launches.waiting().len() as u32;
        self.constants.figures.limits.ships.saturating_sub(taken)
    }

    /// An empty one, or else a site, a turret, a lab and only then a factory. The quote has made sure
    /// that there is one without a starbase.
    fn least_missed_moon(&mut self, planet: PlanetId) -> &mut Building {
        let units = &self.constants.units;
        let worth = |building: &&mut Building| match building.lot {
            Lot::Site { kind, .. } | Lot::Standing(Structure { kind, .. })
                if Some(kind) == units.starbase =>
            {
                5
            }
            Lot::Empty => 0,
            Lot::Site { .. } => 1,
            Lot::Standing(Structure { kind, .. }) => match units.building(kind).kind {
                BuildingKind::Turret => 2,
                BuildingKind::Lab => 3,
                BuildingKind::Factory => 4,
            },
        };
        let moons = self.buildings[self.constants.moons_of(planet)].iter_mut();
        moons.min_by_key(worth).expect("a quote needs a moon")
    }
}

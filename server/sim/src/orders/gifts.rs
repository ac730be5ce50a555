//! Gives another team funds, a planet or a fleet. Each has been allowed by the giver's view.

use myriad_protocol::{
    FleetId, Gift, OrderRefusal, OvertureRefusal, PlanetId, Source, TeamId, Tribute,
};

use super::CommandContext;
use crate::combat::Graveyard;
use crate::planets::Transfer;
use crate::ships::{Bonuses, Launch};

impl CommandContext<'_> {
    pub(super) fn pay_tribute(&mut self, from: TeamId, to: TeamId) -> Result<(), OrderRefusal> {
        let funds = self.empires.of(from).map(|empire| empire.treasury.map(|it| it / 2));
        let funds = (funds.filter(|&funds| funds != [0; 3]))
            .ok_or(OrderRefusal::Overture(OvertureRefusal::NothingToGive))?;
        for (resource, amount) in funds.into_iter().enumerate() {
            self.empires.teams[from.index()].treasury[resource] -= amount;
            let theirs = &mut self.empires.teams[to.index()].treasury[resource];
            *theirs = theirs.saturating_add(amount);
        }
        self.announce(from, to, Gift::Funds(funds));
        Ok(())
    }

    pub(super) fn cede(
        &mut self,
        from: TeamId,
        to: TeamId,
        planet: PlanetId,
    ) -> Result<(), OrderRefusal> {
        self.check_owned(from, &[planet])?;
        if !self.constants.chart.allied(from, to) {
            // It is refused if no fighters are there.
            self.recall(from, None, &[Source::Planet(planet)]).ok();
        }
        self.transfers.send(Transfer { planet, to: Some(to) });
        self.announce(from, to, Gift::Planet(planet));
        Ok(())
    }

    /// A ship's team is part of its id, so each is struck off, and launched again where it is. Its
    /// wounds become part of its make, or a gift would be a way to mend it.
    pub(super) fn hand_over(
        &mut self,
        from: TeamId,
        to: TeamId,
        fleet: FleetId,
    ) -> Result<(), OrderRefusal> {
        let slot = self.own_fleet(from, fleet)?;
        let (constants, crew) = (self.constants, self.census.crew(slot).clone());
        let Self { census, allocator, sighting_log, .. } = self;
        let mut graveyard = Graveyard { constants, census, allocator, sighting_log };
        for ship in crew.roster {
            let body = &mut self.bodies[ship.index()];
            let (kind, position) = (body.ship.kind, body.ship.course.position_at(self.now));
            let usual = constants.units.ship(kind).health;
            let (health, damage) = (body.hit_points / usual, body.full_hit_points / usual);
            let bonuses = Bonuses { health, damage, ..Bonuses::NONE };
            self.launches.send(Launch { bonuses, ..Launch::new(to, kind, position, body.zone) });
            graveyard.bury(ship, body, &mut self.wakes[ship.index()]);
        }
        self.fleets.disband(slot);
        self.announce(from, to, Gift::Fleet(crew.might));
        Ok(())
    }

    fn announce(&mut self, from: TeamId, to: TeamId, gift: Gift) {
        let (at, tributes) = (self.now, &mut self.diplomacy().tributes);
        tributes.retain(|it| it.from != from);
        tributes.push(Tribute { from, to, gift, at });
    }
}

//! The orders that claim fighters and move them: Send, Recall and Release.

use std::collections::BTreeSet;

use myriad_protocol::{
    Fleet, FleetId, FleetTask, OrderRefusal, PlanetId, PlayerId, Share, ShipRole, ShipSlot, Source,
    TeamId, Timing, check_truces,
};

use super::{Answer, CommandContext};
use crate::fleets::{MAX_PER_TEAM, MAX_TARGETS, Party, assign, rouse};
use crate::ships::FleetSlot;

/// The fighters that one source stands for.
struct Fighters {
    planet: PlanetId,
    /// The fleets among them.
    fleets: Vec<FleetSlot>,
    slots: Vec<ShipSlot>,
}

impl CommandContext<'_> {
    pub(super) fn send(
        &mut self,
        team: TeamId,
        author: Option<PlayerId>,
        sources: &[Source],
        share: Share,
        to: PlanetId,
        timing: Timing,
    ) -> Answer {
        self.check_planet(to)?;
        let groups = self.groups(team, sources, false)?;
        if groups.iter().any(|group| !self.network.are_connected(group.planet, to)) {
            return Err(OrderRefusal::NoLane { to, take_first: None });
        }
        check_truces(self.views.of(team, self.view), team, groups.iter().map(|it| it.planet), to)?;
        // Only a fleet that is busy has anything to queue behind.
        let busy = |group: &Fighters| match group.fleets[..] {
            [slot] if timing == Timing::Queued && self.is_whole_fleet(group) => {
                let fleet = &self.fleets[slot];
                (!fleet.targets.is_empty() || fleet.shown.task == FleetTask::Retreating)
                    .then_some(slot)
            }
            _ => None,
        };
        let queued: Vec<_> = groups.iter().filter_map(busy).collect();
        if queued.iter().any(|&slot| self.fleets[slot].targets.len() >= MAX_TARGETS.into()) {
            return Err(OrderRefusal::QueueFull { limit: MAX_TARGETS });
        }
        let leaving: Vec<_> = groups.iter().filter(|group| busy(group).is_none()).collect();
        self.check_room(team, leaving.iter().copied(), share)?;

        let mut answer = Vec::new();
        for slot in queued {
            let fleet = &mut self.fleets[slot];
            fleet.targets.push_back(to);
            fleet.shown.author = author;
            answer.push(fleet.id);
        }
        for (index, group) in leaving.iter().enumerate() {
            let slot = self.claim(team, author, group, share);
            let fleet = &mut self.fleets[slot];
            fleet.targets.push_back(to);
            if fleet.shown.task == FleetTask::Holding {
                fleet.shown.task = FleetTask::Waiting;
            }
            let party = match timing {
                Timing::Together if index + 1 == leaving.len() => Party::LastMember,
                Timing::Together => Party::Member,
                Timing::Now | Timing::Queued => Party::Alone,
            };
            self.queue.request(fleet, party);
            answer.push(fleet.id);
        }
        Ok(answer)
    }

    pub(super) fn recall(
        &mut self,
        team: TeamId,
        author: Option<PlayerId>,
        sources: &[Source],
    ) -> Answer {
        let groups = self.groups(team, sources, true)?;
        let havens =
            groups.iter().map(|group| self.haven(team, group).ok_or(OrderRefusal::NowhereToRun));
        let havens = havens.collect::<Result<Vec<_>, _>>()?;
        self.check_room(team, groups.iter(), Share::All)?;
        let retreat = |(group, haven)| {
            let slot = self.claim(team, author, group, Share::All);
            let fleet = &mut self.fleets[slot];
            fleet.depart(haven, FleetTask::Retreating, self.now, &self.constants.chart, self.view);
            fleet.id
        };
        Ok(groups.iter().zip(havens).map(retreat).collect())
    }

    pub(super) fn release(&mut self, team: TeamId, sources: &[Source]) -> Answer {
        let groups = self.groups(team, sources, false).map_err(|refusal| match refusal {
            OrderRefusal::NoFighters(planet) => OrderRefusal::NoFleet(planet),
            other => other,
        })?;
        let slots: Vec<_> = groups.iter().flat_map(|group| group.fleets.clone()).collect();
        if slots.is_empty() {
            return Err(OrderRefusal::NoFleet(groups[0].planet));
        }
        let disband = |slot| {
            let (id, slots) = (self.fleets[slot].id, self.census.crew(slot).roster.clone());
            assign(&slots, None, self.bodies, self.census, &self.constants.units);
            rouse(&slots, self.wakes, self.now);
            self.fleets.disband(slot);
            id
        };
        Ok(slots.into_iter().map(disband).collect())
    }

    /// People who take a team over should not inherit a clutter of fleets that are doing nothing.
    pub(super) fn release_idle_ai_fleets(&mut self, team: TeamId) {
        let idle = self.fleets.of(team).filter(|(slot, fleet)| {
            let is_alive = !self.census.crew(*slot).roster.is_empty();
            is_alive && fleet.shown.task == FleetTask::Holding && fleet.shown.author.is_none()
        });
        let sources: Vec<_> = idle.map(|(_, fleet)| Source::Fleet(fleet.id)).collect();
        // It is refused only if there are none.
        self.release(team, &sources).ok();
    }

    /// One group for each source that has fighters, and at least one. No ship is in two. A planet
    /// stands for the fleets bound for it too, if `with_inbound`.
    fn groups(
        &self,
        team: TeamId,
        sources: &[Source],
        with_inbound: bool,
    ) -> Result<Vec<Fighters>, OrderRefusal> {
        let (mut groups, mut if_none) = (Vec::<Fighters>::new(), OrderRefusal::NothingSelected);
        // Planets sort first, so they get the fleets that are also named by themselves.
        for &source in sources.iter().collect::<BTreeSet<_>>() {
            let (planet, mut fleets, mut slots) = match source {
                Source::Planet(planet) => {
                    self.check_planet(planet)?;
                    if_none = OrderRefusal::NoFighters(planet);
                    let fleets = self.fleets.of(team).filter(|(_, fleet)| {
                        fleet.shown.next == planet
                            && (with_inbound || fleet.shown.stopped_at().is_some())
                    });
                    (planet, fleets.map(|(slot, _)| slot).collect(), self.unclaimed(team, planet))
                }
                Source::Fleet(id) => {
                    let slot = self.own_fleet(team, id)?;
                    (self.fleets[slot].shown.next, vec![slot], Vec::new())
                }
            };
            fleets.retain(|slot| groups.iter().all(|group| !group.fleets.contains(slot)));
            slots.extend(fleets.iter().flat_map(|&slot| &self.census.crew(slot).roster));
            if !slots.is_empty() {
                groups.push(Fighters { planet, fleets, slots });
            }
        }
        if groups.is_empty() { Err(if_none) } else { Ok(groups) }
    }

    /// A fleet that the team does not know of is refused like one that never was.
    pub(super) fn own_fleet(&self, team: TeamId, id: FleetId) -> Result<FleetSlot, OrderRefusal> {
        let mut own =
            self.fleets.of(team).filter(|&(slot, _)| !self.census.crew(slot).roster.is_empty());
        let known = self.views.of(team, self.view).fleets.get(&id);
        own.find(|(_, fleet)| fleet.id == id).map(|(slot, _)| slot).ok_or(match known {
            Some(fleet) if fleet.team != team => OrderRefusal::NotYourFleet(id),
            _ => OrderRefusal::FleetGone(id),
        })
    }

    fn unclaimed(&self, team: TeamId, planet: PlanetId) -> Vec<ShipSlot> {
        let roster =
            self.census.presence(planet, team).into_iter().flat_map(|presence| &presence.roster);
        let is_free_fighter = |slot: &ShipSlot| {
            let body = &self.bodies[slot.index()];
            body.fleet.is_none()
                && self.constants.units.ship(body.ship.kind).role == ShipRole::Fighter
        };
        roster.copied().filter(is_free_fighter).collect()
    }

    fn is_whole_fleet(&self, group: &Fighters) -> bool {
        matches!(group.fleets[..], [slot] if self.census.crew(slot).roster.len() == group.slots.len())
    }

    fn check_room<'g>(
        &self,
        team: TeamId,
        groups: impl Iterator<Item = &'g Fighters>,
        share: Share,
    ) -> Result<(), OrderRefusal> {
        let formed = groups.filter(|group| share != Share::All || group.fleets.is_empty()).count();
        if self.fleets.of(team).count() + formed > MAX_PER_TEAM.into() {
            return Err(OrderRefusal::TooManyFleets { limit: MAX_PER_TEAM });
        }
        Ok(())
    }

    /// Makes a share of the group one fleet, with no orders. All of a fleet keeps its name.
    fn claim(
        &mut self,
        team: TeamId,
        author: Option<PlayerId>,
        group: &Fighters,
        share: Share,
    ) -> FleetSlot {
        let slot = match group.fleets.first() {
            Some(&first) if share == Share::All => first,
            parent => {
                let slot = self.fleets.form(team, group.planet, self.now);
                if let Some(&parent) = parent {
                    let (leg, shown) =
                        (self.fleets[parent].shown.clone(), &mut self.fleets[slot].shown);
                    *shown = Fleet { call_sign: shown.call_sign, ..leg };
                }
                slot
            }
        };
        // Taking ships at even steps through each type leaves both parts with the same mix.
        let mut slots = group.slots.clone();
        slots.sort_by_key(|slot| self.bodies[slot.index()].ship.kind);
        let mut seen = 0;
        slots.retain(|_| {
            seen += 1;
            share.of(seen) > share.of(seen - 1)
        });
        assign(&slots, Some(slot), self.bodies, self.census, &self.constants.units);
        rouse(&slots, self.wakes, self.now);
        for &emptied in group.fleets.iter().filter(|&&it| self.census.crew(it).roster.is_empty()) {
            self.fleets.disband(emptied);
        }
        let fleet = &mut self.fleets[slot];
        fleet.shown.author = author;
        fleet.route.clear();
        fleet.targets.clear();
        (fleet.has_fresh_order, fleet.leave_at) = (true, self.now);
        slot
    }

    /// The nearest friendly planet, other than where the group has stopped, and at peace if any is.
    fn haven(&self, team: TeamId, group: &Fighters) -> Option<PlanetId> {
        let (chart, view) = (&self.constants.chart, self.views.of(team, self.view));
        let fleet = group.fleets.first().map(|&slot| &self.fleets[slot].shown);
        let here = fleet
            .map_or(chart.planet(group.planet).position, |it| it.position(chart, self.now.into()));
        let friendly = chart.planet_ids().filter(|&planet| view.is_friendly(chart, planet, team));
        let is_under_way =
            self.is_whole_fleet(group) && fleet.is_some_and(|it| it.stopped_at().is_none());
        friendly.filter(|&planet| is_under_way || planet != group.planet).min_by_key(|&planet| {
            let enemies = view.enemies_at(chart, planet, team).strength;
            let is_overrun = enemies > view.friends_at(chart, planet, team).strength;
            (is_overrun, chart.planet(planet).position.distance(here).to_bits())
        })
    }
}

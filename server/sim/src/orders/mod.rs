//! Checks and carries out what players, commanders and the host ask for.
//!
//! A command is checked in full before anything changes, so a refused one changes nothing.

mod gifts;
mod movement;
mod overtures;
mod purchases;

use legion::{IntoQuery, Resources, World};
use myriad_protocol::{
    Autopilot, BuildingTypeId, Empires, FleetId, FleetTask, Mouth, Order, OrderRefusal, PlanetId,
    PlayerId, Strategic, TeamId, Tick, check_truces, route,
};
use serde::{Deserialize, Serialize};

use crate::Personality;
use crate::constants::MatchConstants;
use crate::fleets::{Fleets, Party, RouteQueue, rouse};
use crate::galaxy::Network;
use crate::planets::{Building, Holding, Transfer};
use crate::schedule::{Outbox, columns};
use crate::ships::{Body, Census, Launch, SightingLog, SlotAllocator, Wake};
use crate::teams::{Defeated, Teams, Views};

/// Anything from outside that affects a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Order {
        team: TeamId,
        author: Option<PlayerId>,
        order: Order,
    },
    /// While a team is not attended, all of its autopilot is on.
    Attend {
        team: TeamId,
        attended: bool,
    },
    /// `None` hands the team to people.
    Appoint {
        team: TeamId,
        commander: Option<Personality>,
    },
    /// Opens or closes the lane between two planets.
    SetLane {
        between: [PlanetId; 2],
        open: bool,
    },
    /// See [`Simulation::tune`](crate::Simulation::tune), which says why it refuses.
    Tune {
        key: String,
        value: f64,
    },
}

impl Command {
    /// The same command in a size that the map bounds, whatever a client padded it with.
    #[must_use]
    pub fn without_repeats(mut self) -> Self {
        fn tidy<T: Ord>(list: &mut Vec<T>) {
            list.sort_unstable();
            list.dedup();
            list.shrink_to_fit();
        }
        if let Self::Order { order, .. } = &mut self {
            match order {
                Order::Send { from, .. } | Order::Recall { from } | Order::Release { from } => {
                    tidy(from)
                }
                Order::Rally { from: planets, .. } | Order::Role { planets, .. } => tidy(planets),
                Order::Build { .. }
                | Order::Mix(_)
                | Order::Autopilot(_)
                | Order::Surrender
                | Order::Buy(_)
                | Order::Treat(..) => {}
            }
        }
        self
    }
}

/// The fleets that a command formed or moved.
pub(crate) type Answer = Result<Vec<FleetId>, OrderRefusal>;

/// All that a command can touch.
struct CommandContext<'a> {
    now: Tick,
    constants: &'a MatchConstants,
    bodies: &'a mut [Body],
    wakes: &'a mut [Wake],
    holdings: &'a mut [Holding],
    buildings: &'a mut [Building],
    view: &'a mut Strategic,
    views: &'a Views,
    network: &'a mut Network,
    census: &'a mut Census,
    fleets: &'a mut Fleets,
    queue: &'a mut RouteQueue,
    teams: &'a mut Teams,
    empires: &'a mut Empires,
    transfers: &'a mut Outbox<Transfer>,
    defeats: &'a mut Outbox<Defeated>,
    launches: &'a mut Outbox<Launch>,
    allocator: &'a mut SlotAllocator,
    sighting_log: &'a mut SightingLog,
}

/// Runs between ticks.
pub(crate) fn execute(command: &Command, world: &mut World, resources: &Resources) -> Answer {
    const THERE: &str = "the simulation made every resource";
    let (mut ships, mut rest) = world.split::<(&mut Body, &mut Wake)>();
    let (mut planets, mut moons) = rest.split::<&mut Holding>();
    let (bodies, wakes) = columns!(mut <(&mut Body, &mut Wake)>::query(), &mut ships);
    CommandContext {
        now: *resources.get().expect(THERE),
        constants: &resources.get().expect(THERE),
        bodies,
        wakes,
        holdings: columns!(mut <&mut Holding>::query(), &mut planets),
        buildings: columns!(mut <&mut Building>::query(), &mut moons),
        view: &mut resources.get_mut().expect(THERE),
        views: &resources.get().expect(THERE),
        network: &mut resources.get_mut().expect(THERE),
        census: &mut resources.get_mut().expect(THERE),
        fleets: &mut resources.get_mut().expect(THERE),
        queue: &mut resources.get_mut().expect(THERE),
        teams: &mut resources.get_mut().expect(THERE),
        empires: &mut resources.get_mut().expect(THERE),
        transfers: &mut resources.get_mut().expect(THERE),
        defeats: &mut resources.get_mut().expect(THERE),
        launches: &mut resources.get_mut().expect(THERE),
        allocator: &mut resources.get_mut().expect(THERE),
        sighting_log: &mut resources.get_mut().expect(THERE),
    }
    .execute(command)
}

impl CommandContext<'_> {
    fn execute(&mut self, command: &Command) -> Answer {
        match *command {
            Command::Order { team, author, ref order } => return self.obey(team, author, order),
            Command::Attend { team, attended } => {
                self.check_team(team)?;
                self.teams.0[team.index()].state.unattended = !attended;
            }
            Command::Appoint { team, ref commander } => {
                self.check_team(team)?;
                let record = &mut self.teams.0[team.index()];
                record.appoint(commander.clone());
                if self.constants.scenario.ships().is_some() && record.commander.take().is_some() {
                    record.state.autopilot = Autopilot::FULL;
                }
                if commander.is_none() {
                    self.release_idle_ai_fleets(team);
                }
            }
            Command::SetLane { between, open } => self.set_lane(between, open)?,
            // Only a module's gets here. The log is the sole record of tuning, and holds none of those.
            Command::Tune { .. } => return Err(OrderRefusal::Unsupported),
        }
        Ok(Vec::new())
    }

    fn obey(&mut self, team: TeamId, author: Option<PlayerId>, order: &Order) -> Answer {
        self.check_team(team)?;
        if self.view.standing.outcome.is_some() {
            return Err(OrderRefusal::MatchOver);
        }
        if self.teams.0[team.index()].state.defeated {
            return Err(OrderRefusal::Defeated);
        }
        match *order {
            Order::Send { ref from, share, to, timing } => {
                return self.send(team, author, from, share, to, timing);
            }
            Order::Recall { ref from } => return self.recall(team, author, from),
            Order::Release { ref from } => return self.release(team, from),
            Order::Rally { ref from, to } => self.rally(team, from, to)?,
            Order::Role { ref planets, role } => {
                self.check_owned(team, planets)?;
                planets.iter().for_each(|planet| self.holdings[planet.index()].role = role);
            }
            Order::Build { planet, moon, building } => {
                self.plan_building(team, planet, moon, building)?
            }
            Order::Mix(mix) => self.teams.0[team.index()].state.mix = mix,
            Order::Autopilot(switches) => self.teams.0[team.index()].state.autopilot = switches,
            Order::Surrender => self.surrender(team),
            Order::Buy(purchase) => self.buy(team, purchase)?,
            Order::Treat(other, overture) => self.treat(team, other, overture)?,
        }
        Ok(Vec::new())
    }

    fn rally(
        &mut self,
        team: TeamId,
        from: &[PlanetId],
        to: Option<PlanetId>,
    ) -> Result<(), OrderRefusal> {
        self.check_owned(team, from)?;
        if let Some(to) = to {
            self.check_planet(to)?;
            // Rallied ships fly straight there and take nothing on the way.
            let (chart, view) = (&*self.constants.chart, self.views.of(team, self.view));
            check_truces(view, team, [], to)?;
            let is_friendly = |planet: &PlanetId| view.is_friendly(chart, *planet, team);
            if !is_friendly(&to) && !view.lanes[to.index()].iter().any(is_friendly) {
                let way = route(chart, view, team, from[0], to).planets;
                let take_first = way.into_iter().find(|planet| !is_friendly(planet));
                return Err(OrderRefusal::NoLane { to, take_first });
            }
        }
        from.iter().for_each(|planet| self.holdings[planet.index()].rally = to);
        Ok(())
    }

    fn plan_building(
        &mut self,
        team: TeamId,
        planet: PlanetId,
        moon: u8,
        kind: Option<BuildingTypeId>,
    ) -> Result<(), OrderRefusal> {
        self.check_owned(team, &[planet])?;
        if let Some(kind) = kind.filter(|kind| kind.index() >= self.constants.units.buildings.len())
        {
            return Err(OrderRefusal::NoSuchBuilding(kind));
        }
        if let Some(kind) = kind.filter(|_| kind == self.constants.units.starbase) {
            return Err(OrderRefusal::OnlyBought(kind));
        }
        let building = self.buildings[self.constants.moons_of(planet)].get_mut(usize::from(moon));
        building.ok_or(OrderRefusal::NoSuchMoon { planet, moon })?.planned = kind;
        Ok(())
    }

    fn surrender(&mut self, team: TeamId) {
        self.teams.0[team.index()].state.defeated = true;
        self.view.teams[team.index()].defeated = true;
        self.defeats.send(Defeated(team));
        for planet in
            self.constants.chart.planet_ids().filter(|&p| self.view.owner(p) == Some(team))
        {
            self.transfers.send(Transfer { planet, to: None });
        }
    }

    fn set_lane(&mut self, between: [PlanetId; 2], open: bool) -> Result<(), OrderRefusal> {
        between.iter().try_for_each(|&planet| self.check_planet(planet))?;
        self.network.set_lane(between, open);
        self.view.lanes.clone_from(self.network.lanes());
        let chart = &*self.constants.chart;
        for slot in self.fleets.slots() {
            let fleet = &mut self.fleets[slot];
            let shown = &fleet.shown;
            // A fleet that a wormhole has closed on has no business crossing the galaxy.
            let is_shut_out = shown.through.is_some_and(|[entry, exit]| {
                let here = shown.position(chart, self.now.into());
                let distance = |mouth: Mouth| here.distance(mouth.position.as_vec3());
                [entry, exit].iter().all(|mouth| between.contains(&mouth.planet))
                    && distance(entry) < distance(exit)
            });
            if is_shut_out && !open {
                fleet.depart(shown.from, FleetTask::Travelling, self.now, chart, self.view);
                fleet.route.clear();
                (fleet.shown.from, fleet.shown.arrives) = (fleet.shown.next, self.now);
                rouse(&self.census.crew(slot).roster, self.wakes, self.now);
            }
            let uses_it = |end: &PlanetId| fleet.shown.next == *end || fleet.route.contains(end);
            if !fleet.targets.is_empty() && (open || between.iter().any(uses_it)) {
                self.queue.request(fleet, Party::Alone);
            }
        }
        Ok(())
    }

    fn check_team(&self, team: TeamId) -> Result<(), OrderRefusal> {
        self.teams.0.get(team.index()).map(drop).ok_or(OrderRefusal::NoSuchTeam(team))
    }

    fn check_planet(&self, planet: PlanetId) -> Result<(), OrderRefusal> {
        self.holdings.get(planet.index()).map(drop).ok_or(OrderRefusal::NoSuchPlanet(planet))
    }

    fn check_owned(&self, team: TeamId, planets: &[PlanetId]) -> Result<(), OrderRefusal> {
        for &planet in planets {
            self.check_planet(planet)?;
            if self.holdings[planet.index()].owner != Some(team) {
                return Err(OrderRefusal::NotYourPlanet(planet));
            }
        }
        planets.first().map(drop).ok_or(OrderRefusal::NothingSelected)
    }
}

//! One match, stepped a tick at a time.

mod insight;
mod log;
mod tuning;

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use legion::systems::{Resource, Runnable};
use legion::{IntoQuery, Resources, World};
use myriad_protocol::control::Name;
use myriad_protocol::{
    Chart, FleetId, ModBoard, ModBoards, ModText, Order, OrderRefusal, Outcome, PlanetId, PlayerId,
    ShipSlot, Shot, Sighting, Strategic, Tables, TeamId, Tick, Ticks,
};

use crate::ai::{self, AiOrder};
use crate::checkpoint::{self, Checkpoint, Copies, Core, RestoreError, State};
use crate::constants::MatchConstants;
use crate::galaxy::Network;
use crate::module::{Installer, Keeper, Listing, Publisher};
use crate::schedule::{Outbox, Schedule, ScheduleBuilder, Stage, columns};
use crate::ships::{self, Body, Census, Launch, Pilot, SightingLog, SlotAllocator};
use crate::simulation::log::CommandLog;
use crate::standing::{victory, view};
use crate::teams::{Defeated, Teams, Views};
use crate::tiles::TileMap;
use crate::{
    Command, MatchSetup, Personality, Rules, SetupError, SystemTiming, Totals, combat, diplomacy,
    fleets, handbook, mods, orders, pilots, planets, reports, scenario, sensors, treasury,
};

/// Not `Send`, because legion's resources are not: build it on the thread that steps it.
pub struct Simulation {
    setup: MatchSetup,
    chart: Arc<Chart>,
    world: World,
    resources: Resources,
    schedule: Schedule,
    keepers: Vec<Keeper>,
    publishers: Vec<Publisher>,
    /// They show a command's effect at once, even while the match is paused.
    refreshers: Vec<Box<dyn Runnable>>,
    log: CommandLog,
    /// The last checkpoint's, whose memory the next takes over. Fresh memory would cost it a page
    /// fault for every 64 ships.
    last_copy: Cell<Option<Arc<State>>>,
}

impl Simulation {
    /// `threads` counts the caller's. It changes how fast the match runs and nothing else.
    pub fn new(setup: &MatchSetup, threads: usize) -> Result<Self, SetupError> {
        let mut simulation = Self::empty(setup, setup.chart()?, threads)?;
        let Self { world, resources, .. } = &mut simulation;
        let (constants, mut launches) =
            resources.get().zip(resources.get_mut()).expect("`empty` made both");
        scenario::populate(world, &constants, &mut launches);
        drop((constants, launches));
        simulation.refresh_view();
        let mut muster = scenario::reinforce_system();
        muster.prepare(&simulation.world);
        muster.run(&mut simulation.world, &mut simulation.resources);
        // Tick 0 launches the first ships, so that the match is whole before anybody looks.
        simulation.run_schedule();
        simulation.schedule.reset_timings();
        Ok(simulation)
    }

    /// Finds what [`Self::new`] would refuse of the setup's mods, without building a war.
    pub fn check_mods(setup: &MatchSetup) -> Result<(), SetupError> {
        if setup.rules.mods.is_empty() {
            return Ok(());
        }
        Self::empty(setup, setup.chart()?, 1).map(drop)
    }

    /// Carries on from the bytes of a [`Checkpoint`], exactly as the match would have.
    pub fn restore(bytes: &[u8], threads: usize) -> Result<Self, RestoreError> {
        Self::restore_with_modules(bytes, threads, &[])
    }

    /// The same for a match whose rules listed more modules, in this order.
    pub fn restore_with_modules(
        bytes: &[u8],
        threads: usize,
        modules: &[Listing],
    ) -> Result<Self, RestoreError> {
        let (Core { mut setup, chart, log, totals, state }, kept) = checkpoint::read(bytes)?;
        setup.rules = modules.iter().try_fold(setup.rules, |rules, &it| rules.with_module(it))?;
        setup.rules.require_modules()?;
        let mut simulation = Self::empty(&setup, Arc::unwrap_or_clone(chart), threads)?;
        state.install(&mut simulation.world, &mut simulation.resources);
        kept.install(&simulation.keepers, &mut simulation.resources)?;
        simulation.resources.insert(totals);
        log.into_iter().for_each(|(tick, command)| simulation.log.push(tick, command));
        simulation.retune().map_err(|_| RestoreError::Inconsistent)?;
        Ok(simulation)
    }

    /// A copy of the whole match. Taking it is quick, and another thread can encode it.
    pub fn checkpoint(&self) -> Checkpoint {
        let state = Arc::new(match self.last_copy.take().and_then(Arc::into_inner) {
            Some(mut state) => {
                state.refill(&self.world, &self.resources);
                state
            }
            None => State::copy_of(&self.world, &self.resources),
        });
        self.last_copy.set(Some(state.clone()));
        let core = Core {
            setup: self.setup.clone(),
            chart: self.chart.clone(),
            log: self.log().to_vec(),
            totals: self.totals(),
            state,
        };
        Checkpoint { core, modules: Copies::of(&self.keepers, &self.resources) }
    }

    pub fn setup(&self) -> &MatchSetup {
        &self.setup
    }

    /// The setup's, with what has been tuned since.
    pub fn rules(&self) -> Rules {
        self.resource::<MatchConstants>().rules.clone()
    }

    pub fn step(&mut self) {
        let from_ais = self.resource::<Outbox<AiOrder>>().waiting().to_vec();
        let command = |AiOrder { team, order }| Command::Order { team, author: None, order };
        let from_modules = self.resource::<Outbox<Command>>().waiting().to_vec();
        for command in from_ais.into_iter().map(command).chain(from_modules) {
            // As for a player, things may have changed since the sender looked.
            orders::execute(&command, &mut self.world, &self.resources).ok();
        }
        *self.resource_mut::<Tick>() += Ticks(1);
        self.run_schedule();
    }

    /// Carries a command out now, between two ticks, and logs it. A refused one changes nothing.
    /// Returns the fleets that it formed or moved.
    pub fn command(&mut self, command: Command) -> Result<Vec<FleetId>, OrderRefusal> {
        if let Command::Tune { key, value } = &command {
            return self.tune(key, *value).map(|()| Vec::new()).or(Err(OrderRefusal::Unsupported));
        }
        let fleets = orders::execute(&command, &mut self.world, &self.resources)?;
        self.log.push(self.tick(), command.without_repeats());
        self.refresh_view();
        Ok(fleets)
    }

    pub fn order(
        &mut self,
        team: TeamId,
        author: Option<PlayerId>,
        order: &Order,
    ) -> Result<Vec<FleetId>, OrderRefusal> {
        self.command(Command::Order { team, author, order: order.clone() })
    }

    /// See [`Command::Attend`]. Does nothing for a team that does not exist.
    pub fn set_attended(&mut self, team: TeamId, attended: bool) {
        self.command(Command::Attend { team, attended }).ok();
    }

    /// See [`Command::Appoint`]. Does nothing for a team that does not exist.
    pub fn set_commander(&mut self, team: TeamId, commander: Option<Personality>) {
        self.command(Command::Appoint { team, commander }).ok();
    }

    /// The commands so far. Giving each again after its tick replays the match.
    pub fn log(&self) -> &[(Tick, Command)] {
        self.log.entries()
    }

    /// Later commands are carried out but not logged, so the log replays the match only this far.
    pub fn log_is_full(&self) -> bool {
        self.log.is_full()
    }

    /// The last tick that was simulated.
    pub fn tick(&self) -> Tick {
        *self.resource()
    }

    pub fn chart(&self) -> &Arc<Chart> {
        &self.chart
    }

    /// At most two ticks old.
    pub fn strategic(&self) -> impl Deref<Target = Strategic> {
        self.resource::<Strategic>()
    }

    /// What the modules publish.
    pub fn tables(&self) -> Tables {
        self.tables_for(None)
    }

    /// The same, without what fog hides from the side whose view is given.
    pub(crate) fn tables_for(&self, view: Option<&Strategic>) -> Tables {
        let mut tables = Tables::default();
        self.publishers.iter().for_each(|(_, publish)| publish(&self.resources, view, &mut tables));
        tables
    }

    /// What each mod shows, and whether it has been switched off.
    pub fn mod_boards(&self) -> Vec<ModBoard> {
        self.kept::<ModBoards>().map(|boards| boards.0.clone()).unwrap_or_default()
    }

    /// The title of each mod that the last tick has switched off, with the reason.
    pub fn mods_just_failed(&self) -> Vec<(Name, ModText)> {
        let Some(boards) = self.kept::<ModBoards>() else { return Vec::new() };
        let failed = boards.0.iter().filter_map(|board| {
            let (at, why) = board.failure.as_ref()?;
            (*at == self.tick()).then(|| (board.title.clone(), why.clone()))
        });
        failed.collect()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.strategic().standing.outcome.clone()
    }

    pub fn ships(&self) -> u32 {
        self.resource::<Census>().ships()
    }

    /// Those flying to a goal: neither in orbit nor in a fight. It looks at every ship.
    pub fn ships_in_transit(&self) -> u32 {
        let is_flying = |(body, pilot): &(&Body, &Pilot)| {
            body.is_alive()
                && body.ship.course.speed() > 0.0
                && !pilot.on_station
                && pilot.target.is_none()
        };
        <(&Body, &Pilot)>::query().iter(&self.world).filter(is_flying).count() as u32
    }

    pub fn totals(&self) -> Totals {
        self.resource::<Totals>().clone()
    }

    /// Each system by name, in the order in which they run.
    pub fn timings(&self) -> impl Iterator<Item = (&str, SystemTiming)> {
        self.schedule.timings()
    }

    /// Equal for two runs only if all that follows will be too. It looks at every ship.
    pub fn state_hash(&self) -> u64 {
        let modules = Copies::of(&self.keepers, &self.resources);
        State::copy_of(&self.world, &self.resources).hash(&modules) ^ self.tuning_hash()
    }

    /// Every living ship, as a [`Sighting::Seen`].
    pub fn survey(&self) -> impl Iterator<Item = Sighting> {
        let bodies = columns!(<&Body>::query(), &self.world).iter().enumerate();
        bodies
            .filter(|(_, body)| body.is_alive())
            .map(|(index, body)| body.sighting(ShipSlot::at(index)))
    }

    /// Starts a log of sightings and shots, beginning with every living ship. It grows until
    /// it is drained.
    pub fn watch(&mut self) {
        let sightings = self.survey().collect();
        *self.resource_mut() = SightingLog { watched: true, sightings, shots: Vec::new() };
    }

    /// Swaps the sightings since the last call, in order, for the emptied `buffer`.
    pub fn drain_sightings(&mut self, buffer: &mut Vec<Sighting>) {
        buffer.clear();
        std::mem::swap(buffer, &mut self.resource_mut::<SightingLog>().sightings);
    }

    /// The same for shots, each with its zone.
    pub fn drain_shots(&mut self, buffer: &mut Vec<(PlanetId, Shot)>) {
        buffer.clear();
        std::mem::swap(buffer, &mut self.resource_mut::<SightingLog>().shots);
    }

    /// Every system and resource, and no entity.
    fn empty(setup: &MatchSetup, chart: Chart, threads: usize) -> Result<Self, SetupError> {
        let constants = MatchConstants::new(setup, chart, threads);
        let (chart, mut resources) = (constants.chart.clone(), Resources::default());
        let (mut schedule, mut keepers) = (install_core(&mut resources, &constants), Vec::new());
        resources.insert(chart.clone());
        resources.insert(TileMap::default());
        resources.insert(Tick(0));
        let diplomacy = diplomacy::at_the_start(&constants);
        resources.insert(Strategic { diplomacy, ..Strategic::new(&chart) });
        resources.insert(Views::default());
        resources.insert(Network::new(&chart));
        resources.insert(Teams::new(setup, chart.teams.len()));
        resources.insert(Totals {
            buildings_built: vec![0; chart.building_types.len()],
            ..Totals::default()
        });
        let mut refreshers: Vec<Box<dyn Runnable>> = vec![Box::new(view::refresh_view_system())];
        let mut publishers = Vec::new();
        let mut installer = Installer {
            schedule: &mut schedule,
            resources: &mut resources,
            keepers: &mut keepers,
            publishers: &mut publishers,
            refreshers: &mut refreshers,
            chart: &chart,
        };
        treasury::install(&mut installer, &constants);
        diplomacy::install(&mut installer, &constants);
        handbook::install(&mut installer, &constants);
        reports::install(&mut installer, &constants);
        for module in setup.rules.modules.on() {
            installer.schedule.next_module();
            module.install(&mut installer);
        }
        mods::install(&mut installer, &setup.rules.mods);
        let mut names = HashSet::new();
        if let Some(keeper) = keepers.iter().find(|keeper| !names.insert(keeper.name)) {
            return Err(SetupError::KeptTwice(keeper.name));
        }
        let mut kinds = HashSet::new();
        if let Some((kind, _)) = publishers.iter().find(|(kind, _)| !kinds.insert(kind.0)) {
            return Err(SetupError::PublishedTwice(kind.0));
        }
        let schedule = schedule.build(&constants.threads)?;
        resources.insert(constants);
        Ok(Self {
            setup: setup.clone(),
            chart,
            world: World::default(),
            resources,
            schedule,
            keepers,
            publishers,
            refreshers,
            log: CommandLog::default(),
            last_copy: Cell::default(),
        })
    }

    fn run_schedule(&mut self) {
        let launches = self.resource::<Outbox<Launch>>().waiting().len();
        let mut allocator = self.resources.get_mut::<SlotAllocator>().expect("ships added it");
        let constants = self.resources.get::<MatchConstants>().expect("`empty` made it");
        ships::grow(&mut self.world, &mut allocator, launches, &constants);
        drop((allocator, constants));
        self.schedule.run(self.tick(), &mut self.world, &mut self.resources);
    }

    fn refresh_view(&mut self) {
        for system in &mut self.refreshers {
            system.prepare(&self.world);
            system.run(&mut self.world, &mut self.resources);
        }
    }

    /// The state of a module, if it is switched on.
    pub(crate) fn kept<T: Resource>(&self) -> Option<impl Deref<Target = T>> {
        self.resources.get::<T>()
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn resource<T: Resource>(&self) -> impl Deref<Target = T> {
        self.resources.get::<T>().expect("the simulation made every resource")
    }

    pub(crate) fn resource_mut<T: Resource>(&mut self) -> impl DerefMut<Target = T> {
        self.resources.get_mut::<T>().expect("the simulation made every resource")
    }
}

fn install_core(resources: &mut Resources, constants: &MatchConstants) -> ScheduleBuilder {
    let mut schedule = ScheduleBuilder::default();
    ships::install(&mut schedule, resources, constants);
    planets::install(&mut schedule, resources);
    sensors::install(&mut schedule, resources, constants);
    combat::install(&mut schedule, resources);
    pilots::install(&mut schedule, resources);
    fleets::install(&mut schedule, resources);
    ai::install(&mut schedule, resources, constants);
    schedule.add_event::<Defeated>(resources);
    schedule.add_event::<Command>(resources);
    schedule
        .add(Stage::Aftermath, view::refresh_view_system())
        .every(view::PERIOD)
        .after("deal_damage");
    schedule
        .add(Stage::Aftermath, victory::judge_system())
        .every(view::PERIOD)
        .after("refresh_view");
    schedule.add(Stage::Aftermath, scenario::reinforce_system()).after("judge");
    schedule
}

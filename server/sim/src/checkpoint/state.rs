//! All that the next tick can depend on, stale grids and pending events included.

use legion::{Resources, World};
use myriad_protocol::{Chart, Strategic, Tick};
use serde::{Deserialize, Serialize};

use super::Copies;
use super::archetype::{Job, archetype};
use super::hasher::Hasher;
use crate::Command;
use crate::ai::AiOrder;
use crate::constants::MatchConstants;
use crate::fleets::{Fleets, RouteQueue};
use crate::galaxy::Network;
use crate::planets::{Building, Economy, Holding, Transfer};
use crate::plans::TeamPlans;
use crate::schedule::Outbox;
use crate::sensors::Grids;
use crate::ships::{Body, Census, Launch, Pilot, SlotAllocator, Wake};
use crate::teams::{Defeated, Teams};

const THERE: &str = "the simulation made every resource";

/// One list drives copying, storing, reading and hashing, so none of them can forget a part.
macro_rules! state {
    (
        archetypes { $($archetype:ident: $Archetype:ty,)* }
        resources { $($(#[$attribute:meta])* $resource:ident: $Resource:ty,)* }
        hashed_tables { $($table:ident,)* }
        hashed_if_present { $($optional:ident,)* }
        unhashed_tables { $($unhashed:ident,)* }
    ) => {
        #[derive(Serialize, Deserialize)]
        pub(crate) struct State {
            $($archetype: $Archetype,)*
            $($(#[$attribute])* $resource: $Resource,)*
            view: Strategic,
        }

        impl State {
            pub(crate) fn copy_of(world: &World, resources: &Resources) -> Self {
                Self {
                    $($archetype: <$Archetype>::copy_of(world),)*
                    $($resource: resources.get::<$Resource>().expect(THERE).clone(),)*
                    view: resources.get::<Strategic>().expect(THERE).clone(),
                }
            }

            /// Copies into the memory that it has, on all the simulation's threads.
            pub(crate) fn refill(&mut self, world: &World, resources: &Resources) {
                let constants = resources.get::<MatchConstants>().expect(THERE);
                $(let $resource = resources.get::<$Resource>().expect(THERE);)*
                let mut jobs = Vec::<Job>::new();
                $(jobs.extend(self.$archetype.refill(world, constants.most_slots()));)*
                $(
                    let (to, from) = (&mut self.$resource, &*$resource);
                    jobs.push(Box::new(move || to.clone_from(from)));
                )*
                constants.threads.each(true, jobs.into_iter(), |job| job());
                self.view.clone_from(&resources.get::<Strategic>().expect(THERE));
            }

            pub(super) fn fill_new_columns(&mut self) {
                $(self.$archetype.fill_new_columns();)*
            }

            /// `world` must be empty.
            pub(crate) fn install(self, world: &mut World, resources: &mut Resources) {
                $(self.$archetype.spawn(world);)*
                $(resources.insert(self.$resource);)*
                resources.insert(self.view);
            }

            pub(crate) fn hash(&self, modules: &Copies) -> u64 {
                let mut hasher = Hasher::default();
                $(self.$archetype.hash(&mut hasher);)*
                $(hasher.add(&self.$resource);)*
                // Every field is named, so that a new one cannot be left out by mistake.
                let Strategic { $($table,)* $($optional,)* $($unhashed: _,)* } = &self.view;
                $(hasher.add($table);)*
                $($optional.iter().for_each(|table| hasher.add(table));)*
                modules.hash(&mut hasher);
                hasher.0
            }
        }
    };
}

archetype! {
    struct Ships {
        bodies: Body,
        pilots: Pilot,
        wakes: Wake,
    }
}

archetype! {
    struct Planets {
        holdings: Holding,
        economies: Economy,
    }
}

archetype! {
    struct Moons {
        buildings: Building,
    }
}

state! {
    archetypes {
        ships: Ships,
        planets: Planets,
        moons: Moons,
    }
    resources {
        now: Tick,
        census: Census,
        grids: Grids,
        #[serde(alias = "hangar")]
        allocator: SlotAllocator,
        network: Network,
        teams: Teams,
        plans: TeamPlans,
        fleets: Fleets,
        routes: RouteQueue,
        launches: Outbox<Launch>,
        transfers: Outbox<Transfer>,
        defeats: Outbox<Defeated>,
        directives: Outbox<AiOrder>,
        commands: Outbox<Command>,
    }
    hashed_tables {
        planets,
        lanes,
        moons,
        stocks,
        forces,
        teams,
        scores,
        fleets,
        standing,
        wildlife,
        next_wave,
        survival,
        wormholes,
    }
    // A match without them has the hash that its released replays hold.
    hashed_if_present {
        diplomacy,
    }
    // Tuning is hashed by itself, and the rest are only in a side's view or a viewer's.
    unhashed_tables {
        fleet_speed,
        fog,
        delay,
        tables,
    }
}

impl State {
    /// The tables are of the chart's sizes, and viewers would accept the view.
    pub(super) fn fits(&self, chart: &Chart) -> bool {
        let moons = chart.planets.iter().map(|planet| planet.moons.len()).sum();
        self.view.validate(chart).is_ok()
            && [self.teams.0.len(), self.plans.0.len()] == [chart.teams.len(); 2]
            && self.ships.has_rows(self.ships.rows().max(1))
            && self.planets.has_rows(chart.planets.len())
            && self.moons.has_rows(moons)
    }
}

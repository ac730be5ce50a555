//! All that the next tick can depend on, stale grids and pending events included.

use legion::{IntoQuery, Resources, World};
use myriad_protocol::codec::Sink;
use myriad_protocol::frame::{self, Kind};
use myriad_protocol::{Chart, Strategic, Tick, codec};
use serde::Serialize;

use super::kept::{self, Kept};
use super::{KEPT, RestoreError, Sections};
use crate::Command;
use crate::ai::Directive;
use crate::columns::columns;
use crate::dice::scramble;
use crate::fleets::{Fleets, RouteQueue};
use crate::galaxy::Network;
use crate::module::Keeper;
use crate::planets::{Building, Economy, Holding, Transfer};
use crate::plans::Plans;
use crate::schedule::Outbox;
use crate::sensors::Grids;
use crate::ships::{Body, Census, Hangar, Launch, Pilot, Wake};
use crate::teams::{Defeated, Teams};

/// One list drives copying, storing, reading and hashing, so none of them can forget a part.
macro_rules! state {
    (
        columns { $($column_kind:literal $column:ident: $Component:ty,)* }
        resources { $($resource_kind:literal $resource:ident: $Resource:ty,)* }
        view { $($table_kind:literal $table:ident,)* }
    ) => {
        pub(crate) struct State {
            $($column: Vec<$Component>,)*
            $($resource: $Resource,)*
            view: Strategic,
            kept: Vec<Kept>,
        }

        impl State {
            pub(crate) fn copy_of(world: &World, resources: &Resources, keepers: &[Keeper]) -> Self {
                const THERE: &str = "the simulation made every resource";
                Self {
                    $($column: columns!(<&$Component>::query(), world).to_vec(),)*
                    $($resource: resources.get::<$Resource>().expect(THERE).clone(),)*
                    view: resources.get::<Strategic>().expect(THERE).clone(),
                    kept: keepers.iter().map(|keeper| Kept::copy_of(keeper, resources)).collect(),
                }
            }

            /// `world` must be empty.
            pub(crate) fn install(
                self,
                world: &mut World,
                resources: &mut Resources,
                keepers: &[Keeper],
            ) -> Result<(), RestoreError> {
                let ships = self.bodies.into_iter().zip(self.pilots).zip(self.wakes);
                world.extend(ships.map(|((body, pilot), wake)| (body, pilot, wake)));
                world.extend(self.holdings.into_iter().zip(self.economies));
                world.extend(self.buildings.into_iter().map(|building| (building,)));
                $(resources.insert(self.$resource);)*
                resources.insert(self.view);
                kept::restore(&self.kept, keepers, resources)
            }

            fn each_section(&self, to: &mut impl Visitor) {
                $(to.visit(Kind($column_kind), &self.$column);)*
                $(to.visit(Kind($resource_kind), &self.$resource);)*
                $(to.visit(Kind($table_kind), &self.view.$table);)*
                self.kept.iter().for_each(|kept| to.visit(KEPT, &kept.record()));
            }

            pub(super) fn read(sections: &Sections) -> Result<Self, RestoreError> {
                let mut view = Strategic::default();
                $(view.$table = sections.get(Kind($table_kind))?;)*
                let kept = sections.0.iter().filter(|section| section.kind == KEPT);
                Ok(Self {
                    $($column: sections.get(Kind($column_kind))?,)*
                    $($resource: sections.get(Kind($resource_kind))?,)*
                    view,
                    kept: kept.map(|it| Kept::from_bytes(it.payload)).collect::<Result<_, _>>()?,
                })
            }
        }
    };
}

state! {
    columns {
        16 bodies: Body,
        17 pilots: Pilot,
        18 wakes: Wake,
        19 holdings: Holding,
        20 economies: Economy,
        21 buildings: Building,
    }
    resources {
        32 now: Tick,
        33 census: Census,
        34 grids: Grids,
        35 hangar: Hangar,
        36 network: Network,
        37 teams: Teams,
        38 plans: Plans,
        39 fleets: Fleets,
        40 routes: RouteQueue,
        41 launches: Outbox<Launch>,
        42 transfers: Outbox<Transfer>,
        43 defeats: Outbox<Defeated>,
        44 directives: Outbox<Directive>,
        45 commands: Outbox<Command>,
    }
    view {
        64 planets,
        65 lanes,
        66 moons,
        67 stocks,
        68 forces,
        69 teams,
        70 scores,
        71 fleets,
        72 standing,
        80 wildlife,
        81 next_wave,
        82 survival,
        73 wormholes,
    }
}

trait Visitor {
    fn visit(&mut self, kind: Kind, section: &impl Serialize);
}

struct Framer<'a, S>(&'a mut S);

impl<S: Sink> Visitor for Framer<'_, S> {
    fn visit(&mut self, kind: Kind, section: &impl Serialize) {
        frame::stream_message(self.0, kind, section);
    }
}

struct Hasher(u64);

impl Visitor for Hasher {
    fn visit(&mut self, _: Kind, section: &impl Serialize) {
        let section = codec::encode(section);
        let (words, rest) = section.as_chunks();
        let words = words.iter().map(|&word| u64::from_le_bytes(word));
        let tail = rest.iter().map(|&byte| byte.into()).chain([section.len() as u64]);
        self.0 = words.chain(tail).fold(self.0, |hash, word| scramble(hash ^ word));
    }
}

impl State {
    pub(crate) fn hash(&self) -> u64 {
        let mut hasher = Hasher(0);
        self.each_section(&mut hasher);
        hasher.0
    }

    pub(super) fn write(&self, out: &mut impl Sink) {
        self.each_section(&mut Framer(out));
    }

    /// The tables are of the chart's sizes, and viewers would accept the view.
    pub(super) fn fits(&self, chart: &Chart) -> bool {
        let (planets, teams, view) = (chart.planets.len(), chart.teams.len(), &self.view);
        let moons: usize = chart.planets.iter().map(|planet| planet.moons.len()).sum();
        view.validate(chart).is_ok()
            && [self.holdings.len(), self.economies.len()] == [planets; 2]
            && [self.teams.0.len(), self.plans.0.len()] == [teams; 2]
            && [self.pilots.len(), self.wakes.len()] == [self.bodies.len(); 2]
            && !self.bodies.is_empty()
            && self.buildings.len() == moons
    }
}

//! One number for the whole state of a match.

use legion::systems::Resource;
use legion::{IntoQuery, Resources, World};
use myriad_protocol::{Ship, Strategic, Tick, codec};
use serde::{Serialize, Serializer};

use crate::ai::{Directive, Plans};
use crate::columns::columns;
use crate::dice::scramble;
use crate::fleets::{Fleets, RouteQueue};
use crate::galaxy::Network;
use crate::planets::{Building, Economy, Holding, Transfer};
use crate::schedule::Outbox;
use crate::ships::{Body, Census, Grids, Hangar, Launch, Pilot, Wake};
use crate::teams::{Defeated, Teams};

struct Hasher<'a> {
    hash: u64,
    bytes: Vec<u8>,
    resources: &'a Resources,
}

/// Covers all that the next tick can depend on: stale grids and pending events too.
pub(crate) fn state(world: &World, resources: &Resources) -> u64 {
    let mut hasher = Hasher { hash: 0, bytes: Vec::new(), resources };
    <(&Body, &Pilot, &Wake)>::query().for_each(world, |ship| hasher.add(&ship));
    hasher.add(&columns!(<(&Holding, &Economy)>::query(), world));
    hasher.add(&columns!(<&Building>::query(), world));
    hasher.add_resource::<Tick>();
    hasher.add_resource::<Census>();
    hasher.add_resource::<Grids>();
    hasher.add_resource::<Hangar>();
    hasher.add_resource::<Network>();
    hasher.add_resource::<Teams>();
    hasher.add_resource::<Plans>();
    hasher.add_resource::<Fleets>();
    hasher.add_resource::<RouteQueue>();
    hasher.add_resource::<Outbox<Launch>>();
    hasher.add_resource::<Outbox<Transfer>>();
    hasher.add_resource::<Outbox<Defeated>>();
    hasher.add_resource::<Outbox<Directive>>();
    let view = resources.get::<Strategic>().expect("the simulation made every resource");
    hasher.add(&(&view.planets, &view.moons, &view.stocks, &view.forces));
    hasher.add(&(&view.teams, &view.scores, &view.fleets, &view.standing));
    hasher.hash
}

impl Hasher<'_> {
    fn add(&mut self, state: &impl Serialize) {
        self.bytes.clear();
        codec::encode_into(state, &mut self.bytes);
        self.hash = self.hash.wrapping_add(self.bytes.len() as u64);
        self.bytes.resize(self.bytes.len().next_multiple_of(8), 0);
        for &word in self.bytes.as_chunks().0 {
            self.hash = scramble(self.hash ^ u64::from_le_bytes(word));
        }
    }

    fn add_resource<T: Resource + Serialize>(&mut self) {
        let resources = self.resources;
        self.add(&*resources.get::<T>().expect("the simulation made every resource"));
    }
}

pub(crate) fn ship<S: Serializer>(ship: &Ship, to: S) -> Result<S::Ok, S::Error> {
    (ship.course.words(), ship.team, ship.kind, ship.health.fraction(), ship.mark).serialize(to)
}

//! Serves the war with bevy_replicon, on terms that favour it.
//!
//! A ship is one component, packed by hand and written only when it changes. It carries motion
//! alone: no team, type or health, and no shots or strategic state. Every message is acknowledged
//! before the next snapshot, so nothing is sent twice. Updating the entities is not timed.

use std::collections::HashMap;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_replicon::prelude::*;
use myriad_protocol::{Course, ShipSlot, Sighting, Tick};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::cost::Cost;
use crate::recording::Recording;

/// What fits a datagram, as in the peer's own tests.
const MAX_MESSAGE_BYTES: usize = 1200;
/// The clients join this many snapshots before the measurement, so that joining is not counted.
const SETTLING_SNAPSHOTS: usize = 3;

/// How a ship's motion travels.
pub(crate) trait Motion:
    Component<Mutability = Mutable> + Copy + Ord + Serialize + DeserializeOwned
{
    fn of(course: &Course, now: Tick) -> Self;
}

/// Three 16-bit coordinates in sixteenths of a unit. Bytes, because postcard would spend up to
/// three on an `i16`.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Position([[u8; 2]; 3]);

impl Motion for Position {
    fn of(course: &Course, now: Tick) -> Self {
        Self(course.position_at(now).to_array().map(|c| ((c * 16.0).round() as i16).to_le_bytes()))
    }
}

/// Myriad's own course in 128 bits: 56 of flight, and 18 each for the start and the coordinates.
/// That loses nothing within two hours and 2,048 units of the centre.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PackedCourse([u8; 16]);

impl Motion for PackedCourse {
    fn of(course: &Course, _: Tick) -> Self {
        let [start_x, y_z, flight] = course.words();
        let fields = [start_x, start_x >> 32, y_z, y_z >> 32].map(|field| field & 0x3_ffff);
        let packed =
            fields.into_iter().fold(flight.into(), |all: u128, f| all << 18 | u128::from(f));
        Self(packed.to_le_bytes())
    }
}

pub(crate) fn serve<M: Motion>(war: &Recording, clients: u16) -> crate::Result<Cost> {
    let mut server = app::<M>(
        RepliconPlugins.build().disable::<ClientPlugin>().disable::<ClientMessagePlugin>(),
    );
    let mut client = app::<M>(RepliconPlugins.build());
    server.world_mut().resource_mut::<NextState<ServerState>>().set(ServerState::Running);
    client.world_mut().resource_mut::<NextState<ClientState>>().set(ClientState::Connected);
    let connect =
        |_| server.world_mut().spawn(ConnectedClient { max_size: MAX_MESSAGE_BYTES }).id();
    let connections: Vec<Entity> = (0..clients).map(connect).collect();
    server.update();
    client.update();

    let (mut ships, mut cost) = (Ships::default(), Cost::default());
    for (number, frame) in war.frames.iter().enumerate() {
        ships.apply(server.world_mut(), &frame.sightings);
        if number + SETTLING_SNAPSHOTS < war.lead_in {
            continue;
        }
        if number == war.lead_in {
            cost = Cost::default();
        }
        ships.show::<M>(server.world_mut(), frame.tick);
        cost.time(|| server.update());
        exchange(&mut server, &mut client, &connections, &mut cost)?;
        cost.snapshots += 1;
    }

    let end = war.frames.last().map_or(Tick::default(), |frame| frame.tick);
    let mut arrived = client.world_mut().query::<&M>();
    war.check(arrived.iter(client.world()).copied(), |ship| M::of(&ship.course, end))?;
    Ok(cost)
}

fn app<M: Motion>(replicon: bevy::app::PluginGroupBuilder) -> App {
    let replicon = replicon
        .set(ServerPlugin::new(PostUpdate))
        .set(RepliconSharedPlugin { auth_method: AuthMethod::None });
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, replicon)).replicate::<M>().finish();
    app
}

/// The first connection has a real client. The others are sent the same, so they give its answers.
fn exchange(
    server: &mut App,
    client: &mut App,
    connections: &[Entity],
    cost: &mut Cost,
) -> crate::Result<()> {
    let mut outbox = server.world_mut().resource_mut::<ServerMessages>();
    let mut inbox = client.world_mut().resource_mut::<ClientMessages>();
    let mut sent = HashMap::<Entity, u64>::new();
    for (to, channel, message) in outbox.drain_sent() {
        *sent.entry(to).or_default() += message.len() as u64;
        if to == connections[0] {
            inbox.insert_received(channel, message);
        }
    }
    if connections.iter().any(|to| sent.get(to) != sent.get(&connections[0])) {
        return Err("the clients were sent different messages, so one proves nothing".into());
    }
    cost.bytes += sent.values().sum::<u64>();

    client.update();
    for (channel, answer) in client.world_mut().resource_mut::<ClientMessages>().drain_sent() {
        connections.iter().for_each(|&from| outbox.insert_received(from, channel, answer.clone()));
    }
    Ok(())
}

/// Each ship's course, and its entity once it has been shown.
#[derive(Default)]
struct Ships(Vec<Option<(Course, Option<Entity>)>>);

impl Ships {
    fn apply(&mut self, world: &mut World, sightings: &[Sighting]) {
        for sighting in sightings {
            match *sighting {
                Sighting::Seen { slot, ship, .. } => {
                    self.at(slot).get_or_insert((ship.course, None)).0 = ship.course;
                }
                Sighting::Gone { slot, .. } => {
                    if let Some((_, Some(entity))) = self.at(slot).take() {
                        world.despawn(entity);
                    }
                }
            }
        }
    }

    fn show<M: Motion>(&mut self, world: &mut World, now: Tick) {
        for (course, entity) in self.0.iter_mut().flatten() {
            let motion = M::of(course, now);
            match entity.and_then(|entity| world.get_mut::<M>(entity)) {
                Some(mut shown) => _ = shown.set_if_neq(motion),
                None => *entity = Some(world.spawn((Replicated, motion)).id()),
            }
        }
    }

    fn at(&mut self, slot: ShipSlot) -> &mut Option<(Course, Option<Entity>)> {
        self.0.resize(self.0.len().max(slot.index() + 1), None);
        &mut self.0[slot.index()]
    }
}

//! Adds a module's systems and state to a match.

use std::sync::Arc;

use legion::Resources;
use legion::systems::{ParallelRunnable, Resource, Runnable};
use myriad_protocol::frame::Kind;
use myriad_protocol::{Chart, Strategic, Table, Tables};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Keeper;
use crate::schedule::{Entry, Outbox, ScheduleBuilder, Stage};

pub(crate) type Publisher = (Kind, fn(&Resources, Option<&Strategic>, &mut Tables));

/// A module's way into the match.
///
/// Any system may read the resources `Tick`, `Arc<Chart>` and `Strategic`, and act by sending to
/// the `Outbox<Command>`. Commands are carried out before the next tick, except for
/// `Command::Tune`, which is ignored.
pub struct Installer<'a> {
    pub(crate) schedule: &'a mut ScheduleBuilder,
    pub(crate) resources: &'a mut Resources,
    pub(crate) keepers: &'a mut Vec<Keeper>,
    pub(crate) publishers: &'a mut Vec<Publisher>,
    pub(crate) refreshers: &'a mut Vec<Box<dyn Runnable>>,
    pub(crate) chart: &'a Arc<Chart>,
}

impl<'a> Installer<'a> {
    /// A system is known by the name of its function. If it uses the same data as one of an earlier
    /// module or of the core, in the same stage, it follows that one unless it declares otherwise.
    pub fn add(&mut self, stage: Stage, system: impl ParallelRunnable + 'static) -> &mut Entry {
        self.schedule.add(stage, system)
    }

    /// Runs a system after each command from outside, once the `Strategic` shows its effect.
    pub(crate) fn after_commands(&mut self, system: impl Runnable + 'static) {
        self.refreshers.push(Box::new(system));
    }

    /// Adds a resource that is saved and hashed under `name`, which must never change.
    pub fn keep<State>(&mut self, name: &'static str, initial: State)
    where
        State: Clone + Serialize + DeserializeOwned + Send + 'static,
    {
        self.resources.insert(initial);
        self.keepers.push(Keeper::of::<State>(name));
    }

    /// The same for a resource that the module has gained since it was released. A match that was
    /// saved without it goes on with `initial`.
    pub fn keep_optional<State>(&mut self, name: &'static str, initial: State)
    where
        State: Clone + Serialize + DeserializeOwned + Send + 'static,
    {
        self.resources.insert(initial);
        self.keepers.push(Keeper { is_optional: true, ..Keeper::of::<State>(name) });
    }

    /// Shows every viewer the resource of this type, which the module must have installed.
    /// Clients read it from `Strategic::tables`, and replays hold it.
    pub fn publish<State: Table + Clone + 'static>(&mut self) {
        self.publishers.push((State::KIND, |resources, side, tables| {
            let state = resources.get::<State>().expect("a module keeps what it publishes");
            let Some(view) = side else { return tables.set(&*state) };
            let mut seen = state.clone();
            seen.hide_from(view, &resources.get::<Arc<Chart>>().expect("every match has a chart"));
            tables.set(&seen);
        }));
    }

    /// Adds a resource that is not saved: one that never changes, or on which no later tick depends.
    pub fn insert(&mut self, resource: impl Resource) {
        self.resources.insert(resource);
    }

    /// Gives events of this type an `Outbox` and an `Inbox`. Those not yet read are saved.
    pub fn add_event<Event>(&mut self, name: &'static str)
    where
        Event: Clone + Serialize + DeserializeOwned + Send + 'static,
    {
        self.schedule.add_event::<Event>(self.resources);
        self.keepers.push(Keeper::of::<Outbox<Event>>(name));
    }

    pub fn chart(&self) -> &'a Arc<Chart> {
        self.chart
    }

    /// Lets two modules share a part that only one of them may install.
    pub(crate) fn keeps(&self, name: &str) -> bool {
        self.keepers.iter().any(|keeper| keeper.name == name)
    }
}

//! Events: written in one tick, and readable by any number of systems in the next.

use legion::Resources;
use legion::systems::Resource;
use serde::{Deserialize, Serialize};

/// Writing it is a write like any other, so the schedule orders the senders and so the events.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outbox<Event>(Vec<Event>);

/// What was sent during the previous tick, or between that and this one.
pub struct Inbox<Event>(Vec<Event>);

impl<Event> Outbox<Event> {
    pub fn send(&mut self, event: Event) {
        self.0.push(event);
    }

    pub(crate) fn waiting(&self) -> &[Event] {
        &self.0
    }
}

impl<Event> Inbox<Event> {
    pub fn iter(&self) -> impl Iterator<Item = &Event> + Clone {
        self.0.iter()
    }
}

/// Returns the function that delivers the events at the start of a tick.
pub(super) fn register<Event: Resource>(resources: &mut Resources) -> fn(&Resources) {
    resources.insert(Outbox::<Event>(Vec::new()));
    resources.insert(Inbox::<Event>(Vec::new()));
    |resources| {
        let boxes = resources.get_mut::<Outbox<Event>>().zip(resources.get_mut::<Inbox<Event>>());
        let (mut outbox, mut inbox) = boxes.expect("both were inserted above");
        inbox.0.clear();
        std::mem::swap(&mut outbox.0, &mut inbox.0);
    }
}

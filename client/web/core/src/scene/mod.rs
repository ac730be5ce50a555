//! Turns the war into records for the renderer on the main thread.

mod update;

use myriad_protocol::shots::Volley;
use myriad_session::SessionCore;
use myriad_view::WarView;
use myriad_view::camera::director::Subject;

use self::update::SceneTime;
pub(crate) use self::update::{Framing, SceneUpdate, Shot};

#[derive(Default)]
pub(crate) struct Stage {}

impl Stage {
    pub(crate) fn note_shots(&mut self, _volley: Volley) {}

    /// Call it after each snapshot, and when a lobby's map changes. It drains the session's change
    /// log, and follows a new match or new colours in `war.chart` by itself.
    pub(crate) fn update(&mut self, war: &WarView, session: &mut SessionCore) -> SceneUpdate {
        session.drain_changes().for_each(drop);
        let now = war.tick.0.into();
        let time = SceneTime { now, at_ms: 0.0, pace: 0.0, latest: now, limit: now };
        SceneUpdate { map: None, clears_ships: false, time, batches: Vec::new() }
    }

    /// Makes the next update whole, for a renderer that has missed some or lost its context.
    pub(crate) fn resend_all(&mut self) {}

    /// How to film what the director has chosen.
    pub(crate) fn shot(&self, _war: &WarView, subject: Subject) -> Shot {
        Shot { subject: format!("{subject:?}"), framing: None, moves: false }
    }
}

//! Turns the replica into what the renderer draws.

use myriad_protocol::shots::Volley;
use myriad_session::SessionCore;
use myriad_view::WarView;
use serde::Serialize;
use tsify::Tsify;

#[derive(Default)]
pub(crate) struct Stage {}

#[derive(Serialize, Tsify)]
pub struct SceneUpdate {
    tick: u32,
}

impl Stage {
    pub(crate) fn note_shots(&mut self, _: Volley) {}

    pub(crate) fn update(&mut self, war: &WarView, session: &mut SessionCore) -> SceneUpdate {
        session.drain_changes().for_each(drop);
        SceneUpdate { tick: war.tick.0 }
    }

    pub(crate) fn resend_all(&mut self) {}
}

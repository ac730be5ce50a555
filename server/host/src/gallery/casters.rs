//! Tells everybody who casts, and only those who follow a caster where the cameras are.

use myriad_protocol::control::{Caster, Reason, Refusal, ServerMessage};

/// The casters as they were last told of.
#[derive(Default)]
pub struct CasterNews(Vec<Caster>);

impl CasterNews {
    pub fn message(&self) -> ServerMessage {
        ServerMessage::Casters(self.0.clone())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// `None` if nothing has changed, and otherwise whether more has than a camera.
    pub fn update(&mut self, casters: Vec<Caster>) -> Option<bool> {
        let before = std::mem::replace(&mut self.0, casters);
        let who = |it: &Caster| (it.id, it.name.clone());
        (before != self.0).then(|| !before.iter().map(who).eq(self.0.iter().map(who)))
    }
}

pub fn too_many_casters() -> Refusal {
    let why = format!("{} people are casting already; follow one of them.", Caster::MOST);
    Refusal::new(Reason::Full, why)
}

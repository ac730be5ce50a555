//! Passes on the cameras of the spectators who offer theirs.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Caster, Refusal};

use crate::permissions::Act;
use crate::{Host, too_many_casters};

impl Host {
    pub(crate) fn cast(&mut self, id: PlayerId, on: bool) -> Result<(), Refusal> {
        if on && self.present_casters().iter().filter(|it| it.id != id).count() >= Caster::MOST {
            return Err(too_many_casters());
        }
        self.roster[id].connection.iter_mut().for_each(|link| link.is_casting = on);
        Ok(())
    }

    pub(crate) fn watch_casters(&mut self, id: PlayerId, on: bool) {
        self.roster[id].connection.iter_mut().for_each(|link| link.watches_casters = on);
        if on {
            self.tell(id, &self.casters.message());
        }
    }

    pub(crate) fn tell_of_casters(&mut self) {
        if let Some(is_for_all) = self.casters.update(self.present_casters()) {
            self.tell_where(&self.casters.message(), |person| {
                is_for_all || person.connection.as_ref().is_some_and(|it| it.watches_casters)
            });
        }
    }

    /// Judged anew each time, since the camera of one who has sat down would give their side away.
    fn present_casters(&self) -> Vec<Caster> {
        let scene = self.scene();
        let casting = self.roster.iter().filter(|person| {
            person.connection.as_ref().is_some_and(|it| it.is_casting)
                && scene.allows(person, Act::Cast)
        });
        let casters =
            casting.map(|it| Caster { id: it.id, name: it.name.clone(), camera: it.camera });
        casters.take(Caster::MOST).collect()
    }
}

//! Kicks and bans.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Reason, Refusal};
use myriad_store::save::access::KeyList;
use tracing::info;

use crate::Host;
use crate::host::saving::journaling::Hold;

/// A full list refuses more, since making room would lift somebody's ban.
pub(crate) const MAX_BANS: usize = 4096;
/// A muted or named key is somebody whom the admin knows. This keeps their files within the limit.
pub(crate) const MAX_KNOWN: usize = 1024;
/// Players can fill only half, so that they cannot disarm the admin.
const MAX_BANS_BY_PLAYERS: usize = MAX_BANS / 2;

impl Host {
    /// For a player who may.
    pub(crate) fn expel(&mut self, by: PlayerId, id: PlayerId, ban: bool) -> Result<(), Refusal> {
        if ban {
            require_room(&self.access.bans.banned, MAX_BANS_BY_PLAYERS)?;
        }
        self.remove(id, ban, &self.roster[by].name.clone());
        Ok(())
    }

    /// Kicks or bans, in the name of somebody who may.
    pub(crate) fn remove(&mut self, id: PlayerId, ban: bool, by: &str) {
        let (key, name) = (self.roster[id].key, self.roster[id].name.clone());
        if ban {
            self.change_access().bans.banned.insert(key.into(), name.to_string());
        }
        self.dismiss(id, if ban { banned() } else { kicked() });
        self.roster.unseat(id);
        let person = &mut self.roster[id];
        (person.session, person.standing.was_kicked) = (None, true);
        self.journaling.hold(Hold::Answers);
        let verb = if ban { "banned" } else { "kicked" };
        info!(%name, %key, %by, "{verb}");
        self.notice(format!("{by} {verb} {name}."));
    }
}

pub(crate) fn require_room(list: &KeyList, most: usize) -> Result<(), Refusal> {
    if list.len() < most {
        return Ok(());
    }
    let why = format!("That list is full, at {most} keys; the admin must take some off.");
    Err(Refusal::new(Reason::Full, why))
}

pub(crate) fn banned() -> Refusal {
    Refusal::new(
        Reason::Banned,
        "The host has banned you from this server; ask them, or join another.",
    )
}

pub(crate) fn kicked() -> Refusal {
    Refusal::new(
        Reason::Kicked,
        "The host has removed you from the match; you may join again to watch, and play in the next.",
    )
}

//! Whom the page joins, and as whom.

use myriad_protocol::Tick;
use myriad_protocol::control::{Invite, Name, ReplayWish, Role};
use myriad_session::{Identity, JoinOptions};
use serde::Deserialize;
use tsify::Tsify;

use crate::failure::Failure;

/// Snapshot bytes a second for a war that only decorates another page.
const EMBEDDED_BUDGET: u32 = 32_000;

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Mode {
    Play,
    Watch,
    /// Watches from inside another page.
    Embed,
}

#[derive(Deserialize, Tsify)]
pub(crate) struct Join {
    /// The page's address, with its token and without its query.
    link: String,
    name: String,
    /// The 32 bytes that the player's key is made from. Without them it is a throwaway.
    seed: Option<Vec<u8>>,
    mode: Mode,
    /// The name of a finished match to watch, and the time to begin at.
    replay: Option<(String, String)>,
}

impl Join {
    pub(crate) fn options(self) -> Result<JoinOptions, Failure> {
        let invite = Invite::exact(&self.link).map_err(Failure::of_link)?;
        let seed = self.seed.and_then(|bytes| bytes.try_into().ok());
        let identity = seed.map_or_else(Identity::throwaway, Identity::from_seed);
        let wish = |(name, at): (String, String)| {
            let at = Tick::from_clock(&at).map_err(Failure::of_replay_link)?;
            Ok(ReplayWish { name: name.parse().map_err(Failure::of_replay_link)?, at })
        };
        Ok(JoinOptions {
            replay: self.replay.map(wish).transpose()?,
            role: if self.mode == Mode::Play { Role::Player } else { Role::Spectator },
            budget: (self.mode == Mode::Embed).then_some(EMBEDDED_BUDGET),
            change_log: true,
            ..JoinOptions::new(invite, identity, Name::lossy(&self.name))
        })
    }
}

//! Shows people a finished match again, from its replay.

use myriad_feed::Flashback;
use myriad_protocol::control::{Reason, Refusal};
use myriad_protocol::{PlayerId, Tick};
use tracing::warn;

use crate::Host;
use crate::stage::viewer;

/// Each costs about as much as encoding the match did.
const MOST_AT_ONCE: usize = 8;

impl Host {
    pub(crate) fn rewind(&mut self, id: PlayerId, to: Option<Tick>) -> Result<(), Refusal> {
        let flashback = to.map(|to| self.flashback(id, to)).transpose()?;
        if let Some(war) = self.stage.war_mut() {
            war.feeds.set_flashback(viewer(id), flashback);
        }
        Ok(())
    }

    fn flashback(&self, id: PlayerId, to: Tick) -> Result<Flashback, Refusal> {
        let others = self
            .stage
            .war()
            .iter()
            .flat_map(|war| war.feeds.rewound())
            .filter(|&it| it != viewer(id))
            .count();
        if others >= MOST_AT_ONCE {
            let why = format!("{MOST_AT_ONCE} people are watching the replay; try again shortly.");
            return Err(Refusal::new(Reason::Full, why));
        }
        let refuse = |why: &str| Refusal::new(Reason::NoReplay, why);
        let path = self.replay_path().ok_or_else(|| refuse("This match was not recorded."))?;
        match Flashback::open(&path, to, self.epoch) {
            Ok(found) => {
                found.ok_or_else(|| refuse(&format!("The replay does not reach {}.", to.clock())))
            }
            Err(why) => {
                // The cause names a path, which is not for guests.
                warn!("cannot show the replay: {why}");
                Err(refuse("The server cannot read its replay of that."))
            }
        }
    }
}

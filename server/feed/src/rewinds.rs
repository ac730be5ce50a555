//! The spectators of a match who are looking back at it.

use std::collections::BTreeMap;
use std::time::Duration;

use myriad_protocol::control::{Reason, Refusal};
use myriad_protocol::{Epoch, Tick};

use crate::flashback::{Cue, Flashback};
use crate::reel::Reel;
use crate::{Footage, ViewerId};

/// Each holds a copy of the war, and costs about as much as encoding it did.
const PLACES: usize = 16;
/// After this long, a place goes to a newcomer who finds none free.
const PLACE_KEPT: Duration = Duration::from_secs(120);

#[derive(Default)]
pub(crate) struct Rewinds {
    /// Each with when it began.
    reels: BTreeMap<ViewerId, (Reel, Duration)>,
    pub mishaps: Vec<(ViewerId, Refusal)>,
}

/// What a viewer is to be sent at one snapshot.
pub(crate) enum Showing<T> {
    Present,
    Past(Option<T>),
}

impl Rewinds {
    pub(crate) fn is_empty(&self) -> bool {
        self.reels.is_empty()
    }

    pub(crate) fn any_in_step(&self) -> bool {
        self.reels.values().any(|(reel, _)| reel.footage.projector.is_in_step())
    }

    pub(crate) fn seek(
        &mut self,
        id: ViewerId,
        to: Tick,
        (footage, epoch): (Footage, Epoch),
        now: Duration,
    ) -> Result<(), Refusal> {
        if let Some((reel, _)) = self.reels.get_mut(&id) {
            reel.seek = Some(to);
            return Ok(());
        }
        if self.reels.len() >= PLACES {
            let oldest = self.reels.iter().map(|(&id, &(_, since))| (since, id)).min();
            let Some((_, other)) = oldest.filter(|&(since, _)| since + PLACE_KEPT <= now) else {
                let why = format!("{PLACES} people are watching the replay; try again shortly.");
                return Err(Refusal::new(Reason::Full, why));
            };
            self.end(other);
            let why = "Others are waiting to watch the replay, so your turn is over.";
            self.mishaps.push((other, Refusal::new(Reason::Full, why)));
        }
        self.reels.insert(id, (Reel::new(footage, epoch, to), now));
        Ok(())
    }

    pub(crate) fn set_speed(&mut self, id: ViewerId, speed: f32) -> Result<(), Refusal> {
        self.reels.get_mut(&id).map_or(Ok(()), |(reel, _)| reel.set_speed(speed))
    }

    pub(crate) fn end(&mut self, id: ViewerId) {
        self.reels.remove(&id);
    }

    /// Until their first picture of the past is ready, a viewer still sees the present.
    pub(crate) fn turn<T>(
        &mut self,
        id: ViewerId,
        cue: &Cue,
        serve: impl FnOnce(&mut Flashback) -> Option<T>,
    ) -> Showing<T> {
        let Some((reel, _)) = self.reels.get_mut(&id) else { return Showing::Present };
        match reel.turn(cue, serve) {
            Ok(served) if reel.has_shown => return Showing::Past(served),
            Ok(_) => {}
            Err(mishap) => {
                self.mishaps.extend(mishap.map(|why| (id, why)));
                self.end(id);
            }
        }
        Showing::Present
    }
}

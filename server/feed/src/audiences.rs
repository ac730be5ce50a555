//! A match's audiences, and which of them a viewer belongs to.

use std::collections::BTreeMap;

use myriad_protocol::{AllianceId, Epoch, Score, Stamp, Ticks};

use crate::audience::Audience;
use crate::delay_buffer::DelayBuffer;
use crate::{Changes, MatchInfo, TickData, Wanted};

/// What a viewer is entitled to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    /// Everything, after any delay.
    Spectator,
    /// What the alliance sees, at once. Without fog, that is everything.
    Side(AllianceId),
}

pub(crate) struct Audiences {
    epoch: Epoch,
    has_fog: bool,
    /// The match was resumed under fog, and no spectator has been shown its present since.
    is_secret: bool,
    /// Everything, at once. The replay is of this one.
    pub live: Audience,
    /// Under fog, one for each alliance that has viewers.
    fogged: BTreeMap<AllianceId, Audience>,
    /// It runs whenever there is a delay, since a spectator may come at any time.
    buffer: Option<DelayBuffer>,
    pub delay: Ticks,
}

impl Audiences {
    pub(crate) fn new(info: &MatchInfo, epoch: Epoch, first: &TickData) -> Self {
        let mut audiences = Self {
            epoch,
            has_fog: info.has_fog,
            is_secret: false,
            live: Audience::new(info.chart.clone(), epoch),
            fogged: BTreeMap::new(),
            buffer: None,
            delay: Ticks(0),
        };
        audiences.advance(Stamp::new(first.tick, Default::default()), first);
        audiences.is_secret = info.has_fog && first.tick.0 > 0;
        audiences
    }

    /// What the next snapshot needs, for viewers with these visibilities.
    pub(crate) fn wanted(&self, visibilities: impl Iterator<Item = Visibility>) -> Wanted {
        let sides = visibilities.filter_map(|visibility| match visibility {
            Visibility::Side(alliance) => self.has_fog.then_some(alliance),
            Visibility::Spectator => None,
        });
        Wanted { sides: sides.collect(), all_ships: self.delay > Ticks(0) && self.buffer.is_none() }
    }

    /// Encodes the next snapshot.
    pub(crate) fn advance(&mut self, stamp: Stamp, data: &TickData) {
        let (epoch, Changes { sightings, shots, strategic }) = (self.epoch, &data.whole);
        self.live.advance(stamp, sightings, shots, strategic);

        match &mut self.buffer {
            buffer if self.delay == Ticks(0) => (*buffer, self.is_secret) = (None, false),
            Some(buffer) => {
                buffer.delay = self.delay;
                buffer.advance(&self.live, sightings, shots);
            }
            buffer => {
                let (ships, live) = (&data.all_ships, &mut self.live);
                *buffer = Some(DelayBuffer::new(self.delay, ships, live, epoch, self.is_secret));
            }
        }

        self.fogged.retain(|alliance, _| data.sides.contains_key(alliance));
        for (&alliance, Changes { sightings, shots, strategic }) in &data.sides {
            let new = || Audience::new(self.live.chart.clone(), epoch);
            let audience = self.fogged.entry(alliance).or_insert_with(new);
            audience.advance(stamp, sightings, shots, strategic);
        }
    }

    /// How many ships there are as far as a viewer knows, unless it knows of all that there are.
    pub(crate) fn ships_known(&self, visibility: Visibility) -> Option<u32> {
        let audience = match visibility {
            Visibility::Spectator if self.delay > Ticks(0) => {
                self.buffer.as_ref().map(|it| &it.audience)
            }
            Visibility::Side(side) if self.has_fog => self.fogged.get(&side),
            _ => return None,
        };
        Some(audience.iter().flat_map(|it| &it.strategic.scores).map(Score::ships).sum())
    }

    /// Only right for the visibilities of the last [`Self::advance`].
    pub(crate) fn of(&mut self, visibility: Visibility) -> &mut Audience {
        let own = match visibility {
            Visibility::Spectator => self.buffer.as_mut().map(|buffer| &mut buffer.audience),
            Visibility::Side(alliance) => self.fogged.get_mut(&alliance),
        };
        own.unwrap_or(&mut self.live)
    }
}

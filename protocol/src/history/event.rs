//! One thing that happened, and the sentence that tells it.

use serde::{Deserialize, Serialize};

use crate::words::grouped;
use crate::{Chart, PlanetId, TeamId, Tick};

/// Its kind says what the other fields mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub tick: Tick,
    pub kind: EventKind,
    pub planet: Option<PlanetId>,
    pub team: Option<TeamId>,
    pub other: Option<TeamId>,
    pub amount: u32,
}

/// An open set: a client leaves out the kinds that it has no words for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EventKind(pub u16);

/// A piece of a sentence. Teams stand apart, so that a client can colour them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word {
    Text(String),
    Team(TeamId),
}

impl EventKind {
    /// `team` took `planet`, from `other` unless it was neutral.
    pub const CAPTURE: Self = Self(1);
    /// `team` and `other` lead the two strongest sides at `planet`, with `amount` fighters in all.
    pub const BATTLE: Self = Self(2);
    /// `team` is out.
    pub const DEFEAT: Self = Self(3);
    /// The alliance of `team` wins in `amount` seconds, unless it is stopped.
    pub const COUNTDOWN: Self = Self(4);
    /// It has been stopped.
    pub const COUNTDOWN_STOPPED: Self = Self(5);
    /// The alliance of `team` has the most planets now: `amount`.
    pub const LEAD: Self = Self(6);
    /// The alliance of `team` has won.
    pub const VICTORY: Self = Self(7);
    /// Wormholes open in `amount` seconds, one of them at `planet`.
    pub const WORMHOLES: Self = Self(16);
    /// Wave number `amount` has come.
    pub const WAVE: Self = Self(24);
    /// The waves have taken the last home, and the defenders scored `amount`.
    pub const OVERRUN: Self = Self(25);
}

impl Event {
    /// With nothing else to say, for the caller to fill in.
    pub fn new(tick: Tick, kind: EventKind) -> Self {
        Self { tick, kind, planet: None, team: None, other: None, amount: 0 }
    }

    /// `None` for a kind from a later release, or if a field that the kind needs is empty.
    pub fn sentence(&self, chart: &Chart) -> Option<Vec<Word>> {
        let has_allies = self
            .team
            .is_some_and(|team| chart.team_ids().any(|it| it != team && chart.allied(it, team)));
        let pattern = match (self.kind, has_allies) {
            (EventKind::CAPTURE, _) if self.other.is_none() => "{team} settles {planet}",
            (EventKind::CAPTURE, _) => "{team} takes {planet} from {other}",
            (EventKind::BATTLE, _) => "{team} fights {other} at {planet}: {amount} ships",
            (EventKind::DEFEAT, _) => "{team} is out",
            (EventKind::COUNTDOWN, false) => "{team} wins in {amount} s unless stopped",
            (EventKind::COUNTDOWN, true) => "{team} and allies win in {amount} s unless stopped",
            (EventKind::COUNTDOWN_STOPPED, _) => "{team}'s countdown is stopped",
            (EventKind::LEAD, false) => "{team} takes the lead, with {amount} planets",
            (EventKind::LEAD, true) => "{team} and allies take the lead, with {amount} planets",
            (EventKind::VICTORY, false) => "{team} wins",
            (EventKind::VICTORY, true) => "{team} and allies win",
            (EventKind::WORMHOLES, _) => "Wormholes open in {amount} s, one at {planet}",
            (EventKind::WAVE, _) => "Wave {amount} comes over the rim",
            (EventKind::OVERRUN, _) => "The last home falls. Score: {amount}",
            _ => return None,
        };
        let word = |piece: &str| match piece {
            "team" => self.team.map(Word::Team),
            "other" => self.other.map(Word::Team),
            "planet" => self.planet.map(|planet| Word::Text(chart.planet(planet).name.clone())),
            "amount" => Some(Word::Text(grouped(self.amount))),
            text => Some(Word::Text(text.into())),
        };
        pattern.split(['{', '}']).filter(|piece| !piece.is_empty()).map(word).collect()
    }
}

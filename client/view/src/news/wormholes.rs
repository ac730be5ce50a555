//! Whether a wormhole is announced, open or closed, and for how long.

use std::fmt;

use myriad_protocol::{TeamId, Wormhole};
use serde::Serialize;

use crate::WarView;

#[derive(Debug, Serialize)]
pub struct WormholeState {
    pub between: [String; 2],
    state: Stage,
    /// It has been bought, and never closes.
    gate: bool,
    /// Until its state changes, if it will.
    pub seconds: u32,
    #[serde(skip)]
    owners: [Option<TeamId>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Announced,
    Open,
    Closed,
}

impl WormholeState {
    pub fn of(war: &WarView, wormhole: &Wormhole) -> Self {
        let (state, until) = match war.tick {
            now if now < wormhole.opens => (Stage::Announced, wormhole.opens),
            now if wormhole.is_gate() => (Stage::Open, now),
            now if now < wormhole.closes => (Stage::Open, wormhole.closes),
            now => (Stage::Closed, now),
        };
        let between = wormhole.planets().map(|planet| war.name(planet).into());
        let owners = wormhole.planets().map(|planet| war.state.owner(planet));
        Self { between, state, gate: wormhole.is_gate(), seconds: war.seconds_until(until), owners }
    }

    /// Whether it is a gate, and the owners of both its ends pass `test`.
    pub(super) fn is_gate_of(&self, test: impl Fn(TeamId) -> bool) -> bool {
        self.gate && self.owners.iter().all(|owner| owner.is_some_and(&test))
    }

    /// Those that were announced, opened or closed in the last step.
    pub(super) fn changes(war: &WarView) -> impl Iterator<Item = Self> {
        let (before, now) = (&war.previous.wormholes, &war.state.wormholes);
        let has_opened = |it: &Wormhole| war.previous_tick < it.opens && it.opens <= war.tick;
        let gone = before.iter().filter(|it| !now.contains(it));
        let changed = now.iter().filter(move |it| !before.contains(it) || has_opened(it));
        gone.chain(changed).map(|wormhole| Self::of(war, wormhole))
    }

    /// Whether it is open for good.
    pub fn is_settled(&self) -> bool {
        self.gate && self.state == Stage::Open
    }

    /// "opens in 12 s"
    pub fn next_change(&self) -> String {
        if self.is_settled() {
            return "gate".into();
        }
        let does = if self.state == Stage::Announced { "opens" } else { "closes" };
        format!("{does} in {} s", self.seconds)
    }
}

impl fmt::Display for WormholeState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { between: [a, b], seconds, .. } = self;
        match self.state {
            Stage::Announced if self.gate => {
                write!(f, "A gate will join {a} and {b} in {seconds} s.")
            }
            Stage::Open if self.gate => write!(f, "A gate joins {a} and {b}."),
            Stage::Announced => write!(f, "A wormhole will join {a} and {b} in {seconds} s."),
            Stage::Open => write!(f, "A wormhole joins {a} and {b} for {seconds} s."),
            Stage::Closed => write!(f, "The wormhole between {a} and {b} has closed."),
        }
    }
}

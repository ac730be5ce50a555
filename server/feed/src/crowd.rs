//! How the viewers fare as a whole, which tells a server's trouble from one viewer's.

use crate::Budget;

/// Fewer slow links than this may well be chance.
const FEWEST_SLOWED: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Crowd {
    pub players: Headcount,
    pub spectators: Headcount,
    /// What has lately reached all the spectators together, in bytes a second.
    pub spectators_rate: f64,
    /// With less, each spectator needs a strategic state of its own, which costs more CPU than it saves.
    pub cheapest: Budget,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Headcount {
    pub all: usize,
    /// Those whose way carries well under their budget.
    pub slowed: usize,
}

impl Crowd {
    pub fn empty(cheapest: Budget) -> Self {
        let nobody = Headcount::default();
        Self { players: nobody, spectators: nobody, spectators_rate: 0.0, cheapest }
    }

    /// Whether most are slowed, and so by what they share: the server's own link.
    pub fn is_jammed(&self) -> bool {
        let slowed = self.players.slowed + self.spectators.slowed;
        slowed >= FEWEST_SLOWED && 2 * slowed > self.players.all + self.spectators.all
    }
}

//! Orders on their way to the server, numbered so that each is applied exactly once.

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::{Epoch, FleetId, Order, TeamId, Tick, codec};

/// The most orders that a client may leave unanswered, and so the number of answers that the
/// server remembers for each player.
pub const ORDER_WINDOW: usize = 64;

/// Counts one player's orders from 1, across connections and matches.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct OrderNumber(pub u64);

impl OrderNumber {
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// An order, which its sender repeats on every new connection until it has a [`Reply`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    pub number: OrderNumber,
    /// The match that it was given in, so that it cannot leak into a rematch.
    pub epoch: Epoch,
    pub team: TeamId,
    /// Encoded on its own, so that a server can refuse a kind of order that is newer than itself.
    order: Bytes,
}

impl Submission {
    pub fn new(number: OrderNumber, epoch: Epoch, team: TeamId, order: &Order) -> Self {
        Self { number, epoch, team, order: codec::encode(order).into() }
    }

    /// The order, if this build knows its kind.
    pub fn order(&self) -> Option<Order> {
        codec::decode(&self.order).ok()
    }
}

/// The answer to a [`Submission`]. A repeat gets the same answer again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    pub number: OrderNumber,
    /// The tick after which the order was applied, or why it changed nothing.
    pub result: Result<Tick, Refusal>,
    /// The fleets that it formed or commanded.
    pub fleets: Vec<FleetId>,
}

//! Refreshes the busy figures of the strategic state less often for a viewer on a thin link.
//!
//! In a large war they would fill such a link by themselves. Ownership and orders never wait.

use myriad_protocol::Strategic;
use myriad_protocol::snapshot::{Rows, write_strategic};

use crate::audience::Audience;

/// Thinning begins when the audience's deltas take this share of a viewer's rate.
const BEGINS_AT: f32 = 0.4;
/// It aims for this share, and ends when the audience's deltas fit that.
const AIMS_AT: f32 = 0.2;
/// Busy figures come at most this many times less often.
const MOST: u32 = 6;

/// The viewer's own copy of the state. Only a thinned viewer has one, or costs a comparison.
pub(crate) struct Thinning {
    sent: Strategic,
    turn: u32,
    /// The snapshots since busy figures last had a turn.
    waited: u32,
    /// Recent bytes per snapshot.
    pub cost: f32,
}

impl Thinning {
    /// For a viewer that has all of the audience's state, and `share` bytes a snapshot.
    pub(crate) fn if_needed(audience: &Audience, share: f32) -> Option<Box<Self>> {
        (audience.strategic_cost > share * BEGINS_AT).then(|| {
            let (sent, cost) = (audience.strategic.clone(), share * AIMS_AT);
            Box::new(Self { sent, turn: 0, waited: 0, cost })
        })
    }

    /// Writes this snapshot's changes. False if they have brought the viewer level with its
    /// audience, whose deltas it can afford again.
    pub(crate) fn write(&mut self, audience: &Audience, share: f32, out: &mut Vec<u8>) -> bool {
        let stretch = ((audience.strategic_cost / (share * AIMS_AT)).ceil() as u32).min(MOST);
        self.waited += 1;
        let rows = if stretch <= 1 {
            Rows::All
        } else if self.waited >= stretch {
            (self.turn, self.waited) = (self.turn.wrapping_add(1), 0);
            Rows::Due(self.turn)
        } else {
            Rows::Urgent
        };
        let start = out.len();
        write_strategic(&mut self.sent, &audience.strategic, rows, out);
        self.cost += ((out.len() - start) as f32 - self.cost) * 0.05;
        stretch > 1
    }
}

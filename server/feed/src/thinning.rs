//! Refreshes the busy figures of the strategic state less often for a viewer on a thin link.
//!
//! In a large war they would fill such a link by themselves. Ownership and orders never wait,
//! and a player's own figures come first.

use myriad_protocol::snapshot::{Rows, write_strategic};
use myriad_protocol::{Chart, Strategic};

use crate::Visibility;
use crate::audience::Audience;
use crate::pace::SnapshotBudget;

/// Thinning begins when the audience's deltas take this share of a viewer's rate.
const BEGINS_AT: f32 = 0.4;
/// It aims for this share, and ends when the audience's deltas fit that.
const AIMS_AT: f32 = 0.2;
/// Busy figures come at most this many times less often, unless they would then take over this share.
const USUAL_MOST: u32 = 6;
const CROWDS_OUT: f32 = 0.4;
const MOST: u32 = 30;
/// Thinning also begins after a state that fills this many snapshots. While that travels the viewer
/// may miss some, and without a copy of its own it would need the whole again, for ever.
const LONG_HAUL: f32 = 15.0;

/// The snapshots between turns of a player's own figures.
const OWN_PERIOD: u32 = 10;

/// The viewer's own copy of the state. Only a thinned viewer has one, or costs a comparison.
pub(crate) struct Thinning {
    sent: Strategic,
    turn: u32,
    /// The snapshots since busy figures last had a turn.
    waited: u32,
    /// The snapshots in which busy figures had no turn.
    quiet: u32,
    /// Recent bytes per snapshot.
    pub cost: f32,
}

impl Thinning {
    /// The least that a viewer needs of each snapshot, in bytes, so as not to be thinned.
    pub(crate) fn threshold(audience: &Audience) -> f32 {
        audience.strategic_cost / BEGINS_AT
    }

    /// For a viewer with `share` bytes a snapshot, that `just_sent` have brought level with its audience.
    pub(crate) fn if_needed(
        audience: &Audience,
        share: f32,
        just_sent: usize,
    ) -> Option<Box<Self>> {
        (share < Self::threshold(audience) || just_sent as f32 > share * LONG_HAUL).then(|| {
            let (sent, cost) = (audience.strategic.clone(), share * AIMS_AT);
            Box::new(Self { sent, turn: 0, waited: 0, quiet: 0, cost })
        })
    }

    /// Writes this snapshot's changes. False if they have brought the viewer level with its
    /// audience, whose deltas it can afford again.
    pub(crate) fn write(
        &mut self,
        audience: &Audience,
        visibility: Visibility,
        budget: SnapshotBudget,
        out: &mut Vec<u8>,
    ) -> bool {
        let to_fit = |part: f32| (audience.strategic_cost / (budget.share * part)).ceil() as u32;
        let stretch = to_fit(AIMS_AT).min(USUAL_MOST).max(to_fit(CROWDS_OUT)).min(MOST);
        self.waited += 1;
        let rows = if stretch <= 1 {
            Rows::All
        } else if self.waited >= stretch {
            (self.turn, self.waited) = (self.turn.wrapping_add(1), 0);
            Rows::Due(self.turn)
        } else {
            self.own_rows(&audience.chart, visibility).unwrap_or(Rows::Urgent)
        };
        let start = out.len();
        write_strategic(&mut self.sent, &audience.strategic, rows, out);
        self.cost += ((out.len() - start) as f32 - self.cost) * 0.05;
        stretch > 1 || budget.is_behind
    }

    /// The teams of a side take turns.
    fn own_rows(&mut self, chart: &Chart, visibility: Visibility) -> Option<Rows> {
        let Visibility::Side(side) = visibility else { return None };
        self.quiet = self.quiet.wrapping_add(1);
        let turn = self.quiet.is_multiple_of(OWN_PERIOD).then_some(self.quiet / OWN_PERIOD)?;
        let teams = Vec::from_iter(chart.team_ids().filter(|&it| chart.team(it).alliance == side));
        let round = turn.checked_div(teams.len() as u32)?;
        Some(Rows::Team(teams[turn as usize % teams.len()], round))
    }
}

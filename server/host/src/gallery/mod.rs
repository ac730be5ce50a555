//! What a host and a broadcast both do for those who watch.

mod casters;
mod downloads;
mod referrals;

pub use self::casters::{CasterNews, too_many_casters};
pub use self::downloads::{Downloads, not_kept};
pub use self::referrals::Referrals;

/// Below this, not even the strategic state of a small match gets through.
const MIN_BUDGET: u32 = 2000;

/// The bytes a second for a viewer who has asked for `wanted`.
pub fn budget_for(wanted: Option<u32>, limit: u32) -> u32 {
    wanted.map_or(limit, |wanted| wanted.max(MIN_BUDGET).min(limit))
}

//! Who is ahead, by how much, and how the match ended.

mod mods;
mod onslaught;
mod race;
mod scores;
mod turning_points;
mod verdict;

pub use self::mods::ModStanding;
pub(crate) use self::mods::{is_fresh, mod_notices};
pub use self::onslaught::{NextWave, Tally};
pub use self::race::{Race, VictoryCountdown};
pub use self::scores::{COLUMNS, Figure, figures, ranking};
pub use self::turning_points::{run_up_to, turning_points};
pub use self::verdict::{Feat, Verdict};

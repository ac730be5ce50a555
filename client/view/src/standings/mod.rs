//! Who is ahead, by how much, and how the match ended.

mod onslaught;
mod race;
mod scores;
mod verdict;

pub use self::onslaught::{NextWave, Tally};
pub use self::race::{Race, VictoryCountdown};
pub use self::scores::{COLUMNS, Figure, figures, ranking};
pub use self::verdict::Verdict;

//! Bots that load a Myriad server, and a report of how it fared. They join as any player does.
//!
//! [`run`] carries out one [`Plan`], and [`find_max`] repeats it with more and more spectators.
//! `docs/load-testing.md` defines every figure.

mod bot;
mod crew;
mod figures;
mod link;
mod machine;
mod plan;
mod report;
mod require;
mod roster;
mod run;
mod samples;
mod search;
mod seconds;
mod shared;
mod tally;
mod war_clock;

pub use bot::tactics::choose as choose_order;
pub use figures::Second;
pub use link::Faults;
pub use machine::resident_mb;
pub use plan::{Plan, TestedServer};
pub use report::{Report, Verdict};
pub use require::{Requirement, RequirementError};
pub use run::{Observer, Progress, Step, run};
pub use samples::Spread;
pub use search::find_max;

//! Counts for the outside. Nothing here affects the match.

use serde::{Deserialize, Serialize};

/// Counts since the match began.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    pub shots: u64,
    /// Ships that were shot down or eaten.
    pub deaths: u64,
    pub captures: u64,
    /// By building type.
    pub buildings_built: Vec<u64>,
    /// Cargoes delivered.
    pub trades: u64,
}

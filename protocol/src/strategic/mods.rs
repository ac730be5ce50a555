//! What the mods of a match show to everybody.

use serde::{Deserialize, Serialize};

use super::Table;
use crate::frame::Kind;
use crate::limits::MAX_MODS;
use crate::text::{Line, Name};
use crate::{Chart, PlanetId, Tick};

/// A line of a mod's, short enough for a banner.
pub type ModText = Line<160>;

/// One for each mod, in the order in which they were loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModBoards(pub Vec<ModBoard>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModBoard {
    pub title: Name,
    pub banner: Option<ModText>,
    /// Words beside planets' names.
    pub marks: Vec<(PlanetId, Line<16>)>,
    /// By team, or empty.
    pub scores: Vec<u32>,
    pub goal: Option<u32>,
    /// The latest few, oldest first.
    pub notices: Vec<(Tick, ModText)>,
    /// Why it has ended the match.
    pub verdict: Option<ModText>,
    /// When and why it was switched off.
    pub failure: Option<(Tick, ModText)>,
}

impl ModBoard {
    pub const MAX_MARKS: usize = 16;
    pub const MAX_NOTICES: usize = 8;

    /// With nothing on it.
    pub fn new(title: Name) -> Self {
        Self {
            title,
            banner: None,
            marks: Vec::new(),
            scores: Vec::new(),
            goal: None,
            notices: Vec::new(),
            verdict: None,
            failure: None,
        }
    }
}

impl Table for ModBoards {
    const KIND: Kind = Kind(64);

    fn fits(&self, chart: &Chart) -> bool {
        let fits = |ModBoard { marks, scores, notices, .. }: &ModBoard| {
            marks.len() <= ModBoard::MAX_MARKS
                && marks.iter().all(|(planet, _)| planet.index() < chart.planets.len())
                && [0, chart.teams.len()].contains(&scores.len())
                && notices.len() <= ModBoard::MAX_NOTICES
        };
        self.0.len() <= MAX_MODS && self.0.iter().all(fits)
    }
}

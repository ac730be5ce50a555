//! The strategic view that each side goes by.

use std::ops::{Index, IndexMut};

use myriad_protocol::{AllianceId, Chart, Strategic, TeamId};
use serde::{Deserialize, Serialize};

/// What each team goes by. Unless a module gives the sides views of their own, that is the truth.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Views {
    sides: Vec<(AllianceId, Strategic)>,
    /// By team.
    side_of: Vec<Side>,
}

/// An alliance, numbered from 0 without gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Side(u8);

impl Views {
    pub(crate) fn new(chart: &Chart, first_view: impl Fn(AllianceId) -> Strategic) -> Self {
        let mut views = Self::default();
        for alliance in chart.teams.iter().map(|team| team.alliance) {
            let side = views.side_of_alliance(alliance).unwrap_or_else(|| {
                views.sides.push((alliance, first_view(alliance)));
                Side(views.sides.len() as u8 - 1)
            });
            views.side_of.push(side);
        }
        views
    }

    /// Whatever decides for a team reads this, and never the truth.
    pub(crate) fn of<'a>(&'a self, team: TeamId, truth: &'a Strategic) -> &'a Strategic {
        self.side_of.get(team.index()).map_or(truth, |&side| &self[side])
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        (0..self.sides.len() as u8).map(Side)
    }

    #[inline]
    pub(crate) fn side(&self, team: TeamId) -> Side {
        self.side_of[team.index()]
    }

    pub(crate) fn side_of_alliance(&self, alliance: AllianceId) -> Option<Side> {
        self.sides().find(|side| self.sides[side.index()].0 == alliance)
    }
}

impl Side {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl Index<Side> for Views {
    type Output = Strategic;

    fn index(&self, side: Side) -> &Strategic {
        &self.sides[side.index()].1
    }
}

impl IndexMut<Side> for Views {
    fn index_mut(&mut self, side: Side) -> &mut Strategic {
        &mut self.sides[side.index()].1
    }
}

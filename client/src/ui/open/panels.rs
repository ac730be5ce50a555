//! Which dialog and which panels are open.

use bevy::prelude::*;
use myriad_protocol::{PlanetId, Source};
use myriad_view::WarView;

use crate::camera::Rig;
use crate::settings::Action;
use crate::state::Selection;

#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Dialog {
    #[default]
    None,
    /// Asks for an invite.
    Join,
    /// The host's ways to let friends in.
    Network,
    Course,
    Saves,
    Replays,
    Match,
    Settings,
    Help,
    Surrender,
    /// In place of `Surrender`, for somebody who has only just taken their team.
    HandBack,
    Leave,
}

/// The pages of the report, which opens in the middle of the window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReportTab {
    Scores,
    Graphs,
    Events,
}

#[derive(Resource, Default)]
pub(crate) struct Panels {
    pub(crate) report: Option<ReportTab>,
    /// A player selects planets to give orders, and sees the inspector only on asking for it.
    inspecting: bool,
    pub(crate) hidden: bool,
    /// The buttons and the rows that a player can do without are shown too.
    pub(crate) shows_all: bool,
}

impl ReportTab {
    pub(crate) const ALL: [(Self, &str, Action); 3] = [
        (Self::Scores, "Scores", Action::Scores),
        (Self::Graphs, "Graphs", Action::Graphs),
        (Self::Events, "Events", Action::Events),
    ];
}

impl Panels {
    /// The planet that the inspector shows.
    pub(crate) fn inspected(&self, war: &WarView, selection: &Selection) -> Option<PlanetId> {
        match selection.things[..] {
            [Source::Planet(planet)] if self.inspecting || war.command().is_none() => Some(planet),
            _ => None,
        }
    }

    /// Brings back a hidden interface, or else closes the report. False if there was neither.
    pub(crate) fn back(&mut self) -> bool {
        std::mem::take(&mut self.hidden) || self.report.take().is_some()
    }

    pub(crate) fn toggle_inspector(&mut self, war: &WarView, rig: &Rig, selection: &mut Selection) {
        self.inspecting = self.inspected(war, selection).is_none();
        if self.inspecting && self.inspected(war, selection).is_none() {
            selection.pick(Source::Planet(war.nearest_planet(rig.destination().focus)), false);
        } else if !self.inspecting && war.command().is_none() {
            selection.things.clear();
        }
    }
}

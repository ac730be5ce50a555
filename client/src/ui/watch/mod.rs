//! The panels that say how the war is going. They read only the `ShownWar`, so they serve replays too.

mod caption;
mod inspector;
pub(crate) mod report;
mod ticker;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use myriad_protocol::{PlanetId, Source};

use super::UiLayer;
use crate::camera::Rig;
use crate::settings::{Action, Settings};
use crate::state::{Feedback, FrameStep, Selection, ShownWar, WarChange, in_match};

/// What `--panel` opens.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Panel {
    /// Every team's figures
    Scores,
    /// Territory, fleet and economy over time
    Graphs,
    /// What has happened so far
    Events,
    /// The planet in the middle of the view
    Planet,
    /// No interface at all
    None,
}

/// The pages of the report, which opens in the middle of the window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReportTab {
    Scores,
    Graphs,
    Events,
}

#[derive(Resource, Default)]
pub(super) struct Panels {
    pub(super) report: Option<ReportTab>,
    /// A player selects planets to give orders, and sees the inspector only on asking for it.
    inspecting: bool,
    pub(super) hidden: bool,
}

impl ReportTab {
    pub(super) const ALL: [(Self, &str, Action); 3] = [
        (Self::Scores, "Scores", Action::Scores),
        (Self::Graphs, "Graphs", Action::Graphs),
        (Self::Events, "Events", Action::Events),
    ];
}

impl Panels {
    /// The planet that the inspector shows.
    pub(super) fn inspected(&self, war: &ShownWar, selection: &Selection) -> Option<PlanetId> {
        match selection.things[..] {
            [Source::Planet(planet)] if self.inspecting || war.command().is_none() => Some(planet),
            _ => None,
        }
    }

    /// Brings back a hidden interface, or else closes the report. False if there was neither.
    pub(super) fn back(&mut self) -> bool {
        std::mem::take(&mut self.hidden) || self.report.take().is_some()
    }

    fn toggle_inspector(&mut self, war: &ShownWar, rig: &Rig, selection: &mut Selection) {
        self.inspecting = self.inspected(war, selection).is_none();
        if self.inspecting && self.inspected(war, selection).is_none() {
            selection.pick(Source::Planet(war.nearest_planet(rig.destination().focus)), false);
        } else if !self.inspecting && war.command().is_none() {
            selection.things.clear();
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let onlooking = |war: Option<Res<ShownWar>>| war.is_some_and(|war| war.command().is_none());
    let panels = (inspector::show, ticker::show.run_if(onlooking), caption::show, report::show);
    let open = open_as_asked.run_if(resource_exists::<Panel>.and_then(WarChange::Began.happened()));
    app.init_resource::<Panels>()
        // After the camera has found its opening view, since the inspector goes by that.
        .add_systems(Update, (open, obey).run_if(in_match).in_set(FrameStep::Stage))
        .add_systems(EguiPrimaryContextPass, panels.chain().in_set(UiLayer::Hud));
}

fn open_as_asked(
    panel: Res<Panel>,
    (war, rig): (Res<ShownWar>, Res<Rig>),
    mut selection: ResMut<Selection>,
    mut panels: ResMut<Panels>,
    mut commands: Commands,
) {
    match *panel {
        Panel::Scores => panels.report = Some(ReportTab::Scores),
        Panel::Graphs => panels.report = Some(ReportTab::Graphs),
        Panel::Events => panels.report = Some(ReportTab::Events),
        Panel::Planet => panels.toggle_inspector(&war, &rig, &mut selection),
        Panel::None => panels.hidden = true,
    }
    commands.remove_resource::<Panel>();
}

fn obey(
    mut actions: MessageReader<Action>,
    (war, rig, settings): (Res<ShownWar>, Res<Rig>, Res<Settings>),
    mut selection: ResMut<Selection>,
    mut panels: ResMut<Panels>,
    mut feedback: MessageWriter<Feedback>,
) {
    for &action in actions.read() {
        if let Some(&(page, ..)) = ReportTab::ALL.iter().find(|page| page.2 == action) {
            let is_open = panels.report == Some(page) && !panels.hidden;
            (panels.report, panels.hidden) = ((!is_open).then_some(page), false);
        } else if action == Action::Inspect {
            panels.toggle_inspector(&war, &rig, &mut selection);
            panels.hidden = false;
        } else if action == Action::HideInterface {
            panels.hidden ^= true;
            if panels.hidden {
                let key = settings.keys.label(action);
                feedback.write(Feedback::Done(format!("Press {key} to bring the interface back.")));
            }
        }
    }
}

/// Leaving a match puts everything away, but the next match on the same link finds it as it was.
pub(super) fn put_away(mut panels: ResMut<Panels>) {
    *panels = default();
}

//! The panels that say how the war is going. They need no server, so they serve replays too.

mod caption;
mod inspector;
mod report;
mod ticker;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::kit::UiLayer;
use super::open::{Panels, ReportTab};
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

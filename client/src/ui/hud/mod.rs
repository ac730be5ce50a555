//! The panels around the map during a match.

mod alerts;
mod banners;
mod caster;
mod command_bar;
mod hints;
mod replay_bar;
mod results;
mod scoreboard;
mod sidebar;
mod spectator_bar;
mod stats;
mod timeline;
mod tools;
mod top_bar;
mod view_pad;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::kit::{Ceiling, Floor, UiLayer};
use super::open::Panels;
use crate::link::{Link, Playback};
use crate::state::{FrameStep, ShownWar};

pub(super) fn plugin(app: &mut App) {
    let commanding = |war: Option<Res<ShownWar>>| war.is_some_and(|war| war.command().is_some());
    let panels = (
        top_bar::show,
        replay_bar::show.run_if(resource_exists::<Playback>),
        spectator_bar::show.run_if(resource_exists::<Link>),
        scoreboard::show,
        view_pad::show.run_if(not(commanding).or_else(|panels: Res<Panels>| panels.shows_all)),
        (command_bar::show, tools::show, sidebar::show, alerts::show).chain().run_if(commanding),
        banners::show,
        banners::ask_for_consent.run_if(resource_exists::<Link>),
        hints::show.run_if(commanding),
        (stats::toggle, stats::show).chain(),
        results::show,
    );
    let watching = resource_exists::<Link>.and_then(resource_exists::<ShownWar>);
    app.init_resource::<Floor>()
        .init_resource::<caster::FollowedCaster>()
        .add_systems(
            Update,
            (spectator_bar::obey, caster::follow).run_if(watching).in_set(FrameStep::Act),
        )
        .init_resource::<Ceiling>()
        .add_systems(EguiPrimaryContextPass, panels.chain().in_set(UiLayer::Hud));
}

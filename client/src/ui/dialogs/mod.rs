//! The dialogs that cover the screen: the match menu, settings, help and confirmations.

mod help;
mod match_menu;
mod network;
mod pause;
mod settings;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::kit::UiLayer;
use super::open::Dialog;
use crate::link::{Activity, Link, Playback};
use crate::state::{FrameStep, reset};

pub(super) fn plugin(app: &mut App) {
    let is = |dialog| resource_equals::<Dialog>(dialog);
    let linked = resource_exists::<Link>;
    let asks = is(Dialog::Surrender).or_else(is(Dialog::HandBack)).or_else(is(Dialog::Leave));
    let engaged = |activity: Activity| !activity.is_idle();
    let dialogs = (
        match_menu::show.run_if(is(Dialog::Match).and_then(engaged)),
        settings::show.run_if(is(Dialog::Settings)),
        network::show.run_if(is(Dialog::Network).and_then(linked)),
        help::show.run_if(is(Dialog::Help)),
        match_menu::confirm.run_if(asks.and_then(engaged)),
    );
    let left = resource_removed::<Link>.or_eager(resource_removed::<Playback>);
    let upkeep = (reset::<Dialog>.run_if(left), settings::rename.run_if(linked));
    app.add_plugins(pause::plugin)
        .init_resource::<Dialog>()
        .add_systems(Update, upkeep.in_set(FrameStep::Act))
        .add_systems(EguiPrimaryContextPass, dialogs.chain().in_set(UiLayer::Dialogs));
}

//! The screens before a match: the menu, the wait, and the lobby.

mod backdrop;
mod career;
mod fade;
mod hub_rooms;
mod join;
mod lobby;
mod main_menu;
mod map_preview;
mod nearby;
mod replays;
mod saves;
mod seats;
mod solo;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::kit::UiLayer;
use super::open::{Dialog, Panels};
use crate::link::{Activity, Link};
use crate::state::{in_match, reset};

pub(super) fn plugin(app: &mut App) {
    let idle = |activity: Activity| activity.is_idle();
    let in_lobby = |activity: Activity| !activity.is_idle() && activity.waiting_for().is_none();
    let screens = (
        // Leaving a match closes every panel, but the next match on the same link keeps them.
        (fade::paint, main_menu::show, solo::show, reset::<Panels>).chain().run_if(idle),
        join::show.run_if(resource_equals(Dialog::Join)),
        (reset::<nearby::Nearby>, reset::<hub_rooms::HubRooms>)
            .run_if(not(resource_equals(Dialog::Join))),
        (replays::read.run_if(not(resource_exists::<replays::List>)), replays::show)
            .chain()
            .run_if(resource_equals(Dialog::Replays)),
        forget::<replays::List>.run_if(not(resource_equals(Dialog::Replays))),
        (saves::read.run_if(not(resource_exists::<saves::List>)), saves::show)
            .chain()
            .run_if(resource_equals(Dialog::Saves)),
        forget::<saves::List>.run_if(not(resource_equals(Dialog::Saves))),
        career::list_lessons.run_if(resource_equals(Dialog::Course)),
        main_menu::explain_error,
        main_menu::wait,
        lobby::show.run_if(in_lobby),
        career::ask_name,
    );
    app.add_plugins(backdrop::plugin)
        .add_systems(Startup, solo::follow_flags)
        .add_systems(Update, career::remember.run_if(in_match.and_then(resource_exists::<Link>)))
        .init_resource::<nearby::Nearby>()
        .init_resource::<hub_rooms::HubRooms>()
        .add_systems(EguiPrimaryContextPass, screens.chain().in_set(UiLayer::Menu));
}

fn forget<List: Resource>(mut commands: Commands) {
    commands.remove_resource::<List>();
}

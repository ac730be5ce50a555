//! What is drawn over the galaxy, and what the mouse does there.

mod badges;
mod context;
mod fleets;
mod gesture;
mod marks;
mod mouse;
mod pings;
mod plates;
mod preview;
mod waves;
mod wildlife;
mod wormholes;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use self::marks::Marks;
use super::kit::UiLayer;
use super::open::Overlays;
use crate::state::WarChange;

pub(super) use self::mouse::Mouse;

pub(super) fn plugin(app: &mut App) {
    let pointer = (
        marks::locate,
        marks::log.run_if(WarChange::Reseated.happened()),
        mouse::follow,
        mouse::ping,
    );
    let systems = (
        (
            wormholes::paint,
            fleets::paint_routes,
            waves::paint,
            wildlife::paint,
            plates::paint,
            fleets::paint,
            badges::paint,
        )
            .chain()
            .run_if(|overlays: Res<Overlays>| !overlays.cover_the_map()),
        pings::paint,
        preview::paint,
    );
    app.init_resource::<Marks>()
        .init_resource::<Mouse>()
        .init_resource::<badges::Placed>()
        .add_systems(EguiPrimaryContextPass, pointer.chain().in_set(UiLayer::Pointer))
        .add_systems(EguiPrimaryContextPass, systems.chain().in_set(UiLayer::Map));
}

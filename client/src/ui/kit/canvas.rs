//! What the interface is drawn on, and in which order.

use bevy::prelude::*;
use bevy_egui::egui;

/// The layers of the interface, from the back.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UiLayer {
    /// The menu and the lobby.
    Menu,
    /// What the mouse does on the map, which works with the interface hidden too.
    Pointer,
    Map,
    Hud,
    Dialogs,
}

#[derive(Resource, Deref)]
pub(crate) struct Canvas(pub(crate) egui::Context);

impl Canvas {
    /// Paints over the galaxy and under every panel.
    pub(crate) fn map_painter(&self) -> egui::Painter {
        self.layer_painter(egui::LayerId::background())
    }
}

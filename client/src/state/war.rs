//! The war that is on screen.

use bevy::prelude::*;
use myriad_view::WarView;

/// Exists from a match's first snapshot until the player leaves it or the lobby reopens.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct ShownWar {
    #[deref]
    pub(crate) view: WarView,
    /// It only decorates the menu.
    pub(crate) is_behind_menu: bool,
}

impl From<WarView> for ShownWar {
    fn from(view: WarView) -> Self {
        Self { view, is_behind_menu: false }
    }
}

/// A run condition: there is a war, and it is not the one behind the menu.
pub(crate) fn in_match(war: Option<Res<ShownWar>>) -> bool {
    war.is_some_and(|war| !war.is_behind_menu)
}

/// What has just happened to the `ShownWar`.
#[derive(Message, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WarChange {
    /// It is a new match, or one that was not being watched before.
    Began,
    /// The player has joined it, or changed teams.
    Reseated,
    /// Its state is new.
    Advanced,
    /// A replay has gone to another time, perhaps an earlier one, or fog or a delay has come or
    /// gone. `Advanced` comes too.
    Jumped,
    /// Its chart has other colours for the teams.
    Recoloured,
}

impl WarChange {
    /// A run condition: true on a frame in which this has happened.
    pub(crate) fn happened(self) -> impl FnMut(MessageReader<Self>) -> bool {
        move |mut changes| changes.read().filter(|&&step| step == self).count() > 0
    }
}

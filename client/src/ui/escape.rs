//! What the keys for the menu and for help open and close.

use bevy::prelude::*;

use super::map::Mouse;
use super::open::{Dialog, Panels};
use crate::link::Activity;
use crate::orders::Tool;
use crate::settings::Action;

/// Esc undoes the innermost thing first: a dialog, a drag, a tool, a panel. With none of those, it opens the menu.
pub(super) fn follow_keys(
    mut actions: MessageReader<Action>,
    activity: Activity,
    mut dialog: ResMut<Dialog>,
    mut tool: ResMut<Tool>,
    mut mouse: ResMut<Mouse>,
    mut panels: ResMut<Panels>,
) {
    for action in actions.read() {
        match (action, *dialog) {
            (Action::Help, Dialog::Help) => *dialog = Dialog::None,
            (Action::Help, _) => *dialog = Dialog::Help,
            (Action::Menu, Dialog::None) => {
                let undone =
                    mouse.cancel() || std::mem::take(&mut *tool) != Tool::None || panels.back();
                if !undone && !activity.is_idle() {
                    *dialog = Dialog::Match;
                }
            }
            (Action::Menu, _) => *dialog = Dialog::None,
            _ => {}
        }
    }
}

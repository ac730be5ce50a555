//! Turns key presses into actions, and notices a change of layout.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowFocused;

use crate::settings::{Action, Settings};
use crate::state::FrameStep;

/// The state of the keyboard, in the game's terms.
#[derive(Resource, Default)]
pub(crate) struct Keyboard {
    held: Vec<(KeyCode, Action)>,
    /// While set, the next key pressed is bound to this action instead of being obeyed.
    pub(crate) rebinding: Option<Action>,
    /// A text field has the keys.
    pub(crate) typing: bool,
    /// A dialog has the keys, except those that close it.
    pub(crate) in_dialog: bool,
    /// A key that asks for nothing was pressed in this frame.
    pub(crate) strayed: bool,
    controls_down: Vec<KeyCode>,
}

impl Keyboard {
    pub(crate) fn holds(&self, action: Action) -> bool {
        self.held.iter().any(|held| held.1 == action)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .init_resource::<Keyboard>()
        .add_systems(Update, (read_keys, follow_layout).in_set(FrameStep::Receive));
}

/// Goes through the key events in order, so that a chord pressed within one slow frame still counts.
fn read_keys(
    mut events: MessageReader<KeyboardInput>,
    pressed: Res<ButtonInput<KeyCode>>,
    mut settings: ResMut<Settings>,
    mut keyboard: ResMut<Keyboard>,
    mut actions: MessageWriter<Action>,
) {
    use KeyCode::*;
    keyboard.strayed = false;
    for event in events.read().filter(|event| !event.repeat) {
        let key = event.key_code;
        if !event.state.is_pressed() {
            keyboard.controls_down.retain(|&down| down != key);
        } else if matches!(key, ControlLeft | ControlRight | SuperLeft | SuperRight) {
            keyboard.controls_down.push(key);
        } else if let Some(action) = keyboard.rebinding.take() {
            if key != Escape || action == Action::Menu {
                settings.keys.rebind(action, key);
            }
        } else if !keyboard.typing {
            let action = match keyboard.controls_down.is_empty() {
                true => settings.keys.action_of(key, false),
                false => settings.keys.shortcut_of(key, typed(event)),
            };
            match action {
                Some(action)
                    if !keyboard.in_dialog || matches!(action, Action::Menu | Action::Help) =>
                {
                    actions.write(action);
                    keyboard.held.push((key, action));
                }
                // These begin the desktop's own chords.
                None if matches!(key, AltLeft | AltRight | ShiftLeft | ShiftRight) => {}
                None if !keyboard.in_dialog => keyboard.strayed = true,
                _ => {}
            }
        }
    }
    // Bevy releases every key when the window loses focus, without an event for each.
    keyboard.held.retain(|held| pressed.pressed(held.0));
    keyboard.controls_down.retain(|&key| pressed.pressed(key));
    actions.write_batch(keyboard.held.iter().map(|held| held.1).filter(|action| action.repeats()));
}

fn typed(press: &KeyboardInput) -> Option<char> {
    match &press.logical_key {
        Key::Character(text) => text.chars().next(),
        Key::Dead(accent) => *accent,
        _ => None,
    }
}

/// Nothing announces a change of layout, but a key that types something unexpected gives it away.
fn follow_layout(
    mut presses: MessageReader<KeyboardInput>,
    mut focus: MessageReader<WindowFocused>,
    held: Res<ButtonInput<Key>>,
    mut settings: ResMut<Settings>,
    mut started: Local<bool>,
) {
    let modifiers = [Key::Shift, Key::Alt, Key::AltGraph];
    let is_plain = !held.any_pressed(modifiers.clone()) && !held.any_just_released(modifiers);
    let mut layout = settings.keys.layout.clone();
    for press in presses.read().filter(|press| is_plain && press.state.is_pressed()) {
        typed(press).into_iter().for_each(|typed| layout.learn(press.key_code, typed));
    }
    let is_new = !std::mem::replace(&mut *started, true) | (focus.read().count() > 0);
    if is_new || layout != settings.keys.layout {
        #[cfg(target_os = "linux")]
        let layout = crate::settings::key_labels::ask_x_server().unwrap_or(layout);
        settings.keys.layout = layout;
    }
}

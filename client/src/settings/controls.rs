//! What the player can ask for, and the keys that ask for it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::key_labels::{self, Layout};

/// What shortcuts are held with.
const CONTROL_KEY: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };

/// One thing asked for, by a key or by a button. The names are those of the settings file.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    SelectAll,
    ShareQuarter,
    ShareHalf,
    ShareThreeQuarters,
    ShareAll,
    Send,
    Recall,
    Release,
    Rally,
    Role,
    Autopilot,
    Buy,
    Truces,
    PanUp,
    PanLeft,
    PanDown,
    PanRight,
    OrbitLeft,
    OrbitRight,
    ZoomIn,
    ZoomOut,
    WholeMap,
    LatestAlert,
    NextFleet,
    BiggestBattle,
    CameraMode,
    Scores,
    Graphs,
    Events,
    Inspect,
    HideInterface,
    Ping,
    Chat,
    Pause,
    Slower,
    Faster,
    SkipBack,
    SkipAhead,
    PreviousBattle,
    NextBattle,
    GoLive,
    Why,
    NextTeam,
    Tuning,
    DebugView,
    Help,
    Stats,
    Menu,
}

/// Every action, what it is called, and its keys until the player changes them.
pub(crate) const ACTIONS: [(Action, &str, &[KeyCode]); 48] = {
    use {Action as A, KeyCode as K};
    [
        (A::SelectAll, "Select all planets", &[K::KeyA]),
        (A::ShareQuarter, "Send 25%", &[K::Digit1]),
        (A::ShareHalf, "Send 50%", &[K::Digit2]),
        (A::ShareThreeQuarters, "Send 75%", &[K::Digit3]),
        (A::ShareAll, "Send 100%", &[K::Digit4]),
        (A::Send, "Send to…", &[K::KeyT]),
        (A::Recall, "Recall", &[K::KeyX]),
        (A::Release, "Release", &[K::Delete]),
        (A::Rally, "Rally", &[K::KeyR]),
        (A::Role, "Role and moons", &[K::KeyC]),
        (A::Autopilot, "Autopilot and mix", &[K::KeyO]),
        (A::Buy, "Spend the treasury", &[K::KeyV]),
        (A::Truces, "Truces and tribute", &[K::KeyN]),
        (A::PanUp, "Pan up", &[K::KeyW, K::ArrowUp]),
        (A::PanLeft, "Pan left", &[K::KeyA, K::ArrowLeft]),
        (A::PanDown, "Pan down", &[K::KeyS, K::ArrowDown]),
        (A::PanRight, "Pan right", &[K::KeyD, K::ArrowRight]),
        (A::OrbitLeft, "Orbit left", &[K::KeyQ]),
        (A::OrbitRight, "Orbit right", &[K::KeyE]),
        (A::ZoomIn, "Zoom in", &[K::Equal]),
        (A::ZoomOut, "Zoom out", &[K::Minus]),
        (A::WholeMap, "Whole map", &[K::KeyM]),
        (A::LatestAlert, "Latest alert", &[K::Space]),
        (A::NextFleet, "Next fleet", &[K::Tab]),
        (A::BiggestBattle, "Biggest battle", &[K::KeyB]),
        (A::CameraMode, "Next camera", &[K::KeyZ]),
        (A::Scores, "Scores", &[K::KeyL]),
        (A::Graphs, "Graphs", &[K::KeyK]),
        (A::Events, "Events", &[K::KeyJ]),
        (A::Inspect, "Inspect a planet", &[K::KeyI]),
        (A::HideInterface, "Hide the interface", &[K::KeyH]),
        (A::Ping, "Ping the map", &[K::KeyG]),
        (A::Chat, "Chat", &[K::Enter, K::NumpadEnter]),
        (A::Pause, "Pause", &[K::KeyP]),
        (A::Slower, "Slower", &[K::BracketLeft]),
        (A::Faster, "Faster", &[K::BracketRight]),
        (A::SkipBack, "Replay: back 10 s", &[K::Comma]),
        (A::SkipAhead, "Replay: on 10 s", &[K::Period]),
        (A::PreviousBattle, "Replay: last battle", &[K::PageUp]),
        (A::NextBattle, "Replay: next battle", &[K::PageDown]),
        (A::GoLive, "Replay: go live", &[K::End]),
        (A::Why, "The AI's reasons (hold)", &[K::KeyY]),
        (A::NextTeam, "Reasons: next team", &[K::KeyU]),
        (A::Tuning, "Speed and tuning", &[K::F2]),
        (A::DebugView, "Debug views", &[K::F4]),
        (A::Help, "Help", &[K::F1]),
        (A::Stats, "Network and timings", &[K::F3]),
        (A::Menu, "Menu", &[K::Escape]),
    ]
};

impl Action {
    /// Whether its key counts only with Ctrl (or Command) held.
    fn needs_control(self) -> bool {
        self == Self::SelectAll
    }

    /// Whether it is asked for anew on every frame that its key is down.
    pub(crate) fn repeats(self) -> bool {
        (Self::PanUp..=Self::ZoomOut).contains(&self)
    }
}

/// Physical keys, named for their place on a US keyboard. Only departures from `ACTIONS` are kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bindings {
    chosen: BTreeMap<Action, Vec<KeyCode>>,
    #[serde(skip)]
    pub(crate) layout: Layout,
}

/// The layout is no choice of the player's, and is not saved.
impl PartialEq for Bindings {
    fn eq(&self, other: &Self) -> bool {
        self.chosen == other.chosen
    }
}

impl Bindings {
    pub(crate) fn keys(&self, action: Action) -> &[KeyCode] {
        let usual = ACTIONS.iter().find(|entry| entry.0 == action).map_or(&[][..], |entry| entry.2);
        // The player may have chosen the key for something else before this action existed.
        let is_taken = |&key: &KeyCode| self.chosen_for(key, action.needs_control()).is_some();
        let default = || if usual.iter().all(is_taken) { &[] } else { usual };
        self.chosen.get(&action).map_or_else(default, Vec::as_slice)
    }

    fn chosen_for(&self, key: KeyCode, control: bool) -> Option<Action> {
        let mut chosen = self.chosen.iter();
        Some(
            *chosen
                .find(|(action, keys)| action.needs_control() == control && keys.contains(&key))?
                .0,
        )
    }

    /// Makes `key` the action's first key, and takes it from whichever action had it.
    pub(crate) fn rebind(&mut self, action: Action, key: KeyCode) {
        if let Some(other) = self.action_of(key, action.needs_control()) {
            let rest = self.keys(other).iter().copied().filter(|&k| k != key).collect();
            if other == action {
                self.chosen.insert(action, vec![key]);
                return;
            }
            self.chosen.insert(other, rest);
        }
        let spares = self.keys(action).iter().skip(1).copied();
        self.chosen.insert(action, [key].into_iter().chain(spares).collect());
    }

    pub(crate) fn reset(&mut self) {
        self.chosen.clear();
    }

    pub(crate) fn action_of(&self, key: KeyCode, control: bool) -> Option<Action> {
        let mut usual = ACTIONS.iter().filter(|entry| !self.chosen.contains_key(&entry.0));
        let by_default = usual.find(|it| it.0.needs_control() == control && it.2.contains(&key));
        self.chosen_for(key, control).or(by_default.map(|entry| entry.0))
    }

    /// A usual shortcut follows its letter, as in any program, and a chosen one its place.
    pub(crate) fn shortcut_of(&self, key: KeyCode, typed: Option<char>) -> Option<Action> {
        let lettered = typed.and_then(key_labels::us_key).unwrap_or(key);
        let usual = self.action_of(lettered, true).filter(|it| !self.chosen.contains_key(it));
        self.chosen_for(key, true).or(usual)
    }

    /// The action's first key as this keyboard shows it, or nothing if it has none.
    pub(crate) fn label(&self, action: Action) -> String {
        let Some(key) = self.keys(action).first() else { return String::new() };
        match action.needs_control() {
            true if self.chosen.contains_key(&action) => {
                format!("{CONTROL_KEY}+{}", self.layout.label(*key))
            }
            true => format!("{CONTROL_KEY}+{}", Layout::default().label(*key)),
            false => self.layout.label(*key),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_actions_start_on_the_same_key() {
        for (action, _, keys) in ACTIONS {
            for &key in keys {
                assert_eq!(
                    Bindings::default().action_of(key, action.needs_control()),
                    Some(action)
                );
            }
        }
    }

    #[test]
    fn a_stored_choice_keeps_its_key_from_a_newer_action() {
        let keys: Bindings = toml::from_str(r#"menu = ["KeyV"]"#).unwrap();

        assert_eq!(keys.action_of(KeyCode::KeyV, false), Some(Action::Menu));
        assert_eq!(keys.label(Action::Buy), "");
    }

    #[test]
    fn a_key_bound_anew_leaves_its_old_action() {
        let mut keys = Bindings::default();
        keys.rebind(Action::Recall, KeyCode::KeyW);

        assert_eq!(keys.action_of(KeyCode::KeyW, false), Some(Action::Recall));
        assert_eq!(keys.action_of(KeyCode::KeyX, false), None);
        assert_eq!(keys.label(Action::PanUp), "Up");
        assert_eq!(keys.label(Action::SelectAll), format!("{CONTROL_KEY}+A"));
    }

    #[test]
    fn select_all_follows_the_letter_on_a_french_keyboard_and_the_place_on_a_russian_one() {
        let mut keys = Bindings::default();
        keys.layout.learn(KeyCode::KeyA, 'q');
        let presses = [(KeyCode::KeyQ, 'a'), (KeyCode::KeyA, 'q'), (KeyCode::KeyA, 'ф')];
        let selects = presses.map(|(key, typed)| keys.shortcut_of(key, Some(typed)).is_some());

        assert_eq!(selects, [true, false, true]);
        assert_eq!(keys.label(Action::SelectAll), format!("{CONTROL_KEY}+A"));
    }
}

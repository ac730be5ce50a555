//! What is printed on the keys of this keyboard, which the bindings know only by their places.
//!
//! An X server, XWayland included, is asked. Elsewhere each key's label is learned as it is pressed.

use std::collections::BTreeMap;

use bevy::prelude::*;

/// The keys that differ between layouts: for each run, the Linux code of its first, and its
/// labels on a US keyboard.
const ROWS: [(u8, &str, &[KeyCode]); 5] = {
    use KeyCode::*;
    #[rustfmt::skip]
    let rows: [(u8, &str, &[KeyCode]); 5] = [
        (2, "1234567890-=", &[Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal]),
        (16, "QWERTYUIOP[]", &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight]),
        (30, "ASDFGHJKL;'`", &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote, Backquote]),
        (43, "\\ZXCVBNM,./", &[Backslash, KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash]),
        (86, "<", &[IntlBackslash]),
    ];
    rows
};

/// The labels that are known. Any other key is taken to be as on a US keyboard.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout(BTreeMap<KeyCode, char>);

impl Layout {
    pub(crate) fn label(&self, key: KeyCode) -> String {
        let us = || keys().find(|entry| entry.1 == key).map(|entry| entry.2);
        if let Some(label) = self.0.get(&key).copied().or_else(us) {
            return label.into();
        }
        let name = format!("{key:?}");
        match key {
            KeyCode::Escape => "Esc",
            KeyCode::Delete => "Del",
            KeyCode::PageUp => "PgUp",
            KeyCode::PageDown => "PgDn",
            _ => name.strip_prefix("Arrow").unwrap_or(&name),
        }
        .into()
    }

    /// Takes note of what a key types by itself.
    pub(crate) fn learn(&mut self, key: KeyCode, typed: char) {
        // The top row of a French keyboard types `&é"'`, and everybody calls it 1 2 3 4.
        let is_lettered = keys().any(|(_, other, us)| other == key && !us.is_ascii_digit());
        if is_lettered && !typed.is_control() && !typed.is_whitespace() {
            // The capital of ß is two letters, and is on no key.
            let capital = Some(typed.to_uppercase()).filter(|capital| capital.len() == 1);
            self.0.insert(key, capital.and_then(|mut it| it.next()).unwrap_or(typed));
        }
    }
}

/// Where a US keyboard has this Latin letter.
pub(super) fn us_key(letter: char) -> Option<KeyCode> {
    let letter = Some(letter.to_ascii_uppercase()).filter(char::is_ascii_alphabetic)?;
    keys().find(|entry| entry.2 == letter).map(|entry| entry.1)
}

/// Each with its Linux code and its US label.
fn keys() -> impl Iterator<Item = (u8, KeyCode, char)> {
    ROWS.into_iter().flat_map(|(first, labels, keys)| {
        (first..).zip(keys).zip(labels.chars()).map(|((code, &key), label)| (code, key, label))
    })
}

#[cfg(target_os = "linux")]
pub(crate) fn ask_x_server() -> Option<Layout> {
    use x11rb::protocol::xkb::{ConnectionExt, ID, MapPart, VMod};
    use xkeysym::Keysym;

    let (server, _) = x11rb::connect(None).ok()?;
    let (device, parts) = (ID::USE_CORE_KBD.into(), MapPart::KEY_SYMS);
    server.xkb_use_extension(1, 0).ok()?.reply().ok()?;
    let group = u8::from(server.xkb_get_state(device).ok()?.reply().ok()?.group);
    let (no_parts, no_mods) = (MapPart::default(), VMod::default());
    let request = server
        .xkb_get_map(device, parts, no_parts, 0, 0, 0, 0, 0, 0, 0, 0, no_mods, 0, 0, 0, 0, 0, 0);
    let reply = request.ok()?.reply().ok()?;
    let symbols = reply.map.syms_rtrn?;

    let mut layout = Layout::default();
    for (code, key, _) in keys() {
        // X numbers keys eight higher than Linux does.
        let index = (code + 8).checked_sub(reply.first_key_sym)?;
        let Some(map) = symbols.get(usize::from(index)) else { continue };
        let group = group % (map.group_info & 0xf).max(1);
        let symbol = map.syms.get(usize::from(group) * usize::from(map.width));
        let typed = symbol.and_then(|&symbol| match Keysym::new(symbol) {
            Keysym::dead_grave => Some('`'),
            Keysym::dead_acute => Some('´'),
            Keysym::dead_circumflex => Some('^'),
            Keysym::dead_tilde => Some('~'),
            Keysym::dead_diaeresis => Some('¨'),
            other => other.key_char(),
        });
        typed.into_iter().for_each(|typed| layout.learn(key, typed));
    }
    debug!("keyboard: {}", keys().map(|(_, key, _)| layout.label(key)).collect::<String>());
    Some(layout)
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    #[test]
    fn a_key_is_named_for_what_it_types_unless_it_is_a_digit() {
        assert!(ROWS.iter().all(|(_, labels, keys)| labels.len() == keys.len()));
        let mut layout = Layout::default();
        for (key, typed) in [(KeyQ, 'a'), (Minus, 'ß'), (Digit1, '&'), (Space, ' '), (KeyT, 'е')]
        {
            layout.learn(key, typed);
        }
        let labels =
            [KeyQ, Minus, Digit1, Space, KeyT, Comma, ArrowUp].map(|key| layout.label(key));
        assert_eq!(labels, ["A", "ß", "1", "Space", "Е", ",", "Up"]);
    }
}

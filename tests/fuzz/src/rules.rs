//! Rules files, as people type and save them.

use myriad_sim::Rules;

use crate::Subject;

pub const SUBJECT: Subject = Subject { name: "rules", examples, exercise };

fn exercise(input: &[u8]) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let rules = Rules::preset("skirmish").unwrap().with_file(file.path());
    let refusal = rules.err().map(|why| why.to_string());
    let upsets_a_terminal = |why: &String| why.contains(char::is_control);
    assert!(!refusal.as_ref().is_some_and(upsets_a_terminal), "{refusal:?}");
    refusal.is_none()
}

fn examples() -> Vec<Vec<u8>> {
    let typed =
        "\u{feff}# Café\r\n[galaxy]\r\nshape = \"honeycomb\"\r\nplanet_diameter = [7, 14]\r\n";
    let utf_16 = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![typed.into(), utf_16, include_bytes!("../../../server/sim/presets/blitz.toml").into()]
}

//! Rules and AI files load as people save them, and mistakes are pointed out.

use myriad_protocol::codec;
use myriad_sim::*;

fn load(bytes: &[u8]) -> Result<Rules, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.toml");
    std::fs::write(&path, bytes).unwrap();
    let loaded = Rules::preset("skirmish").unwrap().with_file(&path);
    loaded.map_err(|error| error.to_string().replace(&path.display().to_string(), "my.toml"))
}

#[test]
fn a_file_loads_in_any_unicode_encoding_and_a_legacy_code_page_is_named() {
    let text = "# café\r\n[teams]\r\ndefault = 6\r\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    };
    for bytes in [
        text.into(),
        format!("\u{feff}{text}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        let bytes: Vec<u8> = bytes;
        assert_eq!(load(&bytes).unwrap().default_teams(), 6);
    }
    let latin1: Vec<_> = format!("\n{text}").chars().map(|letter| letter as u8).collect();
    assert!(load(&latin1).unwrap_err().starts_with("my.toml, line 2: the text is not UTF-8"));
    let unmarked: Vec<_> = "[teams]".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(load(&unmarked).unwrap_err().contains("UTF-16 without a byte order mark"));
}

#[test]
fn what_is_not_toml_is_explained_in_plain_words() {
    for (line, words) in [
        ("shape = lens", "text needs quotes; write shape = \"lens\""),
        ("ai = frontier # or not", "text needs quotes; write ai = \"frontier\""),
        ("at = 0.0.0.0:7447", "text needs quotes; write at = \"0.0.0.0:7447\""),
        ("at = [::]:7447", "text needs quotes; write at = \"[::]:7447\""),
        ("forge = ['lab', factory]", "text needs quotes; write \"factory\""),
        ("scout = { role = fighter, mix = 1 }", "text needs quotes; write \"fighter\""),
        ("enabled = Yes", "a switch is true or false; write enabled = true"),
        ("share = 0,5", "`share` cannot be 0,5; write a number like 0.5"),
        ("file = C:\\Users", "put a path with backslashes in 'single quotes'"),
        ("shape = “lens”", "these are curly quotes"),
        ("shape\u{a0}= 'lens'", "this line has a no-break space"),
        ("```toml", "``` is left over from a chat"),
        ("a = 1\rb = 2", "a line ends with a carriage return alone"),
        ("[galaxy]", "duplicate key"),
        ("a = { b = 1, b = 2 }", "duplicate key"),
    ] {
        let why = load(format!("[galaxy]\r\n{line}\r\n").as_bytes()).unwrap_err();
        assert!(why.starts_with(&format!("my.toml, line 2: {words}")), "{line}: {why}");
    }
}

#[test]
fn a_word_from_a_list_may_be_in_any_case_in_a_file_and_so_in_a_save() {
    let typed = "galaxy.shape = 'Ball'\nai.doctrine = 'SWARM'\nships.frigate.role = 'Fighter'\n\
        buildings.factory.kind = 'Factory'";
    let rules = load(typed.as_bytes()).unwrap();
    assert_eq!(codec::decode::<Rules>(&codec::encode(&rules)).unwrap(), rules);
}

#[test]
fn a_mistake_is_reported_with_its_line_and_the_way_out() {
    for (text, message) in [
        (
            "\n[galaxy]\nradus = 5",
            "line 3: `galaxy.radus` is not a known key; did you mean `radius`?",
        ),
        (
            "[ships.frigat]\nspeed = 5",
            "line 1: `ships.frigat` lacks the key `role`; did you mean `frigate`?",
        ),
        ("[ships.frigate]\nspeed = -1", "line 2: `ships.frigate.speed` must be from 1 to 127"),
        ("[ships.frigate]\nspeed = 500", "line 2: `ships.frigate.speed` must be from 1 to 127"),
        (
            "[ships.frigate]\nhealth = nan",
            "line 2: `ships.frigate.health` must be from 0.01 to 10000000",
        ),
        (
            "galaxy.shape = \"lense\"",
            "line 1: `galaxy.shape` cannot be `lense`; did you mean `lens`?",
        ),
        (
            "galaxy.radius = \"big\"",
            "line 1: `galaxy.radius` has an invalid type: string \"big\", expected a number",
        ),
        ("[ships.bomber]\nrole = \"fighter\"", "line 1: `ships.bomber` lacks the key `length`"),
        (
            "[start]\nships.drones = 1",
            "line 2: `start.ships` names `drones`, which does not exist; did you mean `drone`?",
        ),
        ("[teams\n", "line 1: unclosed table, expected `]`"),
    ] {
        assert_eq!(load(text.as_bytes()).unwrap_err(), format!("my.toml, {message}"));
    }
}

#[test]
fn names_are_taken_in_any_case_and_a_wrong_one_gets_a_suggestion() {
    assert_eq!(Rules::preset("Epic").unwrap().name(), "epic");
    assert_eq!(Personality::load("HARD").unwrap().name(), "hard");
    assert!(
        Rules::preset("skirmsh").unwrap_err().to_string().ends_with("did you mean `skirmish`?")
    );
    assert!(Personality::load("hrad").unwrap_err().to_string().ends_with("did you mean `hard`?"));
    assert!(Personality::NAMES.iter().all(|name| Personality::named(name).is_ok()));
}

#[test]
fn an_ai_file_changes_normal_and_is_named_after_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rash.toml");
    std::fs::write(&path, "margin = 1\nmix = 'Heavy'\nshare = 'ALL'\ndescription = \"Rash\"")
        .unwrap();
    let rash = Personality::load(path.to_str().unwrap()).unwrap();
    assert_eq!((rash.name(), rash.description()), ("rash", "Rash"));

    std::fs::write(&path, "autopilot.ofence = true").unwrap();
    assert!(
        Personality::load(path.to_str().unwrap())
            .unwrap_err()
            .to_string()
            .ends_with("did you mean `offence`?")
    );
}

#[test]
fn a_host_can_add_a_type_of_ship() {
    let lancer = "start.ships.lancer = 9\n[ships.lancer]\nrole = \"fighter\"\nlength = 3\nhealth = 50\nspeed = 12\n\
        acceleration = 9\nturn_rate = 2\ncost = [9, 9, 0]\nbuild_seconds = 1\nmix = 0\nstrength = 2\n\
        gun = { range = 30, damage = 9, reload = 1 }";
    let mut game = crate::game::Game::by_hand(lancer);
    game.run(5.0);
    assert_eq!(game.count(crate::game::RED, "lancer"), 9);
}

//! Rules and AI files load as people save them, and mistakes are pointed out.

use myriad_sim::*;

fn load(bytes: &[u8]) -> Result<Rules, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.toml");
    std::fs::write(&path, bytes).unwrap();
    let loaded = Rules::preset("skirmish").unwrap().with_file(&path);
    loaded.map_err(|error| error.to_string().replace(&path.display().to_string(), "my.toml"))
}

#[test]
fn a_file_loads_in_any_encoding_and_line_ending() {
    let text = "# café\r\n[teams]\r\ndefault = 6\r\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    };
    let latin1 = text.chars().map(|letter| letter as u8).collect();
    for bytes in [
        text.into(),
        format!("\u{feff}{text}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        latin1,
    ] {
        let bytes: Vec<u8> = bytes;
        assert_eq!(load(&bytes).unwrap().default_teams(), 6);
    }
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
        ("[ships.frigate]\nspeed = -1", "line 2: `ships.frigate.speed` must not be negative"),
        ("[ships.frigate]\nspeed = 500", "line 2: `ships.frigate.speed` must be from 1 to 127"),
        (
            "[ships.frigate]\nhealth = nan",
            "line 2: `ships.frigate.health` must be from 0 to 10000000",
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
    std::fs::write(&path, "margin = 1\ndescription = \"Rash\"").unwrap();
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

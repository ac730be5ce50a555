//! The changes that a type may make, and the errors for those that it may not.

use std::collections::BTreeMap;
use std::fmt::Debug;

use myriad_schema::{decode, encode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
struct OldShip {
    hull: u8,
    shield: u8,
    tasks: Vec<OldTask>,
    cargo: BTreeMap<String, Option<i16>>,
}

#[derive(Serialize)]
enum OldTask {
    Idle,
    Guard(u16),
    Raid { planet: u16, loot: f32 },
}

fn old_ships() -> Vec<u8> {
    let ship = |hull, tasks| OldShip {
        hull,
        shield: 3,
        tasks,
        cargo: [("ore".into(), Some(-300))].into(),
    };
    let tasks = vec![OldTask::Raid { planet: 300, loot: 0.5 }, OldTask::Idle, OldTask::Guard(9)];
    encode(&vec![ship(255, vec![]), ship(1, tasks)])
}

fn read<Ship: DeserializeOwned>() -> [Ship; 2] {
    decode(&old_ships()).unwrap()
}

fn refusal<Ship: DeserializeOwned + Debug>() -> String {
    decode::<Vec<Ship>>(&old_ships()).unwrap_err().to_string()
}

#[derive(Debug, Deserialize)]
struct WithTasks<Task> {
    tasks: Vec<Task>,
}

#[test]
fn fields_are_added_and_removed() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Ship {
        #[serde(default)]
        rank: u32,
        shield: u8,
        captain: Option<String>,
    }
    assert_eq!(read::<Ship>()[1], Ship { rank: 0, shield: 3, captain: None });
}

#[test]
fn fields_of_one_type_change_places() {
    #[derive(Serialize)]
    struct Then {
        x: u8,
        y: u8,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    struct Now {
        y: u8,
        x: u8,
    }
    let bytes = encode(&vec![Then { x: 1, y: 2 }, Then { x: 3, y: 4 }]);
    assert_eq!(decode(&bytes), Ok([Now { x: 1, y: 2 }, Now { x: 3, y: 4 }]));
}

#[test]
fn fields_are_renamed_widened_wrapped_and_made_optional() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Health(u32);
    #[derive(Debug, PartialEq, Deserialize)]
    struct Ship {
        #[serde(alias = "hull")]
        health: Health,
        shield: Option<u8>,
        cargo: BTreeMap<String, Option<i64>>,
    }
    let cargo = [("ore".into(), Some(-300))].into();
    assert_eq!(read::<Ship>()[0], Ship { health: Health(255), shield: Some(3), cargo });
}

#[test]
fn variants_are_inserted_reordered_renamed_and_given_fields() {
    #[derive(Debug, PartialEq, Deserialize)]
    enum Task {
        Mine,
        #[serde(alias = "Guard")]
        Defend(u32),
        Raid {
            planet: u16,
        },
        Idle {
            #[serde(default)]
            since: u32,
        },
    }
    let tasks = [Task::Raid { planet: 300 }, Task::Idle { since: 0 }, Task::Defend(9)];
    assert_eq!(read::<WithTasks<Task>>()[1].tasks, tasks);
}

#[test]
fn a_removed_variant_is_read_as_the_one_that_takes_its_name() {
    #[derive(Debug, PartialEq, Deserialize)]
    enum Task {
        #[serde(alias = "Raid")]
        Idle,
        Guard(u16),
    }
    assert_eq!(read::<WithTasks<Task>>()[1].tasks, [Task::Idle, Task::Idle, Task::Guard(9)]);
}

#[test]
fn a_change_that_loses_the_meaning_is_refused_with_the_path() {
    #[derive(Debug, Deserialize)]
    struct NoDefault {
        #[serde(rename = "rank")]
        _rank: u32,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    enum Narrowed {
        Raid { planet: u8 },
    }
    #[derive(Debug, Deserialize)]
    enum Removed {
        Idle,
    }
    assert_eq!(refusal::<NoDefault>(), "at `[0]`: missing field `rank`");
    assert_eq!(
        refusal::<WithTasks<Narrowed>>(),
        "at `[1].tasks[0].Raid.planet`: invalid value: integer `300`, expected u8"
    );
    assert_eq!(
        refusal::<WithTasks<Removed>>(),
        "at `[1].tasks[0].Raid`: unknown variant `Raid`, expected `Idle`"
    );
    assert_eq!(
        refusal::<WithTasks<Vec<u8>>>(),
        "at `[1].tasks[0]`: invalid type: an enum, expected a sequence"
    );
    assert!(decode::<(u8, u8)>(&encode(&(1_u8, 2_u8, ()))).is_err());
}

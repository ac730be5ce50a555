//! What is written, and that it reads back.

use std::collections::BTreeMap;
use std::net::IpAddr;

use myriad_schema::{Schema, decode, decode_with, encode};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Task {
    Idle,
    Guard(u16),
    Fly(f32, f64),
    Raid { targets: Vec<u32>, then: Option<Box<Task>> },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Id(u64);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Marker;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Everything {
    unsigned: Vec<(u8, u16, u32, u64, u128)>,
    signed: Vec<(i8, i16, i32, i64, i128)>,
    #[serde(rename = "an \"odd\" name, é")]
    letters: (bool, [char; 3], String, std::ffi::CString),
    tasks: BTreeMap<String, Task>,
    never: (Option<Task>, Vec<Task>),
    wrapped: (Id, Marker, ()),
    /// Has another form for people to read.
    address: IpAddr,
}

pub(crate) fn everything() -> Everything {
    let edges = [0, 125, 126, 250, 251, 1 << 15, 0xffff, 1 << 16, 1 << 31, 1 << 32, 1 << 64];
    let edges = edges.into_iter().flat_map(|edge: i128| [edge, -edge]).chain([i128::MIN]);
    let raid = Task::Raid { targets: vec![1, 70_000], then: Some(Box::new(Task::Guard(300))) };
    let tasks = [("a", raid), ("b", Task::Idle), ("c", Task::Fly(0.5, -1e300))];
    Everything {
        unsigned: edges.clone().map(|n| (n as _, n as _, n as _, n as _, n as _)).collect(),
        signed: edges.map(|n| (n as _, n as _, n as _, n as _, n)).collect(),
        letters: (true, ['a', 'é', '🚀'], "Vega".into(), c"Mira".into()),
        tasks: tasks.into_iter().map(|(name, task)| (name.into(), task)).collect(),
        never: (None, Vec::new()),
        wrapped: (Id(7), Marker, ()),
        address: [127, 0, 0, 1].into(),
    }
}

pub(crate) fn bare(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::standard()).unwrap()
}

#[test]
fn every_kind_of_value_reads_back_or_can_be_skipped() {
    let bytes = encode(&everything());
    assert_eq!(decode(&bytes), Ok(everything()));
    assert_eq!(decode(&bytes), Ok(IgnoredAny));
}

#[test]
fn the_bytes_are_the_schema_and_then_plain_bincode() {
    let tasks = vec![Task::Raid { targets: vec![], then: None }, Task::Idle, Task::Guard(4)];
    let schema = "[<0 Idle,1 Guard:u16,3 Raid:{targets:[_],then:?_}>]";
    assert_eq!(encode(&tasks), [bare(&schema), bare(&tasks)].concat());
}

#[test]
fn bare_bincode_is_read_by_a_schema_written_out() {
    let text = "# Tasks by name.\n[str: <\n  0 Idle, # Holds nothing.\n  1 Fly: (f32, f32),\n>]\n";
    let schema: Schema = text.parse().unwrap();
    let bytes = bare(&vec![("a", 1_u32, 0.5_f32, 2.0_f32)]);
    let tasks = BTreeMap::from([("a".to_owned(), Task::Fly(0.5, 2.0))]);
    assert_eq!(decode_with(&schema, &bytes), Ok(tasks));
}

#[test]
#[should_panic(expected = "at `numbers`: its layout varies")]
fn a_type_that_could_not_be_read_back_is_not_written() {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Number {
        Whole(u8),
        Real(f32),
    }
    #[derive(Serialize)]
    struct Mixed {
        numbers: Vec<Number>,
    }
    encode(&Mixed { numbers: vec![Number::Whole(1), Number::Real(1.5)] });
}

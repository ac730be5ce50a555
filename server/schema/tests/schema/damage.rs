//! Bad bytes are refused, at a cost in proportion to their size.

use std::collections::BTreeMap;

use myriad_schema::{Schema, decode, encode};
use serde::de::IgnoredAny;

use crate::layout::{Everything, bare, everything};

#[test]
fn bytes_cut_short_or_run_on_are_refused() {
    let bytes = encode(&everything());
    for length in 0..bytes.len() {
        assert!(decode::<Everything>(&bytes[..length]).is_err(), "{length}");
    }
    let error = decode::<Everything>(&[&bytes[..], &[0, 0]].concat()).unwrap_err();
    assert_eq!(error.to_string(), "2 bytes are left over");
}

#[test]
fn what_is_read_from_changed_bytes_can_be_written_again() {
    let bytes = encode(&everything());
    for at in 0..bytes.len() {
        for byte in *b"\x00\x01\xfb\xfd\xfe\xff_?[(<{\",#9" {
            let mut changed = bytes.clone();
            changed[at] = byte;
            if let Ok(value) = decode::<Everything>(&changed) {
                assert_eq!(decode(&changed), Ok(IgnoredAny), "{byte} at {at}");
                assert_eq!(decode(&encode(&value)), Ok(IgnoredAny), "{byte} at {at}");
            }
        }
    }
}

#[test]
fn a_claimed_length_is_not_believed() {
    for schema in ["[u8]", "[_]", "[()]", "[{}]", "[((),{a:()})]", "[():()]", "str", "bytes"] {
        assert!(decode::<IgnoredAny>(&bare(&(schema, u64::MAX))).is_err(), "{schema}");
    }
    assert!(decode::<Vec<()>>(&bare(&("[()]", u64::MAX))).is_err());
    assert!(decode::<Vec<[u8; 0]>>(&bare(&("[()]", u64::MAX))).is_err());
    assert!(decode::<BTreeMap<(), ()>>(&bare(&("[():()]", u64::MAX))).is_err());
    assert_eq!(decode(&encode(&vec![(); 1000])), Ok(vec![(); 1000]));
}

#[test]
fn many_short_lists_of_nothing_share_one_limit() {
    let error = decode::<IgnoredAny>(&encode(&vec![vec![(); 250]; 1000])).unwrap_err();
    assert!(error.to_string().ends_with("too many values are empty"), "{error}");
}

#[test]
fn a_malformed_schema_is_refused() {
    for opening in ["?", "[", "(", "{a:", "<0 a:"] {
        let error = opening.repeat(100_000).parse::<Schema>().unwrap_err();
        assert!(error.to_string().ends_with("expected less nesting"), "{error}");
    }
    let error = format!("({})", "_,".repeat(1 << 19)).parse::<Schema>().unwrap_err();
    assert_eq!(error.to_string(), "the schema is over 1048576 bytes long");
    for text in ["", "u7", "u8 u8", "{a}", "{\"a:u8}", "(u8 u8)", "<a>", "<1 a,0 b>", "<0 a,0 b>"] {
        assert!(text.parse::<Schema>().is_err(), "{text}");
    }
}

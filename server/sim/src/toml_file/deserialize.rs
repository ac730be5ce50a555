//! Turns a table into its type, and serde's complaints into a [`Fault`] in plain words.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use toml::{Table, Value};

use super::{Fault, unknown_key};
use crate::spelling::{nearest, suggest};

pub(crate) fn deserialize<T: DeserializeOwned>(table: &Table) -> Result<T, Fault> {
    serde_path_to_error::deserialize(Value::Table(table.clone())).map_err(|error| {
        let (key, message) = (error.path().to_string(), error.inner().message());
        let mut problem = plain_words(message);
        if message.starts_with("missing field") {
            problem += &misspelt_table(table, &key).unwrap_or_default();
        }
        Fault { key, problem }
    })
}

/// The same for one of the tables in `all`.
pub(crate) fn deserialize_part<T: DeserializeOwned>(all: &Table, name: &str) -> Result<T, Fault> {
    // Reading it under its name keeps that in the path of a fault.
    let part = all.get(name).cloned().unwrap_or_else(|| Table::new().into());
    let read: BTreeMap<String, T> = deserialize(&Table::from_iter([(name.into(), part)]))?;
    Ok(read.into_values().next().expect("one table went in"))
}

/// For a word from a fixed list, in any letter case. Saves and replays hold it as it was typed.
pub(crate) fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(from)?.to_lowercase().into_deserializer())
}

/// Rewords serde's message to follow the key's name, and suggests the nearest valid word.
fn plain_words(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let typed = quoted.next().unwrap_or_default();
    let known: Vec<_> = quoted.collect();
    if message.starts_with("unknown field") {
        unknown_key(typed, &known)
    } else if message.starts_with("unknown variant") {
        format!("cannot be `{typed}`; {}", suggest(typed, &known))
    } else if message.starts_with("missing field") {
        format!("lacks the key `{typed}`")
    } else {
        let is_out_of_range = message.starts_with("invalid value");
        let named = message.rsplit_once(' ').and_then(|(start, rust)| {
            let plain = match rust {
                "f32" => "a number",
                "u8" if is_out_of_range => "a whole number from 0 to 255",
                "u16" if is_out_of_range => "a whole number from 0 to 65535",
                "u32" if is_out_of_range => "a whole number from 0 to 10000000",
                "u64" if is_out_of_range => "a whole number from 0",
                "u8" | "u16" | "u32" | "u64" => "a whole number",
                _ => return None,
            };
            Some((start, plain))
        });
        match named {
            Some((start, plain)) => format!("has an {start} {plain}"),
            None => format!("has an {message}"),
        }
    }
}

/// A new type that lacks keys is most often an old one, misspelt.
fn misspelt_table(all: &Table, key: &str) -> Option<String> {
    let (parent, typed) = key.split_once('.').filter(|(_, name)| !name.contains('.'))?;
    let others = all.get(parent)?.as_table()?.keys().map(String::as_str);
    let meant = nearest(typed, &others.filter(|&name| name != typed).collect::<Vec<_>>())?;
    Some(format!("; did you mean `{meant}`?"))
}

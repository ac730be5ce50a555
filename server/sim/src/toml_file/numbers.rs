//! Refuses the numbers that no key of the rules or of an AI may have.

use toml::{Table, Value};

use crate::toml_file::{Fault, within};

pub(crate) const LARGEST_NUMBER: f64 = 1e7;

/// Every number is finite, not huge, and not negative unless it is a coordinate or a cosine.
///
/// Check it last, so that a key with a narrower range of its own is refused with that.
pub(crate) fn check_numbers(table: &Table) -> Result<(), Fault> {
    fn check(value: &Value, key: &str) -> Result<(), Fault> {
        let signed = key.ends_with(".mounts") || key.ends_with(".cone");
        let low = if signed { -LARGEST_NUMBER } else { 0.0 };
        match value {
            Value::Integer(_) if key == "galaxy.seed" => Ok(()),
            Value::Integer(number) => within(*number as f64, low, LARGEST_NUMBER, key),
            Value::Float(number) => within(*number, low, LARGEST_NUMBER, key),
            Value::Array(items) => items.iter().try_for_each(|item| check(item, key)),
            Value::Table(inner) => {
                inner.iter().try_for_each(|(name, value)| check(value, &format!("{key}.{name}")))
            }
            _ => Ok(()),
        }
    }
    table.iter().try_for_each(|(key, value)| check(value, key))
}

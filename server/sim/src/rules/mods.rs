//! The mods that are part of some rules, each with its table.

use std::path::Path;
use std::sync::Arc;

use data_encoding::BASE64;
use myriad_protocol::control::ModLabel;
use myriad_protocol::limits::MAX_MODS;
use myriad_sandbox::{LoadError, Mod};
use toml::{Table, Value};

use super::Rules;
use crate::SetupError;
use crate::toml_file::{Fault, Source, require, unknown_key};

/// Stored rules hold their mods' files under this key, in Base64. A rules file cannot have it.
const STORED: &str = "mods";

impl Rules {
    /// These rules with the mod in a `.wasm` file, and the changes that it asks for.
    pub fn with_mod(&self, path: &Path) -> Result<Self, SetupError> {
        let file = path.display().to_string();
        let rules = self.listing(Mod::open(path), &file)?;
        let changes = &rules.mods.last().expect("it has just been listed").manifest.changes;
        let source = Source::text("its [changes]", &changes.to_string());
        rules.changed(&source).map_err(|why| refusal(&file, why))
    }

    pub fn mod_labels(&self) -> Vec<ModLabel> {
        let manifests = self.mods.iter().map(|it| it.manifest.clone());
        manifests.map(|it| ModLabel { title: it.title, description: it.description }).collect()
    }

    /// The mods' files, in the order in which they were loaded.
    pub fn mod_files(&self) -> impl Iterator<Item = &[u8]> {
        self.mods.iter().map(|it| it.wasm())
    }

    pub(crate) fn table_of(&self, it: &Mod) -> &Value {
        &self.table[&it.manifest.name]
    }

    pub(super) fn store_mods(&self, table: &mut Table) {
        let files: Vec<_> = self.mod_files().map(|wasm| BASE64.encode(wasm)).collect();
        table.extend((!files.is_empty()).then(|| (STORED.into(), files.into())));
    }

    /// Takes the mods out of `stored`, whose figures have their changes already.
    pub(super) fn with_stored_mods(&self, stored: &mut Table) -> Result<Self, SetupError> {
        const FILE: &str = "that is stored with the match";
        let files = stored.remove(STORED).map(Value::try_into::<Vec<String>>).transpose();
        let files = files.map_err(|why| refusal(FILE, why))?.unwrap_or_default();
        files.iter().try_fold(self.clone(), |rules, file| {
            let wasm = BASE64.decode(file.as_bytes()).map_err(|why| refusal(FILE, why))?;
            rules.listing(Mod::read(&wasm[..]), FILE)
        })
    }

    fn listing(&self, loaded: Result<Mod, LoadError>, file: &str) -> Result<Self, SetupError> {
        let it = Arc::new(loaded.map_err(|why| refusal(file, why))?);
        let (name, defaults) = (it.manifest.name.clone(), it.manifest.rules.clone());
        if self.mods.len() == MAX_MODS {
            return Err(refusal(file, format!("a match has at most {MAX_MODS} mods")));
        }
        if self.mods.iter().any(|other| other.manifest.name == name) {
            return Err(refusal(file, format!("a mod named `{name}` is loaded already")));
        }
        if name == STORED || self.table.contains_key(&name) {
            return Err(refusal(file, format!("`{name}` is a table of the rules; rename the mod")));
        }
        let mut rules = self.clone();
        rules.mods.push(it);
        let table = Table::from_iter([(name, defaults.into())]);
        rules.merged(table, &Source::text("its [rules]", "")).map_err(|why| refusal(file, why))
    }
}

/// Removes the mod's table from `all`, and checks that it has the shape of the defaults.
pub(super) fn take_table(it: &Mod, all: &mut Table) -> Result<(), Fault> {
    let (name, defaults) = (&it.manifest.name, it.manifest.rules.clone().into());
    all.remove(name).map_or(Ok(()), |table| check_like(&table, &defaults, name))
}

fn check_like(value: &Value, default: &Value, key: &str) -> Result<(), Fault> {
    let wanted = match (value, default) {
        (Value::Table(table), Value::Table(defaults)) => {
            return table.iter().try_for_each(|(name, value)| {
                let key = format!("{key}.{name}");
                let Some(default) = defaults.get(name) else {
                    let known: Vec<_> = defaults.keys().map(String::as_str).collect();
                    return Err(Fault { key, problem: unknown_key(name, &known) });
                };
                check_like(value, default, &key)
            });
        }
        (Value::Integer(_), Value::Float(_)) => return Ok(()),
        (_, Value::Integer(_)) => "a whole number",
        (_, Value::Float(_)) => "a number",
        (_, Value::Boolean(_)) => "true or false",
        (_, Value::String(_)) => "text in quotes",
        (_, Value::Array(_)) => "a list",
        (_, Value::Table(_)) => "a table",
        (_, Value::Datetime(_)) => "a date",
    };
    require(value.same_type(default), key, format_args!("must be {wanted}"))
}

fn refusal(file: &str, problem: impl ToString) -> SetupError {
    SetupError::Mod { file: file.into(), problem: problem.to_string() }
}

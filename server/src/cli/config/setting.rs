//! A flag of `serve`, seen as a key of the config file.

use std::any::TypeId;
use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::num::ParseIntError;
use std::path::Path;

use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use myriad_platform::command_line::{self, NAME_OR_FILE};
use myriad_protocol::lockstep::PROGRAM_PREFIX;
use myriad_sim::toml_file::suggest;
use toml::Value;

use crate::cli::serve::Serve;

pub(super) struct Setting(pub(super) Arg);

impl Setting {
    pub(super) fn all() -> Vec<Self> {
        let serve = Serve::augment_args(Command::new("serve"));
        // In a file, `new_match` or `from_replay` would throw the match away at every restart.
        let flags = serve.get_arguments().filter(|arg| {
            !["config", "new_match", "from_replay", "at"].contains(&arg.get_id().as_str())
        });
        flags.cloned().map(Self).collect()
    }

    /// What clap calls it.
    pub(super) fn id(&self) -> &str {
        self.0.get_id().as_str()
    }

    pub(super) fn key(&self) -> String {
        self.long().replace('-', "_")
    }

    fn long(&self) -> &str {
        self.0.get_long().expect("every argument of `serve` is a flag")
    }

    fn placeholder(&self) -> &str {
        self.0.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str())
    }

    fn is_switch(&self) -> bool {
        matches!(self.0.get_action(), ArgAction::SetTrue)
    }

    fn is_list(&self) -> bool {
        matches!(self.0.get_action(), ArgAction::Append)
    }

    fn is_number(&self) -> bool {
        let whole = [TypeId::of::<u8>(), TypeId::of::<u16>(), TypeId::of::<u32>()];
        let others = [TypeId::of::<u64>(), TypeId::of::<usize>(), TypeId::of::<f32>()];
        whole.iter().chain(&others).any(|id| self.0.get_value_parser().type_id() == *id)
    }

    /// What the flag would be given for `value` in a file in `folder`, or what is wrong with it.
    pub(super) fn values(&self, value: &Value, folder: &Path) -> Result<Vec<OsString>, String> {
        let values = match value {
            Value::Array(values) if self.is_list() => values.as_slice(),
            value => std::slice::from_ref(value),
        };
        let mut texts = Vec::new();
        for value in values {
            let text = match value {
                // "C:\new" is valid TOML, and not what was meant.
                Value::String(text) if text.contains(char::is_control) => {
                    return Err("holds a control code; put backslashes in 'single quotes'".into());
                }
                Value::String(text) => text.clone(),
                Value::Array(_) | Value::Table(_) => {
                    return Err(format!("takes plain values, and no {}", value.type_str()));
                }
                other => other.to_string(),
            };
            let checked = self.locate(&text, folder).and_then(|it| self.check(&it).map(|_| it));
            texts.push(checked.map_err(|why| format!("cannot be {value}; {why}"))?);
        }
        Ok(texts)
    }

    /// A path starts at the file's folder, wherever the server is started from.
    fn locate(&self, text: &str, folder: &Path) -> Result<OsString, String> {
        if !command_line::takes_path(&self.0) || text.starts_with(PROGRAM_PREFIX) {
            return Ok(text.into());
        }
        let path = command_line::path_from(folder, text).map_err(|why| why.to_string())?;
        let is_name = self.placeholder() == NAME_OR_FILE && path.extension().is_none();
        Ok(if is_name && !path.is_file() { text.into() } else { path.into() })
    }

    /// Runs the flag's own parser, so that a file and a command line accept the same.
    fn check(&self, value: &OsStr) -> Result<ArgMatches, String> {
        let alone = Arg::new("value")
            .long("value")
            .value_parser(self.0.get_value_parser().clone())
            .value_delimiter(self.0.get_value_delimiter())
            .ignore_case(self.0.is_ignore_case_set());
        let command = Command::new("check").no_binary_name(true).arg(alone);
        let parsed =
            command.try_get_matches_from([["--value=".as_ref(), value].join(OsStr::new(""))]);
        parsed.map_err(|error| self.explain(&error, &value.to_string_lossy()))
    }

    fn explain(&self, error: &clap::Error, typed: &str) -> String {
        let choices = self.0.get_possible_values();
        let choices: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
        match error.source() {
            _ if self.is_switch() => "write true or false".into(),
            _ if !choices.is_empty() => suggest(typed, &choices),
            Some(why) if why.is::<ParseIntError>() => "expected a whole number, such as 4".into(),
            Some(why) => match why.to_string().split_once(" is not in ") {
                Some((_, range)) => format!("choose from {}", range.replace("..=", " to ")),
                None => why.to_string(),
            },
            None => "give it a value, or remove the line".into(),
        }
    }

    /// What the flag's `values` are in a file. A flag that is not set has none.
    pub(super) fn value<'a>(&self, values: impl Iterator<Item = &'a OsStr>) -> Option<Value> {
        let mut values = values.map(|text| {
            let text = text.to_string_lossy();
            let number = || text.parse().map(Value::Integer).or(text.parse().map(Value::Float));
            match self.is_number().then(number) {
                Some(Ok(number)) if number.to_string() == text => number,
                _ if self.is_switch() => {
                    self.check(text.as_ref().as_ref()).is_ok_and(|it| it.get_flag("value")).into()
                }
                _ => text.trim().into(),
            }
        });
        if self.is_list() { Some(Value::Array(values.collect())) } else { values.next() }
    }

    /// A comment that explains the key, and the key itself, commented out.
    pub(super) fn template(&self, example: Option<&str>) -> String {
        let help = self.0.get_help().map(ToString::to_string).unwrap_or_default();
        let default = self.value(self.0.get_default_values().iter().map(AsRef::as_ref));
        let value = example.map(str::to_owned).or(default.map(|value| value.to_string()));
        let value = value.unwrap_or_else(|| match self.is_switch() {
            true => "false".into(),
            false => format!("\"{}\"", self.placeholder()),
        });
        let choices = self.0.get_possible_values();
        let choices: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
        let choices = match self.is_switch() || choices.is_empty() {
            true => String::new(),
            false => format!(": {}", choices.join(" or ")),
        };
        format!("# {help}{choices}\n#{} = {value}\n", self.key())
    }
}

//! Lays a config file under the flags and variables of `serve`.
//!
//! The file's values become the flags' defaults. So there is one definition of each setting, one
//! parser for its values, and clap decides what beats what.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::Resettable;
use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use myriad_host::HostError;
use myriad_platform::command_line;
use myriad_server::ServerError;
use myriad_sim::SetupError;
use myriad_sim::toml_file::{Fault, Source, suggest};

use super::setting::Setting;

/// A command line, and the file that completed it.
pub(crate) struct Parsed {
    pub(crate) matches: ArgMatches,
    file: Option<ConfigFile>,
}

struct ConfigFile {
    source: Source,
    /// The keys that nothing overrides, each with its values.
    in_force: Vec<(String, Vec<OsString>)>,
}

impl Parsed {
    /// Exits on a bad flag or variable, as clap does.
    pub(crate) fn new(command: Command, args: Vec<OsString>) -> Result<Self, ServerError> {
        let command = command_line::prepare(command);
        // The file may yet supply what a flag requires.
        let early = command.clone().ignore_errors(true).get_matches_from(&args);
        let file = early.subcommand_matches("serve").and_then(|serve| {
            serve.get_one::<PathBuf>("config").map(|path| ConfigFile::read(path, serve))
        });
        let file = file.transpose()?;
        let command = file.iter().fold(command, |command, file| {
            command.mut_subcommand("serve", |serve| file.set_defaults(serve))
        });
        let matches =
            command.try_get_matches_from(args).unwrap_or_else(|it| command_line::exit(it));
        // clap checks what a flag requires, but not what a default does.
        if let Some((file, serve)) = file.as_ref().zip(matches.subcommand_matches("serve"))
            && serve.get_flag("brawl")
            && !serve.contains_id("ships")
        {
            return Err(file.fault("brawl", "needs `ships` as well".into()).into());
        }
        Ok(Self { matches, file })
    }

    /// Adds the file and the line to an error that one of the file's keys has caused.
    pub(crate) fn blame(&self, error: ServerError) -> ServerError {
        let (Some(file), ServerError::Host(HostError::Setup(why))) = (&self.file, &error) else {
            return error;
        };
        let suspects: &[&str] = match why {
            SetupError::UnknownPreset { .. } => &["preset"],
            SetupError::UnknownAi { .. } | SetupError::LiveProgram => &["ai"],
            SetupError::Teams { .. } | SetupError::Crowded { .. } => &["teams", "rotation"],
            SetupError::Mod { .. } => &["mod"],
            SetupError::Ships { .. } => &["ships"],
            SetupError::Unreadable { .. } => &["rules", "ai"],
            _ => &[],
        };
        let says = |values: &[OsString], end: &str| {
            values.iter().any(|value| value.to_string_lossy().contains(end))
        };
        let culprit = file.in_force.iter().find(|(key, values)| {
            suspects.contains(&key.as_str())
                && match why {
                    SetupError::Unreadable { file, .. } => says(values, file),
                    SetupError::Teams { teams, .. } => says(values, &teams.to_string()),
                    _ => true,
                }
        });
        match culprit {
            Some((key, _)) => file.fault(key, format!("is wrong: {why}")).into(),
            None => error,
        }
    }
}

impl ConfigFile {
    /// Every key is checked, even one that `given` overrides.
    fn read(path: &Path, given: &ArgMatches) -> Result<Self, SetupError> {
        let mut file = Self { source: Source::read(path)?, in_force: Vec::new() };
        let (settings, folder) = (Setting::all(), path.parent().unwrap_or(path));
        for (key, value) in file.source.parse()? {
            let Some(setting) = settings.iter().find(|setting| setting.key() == key) else {
                return Err(file.fault(&key, unknown(&key, &value, &settings)));
            };
            let values = setting.values(&value, folder).map_err(|why| file.fault(&key, why))?;
            if matches!(given.value_source(setting.id()), None | Some(ValueSource::DefaultValue)) {
                file.in_force.push((key, values));
            }
        }
        Ok(file)
    }

    fn set_defaults(&self, serve: Command) -> Command {
        let values = |key: &str| self.in_force.iter().find(|it| it.0 == key).map(|it| it.1.clone());
        serve.mut_args(|mut arg| {
            if arg.get_id() == "brawl" && values("ships").is_some() {
                arg = arg.requires(Resettable::Reset);
            }
            match values(&Setting(arg.clone()).key()) {
                Some(values) => arg.default_values(values),
                None => arg,
            }
        })
    }

    fn fault(&self, key: &str, problem: String) -> SetupError {
        self.source.blame(Fault { key: key.to_owned(), problem })
    }
}

fn unknown(key: &str, value: &toml::Value, settings: &[Setting]) -> String {
    if value.is_table() {
        return "is a section, and this file has none; remove the heading, or put a match's \
                figures in a file that `rules` names"
            .into();
    }
    let keys: Vec<_> = settings.iter().map(Setting::key).collect();
    let keys: Vec<_> = keys.iter().map(String::as_str).collect();
    format!("is not a known key; {}", suggest(key, &keys))
}

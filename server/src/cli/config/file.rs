//! Lays a config file under the flags and variables of `serve`.
//!
//! The file's keys become further flags, unless a flag or a variable has spoken already. So there
//! is one definition of each setting, and one parser for its values.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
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
    /// The keys that nothing overrides, each with the flags that it stands for.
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
        let Some(file) = file.transpose()? else {
            let matches = command.try_get_matches_from(args);
            let matches = matches.unwrap_or_else(|error| command_line::exit(error));
            return Ok(Self { matches, file: None });
        };

        let parse_without = |left_out: Option<&str>| {
            let kept = file.in_force.iter().filter(|(key, _)| Some(key.as_str()) != left_out);
            let flags = kept.flat_map(|(_, flags)| flags);
            command.clone().try_get_matches_from(args.iter().chain(flags))
        };
        match parse_without(None) {
            Ok(matches) => Ok(Self { matches, file: Some(file) }),
            Err(error) => {
                let mut keys = file.in_force.iter().map(|(key, _)| key);
                let culprit = keys.find(|key| parse_without(Some(key)).is_ok());
                let Some(culprit) = culprit else { command_line::exit(error) };
                Err(file.fault(culprit, clash(&error)).into())
            }
        }
    }

    /// Adds the file and the line to an error that one of the file's keys has caused.
    pub(crate) fn blame(&self, error: ServerError) -> ServerError {
        let (Some(file), ServerError::Host(HostError::Setup(why))) = (&self.file, &error) else {
            return error;
        };
        let suspects: &[&str] = match why {
            SetupError::UnknownPreset { .. } => &["preset"],
            SetupError::UnknownAi { .. } => &["ai"],
            SetupError::Teams { .. } | SetupError::Crowded { .. } => &["teams", "rotation"],
            SetupError::Ships { .. } => &["ships"],
            SetupError::Unreadable { .. } => &["rules", "ai"],
            _ => &[],
        };
        let says = |flags: &[OsString], end: &str| {
            flags.iter().any(|flag| flag.to_string_lossy().contains(end))
        };
        let culprit = file.in_force.iter().find(|(key, flags)| {
            suspects.contains(&key.as_str())
                && match why {
                    SetupError::Unreadable { file, .. } => says(flags, file),
                    SetupError::Teams { teams, .. } => says(flags, &teams.to_string()),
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
            let flags = setting.flags(&value, folder).map_err(|why| file.fault(&key, why))?;
            if matches!(given.value_source(setting.id()), None | Some(ValueSource::DefaultValue)) {
                file.in_force.push((key, flags));
            }
        }
        Ok(file)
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

/// Why a key that is right by itself does not go with the others.
fn clash(error: &clap::Error) -> String {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let key = flag.split(' ').next().unwrap_or_default().trim_start_matches('-').replace('-', "_");
    match error.kind() {
        ErrorKind::MissingRequiredArgument => format!("needs `{key}` as well"),
        _ => "does not go with the other settings; remove it".into(),
    }
}

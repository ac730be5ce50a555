//! `myriad-server config`: writes a config file, and says what one amounts to.

mod file;
mod setting;

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Command, FromArgMatches};
use myriad_host::{Host, Round};
use myriad_server::ServerError;
use serde::ser::{Serialize, Serializer};
use toml::Value;

pub(crate) use self::file::Parsed;
use self::setting::Setting;
use super::measure::print;
use super::serve::Serve;

const HEADING: &str = "\
# Settings for `myriad-server serve --config FILE`. Remove the # before a key to set it.
# Flags beat MYRIAD_* variables, which beat this file. Paths start at this file's folder.
# `myriad-server config check FILE` shows the result.
";

/// What the template shows for the keys that have no fixed default.
const EXAMPLES: &[(&str, &str)] = &[
    ("public_address", r#""play.example.org""#),
    ("data_dir", r#""data""#),
    ("spectator_delay", "60"),
    ("max_connections", "768"),
    ("ai", r#""normal""#),
    ("threads", "2"),
    ("mod", r#"["king_of_the_hill.wasm"]"#),
    ("rotation", r#"["skirmish", "classic:8"]"#),
    ("metrics", r#""127.0.0.1:9447""#),
    ("start_after", "30"),
    ("lobby_presets", r#"["skirmish", "frontier"]"#),
    ("lobby_max_teams", "16"),
    ("public_url", r#""https://play.example.org""#),
    ("trusted_proxy", r#"["127.0.0.1"]"#),
    ("page_dir", r#""page""#),
    ("hub", r#""https://hub.example.org""#),
    ("preset", r#""skirmish""#),
    ("teams", "4"),
    ("seed", "1"),
    ("rules", r#""rules.toml""#),
    ("ships", "50000"),
];

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Config {
    /// Print a config file that explains every key and sets none
    Init {
        /// Write it to this new file instead
        file: Option<PathBuf>,
    },
    /// Print the settings that a file and the MYRIAD_* variables give, or the line at fault
    Check {
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

impl Config {
    pub(crate) fn run(self) -> Result<(), ServerError> {
        match self {
            Self::Init { file: None } => drop(io::stdout().write_all(template().as_bytes())),
            Self::Init { file: Some(path) } => std::fs::File::create_new(&path)
                .and_then(|mut file| file.write_all(template().as_bytes()))
                .map_err(|cause| ServerError::NewFile { path, cause })?,
            Self::Check { file, json } => print(&Effective::of(&file)?, json)?,
        }
        Ok(())
    }
}

/// The data folder of `serve --config FILE`.
pub(super) fn data_dir(file: &Path) -> Result<PathBuf, ServerError> {
    Ok(load(file)?.1.data_dir())
}

/// What `serve --config FILE` would run with.
fn load(file: &Path) -> Result<(Parsed, Serve), ServerError> {
    let command =
        Command::new("myriad-server").subcommand(Serve::augment_args(Command::new("serve")));
    let args = ["myriad-server".into(), "serve".into(), "--config".into(), file.into()];
    let parsed = Parsed::new(command, args.into())?;
    let serve = Serve::from_arg_matches(serve_matches(&parsed)).unwrap_or_else(|why| why.exit());
    Ok((parsed, serve))
}

fn serve_matches(parsed: &Parsed) -> &clap::ArgMatches {
    parsed.matches.subcommand_matches("serve").expect("that is the command that `load` gives")
}

fn template() -> String {
    let sections = Setting::all().into_iter().map(|setting| {
        let example = EXAMPLES.iter().find(|(key, _)| *key == setting.key());
        format!("\n{}", setting.template(example.map(|(_, value)| *value)))
    });
    sections.fold(HEADING.to_owned(), |text, section| text + &section)
}

/// Every key, with its value if it has one. As text, it is itself a config file.
struct Effective(Vec<(String, Option<Value>)>);

impl Effective {
    fn of(file: &Path) -> Result<Self, ServerError> {
        let (parsed, serve) = load(file)?;
        let options = serve.options()?;
        Host::check(&options.host).map_err(|error| parsed.blame(error.into()))?;
        let (first, rounds_used) = Round::opening(&options.host.game, &options.host.rotation);
        let setup = first.setup()?;
        let value = |setting: &Setting| match setting.id() {
            "preset" | "teams" if rounds_used > 0 => None,
            "preset" => Some(setup.rules.name().into()),
            "teams" => Some((setup.seats.len() as i64).into()),
            "listen" => Some(options.listen.to_string().into()),
            "data_dir" => Some(serve.data_dir().display().to_string().into()),
            "rules" => {
                options.host.game.rules.as_ref().map(|file| file.display().to_string().into())
            }
            "page_dir" => serve.page_dir().map(|folder| folder.display().to_string().into()),
            "ai" => options.host.ai.clone().map(Value::from),
            id => setting.value(serve_matches(&parsed).get_raw(id).into_iter().flatten()),
        };
        Ok(Self(Setting::all().iter().map(|setting| (setting.key(), value(setting))).collect()))
    }
}

impl Serialize for Effective {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl fmt::Display for Effective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(key, value)| match value {
            Some(value) => writeln!(f, "{key} = {value}"),
            None => writeln!(f, "# {key} is not set"),
        })
    }
}

//! `myriad-server admin` and `health`: speak to the server that runs from a data folder.

use std::path::PathBuf;
use std::time::Duration;

use myriad_host::admin::{Answer, Directive, HEALTH_TIMEOUT};
use myriad_server::ServerError;
use myriad_server::admin::{self, AdminError};
use serde_json::json;

use super::measure::{print, print_line};
use super::{config, serve};

/// A save to a slow disk is the longest that a directive takes.
const PATIENCE: Duration = Duration::from_secs(30);

/// Which server is meant.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
struct WhichServer {
    /// The server's data folder [default: the config's, or else this account's]
    #[arg(long, global = true, env = "MYRIAD_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// The server's config file, for its data folder
    #[arg(long, global = true, env = "MYRIAD_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// A copy of the data folder's admin.toml, for somebody who cannot read that folder
    #[arg(long, global = true, env = "MYRIAD_KEY_FILE", value_name = "FILE")]
    key_file: Option<PathBuf>,
}

impl WhichServer {
    fn ask(self, directive: &Directive, patience: Duration) -> Result<Answer, ServerError> {
        let data_dir = match (self.key_file, self.data_dir, self.config) {
            (Some(file), ..) => return Ok(admin::ask(&file, directive, patience)?),
            (None, Some(folder), _) => folder,
            (None, None, Some(file)) => config::data_dir(&file)?,
            (None, None, None) => serve::default_data_dir(),
        };
        Ok(admin::ask_in(&data_dir, directive, patience)?)
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Admin {
    #[command(flatten)]
    target: WhichServer,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    directive: Directive,
}

impl Admin {
    pub(crate) fn run(self) -> Result<(), ServerError> {
        Ok(match self.target.ask(&self.directive, PATIENCE)? {
            Answer::Status(vitals) => print(&vitals, self.json),
            Answer::Players(roster) => print(&roster, self.json),
            Answer::Figures(figures) => print(&figures, self.json),
            Answer::Saves(saves) => print(&saves, self.json),
            Answer::Invite(invite) if self.json => print(&json!({ "invite": invite }), true),
            Answer::Invite(invite) => print_line(format!("invite: {invite}")),
            Answer::Done(message) if self.json => print(&json!({ "message": message }), true),
            Answer::Done(message) => print_line(message),
        }?)
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Health {
    #[command(flatten)]
    target: WhichServer,
}

impl Health {
    pub(crate) fn run(self) -> Result<(), ServerError> {
        let Answer::Status(vitals) = self.target.ask(&Directive::Status, HEALTH_TIMEOUT)? else {
            return Err(ServerError::Stalled);
        };
        let message = vitals.disk.verdict().map_err(AdminError::Unhealthy)?;
        Ok(print_line(message)?)
    }
}

//! What an admin can ask of a server.

use myriad_protocol::control::{Name, Text};
use myriad_store::save::Label;
use serde::{Deserialize, Serialize};

/// What an admin can ask for.
#[derive(Clone, Debug, Serialize, Deserialize, clap::Subcommand)]
#[serde(rename_all = "snake_case")]
pub enum Directive {
    /// Show the phase, the head count and how well the server keeps up
    Status,
    /// List who is here, whose seat is kept, and who is banned, muted or named
    Players,
    /// Send somebody away. They may come back to watch, and play in the next match
    Kick {
        /// A name, an id or a key, as `players` shows them
        who: String,
    },
    /// Send somebody away, and keep their key out
    Ban {
        /// A name, an id or a key, as `players` shows them
        who: String,
    },
    /// Lift a ban, or let somebody who was kicked sit again
    Unban {
        /// A name or a key, as `players` shows them
        who: String,
    },
    /// Keep somebody from chatting, pinging the map and changing their name
    Mute {
        /// A name, an id or a key, as `players` shows them
        who: String,
    },
    /// Let them talk again
    Unmute {
        /// A name, an id or a key, as `players` shows them
        who: String,
    },
    /// Name a host, who leads the lobby and may kick and ban. The first player then is none
    Host {
        /// A name, an id or a key, as `players` shows them
        who: String,
    },
    /// Name a moderator, who may kick and ban guests
    Moderator {
        /// A name, an id or a key, as `players` shows them
        who: String,
    },
    /// Make a named host or moderator a guest again
    Demote {
        /// A name, an id or a key, as `players` shows them
        who: String,
    },
    /// Revoke every invite at once, and print a new one. Those who are here stay
    NewInvite,
    /// Show everybody a message
    Say {
        #[arg(required = true)]
        words: Vec<Text>,
    },
    /// Stop the match's clock until `resume`
    Pause,
    /// End any pause
    Resume,
    /// Set how fast the game runs, until the server stops
    Speed {
        /// Game time per real time: 1 is normal
        #[arg(allow_negative_numbers = true, value_parser = parse_speed)]
        factor: f32,
    },
    /// Change a ship or AI figure for the rest of this match, or list those that can be changed
    Tune {
        /// As in a rules file, such as ships.frigate.speed. Without a value, a part will do
        key: Option<String>,
        #[arg(allow_hyphen_values = true, value_parser = parse_figure)]
        value: Option<f64>,
    },
    /// Save now, and wait until it is on disk. The server never deletes this save
    Save {
        /// What to call it [default: manual]
        name: Option<Label>,
    },
    /// List the saves, shelved matches included
    Saves,
    /// Shelve this match, and go on with a saved one
    Load {
        /// A name or a number, as `saves` shows them, or the name that was given to `save`
        name: String,
    },
    /// Change the match that the lobby is for
    Lobby {
        #[arg(long, value_name = "NAME")]
        preset: Option<Name>,
        #[arg(long, value_name = "N")]
        teams: Option<u8>,
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// After this long, the clock decides the match
        #[arg(long, value_name = "MINUTES")]
        time_limit: Option<u16>,
    },
    /// Keep a team for somebody. While any is kept, nobody else sits, and matches wait for `start`
    Reserve {
        /// Such as red
        team: String,
        /// A key or, for somebody who is here, a name or an id
        who: String,
    },
    /// Free somebody's reserved seat, or all of them
    Unreserve {
        /// A name, an id or a key, as `players` shows them
        who: Option<String>,
    },
    /// Start the lobby's match
    Start {
        /// Even if somebody with a reserved seat is not in it
        #[arg(long)]
        anyway: bool,
    },
    /// Shelve this match, and go on to the next
    Next,
    /// Save, stop the server, and wait until it has stopped
    Shutdown,
}

fn parse_speed(text: &str) -> Result<f32, String> {
    let factor = text.trim_end_matches(['x', '×']).parse();
    let factor = factor.map_err(|_| "expected a number, such as 0.5 or 2")?;
    crate::error::check_speed(factor).map(|()| factor).map_err(|why| why.to_string())
}

/// The server checks the rest. JSON, in which a directive travels, has no NaN or infinity.
fn parse_figure(text: &str) -> Result<f64, &'static str> {
    let figure = text.parse().ok().filter(|figure: &f64| figure.is_finite());
    figure.ok_or("expected a finite number, such as 12 or 0.5")
}

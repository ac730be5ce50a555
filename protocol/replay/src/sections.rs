//! What the blocks other than chunks hold: frames, of which readers skip the kinds they lack.

use std::collections::BTreeSet;

use myriad_protocol::control::Name;
use myriad_protocol::frame::{self, Frame, Kind};
use myriad_protocol::pages::Tier;
use myriad_protocol::{Chart, DecodeError, Epoch, Outcome, PlayerId, TeamId, Tick, snapshot};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const ABOUT: Kind = Kind(1);
const CHART: Kind = Kind(2);
/// Only the release that wrote this can be relied on to read it. The same goes for commands.
const SETUP: Kind = Kind(3);
const LOG_POSITION: Kind = Kind(4);
const COMMAND: Kind = Kind(5);
const NOTES: Kind = Kind(6);

/// A replay names no more, however many come and go.
pub(crate) const MAX_PLAYERS: usize = 4096;
/// Far more than a simulation keeps.
const MAX_COMMANDS: usize = 1 << 22;

/// Somebody who commanded a team at some time in the match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// As the command log names them.
    pub id: PlayerId,
    pub name: Name,
    pub team: TeamId,
}

#[derive(Serialize, Deserialize)]
pub struct About {
    pub release: Name,
    /// Seconds since 1970.
    pub started: u64,
    /// Each team's AI at the start.
    pub ais: Vec<Option<Name>>,
}

/// The body of the first block.
pub struct Opening(pub Vec<u8>);

#[derive(Serialize, Deserialize)]
pub struct Notes {
    pub players: Vec<Player>,
    pub outcome: Option<Outcome>,
    pub fewest_tiers: u8,
    pub commands: u32,
    pub reached_quota: bool,
    /// Where the simulation stood when the recording was closed, after all of its commands.
    pub state_hash: Option<(Tick, u64)>,
}

impl Player {
    pub fn new(id: PlayerId, name: Name, team: TeamId) -> Self {
        Self { id, name, team }
    }
}

impl Opening {
    pub fn new(about: &About, id: Epoch, chart: &Chart, setup: &impl Serialize) -> Self {
        let mut body = Vec::new();
        frame::write_message(&mut body, ABOUT, about);
        frame::write(&mut body, CHART, &snapshot::chart_frame(id, chart));
        frame::write_message(&mut body, SETUP, setup);
        Self(body)
    }

    pub fn about(&self) -> Result<About, DecodeError> {
        find(&self.0, ABOUT)?.decode()
    }

    /// How the spectators' stream begins.
    pub fn chart_frame(&self) -> Result<&[u8], DecodeError> {
        Ok(find(&self.0, CHART)?.payload)
    }

    /// One that a broadcast has recorded has none.
    pub fn has_setup(&self) -> bool {
        find(&self.0, SETUP).is_ok_and(|setup| !setup.payload.is_empty())
    }

    pub fn setup<Setup: DeserializeOwned>(&self) -> Result<Setup, DecodeError> {
        find(&self.0, SETUP)?.decode()
    }
}

impl Default for Notes {
    fn default() -> Self {
        Self {
            players: Vec::new(),
            outcome: None,
            fewest_tiers: Tier::COUNT as u8,
            commands: 0,
            reached_quota: false,
            state_hash: None,
        }
    }
}

impl Notes {
    pub fn decode(body: &[u8]) -> Result<Self, DecodeError> {
        find(body, NOTES)?.decode()
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut body = Vec::new();
        frame::write_message(&mut body, NOTES, self);
        body
    }

    /// Adds the players, or updates their names.
    pub fn meet(&mut self, players: Vec<Player>) {
        let ids: BTreeSet<_> = players.iter().map(|player| player.id).collect();
        self.players.retain(|known| !ids.contains(&known.id));
        self.players.extend(players);
        self.players.truncate(MAX_PLAYERS);
        self.players.sort_by_key(|player| (player.team, player.id));
    }
}

/// The body of a block that replaces the log from `position` on.
pub fn encode_log(position: usize, commands: &[(Tick, impl Serialize)]) -> Vec<u8> {
    let mut body = Vec::new();
    frame::write_message(&mut body, LOG_POSITION, &(position as u32));
    commands.iter().for_each(|command| frame::write_message(&mut body, COMMAND, command));
    body
}

pub fn extend_log<Command: DeserializeOwned>(
    log: &mut Vec<(Tick, Command)>,
    mut body: &[u8],
) -> Result<(), DecodeError> {
    while !body.is_empty() {
        let section = frame::read(&mut body)?;
        match section.kind {
            LOG_POSITION => match section.decode::<u32>()? as usize {
                position if position <= log.len() => log.truncate(position),
                _ => return Err(DecodeError::Truncated),
            },
            COMMAND if log.len() == MAX_COMMANDS => {
                return Err(DecodeError::Malformed("its log is too long".into()));
            }
            COMMAND => log.push(section.decode()?),
            _ => {}
        }
    }
    Ok(())
}

fn find(mut body: &[u8], kind: Kind) -> Result<Frame<'_>, DecodeError> {
    loop {
        let section = frame::read(&mut body)?;
        if section.kind == kind {
            return Ok(section);
        }
    }
}

//! The hub's own matches: which there are, and how many there may be.

mod agones;
mod archive;
mod broadcasts;
mod creations;
mod process;
mod public;
mod supervisor;

use std::collections::HashMap;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use myriad_protocol::control::{Invite, Name, Site, Token};
use myriad_protocol::{LESSONS, lesson_number};
use myriad_relay::api::{NewMatch, RoomKind};
use myriad_relay::{Denial, RoomId};
use myriad_web::Places;
use serde::Serialize;
use tokio::sync::watch;
use tokio::time::timeout;
use tracing::warn;

use self::agones::Allocator;
use self::archive::ArchiveServer;
use self::creations::Creations;
use self::process::Launcher;
use self::supervisor::Record;
use crate::cli::{AgonesOptions, MatchOptions};
use crate::error::HubError;
use crate::relay::Relay;

/// For a server to start and register, on a busy computer.
const START_TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct Matches {
    options: MatchOptions,
    /// It holds a folder for each match.
    folder: PathBuf,
    /// `None` where there is no `myriad-server`.
    launcher: Option<Launcher>,
    allocator: Option<Allocator>,
    relay: Relay,
    /// For the matches that visitors create.
    places: Places,
    creations: Mutex<Creations>,
    /// By the name of the folder.
    running: Mutex<HashMap<String, Running>>,
    archive: tokio::sync::Mutex<ArchiveServer>,
    /// Each supervisor holds a receiver until its server has saved and ended.
    stopping: watch::Sender<bool>,
}

#[derive(Clone, Copy)]
struct Running {
    kind: RoomKind,
    /// Known once its server has registered.
    room: Option<RoomId>,
}

pub(crate) enum Created {
    Here(RoomId, Option<Token>),
    /// On a server of the Fleet, with its whole link.
    Elsewhere(Invite),
}

pub(crate) enum Refusal {
    Denied(Denial),
    Invalid(String),
    Unavailable(&'static str),
}

/// What the front page may offer.
#[derive(Serialize)]
pub(crate) struct Choices {
    creates: bool,
    presets: Vec<Name>,
    max_teams: u8,
    release: Name,
}

impl Matches {
    /// Goes on with the matches in `folder`. Their servers register at `hub`.
    pub(crate) async fn start(
        options: MatchOptions,
        agones: &AgonesOptions,
        folder: PathBuf,
        hub: Site,
        relay: Relay,
    ) -> Result<Arc<Self>, HubError> {
        let matches = Arc::new(Self {
            launcher: Launcher::find(&options, &hub, folder.with_file_name("server.toml")).await?,
            allocator: Allocator::new(agones)?,
            places: Places::new(options.max_matches, options.max_matches_per_address),
            creations: Creations::new(options.max_creations).into(),
            running: Mutex::default(),
            archive: None.into(),
            stopping: watch::Sender::new(false),
            options,
            folder,
            relay,
        });
        if matches.launcher.is_some() {
            matches.resume_all()?;
            tokio::spawn(matches.clone().keep_public_rooms());
            tokio::spawn(matches.clone().keep_broadcasts());
        }
        Ok(matches)
    }

    pub(crate) async fn create(
        self: &Arc<Self>,
        mut wanted: NewMatch,
        by: IpAddr,
    ) -> Result<Created, Refusal> {
        if !self.choices().creates {
            return Err(Refusal::Unavailable("This hub runs no matches of its own; host one."));
        }
        let preset = self.check(&wanted).map_err(Refusal::Invalid)?;
        let is_plain = !wanted.listed && wanted.seed.is_none() && lesson_number(&preset).is_none();
        wanted.preset = Some(preset);
        let place =
            match (self.launcher.as_ref().map(|_| self.places.take(Some(by))), &self.allocator) {
                (Some(Ok(place)), _) => Ok(place),
                (Some(Err(Denial::TooManyFromAddress)), _) => {
                    return Err(Refusal::Denied(Denial::TooManyRooms));
                }
                // A server of the Fleet is running already, and takes only a preset and its teams.
                (_, Some(allocator)) if is_plain => Err(allocator),
                _ => return Err(Refusal::Denied(Denial::Full)),
            };
        if !lock(&self.creations).allow(by, Instant::now()) {
            return Err(Refusal::Denied(Denial::TooManyRooms));
        }
        match place {
            Ok(place) => {
                let started = self.begin(Record::new(RoomKind::Created, wanted), Some(place));
                let started = timeout(START_TIMEOUT, started).await.ok().and_then(Result::ok);
                started.unwrap_or(Err(Refusal::Unavailable("The match did not start; try again.")))
            }
            Err(allocator) => allocator.allocate(&wanted).await.map(Created::Elsewhere),
        }
    }

    pub(crate) fn choices(&self) -> Choices {
        let has_room_here = self.launcher.is_some() && self.options.max_matches > 0;
        Choices {
            creates: has_room_here || self.allocator.is_some(),
            presets: self.options.presets.clone(),
            max_teams: self.options.max_teams,
            release: myriad_protocol::release(),
        }
    }

    /// Tells who runs a room. No host's word is taken for that.
    pub(crate) fn kinds(&self) -> impl Fn(RoomId) -> RoomKind + use<> {
        let own: HashMap<_, _> =
            lock(&self.running).values().map(|it| (it.room, it.kind)).collect();
        move |room| own.get(&Some(room)).copied().unwrap_or(RoomKind::Hosted)
    }

    pub(crate) fn count(&self) -> usize {
        lock(&self.running).len()
    }

    /// Has every server save and end.
    pub(crate) async fn stop(&self) {
        self.stopping.send_replace(true);
        if timeout(START_TIMEOUT, self.stopping.closed()).await.is_err() {
            warn!("some matches are still saving");
        }
    }

    /// The preset to play, as the operator spelt it. The server checks the rest.
    fn check(&self, wanted: &NewMatch) -> Result<Name, String> {
        let MatchOptions { presets, max_teams, .. } = &self.options;
        if wanted.teams.is_some_and(|teams| !(1..=*max_teams).contains(&teams)) {
            return Err(format!("A match on this hub has 1 to {max_teams} teams."));
        }
        if let Some(number) = wanted.preset.as_ref().and_then(|name| lesson_number(name)) {
            return Ok(Name::lossy(LESSONS[number].0));
        }
        let is_wanted =
            |it: &&Name| wanted.preset.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(it));
        presets.iter().find(is_wanted).cloned().ok_or_else(|| {
            let names: Vec<_> = presets.iter().map(Name::as_str).collect();
            format!("This hub has no such preset; choose from {}.", names.join(", "))
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

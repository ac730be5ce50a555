//! The life of one match: it runs again after any end of its server or of the hub, until nobody
//! wants it.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use myriad_platform::files;
use myriad_protocol::control::Invite;
use myriad_relay::RoomId;
use myriad_relay::api::{NewMatch, RoomKind};
use myriad_transport::random;
use myriad_web::Place;
use serde::{Deserialize, Serialize};
use tokio::sync::{oneshot, watch};
use tokio::time::sleep;
use tracing::{info, warn};

use super::{Created, Matches, Refusal, Running, lock};
use crate::error::HubError;

const RECORD: &str = "match.toml";
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// The server of a hub that was killed may still be saving, and hold the folder.
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
const MAX_BACKOFF: Duration = Duration::from_secs(30);
/// A created match goes after this long, so that a forgotten tab cannot hold a place for ever.
const MAX_AGE: Duration = Duration::from_secs(24 * 3600);
/// An empty public match goes after this long if it keeps newcomers from a lobby.
const MAKING_ROOM: Duration = Duration::from_secs(60);
/// Visitors may take teams in the live war, which never ends, so it is replaced when nobody looks.
const LIVE_AGE: Duration = Duration::from_secs(3600);

/// What it takes to start a match again.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    kind: RoomKind,
    created: SystemTime,
    wanted: NewMatch,
}

impl Record {
    pub(super) fn new(kind: RoomKind, wanted: NewMatch) -> Self {
        Self { kind, created: SystemTime::now(), wanted }
    }
}

/// Told how the first start has gone.
type Creator = oneshot::Sender<Result<Created, Refusal>>;

struct Supervisor {
    matches: Arc<Matches>,
    name: String,
    record: Record,
    _place: Option<Place>,
}

impl Matches {
    pub(super) fn begin(
        self: &Arc<Self>,
        record: Record,
        place: Option<Place>,
    ) -> oneshot::Receiver<Result<Created, Refusal>> {
        let (creator, outcome) = oneshot::channel();
        let name = format!("{:016x}", u64::from_le_bytes(random()));
        let folder = self.folder.join(&name);
        match files::create_folder(&folder)
            .and_then(|()| files::write(&folder.join(RECORD), &record))
        {
            Ok(()) => self.supervise(name, record, place, Some(creator)),
            Err(cause) => warn!("cannot write in {}: {cause}", folder.display()),
        }
        outcome
    }

    pub(super) fn resume_all(self: &Arc<Self>) -> Result<(), HubError> {
        let unreadable = |cause| HubError::Folder { path: self.folder.clone(), cause };
        for entry in fs::read_dir(&self.folder).map_err(unreadable)?.flatten() {
            match (files::read::<Record>(&entry.path().join(RECORD)), entry.file_name().to_str()) {
                (Ok(Some(record)), Some(name)) => {
                    let is_counted = record.kind == RoomKind::Created;
                    let place = is_counted.then(|| self.places.take(None).ok()).flatten();
                    self.supervise(name.into(), record, place, None);
                }
                _ => warn!("{} is no match of this hub, and is left alone", entry.path().display()),
            }
        }
        Ok(())
    }

    fn supervise(
        self: &Arc<Self>,
        name: String,
        record: Record,
        place: Option<Place>,
        creator: Option<Creator>,
    ) {
        info!(r#match = name, kind = ?record.kind, "starting a match");
        lock(&self.running).insert(name.clone(), Running { kind: record.kind, room: None });
        let supervisor = Supervisor { matches: self.clone(), name, record, _place: place };
        tokio::spawn(supervisor.run(creator, self.stopping.subscribe()));
    }
}

enum End {
    ServerEnded,
    Unwanted,
    HubStops,
}

impl Supervisor {
    async fn run(self, mut creator: Option<Creator>, mut stopping: watch::Receiver<bool>) {
        let Self { matches, name, record: Record { kind, wanted, .. }, .. } = &self;
        let launcher = matches.launcher.as_ref().expect("matches begin only where there is one");
        let folder = matches.folder.join(name);
        let mut unwanted = std::pin::pin!(self.until_unwanted());
        let mut backoff = Duration::ZERO;
        loop {
            let (since, mut process) = (Instant::now(), None);
            let serving = async {
                sleep(backoff).await;
                match launcher.launch(name, &folder.join("server"), *kind, wanted) {
                    Ok(it) => process.insert(it).follow(|it| self.note(&it, &mut creator)).await,
                    Err(cause) => warn!(r#match = name, "cannot start its server: {cause}"),
                }
            };
            let end = tokio::select! {
                () = serving => End::ServerEnded,
                () = &mut unwanted => End::Unwanted,
                _ = stopping.wait_for(|&stops| stops) => End::HubStops,
            };
            let complaint = if let Some(process) = process { process.stop().await } else { None };
            match (end, creator.take_if(|_| *kind == RoomKind::Created)) {
                // Nobody has its link.
                (_, Some(creator)) => {
                    let invalid =
                        |why| Refusal::Invalid(format!("The match cannot be made: {why}."));
                    complaint.map(|why| creator.send(Err(invalid(why))));
                    break;
                }
                (End::HubStops, _) => return,
                (End::Unwanted, _) => break,
                (End::ServerEnded, _) if since.elapsed() > 2 * MAX_BACKOFF => {
                    backoff = FIRST_BACKOFF
                }
                (End::ServerEnded, _) => backoff = (2 * backoff).clamp(FIRST_BACKOFF, MAX_BACKOFF),
            }
        }
        info!(r#match = name, "deleting a match");
        if let Err(cause) = matches.archive_replays_of(&folder.join("server")) {
            warn!(r#match = name, "cannot keep its replays: {cause}");
        }
        if let Err(cause) = fs::remove_dir_all(&folder) {
            warn!("cannot delete {}: {cause}", folder.display());
        }
        lock(&matches.running).remove(name);
    }

    /// Its server has registered.
    fn note(&self, link: &Invite, creator: &mut Option<Creator>) {
        let room = link.site().and_then(|site| site.room()?.1.parse::<RoomId>().ok());
        lock(&self.matches.running).entry(self.name.clone()).and_modify(|it| it.room = room);
        if let Some((creator, room)) = creator.take().zip(room) {
            creator.send(Ok(Created::Here(room, link.token()))).ok();
        }
    }

    async fn until_unwanted(&self) {
        let Self { matches, name, record, .. } = self;
        let patience = Duration::from_secs(matches.options.idle_seconds.into());
        let mut wanted_at = Instant::now();
        loop {
            sleep(CHECK_INTERVAL).await;
            let room = lock(&matches.running).get(name).and_then(|it| it.room);
            let has_guests = room.is_some_and(|room| matches.relay.rooms().guests_in(room) > 0);
            let age = record.created.elapsed().unwrap_or_default();
            let is_kept = match record.kind {
                RoomKind::Live if age > MAX_AGE || age > LIVE_AGE && !has_guests => return,
                RoomKind::Live => !matches.options.no_live_war,
                RoomKind::Public => room.is_some_and(|room| matches.is_in_demand(room)),
                RoomKind::Galaxy => {
                    room.is_some_and(|it| matches.wants_galaxy(it, record.wanted.teams))
                }
                RoomKind::Created | RoomKind::Hosted if age > MAX_AGE => return,
                RoomKind::Created | RoomKind::Hosted => has_guests,
            };
            let is_in_the_way = record.kind == RoomKind::Galaxy
                || record.kind == RoomKind::Public && matches.lacks_a_lobby();
            let patience = if is_in_the_way { patience.min(MAKING_ROOM) } else { patience };
            if is_kept {
                wanted_at = Instant::now();
            } else if wanted_at.elapsed() >= patience {
                return;
            }
        }
    }
}

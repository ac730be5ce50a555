//! Runs a broadcast for each room that has more than a few spectators, so that its host sends one feed.

use std::collections::HashMap;
use std::fs;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use myriad_protocol::control::{Invite, Token};
use myriad_relay::RoomId;
use myriad_transport::random;
use myriad_web::{Place, Places};
use tokio::task::JoinHandle;
use tokio::time::sleep;
use tracing::{info, warn};

use super::Matches;

const FOLDER: &str = "broadcasts";
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// So that one host cannot take them all.
const MOST_PER_ADDRESS: u32 = 2;
/// How long one goes on with no viewers or no source.
const PATIENCE: Duration = Duration::from_secs(60);
/// After one has ended, its room waits this long for another. Its host may have sent it away.
const REST: Duration = Duration::from_secs(30);

impl Matches {
    pub(super) async fn keep_broadcasts(self: Arc<Self>) {
        fs::remove_dir_all(self.folder.with_file_name(FOLDER)).ok();
        let places = Places::new(self.options.max_broadcasts, MOST_PER_ADDRESS);
        let mut running = HashMap::<RoomId, JoinHandle<()>>::new();
        while !*self.stopping.borrow() {
            running.retain(|_, task| !task.is_finished());
            let asking = Vec::from_iter(self.relay.rooms().feeds());
            for (room, feed, address) in asking {
                if !running.contains_key(&room)
                    && let Ok(place) = places.take(address)
                {
                    running.insert(room, tokio::spawn(self.clone().broadcast(room, feed, place)));
                }
            }
            sleep(CHECK_INTERVAL).await;
        }
    }

    async fn broadcast(self: Arc<Self>, source: RoomId, feed: Token, place: Place) {
        let launcher = self.launcher.as_ref().expect("broadcasts begin only where there is one");
        let name = format!("{:016x}", u64::from_le_bytes(random()));
        let (folder, own) = (self.folder.with_file_name(FOLDER).join(name), OnceLock::new());
        info!(room = &source.to_string()[..6], "starting a broadcast");
        match launcher.broadcast(source, feed, &folder) {
            Ok(mut process) => {
                let note = |link: Invite| {
                    let room = link.site().and_then(|it| it.room()?.1.parse::<RoomId>().ok());
                    room.map(|room| own.set(room));
                };
                tokio::select! {
                    () = process.follow(note) => {}
                    () = self.until_unwatched(source, &own) => {}
                }
                process.stop().await;
            }
            Err(cause) => warn!("cannot start a broadcast: {cause}"),
        }
        fs::remove_dir_all(&folder).ok();
        drop(place);
        sleep(REST).await;
    }

    async fn until_unwatched(&self, source: RoomId, own: &OnceLock<RoomId>) {
        let mut wanted_at = Instant::now();
        while wanted_at.elapsed() < PATIENCE {
            sleep(CHECK_INTERVAL).await;
            let rooms = self.relay.rooms();
            let is_watched = own.get().is_some_and(|&room| rooms.guests_in(room) > 0);
            if is_watched && rooms.guests_in(source) > 0 || rooms.feeds().any(|it| it.0 == source) {
                wanted_at = Instant::now();
            }
        }
    }
}

//! Follows the rooms that a hub lists.

use std::time::Duration;

use myriad_protocol::control::{Invite, Site};
use myriad_relay::api::ListedRoom;
use myriad_transport::web;
use tokio::sync::watch;

use super::Network;
use crate::JoinError;

const INTERVAL: Duration = Duration::from_secs(3);

type Answer = Result<Vec<ListedRoom>, JoinError>;

/// It asks again every few seconds, until it is dropped.
pub struct RoomList {
    hub: Site,
    latest: watch::Receiver<Option<Answer>>,
    _network: Network,
}

impl RoomList {
    pub fn follow(network: Network, hub: Site) -> Self {
        let (tell, latest) = watch::channel(None);
        let asked = hub.clone();
        network.runtime.spawn(async move {
            while tell.send(Some(web::rooms(&asked).await)).is_ok() {
                tokio::time::sleep(INTERVAL).await;
            }
        });
        Self { hub, latest, _network: network }
    }

    pub fn hub(&self) -> &Site {
        &self.hub
    }

    /// `None` until the hub has answered, or failed to.
    pub fn latest(&self) -> Option<Answer> {
        self.latest.borrow().clone()
    }

    /// Made here, so that a list cannot lead anywhere but to its own hub.
    pub fn link(&self, room: &ListedRoom) -> Invite {
        Invite::link(self.hub.join(&room.room.to_string()), None)
    }
}

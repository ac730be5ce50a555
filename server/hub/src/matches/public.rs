//! Sees to it that a visitor always finds a lobby to join and a war to watch.

use std::sync::Arc;
use std::time::Duration;

use myriad_protocol::control::{Name, Phase};
use myriad_relay::RoomId;
use myriad_relay::api::{Listing, NewMatch, RoomKind};
use tokio::time::sleep;

use super::supervisor::Record;
use super::{Matches, lock};

const CHECK_INTERVAL: Duration = Duration::from_secs(1);

impl Matches {
    pub(super) async fn keep_public_rooms(self: Arc<Self>) {
        let listed = |name: &str, preset| NewMatch {
            name: Some(Name::lossy(name)),
            preset,
            listed: true,
            ..NewMatch::default()
        };
        let mut number = 0_u32;
        while !*self.stopping.borrow() {
            if !self.options.no_live_war && self.rooms_of(RoomKind::Live).is_empty() {
                self.begin(Record::new(RoomKind::Live, listed("Live war", None)), None);
            }
            if self.has_galaxy() && self.rooms_of(RoomKind::Galaxy).is_empty() {
                let galaxy = listed("The galaxy", Some(Name::lossy("galaxy")));
                let wanted = NewMatch { teams: Some(self.options.galaxy_teams), ..galaxy };
                self.begin(Record::new(RoomKind::Galaxy, wanted), None);
            }
            let public = self.rooms_of(RoomKind::Public);
            let are_all_up = public.iter().all(Option::is_some);
            let has_room = public.len() < self.options.public_matches as usize;
            if are_all_up && has_room && self.open_lobby().is_none() {
                number = number % 99 + 1;
                let wanted = listed(
                    &format!("Public match {number}"),
                    self.options.presets.first().cloned(),
                );
                self.begin(Record::new(RoomKind::Public, wanted), None);
            }
            sleep(CHECK_INTERVAL).await;
        }
    }

    /// Spectators do not count: all that they could watch without players is a standstill.
    pub(super) fn is_in_demand(&self, public: RoomId) -> bool {
        let has_players = self.relay.rooms().listing(public).is_some_and(|it| it.players > 0);
        has_players || self.open_lobby() == Some(public)
    }

    /// There is only one, so a match that its players have left must make way for a lobby.
    pub(super) fn wants_galaxy(&self, room: RoomId, teams: Option<u8>) -> bool {
        let is_as_set = self.has_galaxy() && teams == Some(self.options.galaxy_teams);
        let is_open = |it: &Listing| is_as_set && it.phase.as_str() == Phase::Lobby.name();
        self.relay.rooms().listing(room).is_some_and(|it| it.players > 0 || is_open(it))
    }

    fn has_galaxy(&self) -> bool {
        self.options.galaxy_teams > 0 && self.options.public_matches > 0
    }

    /// Whether no lobby is open, and none can be until a public match has gone.
    pub(super) fn lacks_a_lobby(&self) -> bool {
        let public = self.rooms_of(RoomKind::Public);
        public.len() >= self.options.public_matches as usize
            && public.iter().all(Option::is_some)
            && self.open_lobby().is_none()
    }

    /// The public lobby that newcomers should gather in, which is the fullest with a free team.
    fn open_lobby(&self) -> Option<RoomId> {
        let public = self.rooms_of(RoomKind::Public);
        let rooms = self.relay.rooms();
        let open = public.into_iter().flatten().filter_map(|room| {
            let it = rooms.listing(room)?;
            let is_open = it.phase.as_str() == Phase::Lobby.name() && it.players < it.teams;
            is_open.then_some((it.players, room))
        });
        open.max().filter(|_| self.options.public_matches > 0).map(|(_, room)| room)
    }

    /// `None` stands for one that has not registered yet.
    fn rooms_of(&self, kind: RoomKind) -> Vec<Option<RoomId>> {
        lock(&self.running).values().filter(|it| it.kind == kind).map(|it| it.room).collect()
    }
}

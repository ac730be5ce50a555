//! A server's people, made up for the bots' unit tests.

use std::collections::BTreeMap;
use std::time::Instant;

use myriad_protocol::control::{
    Binding, Lobby, Member, Name, Phase, Presence, Rights, Seat, ServerMessage, SessionId, Welcome,
};
use myriad_protocol::{AllianceId, Epoch, PlayerId, TeamId};
use myriad_session::{Identity, JoinOptions, SessionCore};

use crate::roster::OwnBots;

pub(super) struct FakeLobby {
    pub(super) phase: Phase,
    pub(super) rights: Rights,
    pub(super) roster: OwnBots,
    pub(super) now: Instant,
    seats: Vec<Seat>,
    members: BTreeMap<u64, Member>,
}

impl FakeLobby {
    /// A running match with a team in each of these alliances.
    pub(super) fn new(alliances: &[u8]) -> Self {
        let seat = |&side| Seat { ai: Name::lossy("easy"), alliance: AllianceId(side) };
        Self {
            phase: Phase::Playing,
            rights: Rights::default(),
            roster: OwnBots::default(),
            now: Instant::now(),
            seats: alliances.iter().map(seat).collect(),
            members: BTreeMap::new(),
        }
    }

    /// Its id is its number.
    pub(super) fn add_bot(&mut self, bot: u32, team: Option<u8>) -> &mut Member {
        self.roster.enrol(bot, PlayerId(bot.into()));
        self.add_stranger(bot.into(), team)
    }

    pub(super) fn add_stranger(&mut self, id: u64, team: Option<u8>) -> &mut Member {
        let member = Member {
            id: PlayerId(id),
            name: Name::lossy(&format!("Bot{id}")),
            team: team.map(TeamId),
            ready: false,
            presence: Presence::Here,
            pauses_left: 0,
        };
        self.members.insert(id, member);
        self.members.get_mut(&id).unwrap()
    }

    /// The session of a bot that has just been let in.
    pub(super) fn seen_by(&self, bot: u32) -> SessionCore {
        let name = Name::lossy("Bot");
        let options =
            JoinOptions::new("127.0.0.1:1".parse().unwrap(), Identity::throwaway(), name.clone());
        let mut session = SessionCore::new(options, SessionId(1), self.now);
        session.connected(&Binding::default(), self.now);
        let lobby = Lobby {
            epoch: Epoch(1),
            phase: self.phase,
            preset: name.clone(),
            seed: 1,
            seats: self.seats.clone(),
            leader: None,
            host: None,
            deadline: None,
            presets: Vec::new(),
            ais: Vec::new(),
        };
        let you = PlayerId(bot.into());
        let welcome =
            Welcome { you, last_order: Default::default(), budget: 125_000, release: name };
        let news = [ServerMessage::Lobby(lobby), ServerMessage::Rights(self.rights.clone())];
        let members = self.members.values().cloned().map(ServerMessage::Member);
        for message in news.into_iter().chain(members).chain([ServerMessage::Welcome(welcome)]) {
            session.receive_control(&message.to_frame(), self.now);
        }
        assert!(session.me().is_some(), "{:?}", session.link());
        session
    }
}

//! Lets broadcasts take the spectators' feed, and sends spectators on to them.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Hello, Reason, Refusal, Role, ServerMessage, Vacancy};

use crate::{ConnectionId, Host, Output};

/// With this many of its own, a host sends further spectators to a broadcast.
pub const FEW_SPECTATORS: usize = 4;

impl Host {
    pub(crate) fn admit_broadcast(&mut self, connection: ConnectionId, hello: Hello) {
        let is_player = self.roster.with_key(hello.key).is_some_and(|it| it.allegiance().is_some());
        let why = "That is the invite of the match's feed, which is only for a broadcast.";
        let may = (!is_player).then_some(()).ok_or_else(|| Refusal::new(Reason::Spectator, why));
        let hello = Hello { role: Role::Spectator, resuming: None, ..hello };
        let admit = |host: &mut Self| host.try_admit(connection, &hello, true);
        match may.and(self.referrals.require_room()).and_then(|()| admit(self)) {
            Ok(()) => self.referrals.attach(connection),
            Err(why) => self.turn_away(connection, why),
        }
    }

    pub(crate) fn hear_of_vacancy(&mut self, id: PlayerId, vacancy: Vacancy) {
        if let Some(connection) = &self.roster[id].connection {
            self.referrals.hear(connection.id, vacancy);
        }
    }

    /// It only advises, so that a client with no way there still gets in if there is room.
    pub(crate) fn refer(&mut self, connection: ConnectionId, hello: &Hello) {
        let has_played =
            self.roster.with_key(hello.key).is_some_and(|it| it.allegiance().is_some());
        let own = self.roster.spectators().saturating_sub(self.referrals.broadcasts());
        if hello.role == Role::Spectator
            && (own >= FEW_SPECTATORS || !self.has_room_to_watch())
            && !has_played
            && !self.access.is_banned(hello.key)
            && self.options.owner != Some(hello.key)
            && let Some(referral) = self.referrals.take_place()
        {
            let frame = ServerMessage::Referral(referral).to_frame();
            self.output.push((connection, Output::Control(frame.into())));
        }
    }
}

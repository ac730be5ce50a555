//! What a session knows. All of it stays as it was last seen while the link is down.

use std::sync::Arc;
use std::time::Duration;

use myriad_protocol::control::{
    Caster, Controls, Lobby, Member, ModLabel, Phase, ReplayName, Rights, ServerTime, Status,
    SystemTiming, Terms, Welcome,
};
use myriad_protocol::{Change, Chart, PlayerId, Replica, Strategic, TeamId};
use web_time::Instant;

use super::SessionCore;
use crate::{JoinOptions, Link, Traffic};

impl SessionCore {
    pub fn options(&self) -> &JoinOptions {
        &self.options
    }

    pub fn link(&self) -> &Link {
        &self.link
    }

    /// The terms on which the server last let us in.
    pub fn welcome(&self) -> Option<&Welcome> {
        self.welcome.as_ref()
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby_state.lobby.as_ref()
    }

    pub fn phase(&self) -> Option<Phase> {
        self.lobby().map(|lobby| lobby.phase)
    }

    /// Those of the present match.
    pub fn mods(&self) -> &[ModLabel] {
        &self.lobby_state.mods
    }

    pub fn terms(&self) -> &Terms {
        &self.lobby_state.terms
    }

    /// The spectators whose cameras may be followed.
    pub fn casters(&self) -> &[Caster] {
        &self.lobby_state.casters
    }

    /// The replay of the match that has just ended, if the server has one to hand out.
    pub fn recorded(&self) -> Option<&ReplayName> {
        self.lobby_state.recorded.as_ref()
    }

    /// In TOML, as the server last answered a request for them.
    pub fn rules(&self) -> Option<&str> {
        self.lobby_state.rules.as_deref()
    }

    /// Players and spectators, in the order in which they first came.
    pub fn members(&self) -> impl Iterator<Item = &Member> + Clone {
        self.lobby_state.members.values()
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.lobby_state.members.get(&id)
    }

    pub fn me(&self) -> Option<&Member> {
        self.member(self.welcome()?.you)
    }

    /// The team that we command, unless we are watching. Unlike a [`Member::team`], it is always
    /// one of the lobby's seats, and of the war's teams.
    pub fn team(&self) -> Option<TeamId> {
        let (team, seats) = (self.me()?.team?, &self.lobby()?.seats);
        let chart = self.war().and_then(Replica::chart);
        (team.index() < seats.len() && chart.is_none_or(|it| it.has_seat(team))).then_some(team)
    }

    /// Whether we may change the lobby's settings.
    pub fn is_leader(&self) -> bool {
        self.me().zip(self.lobby()).is_some_and(|(me, lobby)| lobby.leader == Some(me.id))
    }

    /// What we may do, and who waits for our consent.
    pub fn rights(&self) -> &Rights {
        &self.lobby_state.rights
    }

    /// Whether we are the host.
    pub fn is_host(&self) -> bool {
        self.me().zip(self.lobby()).is_some_and(|(me, lobby)| lobby.host == Some(me.id))
    }

    /// The map of the present match: in the lobby, its preview. It has a team for each seat.
    pub fn chart(&self) -> Option<&Arc<Chart>> {
        let lobby = self.lobby()?;
        let chart = if lobby.phase.has_war() {
            self.war()?.chart()
        } else {
            self.lobby_state.preview.as_ref()
        };
        chart.filter(|chart| chart.seat_ids().len() == lobby.seats.len())
    }

    /// The state of the present match, once a snapshot of it has arrived. It fits [`Self::chart`].
    /// It is also `None` for a moment after a reconnection.
    pub fn strategic(&self) -> Option<&Strategic> {
        self.war()?.strategic()
    }

    /// The war last seen, which in the lobby is the previous match's.
    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    /// Empties the replica's log; see [`JoinOptions::change_log`].
    pub fn drain_changes(&mut self) -> impl Iterator<Item = Change> {
        self.replica.drain_changes()
    }

    /// The server's latest report on itself.
    pub fn status(&self) -> Option<&Status> {
        self.status.as_ref()
    }

    /// What the server's systems cost. Empty until asked for with `watch_timings`.
    pub fn timings(&self) -> &[SystemTiming] {
        &self.timings
    }

    /// The speed and the figures that we may change. `None` unless we own the server.
    pub fn controls(&self) -> Option<&Controls> {
        self.lobby_state.controls.as_ref()
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    /// What the server's clock shows at `now`, to compare with countdowns and stamps.
    pub fn server_time(&self, now: Instant) -> Option<ServerTime> {
        self.clock.server_time(now)
    }

    pub fn unanswered_orders(&self) -> usize {
        self.unanswered.len()
    }

    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// The two streams are not ordered against each other, so either may be a match ahead.
    fn war(&self) -> Option<&Replica> {
        let lobby = self.lobby().filter(|lobby| lobby.phase.has_war())?;
        (self.replica.epoch() == Some(lobby.epoch)).then_some(&self.replica)
    }
}

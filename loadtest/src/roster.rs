//! Tells the player bots of this test from everybody else on the server.

use std::collections::BTreeMap;

use myriad_protocol::control::Member;
use myriad_protocol::{PlayerId, TeamId};
use myriad_session::SessionCore;

/// By the bots' numbers. It goes by the ids that the server gave, since anybody can be "Bot7".
#[derive(Default)]
pub(crate) struct OwnBots(BTreeMap<u32, KnownBot>);

struct KnownBot {
    id: PlayerId,
    applied_for: Option<TeamId>,
}

impl OwnBots {
    pub(crate) fn enrol(&mut self, bot: u32, id: PlayerId) {
        self.0.insert(bot, KnownBot { id, applied_for: None });
    }

    pub(crate) fn has(&self, id: PlayerId) -> bool {
        self.0.values().any(|entry| entry.id == id)
    }

    /// Those with a seat, kept or in use, who are not of this test.
    pub(crate) fn strangers<'a>(&self, session: &'a SessionCore) -> Vec<&'a Member> {
        session.members().filter(|it| it.team.is_some() && !self.has(it.id)).collect()
    }

    /// Picks the team with the fewest bots for `bot` to share, and counts it in at once, so that
    /// bots who choose together do not all pick the same. No stranger is ever asked for consent.
    pub(crate) fn claim_team(&mut self, bot: u32, session: &SessionCore) -> Option<TeamId> {
        let seats = &session.lobby()?.seats;
        let side = |team: TeamId| seats.get(team.index()).map(|seat| seat.alliance);
        let theirs: Vec<_> = self.strangers(session).iter().filter_map(|it| it.team).collect();
        let seat = |id| session.member(id).and_then(|member| member.team);
        let others = self.0.iter().filter(|&(&number, _)| number != bot);
        let ours: Vec<_> = others.filter_map(|(_, it)| seat(it.id).or(it.applied_for)).collect();
        let is_out = |team: TeamId| {
            let state = session.strategic().and_then(|state| state.teams.get(team.index()));
            state.is_some_and(|state| state.defeated)
        };
        let is_open = |team: &TeamId| {
            let is_allied = theirs.iter().any(|&other| side(other) == side(*team));
            !is_out(*team) && !theirs.contains(team) && (ours.contains(team) || !is_allied)
        };
        let teams = (0..=u8::MAX).map(TeamId).take(seats.len()).filter(is_open);
        let team = teams.min_by_key(|team| ours.iter().filter(|&own| own == team).count())?;
        self.0.get_mut(&bot)?.applied_for = Some(team);
        Some(team)
    }
}

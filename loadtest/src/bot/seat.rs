//! Gets a player bot a team and keeps its matches going.

use myriad_protocol::TeamId;
use myriad_protocol::control::{Phase, Reason, Refusal, Request};
use myriad_session::Session;

/// What the bot has last asked of the lobby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Seating {
    #[default]
    Unasked,
    FreeTeam,
    SharedTeam,
    /// A ready flag that the server has yet to show. It never does if that ends the phase.
    Ready(Phase),
}

impl Seating {
    /// Asks for whatever is missing. Call it when the phase or the bot's own entry changes.
    pub(super) fn review(&mut self, session: &mut Session) {
        let Some(me) = session.me() else { return };
        let (seated, ready) = (me.team.is_some(), me.ready);
        let (next, request) = match (*self, session.phase()) {
            (Self::FreeTeam | Self::SharedTeam, _) if !seated => return,
            _ if !seated => (Self::FreeTeam, Request::Sit(None)),
            (Self::Ready(asked_in), Some(phase)) if !ready && asked_in == phase => return,
            (_, Some(Phase::Lobby)) if !ready => (Self::Ready(Phase::Lobby), Request::Ready(true)),
            (_, Some(Phase::Ended)) if !ready => (Self::Ready(Phase::Ended), Request::Rematch),
            _ => return *self = Self::Unasked,
        };
        *self = next;
        session.request(request);
    }

    /// With no free team left, bot number `index` asks to share one. If that is refused too, it
    /// has no seat.
    pub(super) fn refused(
        &mut self,
        session: &mut Session,
        index: u32,
        why: Refusal,
    ) -> Result<(), Refusal> {
        let teams = session.lobby().map_or(0, |lobby| lobby.seats.len()).max(1);
        match *self {
            // The next phase brings another review.
            _ if why.is(Reason::WrongPhase) => *self = Self::Unasked,
            Self::FreeTeam => {
                *self = Self::SharedTeam;
                session.request(Request::Sit(Some(TeamId((index as usize % teams) as u8))));
            }
            Self::SharedTeam => return Err(why),
            Self::Unasked | Self::Ready(_) => {}
        }
        Ok(())
    }
}

//! Gets a player bot a team and keeps its matches going.

use std::time::{Duration, Instant};

use myriad_protocol::control::{Phase, Reason, Refusal, Request};
use myriad_session::SessionCore;

use crate::roster::OwnBots;
use crate::shared::CONSENT_TIMEOUT;

/// The wait after a request that came too fast, or at a bad moment.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// A bot that was seated as it joined looks like a stranger until it has had its own welcome.
const STRANGERS_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Seating {
    bot: u32,
    asked: Asked,
    not_before: Option<Instant>,
    /// When to give up on a seat, and the reason to give then.
    deadline: Option<(Instant, NoSeat)>,
}

/// What the bot has last asked of the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Asked {
    Nothing,
    FreeTeam,
    /// A free team, and there was none.
    InVain,
    SharedTeam,
    /// A ready flag that the server has yet to show. It never does if that ends the phase.
    Ready(Phase),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum NoSeat {
    #[error(transparent)]
    Refused(Refusal),
    #[error("No team is free, and bots share only with bots of their own test.")]
    OnlyStrangers,
    #[error("The team's player did not consent within {} s.", CONSENT_TIMEOUT.as_secs())]
    NoConsent,
}

impl Seating {
    pub(super) fn new(bot: u32) -> Self {
        Self { bot, asked: Asked::Nothing, not_before: None, deadline: None }
    }

    /// What to ask for now, if anything. Call it whenever something changes, and once a second.
    pub(super) fn review(
        &mut self,
        session: &SessionCore,
        roster: &mut OwnBots,
        now: Instant,
    ) -> Result<Option<Request>, NoSeat> {
        let Some((me, phase)) = session.me().zip(session.phase()) else { return Ok(None) };
        if me.team.is_some() {
            self.deadline = None;
        } else if let Some((_, why)) = self.deadline.take_if(|(at, _)| now >= *at) {
            return Err(why);
        }
        if self.not_before.is_some_and(|at| now < at) {
            return Ok(None);
        }
        let next = match (me.team, self.asked, phase) {
            (None, Asked::FreeTeam | Asked::SharedTeam, _) | (None, _, Phase::Ended) => None,
            (None, Asked::InVain, _) => roster.claim_team(self.bot, session).map(|team| {
                self.deadline = None;
                (Asked::SharedTeam, Request::Sit(Some(team)))
            }),
            (None, ..) => Some((Asked::FreeTeam, Request::Sit(None))),
            (_, Asked::Ready(asked_in), _) if !me.ready && asked_in == phase => None,
            (.., Phase::Lobby) if !me.ready => Some((Asked::Ready(phase), Request::Ready(true))),
            (.., Phase::Ended) if !me.ready => Some((Asked::Ready(phase), Request::Rematch)),
            _ => {
                self.asked = Asked::Nothing;
                None
            }
        };
        Ok(next.map(|(asked, request)| {
            self.asked = asked;
            request
        }))
    }

    /// With no free team left, the bot will ask to share one. If that is refused, it has no seat.
    pub(super) fn refused(&mut self, why: Refusal, now: Instant) -> Result<(), NoSeat> {
        match self.asked {
            Asked::Nothing | Asked::InVain => {}
            _ if why.is(Reason::TooFast) || why.is(Reason::WrongPhase) => {
                (self.asked, self.deadline) = (Asked::Nothing, None);
                self.not_before = Some(now + RETRY_INTERVAL);
            }
            Asked::Ready(_) => {}
            _ if why.is(Reason::ConsentNeeded) => {
                self.deadline.get_or_insert((now + CONSENT_TIMEOUT, NoSeat::NoConsent));
            }
            Asked::FreeTeam => {
                self.asked = Asked::InVain;
                self.deadline = Some((now + STRANGERS_TIMEOUT, NoSeat::OnlyStrangers));
            }
            Asked::SharedTeam => return Err(NoSeat::Refused(why)),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::TeamId;

    use super::*;
    use crate::bot::tests::FakeLobby;

    fn refusal(reason: Reason) -> Refusal {
        Refusal::new(reason, "No.")
    }

    /// Bot number `bot` has been told that no team is free, and this is what it asks for next.
    fn apply(room: &mut FakeLobby, bot: u32) -> (Seating, Option<Request>) {
        let (mut seating, session) = (Seating::new(bot), room.seen_by(bot));
        let first = seating.review(&session, &mut room.roster, room.now);
        assert_eq!(first, Ok(Some(Request::Sit(None))));
        seating.refused(refusal(Reason::SeatTaken), room.now).unwrap();
        let second = seating.review(&session, &mut room.roster, room.now).unwrap();
        (seating, second)
    }

    fn teams_asked_for(room: &mut FakeLobby, bots: std::ops::Range<u32>) -> Vec<u8> {
        for bot in bots.clone() {
            room.add_bot(bot, None);
        }
        let team = |bot| match apply(room, bot).1 {
            Some(Request::Sit(Some(team))) => team.0,
            other => panic!("{other:?}"),
        };
        bots.map(team).collect()
    }

    #[test]
    fn bots_that_apply_together_spread_over_the_teams() {
        let mut room = FakeLobby::new(&[0, 1, 2]);
        for team in 0..3 {
            room.add_bot(team.into(), Some(team));
        }

        assert_eq!(teams_asked_for(&mut room, 3..10), [0, 1, 2, 0, 1, 2, 0]);
    }

    #[test]
    fn a_stranger_and_their_ai_ally_are_left_alone_but_a_bots_ally_is_taken() {
        let mut room = FakeLobby::new(&[0, 0, 1, 1]);
        room.add_stranger(100, Some(0));
        room.add_bot(0, Some(2));

        assert_eq!(teams_asked_for(&mut room, 1..5), [3, 2, 3, 2]);
    }

    #[test]
    fn among_strangers_a_bot_asks_nobody_and_gives_up() {
        let mut room = FakeLobby::new(&[0]);
        room.add_stranger(100, Some(0));
        room.add_bot(0, None);

        let (mut seating, request) = apply(&mut room, 0);

        let later =
            seating.review(&room.seen_by(0), &mut room.roster, room.now + STRANGERS_TIMEOUT);
        assert_eq!((request, later), (None, Err(NoSeat::OnlyStrangers)));
    }

    #[test]
    fn waiting_for_consent_is_no_failure_until_it_times_out() {
        for (seat, in_the_end) in [(Some(0), Ok(None)), (None, Err(NoSeat::NoConsent))] {
            let mut room = FakeLobby::new(&[0]);
            room.add_bot(0, Some(0));
            room.add_bot(1, None);
            let (mut seating, _) = apply(&mut room, 1);
            seating.refused(refusal(Reason::ConsentNeeded), room.now).unwrap();

            let mut after = |room: &mut FakeLobby, wait| {
                seating.review(&room.seen_by(1), &mut room.roster, room.now + wait)
            };
            assert_eq!(after(&mut room, CONSENT_TIMEOUT - RETRY_INTERVAL), Ok(None));
            room.add_bot(1, seat);
            assert_eq!(after(&mut room, CONSENT_TIMEOUT), in_the_end);
        }
    }

    #[test]
    fn a_hasty_request_is_repeated_and_a_refused_one_is_not() {
        let mut room = FakeLobby::new(&[0]);
        room.add_bot(0, Some(0));
        room.add_bot(1, None);
        let (mut seating, request) = apply(&mut room, 1);
        assert_eq!(request, Some(Request::Sit(Some(TeamId(0)))));

        let full = refusal(Reason::SeatTaken);
        assert_eq!(seating.refused(full.clone(), room.now), Err(NoSeat::Refused(full)));

        seating.refused(refusal(Reason::TooFast), room.now).unwrap();
        let requests = [Duration::ZERO, RETRY_INTERVAL]
            .map(|wait| seating.review(&room.seen_by(1), &mut room.roster, room.now + wait));
        assert_eq!(requests, [Ok(None), Ok(Some(Request::Sit(None)))]);
    }
}

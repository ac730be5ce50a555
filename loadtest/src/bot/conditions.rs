//! Checks that what a bot sees is the war that the test is meant to load.

use myriad_protocol::control::{Phase, Presence};
use myriad_protocol::{Score, Strategic};
use myriad_session::SessionCore;

use crate::plan::Part;
use crate::roster::OwnBots;
use crate::tally::Lapse;

/// What keeps this bot from loading a running war just now.
pub(super) fn lapse(session: &SessionCore, part: Part, roster: &OwnBots) -> Option<Lapse> {
    let state = session.strategic();
    let plays = part.plays();
    match session.phase()? {
        Phase::Lobby | Phase::Countdown { .. } => Some(Lapse::Lobby),
        Phase::Ended => Some(Lapse::Ended),
        // It also waits for bots that churn or reconnect. That shows in the speed.
        _ if session.rights().is_waiting => is_left(session, roster).then_some(Lapse::Left),
        Phase::Paused { .. } => Some(Lapse::Paused),
        _ if plays && session.team().is_none() => Some(Lapse::Unseated),
        _ if plays && is_defeated(session) => Some(Lapse::Defeated),
        Phase::Playing => state?.delay.map(|_| Lapse::Delayed),
    }
}

/// Whether this is a match that other people have left, and may mean to come back to.
pub(super) fn is_left(session: &SessionCore, roster: &OwnBots) -> bool {
    let strangers = roster.strangers(session);
    session.phase().is_some_and(Phase::has_war)
        && !strangers.is_empty()
        && strangers.iter().all(|it| it.presence == Presence::Away)
}

/// The ships in the war, unless fog or a delay hides some.
pub(super) fn ships(state: &Strategic) -> Option<u32> {
    let ships = state.scores.iter().map(Score::ships).fold(0, u32::saturating_add);
    (state.fog.is_none() && state.delay.is_none()).then_some(ships)
}

fn is_defeated(session: &SessionCore) -> bool {
    let war = session.strategic().zip(session.team());
    war.and_then(|(state, team)| state.teams.get(team.index())).is_some_and(|it| it.defeated)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::tests::FakeLobby;

    #[test]
    fn a_match_that_waits_is_a_lapse_unless_it_waits_for_the_bots() {
        for phase in [Phase::Playing, Phase::HELD] {
            let mut room = FakeLobby::new(&[0, 1]);
            (room.phase, room.rights.is_waiting) = (phase, true);
            room.add_bot(0, None);
            room.add_bot(1, Some(0)).presence = Presence::Away;
            assert_eq!(lapse(&room.seen_by(0), Part::Spectator, &room.roster), None);

            room.add_stranger(100, Some(1)).presence = Presence::Away;
            assert_eq!(lapse(&room.seen_by(0), Part::Spectator, &room.roster), Some(Lapse::Left));
        }
    }

    #[test]
    fn a_player_without_a_seat_is_a_lapse() {
        let mut room = FakeLobby::new(&[0]);
        room.add_bot(0, None);
        assert_eq!(lapse(&room.seen_by(0), Part::Player, &room.roster), Some(Lapse::Unseated));
    }
}

//! Answers those who ask to join a player bot's side: yes to this test's bots, and no to all others.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Applicant, Request, Wish};
use myriad_session::SessionCore;

use crate::roster::OwnBots;

/// A server takes ten requests a second, and the bot has others to make.
const ANSWERS_A_SECOND: usize = 8;
const SECOND: Duration = Duration::from_secs(1);

/// An applicant who stays listed is answered again, since a request can be refused as too fast, or
/// lost with its connection. The others go first, since on a slow link the list is only stale.
#[derive(Default)]
pub(super) struct Consents {
    answered: BTreeMap<PlayerId, Instant>,
}

impl Consents {
    /// The answers to send now. Call it when the rights change, and at least once a second.
    pub(super) fn review(
        &mut self,
        session: &SessionCore,
        roster: &OwnBots,
        now: Instant,
    ) -> Vec<Request> {
        let mut applicants = session.rights().applicants.clone();
        let is_recent = |at: &Instant| now - *at < SECOND;
        self.answered
            .retain(|id, at| is_recent(at) || applicants.iter().any(|it| it.player == *id));
        let recent = self.answered.values().filter(|at| is_recent(at)).count();

        applicants.retain(|it| !self.answered.get(&it.player).is_some_and(is_recent));
        applicants.sort_by_key(|it| self.answered.get(&it.player).copied());
        applicants.truncate(ANSWERS_A_SECOND.saturating_sub(recent));
        self.answered.extend(applicants.iter().map(|it| (it.player, now)));
        let answer = |Applicant { player, wish }| {
            Request::Consent(player, matches!(wish, Wish::Sit(_)) && roster.has(player))
        };
        applicants.into_iter().map(answer).collect()
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::TeamId;

    use super::*;
    use crate::bot::tests::FakeLobby;

    fn applicants(ids: impl IntoIterator<Item = u64>) -> Vec<Applicant> {
        let applicant = |id| Applicant { player: PlayerId(id), wish: Wish::Sit(TeamId(0)) };
        ids.into_iter().map(applicant).collect()
    }

    #[test]
    fn a_stranger_with_a_bots_name_is_turned_down() {
        let mut room = FakeLobby::new(&[0]);
        room.add_bot(0, Some(0));
        room.add_bot(1, None);
        room.add_stranger(100, None);
        room.rights.applicants = applicants([100, 1]);

        let answers = Consents::default().review(&room.seen_by(0), &room.roster, room.now);

        let expected =
            [(100, false), (1, true)].map(|(id, yes)| Request::Consent(PlayerId(id), yes));
        assert_eq!(answers, expected);
    }

    #[test]
    fn a_queue_is_answered_within_the_rate_limit_and_a_lost_answer_is_repeated() {
        let (mut room, mut consents) = (FakeLobby::new(&[0]), Consents::default());
        for bot in 0..=12 {
            room.add_bot(bot, (bot == 0).then_some(0));
        }
        let mut answer = |listed: &[u64], wait| {
            room.rights.applicants = applicants(listed.iter().copied());
            consents.review(&room.seen_by(0), &room.roster, room.now + wait)
        };
        let yes = |ids: &[u64]| {
            Vec::from_iter(ids.iter().map(|&id| Request::Consent(PlayerId(id), true)))
        };

        assert_eq!(answer(&[1, 2], Duration::ZERO), yes(&[1, 2]));
        assert_eq!(answer(&Vec::from_iter(2..=12), SECOND / 2), yes(&[3, 4, 5, 6, 7, 8]));
        assert_eq!(answer(&[2, 9, 10, 11, 12], 2 * SECOND), yes(&[9, 10, 11, 12, 2]));
    }
}

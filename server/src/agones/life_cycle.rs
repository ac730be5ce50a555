//! Decides when a server in a Fleet has done its job.

use std::time::Duration;

use super::{ServerState, Stage};

/// How long people may look at the results.
const END_SCREEN: Duration = Duration::from_secs(25);
/// Longer than a client goes on trying to reconnect.
const DESERTED: Duration = Duration::from_secs(10 * 60);

/// Times are since the server started.
#[derive(Default)]
pub(super) struct LifeCycle {
    pub(super) allocated: bool,
    had_war: bool,
    ended_at: Option<Duration>,
    empty_since: Option<Duration>,
}

impl LifeCycle {
    /// Why the server should stop, if it should.
    pub(super) fn is_over(&mut self, state: ServerState, now: Duration) -> Option<&'static str> {
        let empty = state.players + state.spectators == 0;
        self.had_war |= state.stage != Stage::Lobby;
        self.ended_at = self.ended_at.or((state.stage == Stage::Ended).then_some(now));
        self.empty_since = (empty && self.allocated).then(|| self.empty_since.unwrap_or(now));

        let moved_on = match self.ended_at {
            Some(at) => state.stage != Stage::Ended || empty || now - at >= END_SCREEN,
            None => self.had_war && state.stage == Stage::Lobby,
        };
        if moved_on {
            return Some("the match is over");
        }
        self.empty_since.filter(|&since| now - since >= DESERTED).map(|_| "nobody is here")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second at which a server retires, given its stage and players from certain seconds on.
    fn retires_at(allocated: bool, story: &[(u64, Stage, usize)]) -> Option<u64> {
        let mut life_cycle = LifeCycle { allocated, ..LifeCycle::default() };
        (0..10_000).find(|&second| {
            let &(_, stage, players) = story.iter().rfind(|(from, ..)| *from <= second).unwrap();
            let state = ServerState { stage, players, spectators: 0 };
            life_cycle.is_over(state, Duration::from_secs(second)).is_some()
        })
    }

    #[test]
    fn the_end_screen_lasts_until_people_leave_or_move_on_or_time_runs_out() {
        let then = |last| retires_at(true, &[(0, Stage::Playing, 2), (100, Stage::Ended, 2), last]);
        assert_eq!(then((105, Stage::Ended, 1)), Some(125));
        assert_eq!(then((105, Stage::Ended, 0)), Some(105));
        assert_eq!(then((105, Stage::Lobby, 2)), Some(105));
        assert_eq!(then((105, Stage::Playing, 2)), Some(105));
    }

    #[test]
    fn an_end_screen_too_short_to_be_seen_still_ends_the_match() {
        assert_eq!(retires_at(true, &[(0, Stage::Playing, 1), (9, Stage::Lobby, 1)]), Some(9));
    }

    #[test]
    fn only_an_allocated_server_gives_up_waiting() {
        assert_eq!(retires_at(false, &[(0, Stage::Lobby, 0)]), None);
        assert_eq!(retires_at(true, &[(0, Stage::Lobby, 0)]), Some(600));
        let story = [(0, Stage::Lobby, 0), (500, Stage::Playing, 1), (900, Stage::Playing, 0)];
        assert_eq!(retires_at(true, &story), Some(1500));
    }
}

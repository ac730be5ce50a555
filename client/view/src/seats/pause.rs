//! Pauses the game for the key and, for a solo player, for as long as a menu is open.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Phase, Request};

/// Who made the pause that we last asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pauser {
    #[default]
    Nobody,
    /// The server has not answered yet, so the game still looks as if it ran.
    Key,
    Menu,
}

impl Pauser {
    pub fn press_key(&mut self, phase: Phase, is_free: bool) -> Request {
        let is_paused = matches!(phase, Phase::Paused { .. });
        *self = if is_free && !is_paused { Self::Key } else { Self::Nobody };
        if is_paused { Request::Resume } else { Request::Pause }
    }

    pub fn with_menu(&mut self, phase: Phase, is_free: bool) -> Option<Request> {
        let pauses = *self == Self::Nobody && is_free && phase == Phase::Playing;
        pauses.then(|| {
            *self = Self::Menu;
            Request::Pause
        })
    }

    pub fn without_menu(&mut self, phase: Phase, me: PlayerId) -> Option<Request> {
        if *self == Self::Key && phase == Phase::Playing {
            return None;
        }
        let is_ours = match phase {
            Phase::Paused { by, .. } => by == me,
            // The pause may be on its way.
            phase => phase == Phase::Playing,
        };
        (std::mem::take(self) == Self::Menu && is_ours).then_some(Request::Resume)
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::control::ServerTime;

    use super::*;

    const ME: PlayerId = PlayerId(1);
    const MINE: Phase = Phase::Paused { by: ME, until: ServerTime(u64::MAX) };

    #[test]
    fn the_menu_resumes_its_own_pause_even_before_the_server_has_answered() {
        for at_closing in [MINE, Phase::Playing] {
            let mut pauser = Pauser::default();
            assert_eq!(pauser.with_menu(Phase::Playing, true), Some(Request::Pause));
            assert_eq!(pauser.with_menu(Phase::Playing, true), None);
            assert_eq!(pauser.without_menu(at_closing, ME), Some(Request::Resume));
            assert_eq!(pauser.without_menu(at_closing, ME), None);
        }
    }

    #[test]
    fn the_menu_leaves_alone_the_pause_of_the_key_and_that_of_the_admin() {
        for at_opening in [MINE, Phase::Playing] {
            let mut pauser = Pauser::default();
            assert_eq!(pauser.press_key(Phase::Playing, true), Request::Pause);
            assert_eq!(pauser.without_menu(at_opening, ME), None);
            assert_eq!(pauser.with_menu(at_opening, true), None);
            assert_eq!(pauser.without_menu(MINE, ME), None);
        }
        let mut pauser = Pauser::default();
        pauser.with_menu(Phase::Playing, true);
        assert_eq!(pauser.without_menu(Phase::HELD, ME), None);
    }

    #[test]
    fn the_menu_never_spends_a_counted_pause() {
        let mut pauser = Pauser::default();
        assert_eq!(pauser.with_menu(Phase::Playing, false), None);
        assert_eq!(pauser.without_menu(Phase::Playing, ME), None);
    }
}

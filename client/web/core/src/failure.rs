//! Why there is no game, in words for somebody who has only clicked a link.

use myriad_protocol::control::InviteError;
use myriad_session::JoinError;
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub(crate) struct Failure {
    code: String,
    title: &'static str,
    sentence: String,
    remedy: Remedy,
}

/// The way on that the page offers.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Remedy {
    /// It may pass, so the page also tries by itself when the network or the person is back.
    Retry,
    /// Joining again would work, but only the person may decide to.
    Rejoin,
    Reload,
    NewLink,
}

impl Failure {
    pub(crate) fn of_link(error: InviteError) -> Self {
        let (title, sentence) = match error {
            InviteError::TokenLength(_) | InviteError::TokenCharacters => (
                "This link is not whole",
                "The part after the # was cut off or changed on its way. Copy all of the link, or \
                 ask the host for it again."
                    .into(),
            ),
            other => ("This link cannot be used", format!("It is not a game's link: {other}.")),
        };
        Self { code: "bad_link".into(), title, sentence, remedy: Remedy::NewLink }
    }

    pub(crate) fn of_replay_link(why: impl std::fmt::Display) -> Self {
        let (title, sentence) =
            ("This link cannot be used", format!("It is not a replay's link: {why}."));
        Self { code: "bad_link".into(), title, sentence, remedy: Remedy::NewLink }
    }

    /// The error's own sentence is kept, unless it speaks of flags, ports or invites.
    pub(crate) fn of_session(error: &JoinError) -> Self {
        use Remedy::{NewLink, Rejoin, Reload, Retry};
        let (title, reworded, remedy) = match error.code() {
            "secret_needed" => (
                "This link is not whole",
                Some("It lacks the part after the #. Ask the host for all of it."),
                NewLink,
            ),
            "wrong_secret" | "wrong_identity" => (
                "This link is wrong, or has expired",
                Some("Check that it was copied exactly, or ask the host for a new one."),
                NewLink,
            ),
            "no_room" => ("This room is closed", None, NewLink),
            "full" | "room_full" => ("There is no room for you", None, Rejoin),
            "busy" => (
                "There is no room for you",
                Some("The server takes no more connections just now. Try again in a minute."),
                Retry,
            ),
            "not_kept" | "no_replay" => ("There is no such replay", None, NewLink),
            "banned" => ("You are banned", None, NewLink),
            "kicked" => ("You were removed", None, Rejoin),
            "replaced" => (
                "You are playing somewhere else",
                Some(
                    "Another tab or window has taken your seat. Join again to bring it back here.",
                ),
                Rejoin,
            ),
            "server_stopped" | "restarting" => ("The server has stopped", None, Retry),
            "wrong_version" | "undecodable" | "malformed" => (
                "This page is out of date",
                Some("The server runs another version of Myriad. Reload to get the page for it."),
                Reload,
            ),
            "unreachable" | "no_reply" | "lost" => (
                "The server does not answer",
                Some("Check your network, and ask the host whether the game is still running."),
                Retry,
            ),
            _ => ("You could not join", None, Retry),
        };
        let sentence = reworded.map_or_else(|| error.to_string(), String::from);
        Self { code: error.code().into(), title, sentence, remedy }
    }
}

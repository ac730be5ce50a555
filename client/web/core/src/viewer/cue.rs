//! What the page is told once.

use glam::Vec3;
use myriad_protocol::TeamId;
use myriad_protocol::control::ReplayPart;
use myriad_view::sound::Sound;
use serde::Serialize;
use tsify::Tsify;

use crate::failure::Failure;
use crate::parts::{Phrase, Tone};

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub(crate) enum Cue {
    Chat(ChatLine),
    /// The answer to something that the player did.
    Toast(Phrase),
    Ripple(Ripple),
    /// The camera should go there.
    Visit(Vec3),
    Failed(Failure),
    /// The link of a broadcast that the server would rather have us watch.
    Referred(String),
    ReplayPart(ReplayBytes),
}

#[derive(Serialize, Tsify)]
pub(crate) struct ReplayBytes {
    #[tsify(type = "{ offset: number; total: number; bytes: Uint8Array<ArrayBuffer> }")]
    pub(super) part: ReplayPart,
}

/// Without a name, it is the server's own news.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ChatLine {
    pub(super) name: Option<String>,
    pub(super) team: Option<TeamId>,
    pub(super) is_to_allies: bool,
    pub(super) text: String,
}

/// A ping, with its sender's name, or the target of an order just given.
#[derive(Serialize, Tsify)]
pub(crate) struct Ripple {
    pub(super) place: Vec3,
    pub(super) name: Option<String>,
}

impl Cue {
    pub(super) fn sound(&self) -> Option<Sound> {
        match self {
            Self::Chat(ChatLine { name: Some(_), .. }) => Some(Sound::Chat),
            Self::Ripple(Ripple { name: Some(_), .. }) => Some(Sound::Ping),
            Self::Toast(Phrase { tone: Tone::Bad, .. }) => Some(Sound::Refusal),
            _ => None,
        }
    }

    pub(super) fn notice(text: impl ToString) -> Self {
        Self::Chat(ChatLine { text: text.to_string(), ..ChatLine::default() })
    }

    pub(super) fn toast(text: impl ToString, tone: myriad_view::words::Tone) -> Self {
        Self::Toast((text.to_string(), tone).into())
    }
}

//! Checks what a server says on the control stream, beyond its being decodable.

use super::{Caster, ServerMessage};
use crate::DecodeError;
use crate::limits::{MAX_MODS, MAX_TEAMS};

/// Of presets, AIs, systems and applicants, and far more than a server sends.
const MAX_CHOICES: usize = 256;
const MAX_FIGURES: usize = 16_384;

impl ServerMessage {
    /// After this, its numbers are finite and its lists short enough to show.
    pub fn validate(&self) -> Result<(), DecodeError> {
        let is_speed = |speed: f32| speed.is_finite() && speed >= 0.0;
        let is_sound = match self {
            Self::Preview(chart) => return chart.validate(),
            Self::Lobby(lobby) => {
                (1..=MAX_TEAMS).contains(&lobby.seats.len())
                    && lobby.presets.len().max(lobby.ais.len()) <= MAX_CHOICES
            }
            Self::Rights(rights) => rights.applicants.len() <= MAX_CHOICES,
            Self::Terms(terms) => terms.handicaps.len() <= MAX_TEAMS,
            Self::Mods(mods) => mods.len() <= MAX_MODS,
            Self::Status(status) => is_speed(status.speed),
            Self::Timings(systems) => systems.len() <= MAX_CHOICES,
            Self::Controls(controls) => {
                let mut numbers = controls.figures.iter().flat_map(|it| [it.value, it.original]);
                is_speed(controls.speed)
                    && controls.figures.len() <= MAX_FIGURES
                    && numbers.all(|number| (number as f32).is_finite())
            }
            Self::Casters(casters) => {
                let mut cameras = casters.iter().filter_map(|it| it.camera);
                casters.len() <= Caster::MOST && cameras.all(|it| it.is_sound())
            }
            Self::ReplayPart(part) => part.is_sound(),
            Self::Versions(_)
            | Self::Referral(_)
            | Self::Recorded(_)
            | Self::Welcome(_)
            | Self::Goodbye(_)
            | Self::Pong(_)
            | Self::Reply(_)
            | Self::Refused(_)
            | Self::Member(_)
            | Self::MemberLeft(_)
            | Self::Chat(_)
            | Self::MapPing(_)
            | Self::Notice(_)
            | Self::Rules(_)
            | Self::Outlook(_) => true,
        };
        is_sound.then_some(()).ok_or_else(|| DecodeError::malformed("a figure is out of range"))
    }
}

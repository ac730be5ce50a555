//! Who sits where, and what the others are to the player.

mod pause;
mod sides;

pub use self::pause::Pauser;
pub use self::sides::{
    ALLIED, HOSTILE, MINE, alliance_of_one, by_side, consent_question, team_note,
};

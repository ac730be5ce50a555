//! Who sits where, and what the others are to the player.

mod crews;
mod lobby;
mod meanings;
mod pause;
mod sides;

pub use self::crews::{crew, crew_with_note, giving_up, presence};
pub use self::lobby::{HANDICAPS, alliance_choices, handicap, next_start, time_limit, time_limits};
pub use self::meanings::{ai_meaning, preset_meaning};
pub use self::pause::Pauser;
pub use self::sides::{
    ALLIED, HOSTILE, MINE, alliance_of_one, by_side, consent_question, recoloured, team_note,
};

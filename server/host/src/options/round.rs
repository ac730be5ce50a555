//! One match of a server's rotation.

use std::str::FromStr;

use myriad_sim::Rules;

use crate::MatchFlags;

/// `PRESET` or `PRESET:TEAMS`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    preset: String,
    teams: Option<u8>,
}

impl Round {
    /// A server's first match, and how many rounds of `rotation` that uses up.
    pub fn opening(game: &MatchFlags, rotation: &[Self]) -> (MatchFlags, usize) {
        match rotation.first() {
            Some(round) if game.preset.is_none() && game.teams.is_none() => (round.apply(game), 1),
            _ => (game.clone(), 0),
        }
    }

    /// `game` with this round's preset and teams.
    pub(crate) fn apply(&self, game: &MatchFlags) -> MatchFlags {
        MatchFlags { preset: Some(self.preset.clone()), teams: self.teams, ..game.clone() }
    }
}

impl FromStr for Round {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (preset, teams) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let preset = Rules::preset(preset).map_err(|why| why.to_string())?.name().to_owned();
        let teams = teams.map(|teams| teams.trim().parse()).transpose();
        let teams =
            teams.map_err(|_| format!("expected a number of teams up to 255, as in {preset}:4"))?;
        Ok(Self { preset, teams })
    }
}

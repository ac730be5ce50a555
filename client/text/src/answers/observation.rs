//! All that a bot needs for one decision, in one answer.

use std::fmt;

use serde::Serialize;

use super::{FleetRow, PlanetRow, Status, fleets, planets, write_fleets, write_planets};
use crate::command::Mistake;
use crate::game::Game;

#[derive(Debug, Serialize)]
pub(crate) struct Observation {
    status: Status,
    planets: Vec<PlanetRow>,
    fleets: Vec<FleetRow>,
}

impl Observation {
    pub(crate) fn of(game: &Game) -> Result<Self, Mistake> {
        let war = game.war()?;
        let (status, fleets) = (Status::of(war, game), fleets(war, game));
        Ok(Self { status, planets: planets(game, None)?, fleets })
    }
}

impl fmt::Display for Observation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.status)?;
        write_planets(f, &self.planets)?;
        writeln!(f)?;
        write_fleets(f, &self.fleets)
    }
}

//! A forecast as a player reads it. Its figures are strengths, as those on the map are.

use super::{Disarray, Forecast, Odds};
use crate::Chart;
use crate::words::grouped;

/// Less fatigue than this, in percent, is not worth a sentence.
const NOTABLE_FATIGUE: u32 = 5;

impl Forecast {
    /// "1,240 strong, 18 s, against 800 + 105 in turrets: likely win. Leaves Mira with 90."
    pub fn describe(&self, chart: &Chart) -> String {
        let parts = [
            (self.enemies.strength, ""),
            (self.turrets.strength, " in turrets"),
            (self.relief, " that can come in time"),
        ];
        let parts = parts.into_iter().filter(|&(strength, _)| strength > 0);
        let against = Vec::from_iter(parts.map(|(it, what)| grouped(it) + what)).join(" + ");
        let fight = match self.odds {
            Odds::Unopposed => "unopposed".to_owned(),
            Odds::LikelyWin => format!("against {against}: likely win"),
            Odds::Even => format!("against {against}: too close to call"),
            Odds::LikelyLoss => format!("against {against}: likely loss"),
            Odds::Unknown if against.is_empty() => "into the fog".to_owned(),
            Odds::Unknown => format!("into the fog, against {against} when last seen"),
        };
        let (sent, seconds) = (grouped(self.sent.strength), self.flight.seconds());
        let mut text = format!("{sent} strong, {seconds:.0} s, {fight}.");
        if self.fatigue >= NOTABLE_FATIGUE && self.odds != Odds::Unopposed {
            text += &format!(" Far from home, it takes {}% more damage.", self.fatigue);
        }
        match self.disarray {
            Some(Disarray::FightAt(planet)) => {
                text += &format!(" Not together: {} is in the way.", chart.planet(planet).name);
            }
            Some(Disarray::UnderWay) => text += " Not together: a fleet is nearly there.",
            None => {}
        }
        if let Some(&(planet, left)) = self.leaves.iter().min_by_key(|(_, left)| left) {
            text += &format!(" Leaves {} with {}.", chart.planet(planet).name, grouped(left));
        }
        text
    }
}

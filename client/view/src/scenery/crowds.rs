//! Counts each zone's followed ships, to tell how many others each of them stands for.

use myriad_protocol::PlanetId;

/// The exact counts run a little ahead of the picture, so a small shortfall is not sampling.
const SAMPLED_FROM: f32 = 1.3;

#[derive(Default)]
pub struct Crowds {
    zones: Vec<Zone>,
}

#[derive(Clone, Copy, Default)]
pub struct Zone {
    /// The ships in the GPU's buffer: those that get no companions, and those that do.
    pub followed: [u32; 2],
    /// The zone's true count.
    pub ships: u32,
    /// The ships drawn for each one that gets companions. The renderer chooses it.
    pub copies: f32,
}

impl Zone {
    /// The ships that each followed one stands for.
    pub fn sampling(&self) -> f32 {
        let [whole, sampled] = self.followed;
        let missing = self.ships.saturating_sub(whole + sampled);
        let ratio = 1.0 + missing as f32 / sampled.max(1) as f32;
        if ratio < SAMPLED_FROM || missing < 24 { 1.0 } else { ratio }
    }
}

impl Crowds {
    pub(super) fn count(&mut self, zone: PlanetId, sampled: bool, change: i32) {
        let followed = &mut self.zone(zone).followed[usize::from(sampled)];
        *followed = followed.saturating_add_signed(change);
    }

    pub fn zone(&mut self, zone: PlanetId) -> &mut Zone {
        if zone.index() >= self.zones.len() {
            self.zones.resize(zone.index() + 1, Zone::default());
        }
        &mut self.zones[zone.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn companions_make_up_the_ships_that_are_not_followed() {
        let zone = Zone { followed: [10, 500], ships: 4010, copies: 1.0 };
        assert_eq!(zone.sampling(), 8.0);
    }

    #[test]
    fn a_zone_whose_count_is_only_a_little_ahead_gets_none() {
        assert_eq!(Zone { followed: [0, 500], ships: 560, copies: 1.0 }.sampling(), 1.0);
        assert_eq!(Zone { followed: [0, 3], ships: 12, copies: 1.0 }.sampling(), 1.0);
    }
}

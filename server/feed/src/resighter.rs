//! Turns what a replica was told back into what the feeds take, so that it can be served again.

use myriad_protocol::pages::Tier;
use myriad_protocol::{Change, Chart, PlanetId, ShipKey, ShipSlot, Shot, Sighting};

use crate::MAX_SHOTS;

#[derive(Default)]
pub struct Resighter {
    /// By a ship's key.
    zones: Vec<Option<PlanetId>>,
}

impl Resighter {
    pub fn sightings(
        &mut self,
        chart: &Chart,
        changes: impl IntoIterator<Item = Change>,
    ) -> Vec<Sighting> {
        let (zones, mut sightings) = (&mut self.zones, Vec::new());
        let slot = |key: ShipKey| ShipSlot::at(key.index());
        for change in changes {
            if let Change::Entered { key, zone, .. } = change {
                zones.resize(zones.len().max(key.index() + 1), None);
                zones[key.index()] = Some(zone);
            }
            match change {
                Change::Entered { key, ship, .. } | Change::Updated { key, ship } => {
                    // A ship's mark is random and for life, so it stays in a sample from zone to zone.
                    let tier = Tier::of(chart, ship.kind, ship.mark.into());
                    let seen = |zone| Sighting::Seen { slot: slot(key), zone, tier, ship };
                    sightings.extend(zones[key.index()].map(seen));
                }
                Change::Died { key } | Change::Left { key } => {
                    zones[key.index()] = None;
                    let died = matches!(change, Change::Died { .. });
                    sightings.push(Sighting::Gone { slot: slot(key), died });
                }
                Change::Cleared => {
                    let held = zones.drain(..).enumerate().filter(|(_, zone)| zone.is_some());
                    let gone =
                        |(index, _)| Sighting::Gone { slot: ShipSlot::at(index), died: false };
                    sightings.extend(held.map(gone));
                }
                Change::Snapshot(_) => {}
            }
        }
        sightings
    }

    /// An even sample of the shots, each with the zone that it was fired in.
    pub fn shots(chart: &Chart, shots: &[Shot]) -> Vec<(PlanetId, Shot)> {
        let place = |&shot: &Shot| {
            let distance = |&it: &PlanetId| chart.planet(it).position.distance_squared(shot.from);
            Some((chart.planet_ids().min_by_key(|it| distance(it).to_bits())?, shot))
        };
        shots.iter().step_by(shots.len().div_ceil(MAX_SHOTS).max(1)).filter_map(place).collect()
    }
}

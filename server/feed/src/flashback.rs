//! Plays a replay to one viewer, who needs no player of their own and keeps their camera and budget.

use std::path::Path;
use std::time::Duration;

use myriad_protocol::pages::Tier;
use myriad_protocol::{
    Change, Chart, Epoch, PlanetId, Replica, Rewound, ShipKey, ShipSlot, Shot, Sighting, Stamp,
    Tick, Ticks,
};
use myriad_replay::{Replay, ReplayError};

use crate::audience::Audience;

/// A viewer gets at most 98 shots a snapshot, and this leaves a choice of zones.
const MAX_SHOTS: usize = 256;

pub struct Flashback {
    pub(crate) audience: Audience,
    replay: Replay,
    rewound: Rewound,
    /// The tick that it began at, and when its first snapshot was taken.
    first: Tick,
    began: Option<Duration>,
    /// By a ship's key.
    zones: Vec<Option<PlanetId>>,
}

impl Flashback {
    /// `None` if the file does not reach that moment.
    pub fn open(path: &Path, to: Tick, epoch: Epoch) -> Result<Option<Self>, ReplayError> {
        let mut replay = Replay::open_into(path, Replica::with_change_log())?;
        let Some(first) = replay.seek(to)?.filter(|_| to < replay.summary().end) else {
            return Ok(None);
        };
        let audience = Audience::new(replay.summary().chart.clone(), epoch);
        Ok(Some(Self {
            audience,
            replay,
            rewound: Rewound { to },
            first,
            began: None,
            zones: Vec::new(),
        }))
    }

    /// Encodes the next snapshot. False once the replay has run out, or is damaged.
    pub(crate) fn advance(&mut self, now: Duration) -> bool {
        let (mut changes, mut shots) = (Vec::new(), Vec::new());
        if self.began.is_none() {
            self.replay.drain_changes().for_each(drop);
            changes.extend(self.replay.replica().restatement());
        }
        let elapsed = now.saturating_sub(*self.began.get_or_insert(now));
        let playhead = self.first + Ticks::from_seconds(elapsed.as_secs_f32());
        // Snapshots are three ticks apart, and rounding must not make it skip one and then take two.
        while self.tick() + Ticks(1) < playhead {
            let Ok(Some(_)) = self.replay.step() else { return false };
            changes.extend(self.replay.drain_changes());
            shots.extend(self.replay.volleys().iter().flat_map(|volley| &volley.shots));
        }
        let Some(mut strategic) = self.replay.replica().strategic().cloned() else { return false };
        strategic.tables.set(&self.rewound);
        let (sightings, shots) = (self.sightings(changes), in_zones(&self.audience.chart, &shots));
        self.audience.advance(Stamp::new(self.tick(), now), &sightings, &shots, &strategic);
        true
    }

    fn tick(&self) -> Tick {
        self.replay.replica().stamp().map_or(self.first, |stamp| stamp.tick)
    }

    fn sightings(&mut self, changes: Vec<Change>) -> Vec<Sighting> {
        let (chart, zones) = (&self.audience.chart, &mut self.zones);
        let mut sightings = Vec::with_capacity(changes.len());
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
}

/// An even sample of the shots, each with the zone that it was fired in.
fn in_zones(chart: &Chart, shots: &[Shot]) -> Vec<(PlanetId, Shot)> {
    let place = |&shot: &Shot| {
        let distance = |&it: &PlanetId| chart.planet(it).position.distance_squared(shot.from);
        Some((chart.planet_ids().min_by_key(|it| distance(it).to_bits())?, shot))
    };
    shots.iter().step_by(shots.len().div_ceil(MAX_SHOTS).max(1)).filter_map(place).collect()
}

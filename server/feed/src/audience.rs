//! The war as a group of viewers may see it, encoded once for all of them.

use std::sync::Arc;

use myriad_protocol::pages::Basis;
use myriad_protocol::snapshot::{self, Rows};
use myriad_protocol::{Chart, Epoch, PlanetId, Shot, Sighting, Stamp, Strategic};

use crate::zone::{Place, Zone};

const BATCH: usize = 64;

pub(crate) struct Audience {
    pub chart: Arc<Chart>,
    pub chart_frame: Vec<u8>,
    pub stamp: Stamp,
    pub zones: Vec<Zone>,
    /// The changes to the strategic state in this snapshot, and their recent average size.
    pub strategic_delta: Vec<u8>,
    pub strategic_cost: f32,
    /// The strategic state as viewers have it after this snapshot.
    pub strategic: Strategic,
    strategic_whole: Option<Vec<u8>>,
    /// By slot.
    places: Vec<Option<(PlanetId, Place)>>,
    snapshots: u32,
}

impl Audience {
    pub(crate) fn new(chart: Arc<Chart>, epoch: Epoch) -> Self {
        Self {
            chart_frame: snapshot::chart_frame(epoch, &chart),
            stamp: Stamp::default(),
            zones: chart.planet_ids().map(Zone::new).collect(),
            strategic_delta: Vec::new(),
            strategic_cost: 0.0,
            strategic: Strategic::new(&chart),
            strategic_whole: None,
            places: Vec::new(),
            snapshots: 0,
            chart,
        }
    }

    /// Encodes the next snapshot.
    pub(crate) fn advance(
        &mut self,
        stamp: Stamp,
        sightings: &[Sighting],
        shots: &[(PlanetId, Shot)],
        strategic: &Strategic,
    ) {
        self.stamp = stamp;
        let bases: Vec<_> =
            self.chart.planet_ids().map(|zone| Basis::new(&self.chart, zone, stamp.tick)).collect();
        for batch in sightings.chunks(BATCH) {
            self.prefetch(batch);
            batch.iter().for_each(|sighting| self.note(sighting, &bases));
        }
        shots.iter().for_each(|&(zone, shot)| self.zones[zone.index()].note_shot(shot));
        self.zones.iter_mut().for_each(|zone| zone.seal(&self.chart, self.snapshots));

        // Ships fight on behind the results. Everybody, however late, gets the scores of the end.
        let [was_over, is_over] =
            [&self.strategic, strategic].map(|it| it.standing.outcome.is_some());
        let frozen = (was_over && is_over)
            .then(|| Strategic { scores: self.strategic.scores.clone(), ..strategic.clone() });
        let strategic = frozen.as_ref().unwrap_or(strategic);
        let is_milestone = self.snapshots == 0 || is_over && !was_over;
        let rows = if is_milestone { Rows::All } else { Rows::Due(self.snapshots) };
        self.strategic_delta.clear();
        snapshot::write_strategic(&mut self.strategic, strategic, rows, &mut self.strategic_delta);
        self.strategic_cost += (self.strategic_delta.len() as f32 - self.strategic_cost) * 0.1;
        self.strategic_whole = None;
        if self.snapshots == 0 {
            self.forget_costs();
        }
        self.snapshots = self.snapshots.wrapping_add(1);
    }

    /// The ships of all but the first `tiers` tiers leave with the next snapshot.
    pub(crate) fn keep_tiers(&mut self, tiers: usize) {
        for known in &mut self.places {
            if let Some((zone, place)) = known.take_if(|(_, place)| place.tier.index() >= tiers) {
                self.zones[zone.index()].remove(place, false);
            }
        }
    }

    /// The first snapshot brings everything, and says nothing of what later ones will cost.
    fn forget_costs(&mut self) {
        self.strategic_cost = 0.0;
        self.zones.iter_mut().for_each(Zone::forget_costs);
    }

    pub(crate) fn strategic_whole(&mut self) -> &[u8] {
        self.strategic_whole.get_or_insert_with(|| {
            let (mut nothing, mut whole) = (Strategic::new(&self.chart), Vec::new());
            snapshot::write_strategic(&mut nothing, &self.strategic, Rows::All, &mut whole);
            whole
        })
    }

    /// Ships lie scattered over the pages. In loops this tight, the cache misses overlap.
    fn prefetch(&self, batch: &[Sighting]) {
        let mut places = [None; BATCH];
        for (place, sighting) in places.iter_mut().zip(batch) {
            let (Sighting::Seen { slot, .. } | Sighting::Gone { slot, .. }) = sighting;
            *place = self.places.get(slot.index()).copied().flatten();
        }
        let words = places.iter().flatten().map(|&(zone, it)| self.zones[zone.index()].touch(it));
        std::hint::black_box(words.fold(0, |sum, word| sum ^ word));
    }

    fn note(&mut self, sighting: &Sighting, bases: &[Basis]) {
        match *sighting {
            Sighting::Seen { slot, zone, tier, ref ship } => {
                self.places.resize(self.places.len().max(slot.index() + 1), None);
                let (known, basis) = (&mut self.places[slot.index()], &bases[zone.index()]);
                match *known {
                    Some((same, place)) if same == zone => {
                        self.zones[zone.index()].update(place, ship, basis)
                    }
                    _ => {
                        if let Some((left, place)) = *known {
                            self.zones[left.index()].remove(place, false);
                        }
                        *known = Some((zone, self.zones[zone.index()].enter(tier, ship, basis)));
                    }
                }
            }
            Sighting::Gone { slot, died } => {
                if let Some((zone, place)) =
                    self.places.get_mut(slot.index()).and_then(Option::take)
                {
                    self.zones[zone.index()].remove(place, died);
                }
            }
        }
    }
}

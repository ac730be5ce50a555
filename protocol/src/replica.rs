//! A viewer's copy of the war, built from the snapshot stream.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::frame::{self, Deframer};
use crate::history::History;
use crate::insight::Insight;
use crate::pages::read::{PageEffects, Shelves};
use crate::snapshot::{CHART, MAX_FRAME_BYTES, PAGES, RESET, SNAPSHOT, STAMP};
use crate::strategic::tables;
use crate::{
    Change, Chart, DecodeError, Epoch, PlanetId, ReplicaReport, ReplicaStats, Ship, ShipKey, Stamp,
    Strategic,
};

/// The matches that one replica can go through.
const MAX_EPOCHS: usize = 1 << 16;
/// A log that is not drained, or a stream that is all changes, is replaced by its net effect once
/// it is this much longer than that.
const MAX_SPARE_CHANGES: usize = 1 << 20;

#[derive(Debug)]
pub struct Replica {
    stream: Deframer,
    war: Option<Mirror>,
    /// Those that it has had a chart for.
    epochs: BTreeSet<Epoch>,
    keeps_chart: bool,
    keeps_ships: bool,
    stats: ReplicaStats,
    changes: Option<Vec<Change>>,
}

#[derive(Debug)]
struct Mirror {
    epoch: Epoch,
    chart: Arc<Chart>,
    strategic: Strategic,
    /// It outlasts a reset, since the server goes on from what it has sent.
    history: Arc<History>,
    shelves: Shelves,
    insight: Insight,
    stamp: Option<Stamp>,
    applied: u64,
    reported: u64,
}

impl Default for Replica {
    fn default() -> Self {
        Self::new()
    }
}

impl Replica {
    pub fn new() -> Self {
        Self {
            stream: Deframer::new(MAX_FRAME_BYTES),
            war: None,
            epochs: BTreeSet::new(),
            keeps_chart: false,
            keeps_ships: true,
            stats: ReplicaStats::default(),
            changes: None,
        }
    }

    /// A replica that logs every change until [`Self::drain_changes`] takes it.
    pub fn with_change_log() -> Self {
        Self { changes: Some(Vec::new()), ..Self::new() }
    }

    /// A replica that skips the ships' pages. The server cannot tell it from any other.
    pub fn without_ships() -> Self {
        Self { keeps_ships: false, ..Self::new() }
    }

    /// Prepares for the stream of a new connection. The war stays as it was until a chart arrives.
    pub fn restart_stream(&mut self) {
        self.stream = Deframer::new(MAX_FRAME_BYTES);
        if let Some(war) = &mut self.war {
            war.reported = war.applied;
        }
    }

    /// From now on another match is an error, as it is in a replay.
    pub fn keep_chart(&mut self) {
        self.keeps_chart = true;
    }

    /// Takes the next bytes of the stream, and returns the stamps of the snapshots they completed.
    /// After an error the stream is of no more use.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<Stamp>, DecodeError> {
        self.stream.push(bytes);
        let mut stamps = Vec::new();
        loop {
            let pending = self.stream.pending();
            let Some(frame) = self.stream.next_frame()? else { return Ok(stamps) };
            if frame.kind == CHART {
                let (epoch, chart) = frame.decode()?;
                self.begin(epoch, chart)?;
                continue;
            }
            let Some(war) = &mut self.war else { continue };
            if frame.kind == SNAPSHOT {
                let (stats, changes) = (&mut self.stats, self.changes.as_mut());
                stamps.push(war.apply(frame.payload, self.keeps_ships, stats, changes)?);
            } else {
                war.insight.apply(&war.chart, frame)?;
            }
            war.applied += (pending - self.stream.pending()) as u64;
            self.shorten_log();
        }
    }

    /// What the server should hear, if anything has been applied since the last call.
    pub fn take_report(&mut self) -> Option<ReplicaReport> {
        let war = self.war.as_mut().filter(|war| war.applied > war.reported)?;
        war.reported = war.applied;
        let damaged = std::mem::take(&mut war.shelves.damaged);
        Some(ReplicaReport { epoch: war.epoch, applied: war.applied, damaged })
    }

    pub fn drain_changes(&mut self) -> impl Iterator<Item = Change> {
        self.changes.iter_mut().flat_map(|changes| changes.drain(..))
    }

    /// The changes that bring a renderer to the present from any state.
    pub fn restatement(&self) -> impl Iterator<Item = Change> {
        let ships = self.zones().flat_map(move |zone| {
            self.ships_in(zone).map(move |(key, &ship)| Change::Entered { key, zone, ship })
        });
        let stamp = self.stamp().map(Change::Snapshot);
        stamp.into_iter().chain([Change::Cleared]).chain(ships)
    }

    pub fn epoch(&self) -> Option<Epoch> {
        self.war.as_ref().map(|war| war.epoch)
    }

    pub fn chart(&self) -> Option<&Arc<Chart>> {
        self.war.as_ref().map(|war| &war.chart)
    }

    /// The stamp of the latest snapshot of this match.
    pub fn stamp(&self) -> Option<Stamp> {
        self.war.as_ref()?.stamp
    }

    /// `None` until the match's first snapshot.
    pub fn strategic(&self) -> Option<&Strategic> {
        self.war.as_ref().filter(|war| war.stamp.is_some()).map(|war| &war.strategic)
    }

    /// The graphs and events that have arrived. A late joiner's fill in within seconds.
    pub fn history(&self) -> Arc<History> {
        self.war.as_ref().map(|war| war.history.clone()).unwrap_or_default()
    }

    /// What the server has been asked to show of the AI and of its own workings.
    pub fn insight(&self) -> Option<&Insight> {
        self.war.as_ref().map(|war| &war.insight)
    }

    pub fn ships(&self) -> impl Iterator<Item = (ShipKey, &Ship)> {
        self.zones().flat_map(|zone| self.ships_in(zone))
    }

    pub fn ships_in(&self, zone: PlanetId) -> impl Iterator<Item = (ShipKey, &Ship)> {
        self.war.iter().flat_map(move |war| war.shelves.ships_in(zone))
    }

    /// The real ships that this replica follows.
    pub fn ship_count(&self) -> usize {
        self.zones().map(|zone| self.ship_count_in(zone)).sum()
    }

    /// Less than [`Strategic::ships_in`] where the zone is sampled.
    pub fn ship_count_in(&self, zone: PlanetId) -> usize {
        self.war.as_ref().map_or(0, |war| war.shelves.count_in(zone))
    }

    pub fn stats(&self) -> ReplicaStats {
        self.stats
    }

    /// An epoch has one chart and never comes back, so whoever keeps a copy of a match need only
    /// compare epochs to know that its ids still hold.
    fn begin(&mut self, epoch: Epoch, chart: Chart) -> Result<(), DecodeError> {
        let war = Mirror::new(epoch, chart)?;
        let is_same = self.epoch() == Some(epoch) && self.chart() == Some(&war.chart);
        let has_room = !self.keeps_chart && self.epochs.len() < MAX_EPOCHS;
        if !(is_same || has_room && self.epochs.insert(epoch)) {
            return Err(DecodeError::malformed("a match has changed its map"));
        }
        self.war = Some(war);
        self.changes.iter_mut().for_each(|changes| changes.push(Change::Cleared));
        Ok(())
    }

    fn shorten_log(&mut self) {
        let spare = self.changes.as_ref().map_or(0, Vec::len).checked_sub(MAX_SPARE_CHANGES);
        if spare.is_some_and(|spare| spare > self.ship_count()) {
            self.changes = Some(self.restatement().collect());
        }
    }

    fn zones(&self) -> impl Iterator<Item = PlanetId> {
        self.war.iter().flat_map(|war| war.chart.planet_ids())
    }
}

impl Mirror {
    fn new(epoch: Epoch, chart: Chart) -> Result<Self, DecodeError> {
        chart.validate()?;
        Ok(Self {
            epoch,
            strategic: Strategic::new(&chart),
            history: Arc::default(),
            shelves: Shelves::new(chart.planets.len()),
            insight: Insight::default(),
            chart: Arc::new(chart),
            stamp: None,
            applied: 0,
            reported: 0,
        })
    }

    fn apply(
        &mut self,
        mut snapshot: &[u8],
        keeps_ships: bool,
        stats: &mut ReplicaStats,
        mut changes: Option<&mut Vec<Change>>,
    ) -> Result<Stamp, DecodeError> {
        let first = frame::read(&mut snapshot)?;
        if first.kind != STAMP {
            return Err(DecodeError::malformed("a snapshot does not start with its stamp"));
        }
        let stamp: Stamp = first.decode()?;
        changes.iter_mut().for_each(|changes| changes.push(Change::Snapshot(stamp)));
        let mut effects = PageEffects { now: stamp.tick, stats, changes };
        while !snapshot.is_empty() {
            let part = frame::read(&mut snapshot)?;
            match part.kind {
                RESET => {
                    self.strategic = Strategic::new(&self.chart);
                    self.shelves = Shelves::new(self.chart.planets.len());
                    self.insight = Insight::default();
                    effects.stats.resyncs += u64::from(self.stamp.is_some());
                    effects.changes.iter_mut().for_each(|changes| changes.push(Change::Cleared));
                }
                PAGES if !keeps_ships => {}
                PAGES => self.shelves.apply(part.payload, &self.chart, &mut effects)?,
                kind if History::reads(kind) => {
                    Arc::make_mut(&mut self.history).apply(&self.chart, part)?;
                }
                _ => tables::apply(&mut self.strategic, &self.chart, part)?,
            }
        }
        effects.stats.snapshots += 1;
        self.stamp = Some(stamp);
        Ok(stamp)
    }
}

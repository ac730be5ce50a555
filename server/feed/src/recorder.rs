//! Copies an audience's bytes into the chunks of a replay, at no more than a given rate.

use std::time::Duration;

use myriad_protocol::frame::Kind;
use myriad_protocol::pages::{self, Basis, Tier};
use myriad_protocol::shots::{self, SHOT_BYTES};
use myriad_protocol::snapshot::Snapshot;
use myriad_protocol::{Stamp, TICKS_PER_SECOND, Tick};
use myriad_replay::chunk::{self, Chunk};

use crate::audience::Audience;
use crate::findings::{Findings, Subscription};
use crate::history::{Bookmark, HistoryLog};
use crate::zone::Zone;
use crate::{SNAPSHOTS_PER_SECOND, TICKS_PER_SNAPSHOT};

/// Longer chunks hold fewer full states. Shorter ones seek faster, and reach the disk sooner.
const CHUNK_SECONDS: u32 = 20;
/// A chunk of this size ends early.
const CHUNK_BYTES: usize = 32 << 20;
/// What a ship takes in a full state, rounded up.
const WHOLE_SHIP_BYTES: f32 = 20.0;
/// Keeps a full state well inside the longest frame that a replica takes.
const MAX_SHIPS: u32 = 600_000;
/// The most of the rate that shots may take.
const SHOT_SHARE: f32 = 0.2;
/// A tier that was dropped returns only with this much to spare, so that it does not come and go.
const HEADROOM: f32 = 0.85;

pub struct Recorder {
    /// Bytes per snapshot.
    allowance: f32,
    /// Recent bytes of shots per snapshot.
    shot_cost: f32,
    reasoning: Subscription,
    /// The latest snapshot's length, in those of normal speed. The rate is per game time.
    span: f32,
    /// How many tiers are being recorded.
    tiers: usize,
    chunk: Chunk,
    bookmark: Bookmark,
    has_seen_the_end: bool,
    finished: Vec<Chunk>,
    scratch: Vec<u8>,
}

impl Recorder {
    pub(crate) fn new(
        bytes_per_second: u32,
        audience: &mut Audience,
        history_log: &HistoryLog,
    ) -> Self {
        let mut recorder = Self {
            allowance: bytes_per_second as f32 / SNAPSHOTS_PER_SECOND as f32,
            shot_cost: 0.0,
            reasoning: Subscription::for_replay(audience.chart.seat_ids()),
            span: 1.0,
            tiers: 0,
            chunk: Chunk::new(audience.stamp.tick),
            bookmark: Bookmark::default(),
            has_seen_the_end: false,
            finished: Vec::new(),
            scratch: Vec::new(),
        };
        recorder.tiers = recorder.affordable_tiers(audience, 1.0);
        recorder.write_state(audience, history_log, chunk::STATE);
        recorder
    }

    pub fn has_seen_the_end(&self) -> bool {
        self.has_seen_the_end
    }

    pub fn take_finished(&mut self) -> Vec<Chunk> {
        std::mem::take(&mut self.finished)
    }

    /// Those that have not been taken, oldest first.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.finished.iter().chain([&self.chunk])
    }

    /// The chunk that is under way.
    pub fn into_chunk(self) -> Chunk {
        self.chunk
    }

    pub(crate) fn record(
        &mut self,
        audience: &mut Audience,
        history_log: &HistoryLog,
        findings: &Findings,
    ) {
        let tick = audience.stamp.tick;
        self.span =
            (tick.since(self.chunk.span.last).0 as f32 / TICKS_PER_SNAPSHOT as f32).max(1.0);
        self.write_changes(audience, history_log);
        let reasoning = self.reasoning.news(findings, tick, self.allowance * self.span);
        if !reasoning.is_empty() {
            self.chunk.push(chunk::CHANGES, tick, &[&reasoning]);
        }
        self.write_shots(audience);
        self.has_seen_the_end = audience.strategic.standing.outcome.is_some();

        let ticks = self.chunk.span.last.since(self.chunk.span.first).0;
        if ticks >= CHUNK_SECONDS * TICKS_PER_SECOND || self.chunk.records.len() >= CHUNK_BYTES {
            self.next_chunk(audience, history_log);
        }
    }

    /// Ends the chunk at the latest snapshot, unless no time has passed in it.
    pub(crate) fn flush(&mut self, audience: &mut Audience, history_log: &HistoryLog) {
        if self.chunk.span.last > self.chunk.span.first {
            self.next_chunk(audience, history_log);
        }
    }

    fn next_chunk(&mut self, audience: &mut Audience, history_log: &HistoryLog) {
        self.finished.push(std::mem::replace(&mut self.chunk, Chunk::new(audience.stamp.tick)));
        let tiers = self.affordable_tiers(audience, HEADROOM);
        let kind = if tiers > self.tiers { chunk::STATE } else { chunk::SAME_STATE };
        self.tiers = self.tiers.max(tiers);
        self.write_state(audience, history_log, kind);
    }

    fn write_state(&mut self, audience: &mut Audience, history_log: &HistoryLog, kind: Kind) {
        let tick = audience.stamp.tick;
        self.scratch.clear();
        for zone in &mut audience.zones {
            let (id, basis) = (zone.id, Basis::new(&audience.chart, zone.id, tick));
            for index in 0..pages_in(zone, self.tiers) {
                let whole = zone.whole(index, &basis);
                if !whole.is_empty() {
                    pages::write_whole(&mut self.scratch, id, whole);
                }
            }
        }
        let strategic = &mut audience.strategic_whole().to_vec();
        self.bookmark = Bookmark::default();
        history_log.write_all(&mut self.bookmark, tick, strategic);
        let state = Snapshot { stamp: stamp(tick), reset: true, strategic, pages: &self.scratch };
        let reasoning = Vec::from_iter(self.reasoning.recall());
        self.chunk.push(kind, tick, &[&state.head(), state.pages, &reasoning]);
        self.chunk.tiers = self.tiers;
    }

    fn write_changes(&mut self, audience: &Audience, history_log: &HistoryLog) {
        let tiers = self.tiers.min(self.affordable_tiers(audience, 1.0));
        self.scratch.clear();
        for zone in &audience.zones {
            let count = pages_in(zone, tiers);
            if let Some(dropped) = zone.prefixes.get(count).filter(|_| tiers < self.tiers) {
                pages::write_trim(&mut self.scratch, zone.id, dropped.key);
            }
            let deltas = &zone.deltas[..zone.prefix(count).delta_bytes];
            if !deltas.is_empty() {
                pages::write_deltas(&mut self.scratch, zone.id, deltas);
            }
        }
        (self.tiers, self.chunk.tiers) = (tiers, tiers);

        let (tick, strategic) = (audience.stamp.tick, &mut audience.strategic_delta.clone());
        history_log.write_all(&mut self.bookmark, tick, strategic);
        // A pause costs nothing.
        if tick > self.chunk.span.last || !strategic.is_empty() || !self.scratch.is_empty() {
            let changes =
                Snapshot { stamp: stamp(tick), reset: false, strategic, pages: &self.scratch };
            self.chunk.push(chunk::CHANGES, tick, &[&changes.head(), changes.pages]);
        }
    }

    fn write_shots(&mut self, audience: &Audience) {
        let all = audience.zones.iter().flat_map(|zone| zone.shot_records.chunks(SHOT_BYTES));
        let quota = (self.allowance * self.span * SHOT_SHARE) as usize / SHOT_BYTES;
        let step = all.clone().count().div_ceil(quota.max(1)).max(1);
        self.scratch.clear();
        all.step_by(step).for_each(|record| self.scratch.extend_from_slice(record));
        self.shot_cost += (self.scratch.len() as f32 - self.shot_cost) * 0.1;
        if !self.scratch.is_empty() {
            let tick = audience.stamp.tick;
            self.chunk.push(chunk::SHOTS, tick, &[&shots::datagram(tick, &self.scratch)]);
        }
    }

    /// How many tiers fit in this share of the rate. The first is recorded whatever it costs.
    fn affordable_tiers(&self, audience: &Audience, share: f32) -> usize {
        let room = self.allowance * self.span * share
            - audience.strategic_cost
            - self.shot_cost
            - self.reasoning.cost;
        let snapshots_per_chunk = CHUNK_SECONDS as f32 * SNAPSHOTS_PER_SECOND as f32 / self.span;
        let fits = |&tiers: &usize| {
            let totals = audience.zones.iter().map(|zone| zone.prefix(pages_in(zone, tiers)));
            let (ships, cost) =
                totals.fold((0, 0.0), |(ships, cost), zone| (ships + zone.ships, cost + zone.cost));
            ships as f32 <= MAX_SHIPS as f32 * share
                && cost + ships as f32 * WHOLE_SHIP_BYTES / snapshots_per_chunk <= room
        };
        (2..=Tier::COUNT).rev().find(fits).unwrap_or(1)
    }
}

/// How many of the zone's pages are in its first `tiers` tiers.
fn pages_in(zone: &Zone, tiers: usize) -> usize {
    zone.prefixes.partition_point(|page| page.key.tier().index() < tiers)
}

/// A replay's clock is the game's, whatever the server's speed and pauses were.
fn stamp(tick: Tick) -> Stamp {
    Stamp::new(tick, Duration::from_secs(tick.0.into()) / TICKS_PER_SECOND)
}

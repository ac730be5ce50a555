//! Plays a replay into a [`Replica`], from any point.

use std::path::Path;

use myriad_protocol::limits::MAX_PLANETS;
use myriad_protocol::shots::{self, Volley};
use myriad_protocol::{Change, DecodeError, Replica, Tick, frame};

use crate::chunk::{self, Record, Span};
use crate::file::{Block, ReplayFile};
use crate::recent::HeldChunk;
use crate::{RecentChunks, ReplayError, Summary, block};

/// Of one snapshot's shots, which is all that it takes to fill every zone. The rest are skipped.
const MAX_SHOT_BYTES: usize = MAX_PLANETS * shots::MAX_PER_DATAGRAM * shots::SHOT_BYTES;
/// In one step, which may begin in one chunk and end in the next.
const MAX_UNPACKED_BYTES: usize = 2 * block::MAX_BYTES as usize;

/// An open replay, and a position in it. It shows the file as it was when opened.
pub struct Replay {
    file: ReplayFile,
    summary: Summary,
    chunks: Vec<Source>,
    replica: Replica,
    volleys: Vec<Volley>,
    shot_bytes: usize,
    /// In the present step.
    unpacked_bytes: usize,
    /// The tick that the replica is at. `None` before the first step, and after an error.
    tick: Option<Tick>,
    /// The records of the chunk before `next_chunk`, and how many of their bytes are played.
    records: Vec<u8>,
    played: usize,
    next_chunk: usize,
}

/// Where a chunk's records are.
enum Source {
    File(Block),
    Memory(HeldChunk),
}

impl Source {
    fn span(&self) -> Span {
        match self {
            Self::File(block) => block.header.span,
            Self::Memory(chunk) => chunk.span,
        }
    }

    fn read(&self, file: &ReplayFile) -> Result<Vec<u8>, ReplayError> {
        match self {
            Self::File(block) => file.read(*block),
            Self::Memory(chunk) => Ok(chunk.pieces.concat()),
        }
    }
}

impl Replay {
    /// Opens the valid part of a file, positioned before its first snapshot.
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        Self::open_into(path, Replica::new())
    }

    /// The same with a replica of the caller's, such as one that logs its changes.
    pub fn open_into(path: &Path, mut replica: Replica) -> Result<Self, ReplayError> {
        let file = ReplayFile::open(path)?;
        let opening = file.opening()?;
        replica.restart_stream();
        opening.chart_frame().and_then(|chart| replica.feed(chart)).map_err(|_| file.no_match())?;
        replica.keep_chart();
        let summary = replica.chart().and_then(|it| Summary::read(&file, &opening, it.clone()));
        Ok(Self {
            summary: summary.ok_or_else(|| file.no_match())?,
            chunks: file.of_kind(block::CHUNK).map(Source::File).collect(),
            file,
            replica,
            volleys: Vec::new(),
            shot_bytes: 0,
            unpacked_bytes: 0,
            tick: None,
            records: Vec::new(),
            played: 0,
            next_chunk: 0,
        })
    }

    /// Takes in what has been recorded since it was opened, and keeps its position and its summary.
    pub fn catch_up(&mut self, recent: &RecentChunks) -> Result<(), ReplayError> {
        let playing = self.chunks[..self.next_chunk].last().map(|it| it.span().first);
        self.file = ReplayFile::open(&self.file.path)?;
        self.chunks = self.file.of_kind(block::CHUNK).map(Source::File).collect();
        let stored = self.chunks.last().map_or(Tick(0), |it| it.span().last);
        let unstored = recent.0.iter().filter(|it| it.span.first >= stored);
        self.chunks.extend(unstored.cloned().map(Source::Memory));

        self.next_chunk = self.chunks.partition_point(|it| Some(it.span().first) <= playing);
        let grown = self.chunks[..self.next_chunk].last();
        if let Some(chunk) = grown.filter(|it| Some(it.span().first) == playing) {
            self.records = chunk.read(&self.file)?;
            self.played = self.played.min(self.records.len());
        } else {
            self.played = self.records.len();
        }
        Ok(())
    }

    pub fn file(&self) -> &ReplayFile {
        &self.file
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The war at the present position. Its stamps are due in game time.
    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    /// See [`Replica::drain_changes`].
    pub fn drain_changes(&mut self) -> impl Iterator<Item = Change> {
        self.replica.drain_changes()
    }

    /// The shots that were fired on the way to the present snapshot.
    pub fn volleys(&self) -> &[Volley] {
        &self.volleys
    }

    /// Plays the next snapshot, and returns its tick, or `None` at the end. After an error, the
    /// next step goes on from the first chunk after the damage.
    pub fn step(&mut self) -> Result<Option<Tick>, ReplayError> {
        let Some(tick) = self.upcoming() else { return Ok(None) };
        self.volleys.clear();
        (self.shot_bytes, self.unpacked_bytes) = (0, 0);
        // Orders given in a pause make several snapshots of one tick.
        while self.upcoming() == Some(tick) {
            if let Err(error) = self.play_record() {
                (self.tick, self.played) = (None, self.records.len());
                self.replica.restart_stream();
                return Err(error);
            }
        }
        Ok(Some(tick))
    }

    /// Goes to the last snapshot that is not after `tick`, or else to the first, and returns its
    /// tick. `None` if nothing has been recorded yet.
    pub fn seek(&mut self, tick: Tick) -> Result<Option<Tick>, ReplayError> {
        match self.seek_in_chunk(tick)? {
            (Some(now), true) => Ok(self.seek_in_chunk(now)?.0),
            (now, _) => Ok(now),
        }
    }

    /// Also says whether it stopped short at the chunk's border. A snapshot between two chunks is
    /// in both, and only the earlier has its shots.
    fn seek_in_chunk(&mut self, tick: Tick) -> Result<(Option<Tick>, bool), ReplayError> {
        let index = self.chunks.partition_point(|chunk| chunk.span().first < tick);
        let index = index.saturating_sub(1);
        if self.next_chunk != index + 1 || self.tick.is_none_or(|now| now > tick) {
            self.records.clear();
            (self.tick, self.played, self.next_chunk) = (None, 0, index);
            self.step()?;
        }
        while self.upcoming().is_some_and(|next| next <= tick) {
            self.step()?;
        }
        let border = index.checked_sub(1).map(|before| self.chunks[before].span().last);
        Ok((self.tick, self.tick == border && self.tick < Some(tick)))
    }

    /// The tick that the next step goes to.
    pub fn upcoming(&self) -> Option<Tick> {
        match &self.records[self.played..] {
            [] => self.chunks.get(self.next_chunk).map(|chunk| chunk.span().first),
            // One that cannot be read comes at once, to be reported.
            mut rest => Some(Record::read(&mut rest).map_or(Tick(0), |record| record.tick)),
        }
    }

    fn play_record(&mut self) -> Result<(), ReplayError> {
        if self.played == self.records.len() {
            self.next_chunk += 1;
            (self.records, self.played) = (self.chunks[self.next_chunk - 1].read(&self.file)?, 0);
            self.unpacked_bytes += self.records.len();
        }
        let start = self.chunks[self.next_chunk - 1].span().first;
        if self.unpacked_bytes > MAX_UNPACKED_BYTES {
            return Err(self.file.damaged(start, "one moment fills too many chunks"));
        }
        self.apply().map_err(|why| self.file.damaged(self.tick.unwrap_or(start), why))
    }

    fn apply(&mut self) -> Result<(), DecodeError> {
        let mut rest = &self.records[self.played..];
        let Record { kind, tick, mut payload } = Record::read(&mut rest)?;
        self.played = self.records.len() - rest.len();
        match kind {
            chunk::SAME_STATE if self.tick == Some(tick) => {}
            chunk::STATE | chunk::SAME_STATE | chunk::CHANGES => {
                self.replica.feed(payload)?;
                // Nobody is there to send a wrong page again.
                self.replica.take_report();
                self.tick = Some(tick);
            }
            chunk::SHOTS => {
                self.shot_bytes = self.shot_bytes.saturating_add(payload.len());
                if self.shot_bytes <= MAX_SHOT_BYTES {
                    let frame = frame::read(&mut payload)?;
                    self.volleys.push(shots::read(&self.summary.chart, frame)?);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

//! Compresses one match's replay and keeps it on disk. It runs on a thread of its own.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use myriad_protocol::{Outcome, Tick};
use myriad_replay::chunk::{Chunk, Span};
use myriad_replay::file::{self, Block, ReplayFile};
use myriad_replay::sections::{self, Notes, Opening, Player};
use myriad_replay::{ReplayError, block};
use myriad_sim::{Checkpoint, Command};
use tracing::{info, warn};

use super::folder::{self, DiskLimits, Folder};

/// Keeps the blocks of a long log small.
const COMMANDS_PER_BLOCK: usize = 4096;
/// The end of the quota is kept for the notes that say so, and for the outcome.
const RESERVE_BYTES: u64 = 8 << 10;

/// A chunk, and what else has happened since the instalment before.
pub(super) struct Instalment {
    pub chunk: Chunk,
    pub commands: Vec<(Tick, Command)>,
    pub players: Vec<Player>,
    pub outcome: Option<Outcome>,
    /// Only the last has one.
    pub state_hash: Option<(Tick, u64)>,
    /// The latest [`DiskLimits::reserve`].
    pub reserve: u64,
}

pub(super) struct Writer {
    folder: Folder,
    path: PathBuf,
    limits: DiskLimits,
    opening: Opening,
    /// How much of the file is sound. Each write goes here, over whatever a failure left.
    length: u64,
    notes: Notes,
    /// The commands after the first `logged`, which are on disk.
    unlogged: Vec<(Tick, Command)>,
    logged: usize,
    is_failing: bool,
    /// From this time on, somebody is waiting for the writer to finish.
    deadline: Arc<OnceLock<Instant>>,
}

impl Writer {
    /// Continues what `source` has up to `from`. `log` replaces its log.
    pub(super) fn new(
        folder: Folder,
        path: PathBuf,
        limits: DiskLimits,
        source: Option<PathBuf>,
        opening: Opening,
        (from, log): (Tick, Vec<(Tick, Command)>),
        deadline: Arc<OnceLock<Instant>>,
    ) -> Self {
        let mut writer = Self {
            folder,
            path,
            limits,
            opening,
            length: 0,
            notes: Notes::default(),
            unlogged: log,
            logged: 0,
            is_failing: false,
            deadline,
        };
        let remnant = source.and_then(|source| writer.take_over(&source, from));
        info!(file = %writer.path.display(), "recording the match");
        writer.notes.commands = writer.unlogged.len() as u32;
        let span = remnant.as_ref().map_or(Span::at(from), |chunk| chunk.span);
        writer.append_with_log(&writer.blocks(span, remnant.as_ref()));
        writer
    }

    pub(super) fn write(&mut self, instalment: Instalment) {
        let Instalment { chunk, commands, players, outcome, state_hash, reserve } = instalment;
        self.limits.reserve = reserve;
        let span = chunk.span;
        self.unlogged.extend(commands);
        self.notes.meet(players);
        self.notes.commands = (self.logged + self.unlogged.len()) as u32;
        (self.notes.outcome, self.notes.state_hash) = (outcome, state_hash);

        if !self.notes.reached_quota {
            if chunk.tiers < self.notes.fewest_tiers.into() {
                info!(tiers = chunk.tiers, "the war is over the replay's rate; recording a sample");
                self.notes.fewest_tiers = chunk.tiers as u8;
            }
            let blocks = self.blocks(span, Some(&chunk));
            if self.length + blocks.len() as u64 + RESERVE_BYTES <= self.limits.quota {
                return self.append_with_log(&blocks);
            }
            warn!("this match alone fills the replay quota; the rest of it is not recorded");
            self.notes.reached_quota = true;
        } else if state_hash.is_none() {
            return;
        }
        let mut blocks = self.blocks(span, None);
        if self.length + blocks.len() as u64 <= self.limits.quota {
            return self.append_with_log(&blocks);
        }
        // Without the log, a hash could not be verified.
        self.notes.state_hash = None;
        blocks.clear();
        self.pack(&mut blocks, block::NOTES, span, &self.notes.encode());
        self.append(&blocks);
    }

    /// The war itself matters more, so one that would take the last quarter of the quota is left out.
    pub(super) fn write_checkpoint(&mut self, tick: Tick, checkpoint: Checkpoint) {
        let (bytes, mut block) = (checkpoint.to_bytes(), Vec::new());
        drop(checkpoint);
        if bytes.len() < block::MAX_BYTES as usize && !self.notes.reached_quota {
            self.pack(&mut block, block::CHECKPOINT, Span::at(tick), &bytes);
            if self.length + block.len() as u64 <= self.limits.quota / 4 * 3 {
                self.append(&block);
            }
        }
    }

    /// Returns the part of a chunk that follows what is kept.
    fn take_over(&mut self, source: &Path, end: Tick) -> Option<Chunk> {
        let remnant = self.cut_back(source, end).unwrap_or_else(|why| {
            let is_in_the_way = source == self.path;
            let aside = if is_in_the_way { folder::place_aside(source) } else { source.into() };
            warn!(kept_as = %aside.display(), "starting the replay afresh: {why}");
            fs::rename(source, aside).ok();
            None
        });
        if source != self.path && self.length > 0 {
            info!(file = %source.display(), "the match has gone back; its replay is kept whole");
            if let Err(why) = self.copy_beginning(source) {
                warn!("cannot copy the replay's beginning ({why}); the new one starts here");
                self.length = 0;
                return None;
            }
        }
        remnant
    }

    fn copy_beginning(&self, source: &Path) -> io::Result<()> {
        self.adopt()?;
        self.folder.make_room(&self.path, self.length, self.limits)?;
        let mut beginning = File::open(source)?.take(self.length);
        io::copy(&mut beginning, &mut File::create(&self.path)?).map(drop)
    }

    fn adopt(&self) -> io::Result<()> {
        self.folder.adopt(&self.path, self.opening.about().map_err(io::Error::other)?.started)
    }

    /// Finds how much of the file to keep, and returns the part of a chunk that follows that.
    fn cut_back(&mut self, source: &Path, end: Tick) -> Result<Option<Chunk>, ReplayError> {
        let file = ReplayFile::open(source)?;
        if file.opening()?.chart_frame().ok() != self.opening.chart_frame().ok() {
            return Err(file.damaged(Tick(0), "its map is not this match's"));
        }
        let kept = file.blocks.iter().take_while(|block| block.header.span.last <= end);
        self.length = kept.last().map_or(0, Block::end);
        let Notes { players, fewest_tiers, .. } = file.notes(end);
        self.notes = Notes { players, fewest_tiers, ..Notes::default() };

        let cut = file.of_kind(block::CHUNK).find(|block| block.header.span.last > end);
        let remnant = cut
            .filter(|cut| cut.header.span.first < end)
            .and_then(|cut| Some(Chunk::up_to(end, cut.header.span.first, &file.read(cut).ok()?)));
        Ok(remnant)
    }

    /// The log comes first, so that any valid part of the file has the commands that led to it.
    fn blocks(&self, span: Span, chunk: Option<&Chunk>) -> Vec<u8> {
        let mut blocks = Vec::new();
        // Even an empty block says where the log ends, which a resumed match may have changed.
        let none = self.unlogged.is_empty().then_some(&[][..]);
        for (index, commands) in self.unlogged.chunks(COMMANDS_PER_BLOCK).chain(none).enumerate() {
            let body = sections::encode_log(self.logged + index * COMMANDS_PER_BLOCK, commands);
            self.pack(&mut blocks, block::LOG, span, &body);
        }
        if let Some(chunk) = chunk {
            self.pack(&mut blocks, block::CHUNK, span, &chunk.records);
        }
        self.pack(&mut blocks, block::NOTES, span, &self.notes.encode());
        blocks
    }

    fn pack(&self, out: &mut Vec<u8>, kind: u32, span: Span, body: &[u8]) {
        let is_late = || self.deadline.get().is_some_and(|&deadline| Instant::now() > deadline);
        block::write(out, kind, span, body, is_late);
    }

    fn append_with_log(&mut self, blocks: &[u8]) {
        if self.append(blocks) {
            self.logged += std::mem::take(&mut self.unlogged).len();
        }
    }

    /// Whether the blocks are on disk. A failure is reported once, until a write succeeds.
    fn append(&mut self, blocks: &[u8]) -> bool {
        let (result, file) = (self.try_append(blocks), self.path.display());
        match (&result, self.is_failing) {
            (Err(why), false) => warn!(%file, "cannot write the replay ({why}); the match goes on"),
            (Ok(()), true) => info!(%file, "the replay is being written again"),
            _ => {}
        }
        self.is_failing = result.is_err();
        result.is_ok()
    }

    fn try_append(&mut self, blocks: &[u8]) -> io::Result<()> {
        let mut start = Vec::new();
        if self.length == 0 {
            start = file::preamble();
            self.pack(&mut start, block::OPENING, Span::at(Tick(0)), &self.opening.0);
        }
        let length = self.length + (start.len() + blocks.len()) as u64;
        if length > self.limits.quota {
            return Err(io::Error::other("the replay quota has no room for it"));
        }
        if self.length == 0 {
            self.adopt()?;
        }
        self.folder.make_room(&self.path, length, self.limits)?;
        // Opened each time: if the host deletes the file, that is reported and frees the space.
        let mut file = OpenOptions::new().write(true).create(self.length == 0).open(&self.path)?;
        file.set_len(self.length)?;
        file.seek(SeekFrom::Start(self.length))?;
        let written = (file.write_all(&start))
            .and_then(|()| file.write_all(blocks))
            .and_then(|()| file.sync_data());
        match written {
            Ok(()) => self.length = length,
            // A save may need the space.
            Err(_) => file.set_len(self.length)?,
        }
        written
    }
}

//! Finds the blocks of a replay file, as far as they are whole, and reads them.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use myriad_protocol::Tick;

use crate::block::{self, Header};
use crate::sections::{Notes, Opening};
use crate::{FORMAT_VERSION, ReplayError};

/// The last two bytes show up a transfer that has rewritten line ends.
const MAGIC: &[u8; 12] = b"MYRIADPLAY\r\n";
const PREAMBLE_BYTES: usize = MAGIC.len() + 4;
/// Weeks of war. The rest of a file is ignored.
const MAX_BLOCKS: usize = 1 << 18;
/// A few kB can unpack to a whole block, so trying every set of notes could take hours.
const NOTES_TRIED: usize = 8;

pub struct ReplayFile {
    pub path: PathBuf,
    file: File,
    /// The whole file, when it was opened.
    pub bytes: u64,
    /// Never empty, since the first is the opening.
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy)]
pub struct Block {
    pub start: u64,
    pub header: Header,
}

/// What comes before the first block.
pub fn preamble() -> Vec<u8> {
    [&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat()
}

impl Block {
    pub fn end(&self) -> u64 {
        self.start + Header::BYTES as u64 + u64::from(self.header.stored_bytes)
    }
}

impl ReplayFile {
    /// Reads the blocks' headers and hardly any bodies, so the file's size matters little.
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        let unreadable = |cause| ReplayError::Unreadable { path: path.into(), cause };
        let metadata = fs::metadata(path).map_err(unreadable)?;
        // Opening a pipe could wait for ever.
        if !metadata.is_file() {
            return Err(unreadable(io::Error::other("it is not a regular file")));
        }
        let (file, mut start) = (File::open(path).map_err(unreadable)?, Vec::new());
        (&file).take(PREAMBLE_BYTES as u64).read_to_end(&mut start).map_err(unreadable)?;
        check_preamble(&start, path.into())?;

        let mut this = Self { path: path.into(), file, bytes: metadata.len(), blocks: Vec::new() };
        this.find_blocks().map_err(unreadable)?;
        match this.blocks.first() {
            Some(first) if first.header.kind == block::OPENING => Ok(this),
            _ => Err(this.no_match()),
        }
    }

    pub fn of_kind(&self, kind: u32) -> impl DoubleEndedIterator<Item = Block> {
        self.blocks.iter().copied().filter(move |block| block.header.kind == kind)
    }

    pub fn read(&self, block: Block) -> Result<Vec<u8>, ReplayError> {
        let unreadable = |cause| ReplayError::Unreadable { path: self.path.clone(), cause };
        let stored = self.read_stored(block).map_err(unreadable)?;
        block.header.unpack(&stored).map_err(|why| self.damaged(block.header.span.first, why))
    }

    pub fn opening(&self) -> Result<Opening, ReplayError> {
        self.read(self.blocks[0]).map(Opening).map_err(|_| self.no_match())
    }

    /// The last notes that are sound, of those on chunks that begin no later than `tick`.
    pub fn notes(&self, tick: Tick) -> Notes {
        let blocks = self.of_kind(block::NOTES).filter(|block| block.header.span.first <= tick);
        let decode = |block| Notes::decode(&self.read(block).ok()?).ok();
        blocks.rev().take(NOTES_TRIED).find_map(decode).unwrap_or_default()
    }

    pub fn damaged(&self, at: Tick, why: impl ToString) -> ReplayError {
        ReplayError::Damaged { path: self.path.clone(), at, why: why.to_string() }
    }

    pub fn no_match(&self) -> ReplayError {
        ReplayError::NoMatch { path: self.path.clone() }
    }

    fn find_blocks(&mut self) -> io::Result<()> {
        let (mut start, mut bytes) = (PREAMBLE_BYTES as u64, [0; Header::BYTES]);
        while self.blocks.len() < MAX_BLOCKS
            && self.read_at(start, &mut bytes)?
            && let Some(block) = Header::parse(&bytes).map(|header| Block { start, header })
            && block.end() <= self.bytes
        {
            self.blocks.push(block);
            start = block.end();
        }
        // After a power cut, a file may be longer than what reached the disk.
        while let Some(&last) = self.blocks.last()
            && !last.header.matches(&self.read_stored(last)?)
        {
            self.blocks.pop();
        }
        Ok(())
    }

    /// Empty if the file has been cut back since it was opened.
    fn read_stored(&self, block: Block) -> io::Result<Vec<u8>> {
        let mut stored = vec![0; block.header.stored_bytes as usize];
        let is_whole = self.read_at(block.start + Header::BYTES as u64, &mut stored)?;
        Ok(if is_whole { stored } else { Vec::new() })
    }

    /// False if the file ends first.
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<bool> {
        (&self.file).seek(SeekFrom::Start(offset))?;
        match (&self.file).read_exact(bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
            other => other.map(|()| true),
        }
    }
}

fn check_preamble(start: &[u8], path: PathBuf) -> Result<(), ReplayError> {
    let (magic, version) = start.split_at(start.len().min(MAGIC.len()));
    match version.try_into().map(u32::from_le_bytes) {
        _ if start.is_empty() => Err(ReplayError::Empty { path }),
        _ if !MAGIC.starts_with(magic) => Err(ReplayError::Foreign { path }),
        Ok(1..=FORMAT_VERSION) => Ok(()),
        Ok(0) | Err(_) => Err(ReplayError::NoMatch { path }),
        Ok(version) => Err(ReplayError::TooNew { path, version }),
    }
}

//! Blocks, which a replay file is a run of. Each is compressed and checksummed by itself.

use myriad_protocol::Tick;
use ruzstd::decoding::FrameDecoder;
use ruzstd::encoding::{self, CompressionLevel};

use crate::chunk::Span;

/// The map and the setup. It is the first block, and the only one of its kind.
pub const OPENING: u32 = 1;
/// Commands, for simulating the match again.
pub const LOG: u32 = 2;
/// Some seconds of the war. See [`crate::chunk`].
pub const CHUNK: u32 = 3;
/// What is known of the match so far. The last one counts.
pub const NOTES: u32 = 4;
/// The simulation at one tick, so that playing on need not begin at the first.
pub const CHECKPOINT: u32 = 5;

/// No block holds more, compressed or not, so a reader never allocates more for one.
pub const MAX_BYTES: u32 = 128 << 20;
/// A body is a run of zstd frames, each of this much. The encoder looks no further back anyway.
const PIECE_BYTES: usize = 127 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub kind: u32,
    pub span: Span,
    pub(crate) stored_bytes: u32,
    plain_bytes: u32,
    checksum: u32,
}

impl Header {
    pub(crate) const BYTES: usize = 28;

    /// `None` for bytes that no writer wrote.
    pub(crate) fn parse(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let words = bytes.as_chunks::<4>().0;
        let [kind, first, last, stored_bytes, plain_bytes, checksum, own_checksum] =
            std::array::from_fn(|index| u32::from_le_bytes(words[index]));
        let is_sound = own_checksum == crc32fast::hash(&bytes[..Self::BYTES - 4])
            && first <= last
            && stored_bytes.max(plain_bytes) <= MAX_BYTES;
        let span = Span { first: Tick(first), last: Tick(last) };
        is_sound.then_some(Self { kind, span, stored_bytes, plain_bytes, checksum })
    }

    pub(crate) fn matches(&self, stored: &[u8]) -> bool {
        crc32fast::hash(stored) == self.checksum
    }

    pub(crate) fn unpack(&self, stored: &[u8]) -> Result<Vec<u8>, &'static str> {
        if !self.matches(stored) {
            return Err("a checksum is wrong");
        }
        decompress(stored, self.plain_bytes as usize).ok_or("a block is not of its stated size")
    }
}

/// Appends a block. Whatever is left once `is_late` says so is stored as it is.
pub fn write(out: &mut Vec<u8>, kind: u32, span: Span, plain: &[u8], is_late: impl Fn() -> bool) {
    let mut stored = Vec::with_capacity(plain.len());
    for piece in plain.chunks(PIECE_BYTES) {
        // The encoder is young, so what it makes is kept only if it is smaller and reads back.
        let packed = (!is_late())
            .then(|| encoding::compress_to_vec(piece, CompressionLevel::Fastest))
            .filter(|packed| packed.len() < piece.len())
            .filter(|packed| decompress(packed, piece.len()).as_deref() == Some(piece));
        match packed {
            Some(packed) => stored.extend(packed),
            None => encoding::compress(piece, &mut stored, CompressionLevel::Uncompressed),
        }
    }
    let (stored_bytes, plain_bytes) = (stored.len() as u32, plain.len() as u32);
    let checksum = crc32fast::hash(&stored);
    let words = [kind, span.first.0, span.last.0, stored_bytes, plain_bytes, checksum];
    let header = words.map(u32::to_le_bytes);
    out.extend(header.as_flattened());
    out.extend(crc32fast::hash(header.as_flattened()).to_le_bytes());
    out.extend(stored);
}

fn decompress(stored: &[u8], plain_bytes: usize) -> Option<Vec<u8>> {
    let mut plain = vec![0; plain_bytes];
    let written = FrameDecoder::new().decode_all(stored, &mut plain).ok()?;
    (written == plain_bytes).then_some(plain)
}

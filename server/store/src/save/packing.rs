//! Compresses a simulation a block at a time, so that its plain bytes are never held whole.

use lz4_flex::block;
use myriad_protocol::codec::Sink;
use myriad_sim::Checkpoint;

use super::{MAX_BYTES, SaveFlaw};

/// Four of LZ4's windows, so that little is lost at the seams.
const BLOCK_BYTES: usize = 256 << 10;
const LZ4_BEST_RATIO: u64 = 255;

/// A simulation's blocks, each after its plain length.
pub struct Packed<'a>(pub(super) Vec<&'a [u8]>);

struct Packer<Emit> {
    plain: Vec<u8>,
    emit: Emit,
}

pub(super) fn pack(checkpoint: &Checkpoint, emit: impl FnMut(&[u8])) {
    let mut packer = Packer { plain: Vec::with_capacity(BLOCK_BYTES), emit };
    checkpoint.write(&mut packer);
    packer.flush();
}

impl<Emit: FnMut(&[u8])> Packer<Emit> {
    #[cold]
    fn flush(&mut self) {
        (self.emit)(&block::compress_prepend_size(&self.plain));
        self.plain.clear();
    }
}

impl<Emit: FnMut(&[u8])> Sink for Packer<Emit> {
    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        if self.plain.len() + bytes.len() > BLOCK_BYTES {
            self.flush();
        }
        self.plain.extend_from_slice(bytes);
    }
}

impl Packed<'_> {
    pub fn unpack(&self) -> Result<Vec<u8>, SaveFlaw> {
        let blocks = self.0.iter().map(|packed| block::uncompressed_size(packed));
        let blocks: Vec<_> = blocks.collect::<Result<_, _>>().map_err(SaveFlaw::unreadable)?;
        let total: u64 = blocks.iter().map(|&(size, _)| size as u64).sum();
        if total > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(SaveFlaw::unreadable(format!(
                "unpacked, it is over the limit of {limit} MiB"
            )));
        }
        if blocks.iter().any(|&(size, bytes)| size as u64 > bytes.len() as u64 * LZ4_BEST_RATIO) {
            return Err(SaveFlaw::unreadable("it claims to hold more than it can"));
        }
        let mut plain = Vec::with_capacity(total as usize);
        for (size, bytes) in blocks {
            plain.extend(block::decompress(bytes, size).map_err(SaveFlaw::unreadable)?);
        }
        Ok(plain)
    }
}

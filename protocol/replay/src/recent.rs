//! The end of a replay that is being recorded, which its file does not have yet.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::chunk::{Chunk, Span};

/// The one under way, and the one before it, which may still be on its way to the disk.
const KEPT: usize = 2;

/// A clone shares its bytes.
#[derive(Clone, Default)]
pub struct RecentChunks(pub(crate) VecDeque<HeldChunk>);

#[derive(Clone)]
pub(crate) struct HeldChunk {
    pub span: Span,
    pub pieces: Vec<Arc<[u8]>>,
    bytes: usize,
}

impl RecentChunks {
    /// Copies what is new in `chunk`.
    pub fn follow(&mut self, chunk: &Chunk) {
        if self.0.back().is_none_or(|last| last.span.first < chunk.span.first) {
            self.0.drain(..self.0.len().saturating_sub(KEPT - 1));
            self.0.push_back(HeldChunk { span: chunk.span, pieces: Vec::new(), bytes: 0 });
        }
        if let Some(held) = self.0.iter_mut().find(|held| held.span.first == chunk.span.first)
            && held.bytes < chunk.records.len()
        {
            held.pieces.push(chunk.records[held.bytes..].into());
            (held.span, held.bytes) = (chunk.span, chunk.records.len());
        }
    }
}

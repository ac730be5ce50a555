//! Packs fields of any width into bytes, least significant bit first.

#[derive(Debug, Default)]
pub(crate) struct BitWriter {
    words: Vec<[u8; 4]>,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self { words: Vec::with_capacity(bytes.div_ceil(4)), ..Self::default() }
    }

    /// `value` must fit in `width` bits, at most 32.
    #[inline]
    pub(crate) fn put(&mut self, value: u32, width: u32) {
        debug_assert!(u64::from(value) >> width == 0, "{value} does not fit {width} bits");
        self.pending |= u64::from(value) << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= 32 {
            self.words.push((self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_bits -= 32;
        }
    }

    /// Returns `set`, so that an optional field reads `if out.flag(present) { … }`.
    #[inline]
    pub(crate) fn flag(&mut self, set: bool) -> bool {
        self.put(set.into(), 1);
        set
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty() && self.pending_bits == 0
    }

    /// Appends the bits, padded to a byte, and starts afresh.
    pub(crate) fn flush(&mut self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.words.as_flattened());
        let tail = self.pending_bits.div_ceil(8) as usize;
        out.extend_from_slice(&self.pending.to_le_bytes()[..tail]);
        self.words.clear();
        (self.pending, self.pending_bits) = (0, 0);
    }
}

/// Reads zeros past the end, so that a caller checks [`Self::overran`] once a record.
pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    #[inline]
    pub(crate) fn take(&mut self, width: u32) -> u32 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        let window = match rest.first_chunk() {
            Some(&whole) => u64::from_le_bytes(whole),
            None => rest.iter().rev().fold(0, |window, &byte| window << 8 | u64::from(byte)),
        };
        let value = (window >> (self.position % 8)) & ((1 << width) - 1);
        self.position += width as usize;
        value as u32
    }

    #[inline]
    pub(crate) fn flag(&mut self) -> bool {
        self.take(1) == 1
    }

    #[inline]
    pub(crate) fn overran(&self) -> bool {
        self.position > self.bytes.len() * 8
    }

    /// What follows the padding after the last bit read.
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.position.div_ceil(8)..).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_of_every_width_come_back_and_the_end_is_noticed() {
        let fields = || (0..=32).map(|width| ((0xdead_beef_u64 >> (32 - width)) as u32, width));
        let (mut writer, mut bytes) = (BitWriter::default(), Vec::new());
        fields().for_each(|(value, width)| writer.put(value, width));
        writer.flush(&mut bytes);

        let mut reader = BitReader::new(&bytes);
        fields().for_each(|(value, width)| assert_eq!(reader.take(width), value));
        assert!(!reader.overran());
        assert_eq!(reader.take(1), 0);
        assert!(reader.overran());
    }
}

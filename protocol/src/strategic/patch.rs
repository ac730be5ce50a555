//! A large value that has changed a little, as an LZ4 block whose dictionary is the value before.

use lz4_flex::block;

use super::Tables;
use super::changes::check;
use crate::DecodeError;
use crate::frame::{self, Frame, Kind, read_number, write_number};

pub(super) const PATCH: Kind = Kind(42);

/// A smaller value is sent whole.
const LEAST_BYTES: usize = 256;

/// Appends a frame of `kind` that holds `after`, or a patch that stands for it.
pub(super) fn write(out: &mut Vec<u8>, kind: Kind, before: &[u8], after: &[u8]) {
    if before.len() >= LEAST_BYTES && after.len() <= Tables::MAX_BYTES {
        let mut patch = Vec::new();
        write_number(&mut patch, kind.0);
        write_number(&mut patch, after.len() as u32);
        patch.extend(block::compress_with_dict(after, before));
        if patch.len() < after.len() {
            return frame::write(out, PATCH, &patch);
        }
    }
    frame::write(out, kind, after);
}

/// The kind and the payload of the frame that a patch stands for.
pub(super) fn read(
    Frame { mut payload, .. }: Frame,
    before: impl FnOnce(Kind) -> Option<Vec<u8>>,
) -> Result<(Kind, Vec<u8>), DecodeError> {
    let kind = Kind(read_number(&mut payload)?);
    let length = read_number(&mut payload)? as usize;
    check(length <= Tables::MAX_BYTES)?;
    let before =
        before(kind).ok_or_else(|| DecodeError::malformed("a patch has nothing to change"))?;
    let after =
        block::decompress_with_dict(payload, length, &before).map_err(DecodeError::malformed)?;
    check(after.len() == length).map(|()| (kind, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(bytes: u32) -> Vec<u8> {
        (0..bytes)
            .map(|it| (it.wrapping_mul(0x9e37_79b9).wrapping_mul(it | 1) >> 24) as u8)
            .collect()
    }

    #[test]
    fn a_small_change_to_a_large_value_takes_few_bytes_and_comes_through() {
        let before = noise(8000);
        let mut after = before.clone();
        after.splice(3000..3002, [1, 2, 3]);
        let mut out = Vec::new();
        write(&mut out, Kind(65), &before, &after);
        assert!(out.len() < 400, "{}", out.len());

        let frame = frame::read(&mut &out[..]).unwrap();
        assert_eq!(read(frame, |_| Some(before.clone())), Ok((Kind(65), after)));
        assert!(read(frame, |_| None).is_err());
        assert!(read(frame, |_| Some(before[..100].to_vec())).is_err());
    }

    #[test]
    fn a_patch_cannot_swell_past_a_table_s_limit() {
        let (mut patch, zeros) = (vec![65], vec![0; Tables::MAX_BYTES + 1]);
        write_number(&mut patch, zeros.len() as u32);
        patch.extend(block::compress(&zeros));
        assert!(read(Frame { kind: PATCH, payload: &patch }, |_| Some(Vec::new())).is_err());
    }
}

//! Frames: `[length][kind][payload]`, the first two as LEB128 numbers.
//!
//! A released payload never changes. An addition is a new kind, and readers skip the kinds that
//! they do not know.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{DecodeError, codec};

/// What a frame holds. Each stream, and the datagrams, number their kinds separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    pub kind: Kind,
    pub payload: &'a [u8],
}

impl Frame<'_> {
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, DecodeError> {
        codec::decode(self.payload)
    }
}

/// Appends a frame around `payload`.
pub fn write(out: &mut Vec<u8>, kind: Kind, payload: &[u8]) {
    write_header(out, kind, payload.len());
    out.extend_from_slice(payload);
}

/// Appends a frame whose payload is `parts`, one after another.
pub fn write_parts<'a>(
    out: &mut Vec<u8>,
    kind: Kind,
    parts: impl Iterator<Item = &'a [u8]> + Clone,
) {
    let length = parts.clone().map(<[u8]>::len).sum();
    write_header(out, kind, length);
    out.reserve(length);
    parts.for_each(|part| out.extend_from_slice(part));
}

/// Appends a frame that holds `message`.
pub fn write_message(out: &mut Vec<u8>, kind: Kind, message: &impl Serialize) {
    write(out, kind, &codec::encode(message));
}

pub(crate) fn write_header(out: &mut Vec<u8>, kind: Kind, payload_length: usize) {
    write_number(out, payload_length as u32);
    write_number(out, kind.0);
}

/// Takes the first frame off `bytes`.
pub fn read<'a>(bytes: &mut &'a [u8]) -> Result<Frame<'a>, DecodeError> {
    let length = read_number(bytes)? as usize;
    let kind = Kind(read_number(bytes)?);
    let payload = bytes.split_off(..length).ok_or(DecodeError::Truncated)?;
    Ok(Frame { kind, payload })
}

/// Cuts a stream, which arrives in arbitrary pieces, into frames.
#[derive(Debug)]
pub struct Deframer {
    buffer: Vec<u8>,
    start: usize,
    limit: usize,
}

impl Deframer {
    /// Payloads of over `limit` bytes are refused as soon as their length is known.
    pub fn new(limit: usize) -> Self {
        Self { buffer: Vec::new(), start: 0, limit }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.drain(..std::mem::take(&mut self.start));
        self.buffer.extend_from_slice(bytes);
    }

    /// The next frame, once all of it has arrived.
    pub fn next_frame(&mut self) -> Result<Option<Frame<'_>>, DecodeError> {
        let mut rest = &self.buffer[self.start..];
        if let Ok(length) = read_number(&mut { rest })
            && length as usize > self.limit
        {
            return Err(DecodeError::TooLong { length: length.into(), limit: self.limit });
        }
        match read(&mut rest) {
            Ok(frame) => {
                self.start = self.buffer.len() - rest.len();
                Ok(Some(frame))
            }
            Err(DecodeError::Truncated) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Bytes pushed and not yet returned in a frame.
    pub fn pending(&self) -> usize {
        self.buffer.len() - self.start
    }
}

#[inline]
pub(crate) fn write_number(out: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

#[inline]
pub(crate) fn read_number(bytes: &mut &[u8]) -> Result<u32, DecodeError> {
    let mut number = 0_u64;
    for shift in [0, 7, 14, 21, 28] {
        let byte = *bytes.split_off_first().ok_or(DecodeError::Truncated)?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return number.try_into().map_err(DecodeError::malformed);
        }
    }
    Err(DecodeError::malformed("a number runs on for over five bytes"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_survive_arriving_a_byte_at_a_time() {
        let sent = [(Kind(1), vec![]), (Kind(300), vec![7; 200]), (Kind(2), vec![1, 2])];
        let mut stream = Vec::new();
        sent.iter().for_each(|(kind, payload)| write(&mut stream, *kind, payload));

        let (mut deframer, mut received) = (Deframer::new(200), Vec::new());
        for byte in stream {
            deframer.push(&[byte]);
            while let Some(frame) = deframer.next_frame().unwrap() {
                received.push((frame.kind, frame.payload.to_vec()));
            }
        }
        assert_eq!(received, sent);
    }

    #[test]
    fn an_oversized_frame_is_refused_before_it_arrives() {
        let mut deframer = Deframer::new(100);
        deframer.push(&[101]);
        assert_eq!(deframer.next_frame(), Err(DecodeError::TooLong { length: 101, limit: 100 }));
    }
}

//! Sends the latest bytes of a control stream again, in a datagram.
//!
//! A lost packet holds a stream up for a round trip or more. An echo fills the gap at once, and the
//! receiver skips those bytes when the stream brings them, so messages still come once and in order.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::DecodeError;
use crate::frame::{self, Frame, Kind};

/// An order or its reply, and whatever else has been said within a few round trips.
const TAIL_BYTES: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Echo {
    /// Where the bytes begin in the stream.
    offset: u64,
    bytes: Vec<u8>,
}

impl Echo {
    /// In the datagrams of both directions.
    pub const KIND: Kind = Kind(2);

    /// `None` for a frame of another kind.
    pub fn read(frame: Frame) -> Result<Option<Self>, DecodeError> {
        (frame.kind == Self::KIND).then(|| frame.decode()).transpose()
    }

    pub fn to_frame(&self) -> Vec<u8> {
        let mut out = Vec::new();
        frame::write_message(&mut out, Self::KIND, self);
        out
    }
}

/// The end of what has been written to a stream.
#[derive(Default)]
pub struct StreamTail {
    written: u64,
    bytes: VecDeque<u8>,
}

impl StreamTail {
    pub fn push(&mut self, bytes: &[u8]) {
        self.written += bytes.len() as u64;
        self.bytes.extend(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        self.bytes.drain(..self.bytes.len().saturating_sub(TAIL_BYTES));
    }

    pub fn echo(&self) -> Echo {
        Echo { offset: self.written - self.bytes.len() as u64, bytes: self.bytes.clone().into() }
    }
}

/// Joins a stream and its echoes. Each method gives the bytes that come next, if it has any.
#[derive(Default)]
pub struct Splicer {
    streamed: u64,
    given: u64,
}

impl Splicer {
    pub fn take_stream<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let offset = self.streamed;
        self.streamed += bytes.len() as u64;
        self.take(offset, bytes)
    }

    pub fn take_echo<'a>(&mut self, echo: &'a Echo) -> &'a [u8] {
        self.take(echo.offset, &echo.bytes)
    }

    fn take<'a>(&mut self, offset: u64, bytes: &'a [u8]) -> &'a [u8] {
        let known = self.given.checked_sub(offset).and_then(|it| usize::try_from(it).ok());
        let new = known.and_then(|known| bytes.get(known..)).unwrap_or_default();
        self.given += new.len() as u64;
        new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_comes_once_and_in_order_whichever_way_is_first() {
        let said: Vec<u8> = (0..1000).map(|it| (it % 251) as u8).collect();
        let mut tail = StreamTail::default();
        let echoes = [0..100, 100..450, 450..1000].map(|part| {
            tail.push(&said[part]);
            tail.echo()
        });
        let (mut splicer, mut heard) = (Splicer::default(), Vec::<u8>::new());
        heard.extend(splicer.take_echo(&echoes[1]));
        assert!(heard.is_empty(), "that echo begins after a gap");
        heard.extend(splicer.take_stream(&said[..60]));
        heard.extend(splicer.take_echo(&echoes[1]));
        assert_eq!(heard, said[..450]);
        heard.extend(splicer.take_echo(&echoes[0]));
        heard.extend(splicer.take_stream(&said[60..700]));
        heard.extend(splicer.take_echo(&echoes[2]));
        assert_eq!(heard, said);
        assert!(splicer.take_stream(&said[700..]).is_empty());
    }
}

//! What a seat and its referee say in a lockstep match, where time moves only when asked to.
//!
//! The referee speaks first, and then answers each [`Ask`] with one [`Turn`]. Inside are the frames
//! of a live match. Both ends are of one release, so none of this is a stable format.

use std::io::{self, Read, Write};

use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::text::Text;
use crate::{Ticks, codec};

/// How a seat's AI names a program: `exec:COMMAND`.
pub const PROGRAM_PREFIX: &str = "exec:";

#[derive(Debug, Serialize, Deserialize)]
pub enum Ask {
    /// The answer comes once the match has gone on for `wait`, or has ended.
    Play { control: Bytes, wait: Ticks },
    /// The bot is gone, for this reason. No answer follows.
    Leave(Text),
    /// The bot's command starts no program, which is the user's mistake and not the bot's.
    Unstartable(Text),
}

/// The next bytes of the seat's two streams.
#[derive(Debug, Serialize, Deserialize)]
pub struct Turn {
    pub control: Bytes,
    pub snapshots: Bytes,
}

/// Sends one message down a pipe.
pub fn write(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = codec::encode(message);
    pipe.write_all(&[&(bytes.len() as u32).to_le_bytes()[..], &bytes].concat())?;
    pipe.flush()
}

/// Waits for the next message.
pub fn read<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let (mut length, mut bytes) = ([0; 4], Vec::new());
    pipe.read_exact(&mut length)?;
    pipe.take(u32::from_le_bytes(length).into()).read_to_end(&mut bytes)?;
    codec::decode(&bytes).map_err(io::Error::other)
}

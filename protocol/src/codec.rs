//! Turns messages into bytes and back. The only module that knows of bincode.

use bincode::config::{self, Config};
use bincode::enc::write::Writer;
use bincode::error::EncodeError;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Bytes that no honest peer sends.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("a message ends too early")]
    Truncated,
    #[error("a frame of {length} bytes is over the limit of {limit}")]
    TooLong { length: u64, limit: usize },
    #[error("a message is malformed: {0}")]
    Malformed(String),
}

impl DecodeError {
    pub(crate) fn malformed(what: impl ToString) -> Self {
        Self::Malformed(what.to_string())
    }
}

/// Without a limit, a nine-byte length prefix aborts the process.
fn config() -> impl Config {
    config::standard().with_limit::<{ 8 << 20 }>()
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut out = Vec::new();
    encode_into(message, &mut out);
    out
}

/// Appends the message to `out`, a few bytes at a time.
fn encode_into(message: &impl Serialize, out: &mut impl Sink) {
    struct Adapter<'a, S>(&'a mut S);

    impl<S: Sink> Writer for Adapter<'_, S> {
        #[inline]
        fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
            self.0.put(bytes);
            Ok(())
        }
    }

    bincode::serde::encode_into_writer(message, Adapter(out), config())
        .expect("messages are plain data, and a sink cannot fail");
}

/// Takes bytes as they are encoded, so that a huge message need never be held whole.
pub trait Sink {
    fn put(&mut self, bytes: &[u8]);
}

impl Sink for Vec<u8> {
    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}

/// Decodes a message that fills `bytes` exactly.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    decode_with(bytes, config())
}

/// The same for a section of a save, which may be far larger than any message.
pub fn decode_stored<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    decode_with(bytes, config::standard().with_limit::<{ 1 << 30 }>())
}

fn decode_with<T: DeserializeOwned>(bytes: &[u8], config: impl Config) -> Result<T, DecodeError> {
    match bincode::serde::decode_from_slice(bytes, config) {
        Ok((message, used)) if used == bytes.len() => Ok(message),
        Ok(_) => Err(DecodeError::malformed("bytes are left over")),
        Err(bincode::error::DecodeError::UnexpectedEnd { .. }) => Err(DecodeError::Truncated),
        Err(bincode::error::DecodeError::OtherString(why)) => Err(DecodeError::Malformed(why)),
        Err(other) => Err(DecodeError::malformed(other)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_long_and_boastful_messages_are_refused() {
        let bytes = encode(&"vega");
        assert_eq!(decode::<String>(&bytes).as_deref(), Ok("vega"));
        assert_eq!(decode::<String>(&bytes[..3]), Err(DecodeError::Truncated));
        assert!(decode::<String>(&[&bytes[..], &[0]].concat()).is_err());
        assert!(decode::<String>(&[253, 255, 255, 255, 255, 255, 255, 255, 127]).is_err());
    }
}

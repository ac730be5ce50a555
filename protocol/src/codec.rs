//! Turns messages into bytes and back. The only module that knows of bincode.

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Bytes that no honest peer sends.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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
    bincode::serde::encode_into_std_write(message, &mut out, config())
        .expect("messages are plain data, and writing to a Vec cannot fail");
    out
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

//! Reads the files that people type: rules, AIs, the server's config and a player's settings.

mod typing_slip;

use std::io::{self, Read};

pub use self::typing_slip::typing_slip;
use crate::limits::{MAX_TEXT_FILE_BYTES, read_within};

/// The cause of a [`TextFileError::Encoding`], and the way out.
pub const NOT_UTF_8: &str = "the text is not UTF-8, and may be in a legacy code page such as \
                             Windows-1252; save the file as UTF-8";

/// Why a file gave no text.
#[derive(Debug, thiserror::Error)]
pub enum TextFileError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("in line {line}, {NOT_UTF_8}")]
    Encoding { line: usize },
}

impl From<TextFileError> for io::Error {
    fn from(error: TextFileError) -> Self {
        match error {
            TextFileError::Unreadable(cause) => cause,
            TextFileError::Encoding { .. } => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}

/// Reads UTF-8, or the UTF-16 that a byte order mark announces.
pub fn read(file: impl Read) -> Result<String, TextFileError> {
    let bytes = read_within(file, MAX_TEXT_FILE_BYTES)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed) {
        Some(offset) => Err(TextFileError::Encoding { line: line_number(&text, offset) }),
        None => Ok(text.into_owned()),
    }
}

/// Counts from 1, as editors do.
pub fn line_number(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_is_obeyed_and_a_legacy_code_page_is_refused_with_its_line() {
        let marked = "\u{feff}a\nCafé";
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        for bytes in [Vec::from(marked), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(read(&bytes[..]).unwrap(), "a\nCafé");
        }
        assert!(matches!(read(&b"a\nCaf\xe9"[..]), Err(TextFileError::Encoding { line: 2 })));
    }
}

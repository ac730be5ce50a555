//! Writes a value after its schema.

use bincode::enc::write::Writer;
use bincode::error::EncodeError;
use serde::Serialize;

use crate::shape::MAX_TEXT_BYTES;
use crate::trace::trace;

/// The schema of `value` and then its data, for [`decode`](crate::decode).
///
/// # Panics
///
/// If the value could never be read back: its layout varies within a list, as it may with
/// `#[serde(skip_serializing_if)]` and `untagged`, it uses `flatten`, or it nests over 64 deep.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut out = Vec::new();
    encode_into(value, |bytes| out.extend_from_slice(bytes));
    out
}

/// Hands over the bytes of [`encode`] a few at a time, so that a huge value's are never held whole.
pub fn encode_into<T: Serialize>(value: &T, put: impl FnMut(&[u8])) {
    let name = std::any::type_name::<T>();
    let schema = trace(value).unwrap_or_else(|error| panic!("`{name}` cannot be saved: {error}"));
    let text = schema.to_string();
    assert!(text.len() <= MAX_TEXT_BYTES, "`{name}` cannot be saved: its schema is too long");
    bincode::serde::encode_into_writer((text, value), Adapter(put), bincode::config::standard())
        .expect("the value was traced, and the writer cannot fail");
}

struct Adapter<F>(F);

impl<F: FnMut(&[u8])> Writer for Adapter<F> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        (self.0)(bytes);
        Ok(())
    }
}

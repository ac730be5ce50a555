//! Reaches legion's storage as plain slices.
//!
//! Ships, planets and moons are an archetype each. Their entities are only ever appended, never
//! removed or changed in shape, so a row of an archetype is the slot, planet or moon of that
//! number. That makes a lookup an index, and keeps legion's `Entity` ids, which differ from run to
//! run, out of the match.

/// The slices of a query's components; `mut` if it writes any.
macro_rules! columns {
    (mut $query:expr, $world:expr) => {
        $query.iter_chunks_mut($world).next().expect("no archetype is empty").into_components()
    };
    ($query:expr, $world:expr) => {
        $query.iter_chunks($world).next().expect("no archetype is empty").into_components()
    };
}

pub(crate) use columns;

/// Reads a word of each of some scattered rows. In a loop this tight the cache misses overlap,
/// where in the work that follows they would come one after another.
#[inline]
pub(crate) fn prefetch(words: impl Iterator<Item = u32>) {
    std::hint::black_box(words.fold(0, |sum, word| sum ^ word));
}

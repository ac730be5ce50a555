//! The sizes that every program can rely on, because whatever exceeds them is refused on entry.
//!
//! `docs/limits.md` lists these together with the server's own.

use std::io::{self, ErrorKind, Read};

pub const MAX_TEAMS: usize = 255;
pub const MAX_PLANETS: usize = 4096;
/// Of one planet.
pub const MAX_MOONS: usize = 12;
/// Of ships, and of buildings.
pub const MAX_TYPES: usize = 255;
pub const MAX_SHIPS: u32 = 2_000_000;
/// Of a planet, a team, a type or a graph.
pub const MAX_LABEL_BYTES: usize = 40;
/// Rules, AIs, settings and all else that is TOML.
pub const MAX_TEXT_FILE_BYTES: u64 = 1 << 20;
/// Of one match.
pub const MAX_MODS: usize = 4;
/// Of one mod's file. Every save and replay of its match holds a copy.
pub const MAX_MOD_BYTES: u64 = 1 << 20;
/// The text in which an invite is looked for: a long mail.
pub(crate) const MAX_PASTE_BYTES: usize = 64 << 10;

/// Of one planet.
pub(crate) const MAX_LANES: usize = 255;
/// Of wormholes, and of a wave's fronts.
pub(crate) const MAX_LISTED: usize = 4 * MAX_TEAMS;
pub(crate) const MAX_FLEETS: usize = 16_384;
/// Of one alliance's light: sixteen around every planet.
pub(crate) const MAX_LIT_BLOCKS: usize = 16 * MAX_PLANETS;
/// Nothing on a map is further from the origin.
pub(crate) const MAX_DISTANCE: f32 = 1e6;

/// All of `source`, unless that is over `limit` bytes. It may be a pipe or a device with no end.
pub fn read_within(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let why = format!("it is over the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, why));
    }
    Ok(bytes)
}

/// Short, and safe to print.
pub(crate) fn is_label(text: &str) -> bool {
    text.len() <= MAX_LABEL_BYTES && text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
}

/// A length or a speed that is safe to divide by, and to square. NaN is not.
pub(crate) fn is_size(size: f32) -> bool {
    (0.01..=MAX_DISTANCE).contains(&size)
}

pub(crate) fn is_place(point: glam::Vec3) -> bool {
    point.length() <= MAX_DISTANCE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_stops_just_past_the_limit() {
        assert_eq!(read_within(io::repeat(7).take(1 << 20), 1 << 20).unwrap().len(), 1 << 20);
        let endless = read_within(io::repeat(7), 1 << 20).unwrap_err();
        assert_eq!(endless.to_string(), "it is over the limit of 1 MiB");
    }
}

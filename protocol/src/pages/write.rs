//! The server's side of a page: it encodes each change as it happens.

use super::{Basis, Page, PageKey, Slot, block, op};
use crate::bits::BitWriter;
use crate::frame::write_number;
use crate::{Health, PlanetId, Ship};

/// A page and its changes since the last [`Self::flush`].
#[derive(Debug)]
pub struct PageWriter {
    key: PageKey,
    page: Page,
    records: BitWriter,
}

impl PageWriter {
    pub fn new(key: PageKey) -> Self {
        Self { key, page: Page::default(), records: BitWriter::default() }
    }

    pub fn key(&self) -> PageKey {
        self.key
    }

    pub fn ships(&self) -> usize {
        self.page.len()
    }

    pub fn has_changes(&self) -> bool {
        !self.records.is_empty()
    }

    /// Brings the slot's ship into the cache, for as long as the result is not optimised away.
    #[inline]
    pub fn touch(&self, slot: Slot) -> u64 {
        self.page.row(slot).map_or(0, |ship| ship.course.words()[0] ^ u64::from(ship.mark))
    }

    /// `None` if the page is full.
    #[inline]
    pub fn enter(&mut self, ship: &Ship, basis: &Basis) -> Option<Slot> {
        let slot = self.page.free_slot()?;
        self.page.insert(slot, *ship);
        write_entry(&mut self.records, slot, ship, basis);
        Some(slot)
    }

    /// Records the ship's new course or health, if it has either.
    #[inline]
    pub fn update(&mut self, slot: Slot, ship: &Ship, basis: &Basis) {
        let known = self.page.get_mut(slot).expect("the slot came from `enter`");
        let out = &mut self.records;
        if ship.course != known.course {
            out.put(op::STEER | u32::from(slot.0) << 2, 10);
            ship.course.write_after(&known.course, out, basis.now, basis.anchor);
        }
        if ship.health != known.health {
            out.put(op::HEALTH | u32::from(slot.0) << 2, 10);
            out.put(ship.health.code(), Health::BITS);
        }
        *known = *ship;
    }

    /// A ship that has not `died` has only left the page, for another zone or out of sight.
    #[inline]
    pub fn remove(&mut self, slot: Slot, died: bool) {
        self.page.remove(slot);
        let how = if died { op::DIE } else { op::LEAVE };
        self.records.put(op::OTHER | how << 2 | u32::from(slot.0) << 4, 12);
    }

    /// Appends the changes, for [`write_deltas`].
    pub fn flush(&mut self, with_checksum: bool, out: &mut Vec<u8>) {
        write_number(out, self.key.to_wire());
        write_end(&mut self.records, with_checksum.then(|| self.page.checksum()));
        self.records.flush(out);
    }

    /// Appends every ship, for [`write_whole`].
    pub fn encode_whole(&self, basis: &Basis, out: &mut Vec<u8>) {
        let mut records = BitWriter::with_capacity(self.page.len() * size_of::<Ship>());
        self.page.iter().for_each(|(slot, ship)| write_entry(&mut records, slot, ship, basis));
        write_end(&mut records, Some(self.page.checksum()));
        write_number(out, self.key.to_wire());
        records.flush(out);
    }
}

#[inline]
fn write_entry(out: &mut BitWriter, slot: Slot, ship: &Ship, basis: &Basis) {
    out.put(op::ENTER | u32::from(slot.0) << 2, 10);
    out.put(ship.team.0.into(), basis.team_bits);
    out.put(ship.kind.0.into(), basis.type_bits);
    out.put(ship.health.code(), Health::BITS);
    out.put(ship.mark.into(), 8);
    ship.course.write(out, basis.now, basis.anchor);
}

fn write_end(out: &mut BitWriter, checksum: Option<u32>) {
    out.put(op::OTHER, 2);
    match checksum {
        None => out.put(op::END, 2),
        Some(checksum) => {
            out.put(op::END_WITH_CHECKSUM, 2);
            out.put(checksum, 32);
        }
    }
}

/// Appends a block with the flushed changes of any number of the zone's pages.
#[inline]
pub fn write_deltas(out: &mut Vec<u8>, zone: PlanetId, deltas: &[u8]) {
    write_number(out, u32::from(zone.0) << 2 | block::DELTAS);
    write_number(out, deltas.len() as u32);
    out.extend_from_slice(deltas);
}

/// Appends a block that replaces one page.
pub fn write_whole(out: &mut Vec<u8>, zone: PlanetId, whole: &[u8]) {
    write_number(out, u32::from(zone.0) << 2 | block::WHOLE);
    out.extend_from_slice(whole);
}

/// Appends a block that makes a replica forget the zone's pages from `first` on.
pub fn write_trim(out: &mut Vec<u8>, zone: PlanetId, first: PageKey) {
    write_number(out, u32::from(zone.0) << 2 | block::TRIM);
    write_number(out, first.to_wire());
}

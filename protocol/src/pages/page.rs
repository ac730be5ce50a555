//! The ships of one page, as the server and a replica both keep them.

use super::Slot;
use crate::Ship;

#[derive(Debug, Default)]
pub(crate) struct Page {
    /// Grows to the highest slot ever used, since most pages of the early tiers stay nearly empty.
    ships: Vec<Ship>,
    occupied: [u64; 4],
}

impl Slot {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    fn word_and_bit(self) -> (usize, u64) {
        (self.index() / 64, 1 << (self.0 % 64))
    }
}

impl Page {
    pub(crate) fn len(&self) -> usize {
        self.occupied.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.occupied == [0; 4]
    }

    #[inline]
    pub(super) fn free_slot(&self) -> Option<Slot> {
        let word = self.occupied.iter().position(|&word| word != u64::MAX)?;
        Some(Slot((word * 64) as u8 + self.occupied[word].trailing_ones() as u8))
    }

    #[inline]
    pub(super) fn get_mut(&mut self, slot: Slot) -> Option<&mut Ship> {
        let (word, bit) = slot.word_and_bit();
        self.ships.get_mut(slot.index()).filter(|_| self.occupied[word] & bit != 0)
    }

    #[inline]
    pub(super) fn row(&self, slot: Slot) -> Option<&Ship> {
        self.ships.get(slot.index())
    }

    #[inline]
    pub(super) fn insert(&mut self, slot: Slot, ship: Ship) {
        if self.ships.len() <= slot.index() {
            self.ships.resize(slot.index() + 1, ship);
        }
        self.ships[slot.index()] = ship;
        let (word, bit) = slot.word_and_bit();
        self.occupied[word] |= bit;
    }

    /// Whether the slot held a ship.
    #[inline]
    pub(super) fn remove(&mut self, slot: Slot) -> bool {
        let (word, bit) = slot.word_and_bit();
        let held = self.occupied[word] & bit != 0;
        self.occupied[word] &= !bit;
        held
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Slot, &Ship)> {
        (0..=u8::MAX).map(Slot).zip(&self.ships).filter(|(slot, _)| {
            let (word, bit) = slot.word_and_bit();
            self.occupied[word] & bit != 0
        })
    }

    /// Covers every bit of every ship and its slot.
    pub(super) fn checksum(&self) -> u32 {
        let mix = |hash: u64, word: u64| {
            let hash = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            hash ^ hash >> 32
        };
        // A sum of separate hashes lets the processor work on several ships at once.
        let sum = self.iter().fold(0_u64, |sum, (slot, ship)| {
            let health = ship.health.code() as u8;
            let label = [slot.0, ship.team.0, ship.kind.0, health, ship.mark, 1, 0, 0];
            let seed = mix(0, u64::from_le_bytes(label));
            sum.wrapping_add(ship.course.words().into_iter().fold(seed, mix))
        });
        sum as u32
    }
}

//! The replica's side of the pages: it applies blocks to the ships that it holds.

use super::{Basis, Page, PageKey, Slot, Tier, block, op};
use crate::bits::BitReader;
use crate::frame::read_number;
use crate::limits::{MAX_PLANETS, MAX_SHIPS};
use crate::{
    Change, Chart, Course, DecodeError, Health, PlanetId, ReplicaStats, Ship, ShipKey, ShipTypeId,
    TeamId, Tick,
};

/// Every ship in full pages, and a page that is not full for each tier of each zone.
const MAX_PAGES: u32 = MAX_SHIPS / 256 + (MAX_PLANETS * Tier::COUNT) as u32;

/// Every page that a replica follows, and that has ships.
#[derive(Debug, Default)]
pub(crate) struct Shelves {
    /// Per zone, sorted by key.
    zones: Vec<Vec<HeldPage>>,
    spare_numbers: Vec<u32>,
    numbers_used: u32,
    pub(crate) damaged: Vec<(PlanetId, PageKey)>,
}

#[derive(Debug)]
struct HeldPage {
    key: PageKey,
    /// Unique among the held pages, and small, because ship keys are made from it.
    number: u32,
    page: Page,
    /// Reported already, and waiting to be sent again.
    damaged: bool,
}

/// Where the effects of applying pages go.
pub(crate) struct PageEffects<'a> {
    pub(crate) now: Tick,
    pub(crate) stats: &'a mut ReplicaStats,
    pub(crate) changes: Option<&'a mut Vec<Change>>,
}

impl PageEffects<'_> {
    #[inline]
    fn log(&mut self, change: impl FnOnce() -> Change) {
        if let Some(changes) = &mut self.changes {
            changes.push(change());
        }
    }
}

impl Shelves {
    pub(crate) fn new(zones: usize) -> Self {
        Self { zones: (0..zones).map(|_| Vec::new()).collect(), ..Self::default() }
    }

    pub(crate) fn ships_in(&self, zone: PlanetId) -> impl Iterator<Item = (ShipKey, &Ship)> {
        let pages = self.zones[zone.index()].iter();
        pages.flat_map(|held| held.page.iter().map(|(slot, ship)| (held.ship_key(slot), ship)))
    }

    pub(crate) fn count_in(&self, zone: PlanetId) -> usize {
        self.zones[zone.index()].iter().map(|held| held.page.len()).sum()
    }

    pub(crate) fn apply(
        &mut self,
        mut blocks: &[u8],
        chart: &Chart,
        effects: &mut PageEffects,
    ) -> Result<(), DecodeError> {
        while !blocks.is_empty() {
            let header = read_number(&mut blocks)?;
            if (header >> 2) as usize >= self.zones.len() {
                return Err(DecodeError::malformed("a page is in a zone that the chart lacks"));
            }
            let zone = PlanetId((header >> 2) as u16);
            let basis = Basis::new(chart, zone, effects.now);
            match header & 3 {
                block::DELTAS => {
                    let length = read_number(&mut blocks)? as usize;
                    let mut deltas = blocks.split_off(..length).ok_or(DecodeError::Truncated)?;
                    while !deltas.is_empty() {
                        self.read_page(&mut deltas, zone, chart, &basis, effects)?;
                    }
                }
                block::WHOLE => {
                    let key = PageKey::from_wire(read_number(&mut { blocks })?);
                    self.forget(zone, |held| held == key, effects);
                    self.read_page(&mut blocks, zone, chart, &basis, effects)?;
                }
                block::TRIM => {
                    let first = PageKey::from_wire(read_number(&mut blocks)?);
                    self.forget(zone, |held| held >= first, effects);
                }
                _ => return Err(DecodeError::malformed("a block of pages is of no known type")),
            }
        }
        Ok(())
    }

    fn forget(
        &mut self,
        zone: PlanetId,
        which: impl Fn(PageKey) -> bool,
        effects: &mut PageEffects,
    ) {
        for held in self.zones[zone.index()].extract_if(.., |held| which(held.key)) {
            self.spare_numbers.push(held.number);
            if let Some(changes) = &mut effects.changes {
                let keys = held.page.iter().map(|(slot, _)| held.ship_key(slot));
                changes.extend(keys.map(|key| Change::Left { key }));
            }
        }
    }

    fn read_page(
        &mut self,
        bytes: &mut &[u8],
        zone: PlanetId,
        chart: &Chart,
        basis: &Basis,
        effects: &mut PageEffects,
    ) -> Result<(), DecodeError> {
        let key = PageKey::from_wire(read_number(bytes)?);
        let pages = &mut self.zones[zone.index()];
        // A page that opens among those followed starts empty, so its deltas are all there is.
        let index = pages.binary_search_by_key(&key, |held| held.key).unwrap_or_else(|index| {
            let number = self.spare_numbers.pop().unwrap_or(self.numbers_used);
            self.numbers_used = self.numbers_used.max(number + 1);
            pages.insert(index, HeldPage { key, number, page: Page::default(), damaged: false });
            index
        });
        let held = &mut pages[index];
        let mut bits = BitReader::new(bytes);
        let sound = held.read_records(&mut bits, zone, chart, basis, effects)?;
        *bytes = bits.rest();
        if !sound && !held.damaged {
            held.damaged = true;
            effects.stats.checksum_mismatches += 1;
            // Nobody takes a replay's reports.
            if self.damaged.len() < MAX_PAGES as usize {
                self.damaged.push((zone, key));
            }
        }
        if held.page.is_empty() && !held.damaged {
            self.spare_numbers.push(pages.remove(index).number);
        }
        if self.numbers_used > MAX_PAGES {
            return Err(DecodeError::malformed("there are more pages than any war has"));
        }
        Ok(())
    }
}

impl HeldPage {
    #[inline]
    fn ship_key(&self, slot: Slot) -> ShipKey {
        ShipKey::new(self.number, slot.index())
    }

    /// Whether the records fitted the page. They can be parsed either way, so one damaged page
    /// does not spoil those after it.
    fn read_records(
        &mut self,
        bits: &mut BitReader,
        zone: PlanetId,
        chart: &Chart,
        basis: &Basis,
        effects: &mut PageEffects,
    ) -> Result<bool, DecodeError> {
        let mut sound = true;
        let read_slot = |bits: &mut BitReader| Slot(bits.take(8) as u8);
        while !bits.overran() {
            match bits.take(2) {
                code @ (op::STEER | op::HEALTH) => {
                    let slot = read_slot(bits);
                    let key = self.ship_key(slot);
                    let Some(ship) = self.page.get_mut(slot) else {
                        read_update(code, &mut Ship::default(), bits, basis);
                        sound = false;
                        continue;
                    };
                    read_update(code, ship, bits, basis);
                    effects.log(|| Change::Updated { key, ship: *ship });
                }
                op::ENTER => {
                    let (slot, ship) = (read_slot(bits), read_entry(bits, chart, basis)?);
                    let key = self.ship_key(slot);
                    if self.page.remove(slot) {
                        sound = false;
                        effects.log(|| Change::Left { key });
                    }
                    self.page.insert(slot, ship);
                    effects.log(|| Change::Entered { key, zone, ship });
                }
                _ => match bits.take(2) {
                    how @ (op::DIE | op::LEAVE) => {
                        let slot = read_slot(bits);
                        let key = self.ship_key(slot);
                        match self.page.remove(slot) {
                            false => sound = false,
                            true if how == op::DIE => effects.log(|| Change::Died { key }),
                            true => effects.log(|| Change::Left { key }),
                        }
                    }
                    end => {
                        if end == op::END_WITH_CHECKSUM {
                            effects.stats.checksums_verified += 1;
                            sound &= bits.take(32) == self.page.checksum();
                        }
                        if !bits.overran() {
                            return Ok(sound);
                        }
                    }
                },
            }
        }
        Err(DecodeError::Truncated)
    }
}

#[inline]
fn read_update(code: u32, ship: &mut Ship, bits: &mut BitReader, basis: &Basis) {
    if code == op::STEER {
        ship.course = Course::read_after(&ship.course, bits, basis.now, basis.anchor);
    } else {
        ship.health = Health::from_code(bits.take(Health::BITS));
    }
}

#[inline]
fn read_entry(bits: &mut BitReader, chart: &Chart, basis: &Basis) -> Result<Ship, DecodeError> {
    let team = TeamId(bits.take(basis.team_bits) as u8);
    let kind = ShipTypeId(bits.take(basis.type_bits) as u8);
    if team.index() >= chart.teams.len() || kind.index() >= chart.ship_types.len() {
        return Err(DecodeError::malformed("a ship is of a team or type that the chart lacks"));
    }
    let health = Health::from_code(bits.take(Health::BITS));
    let mark = bits.take(8) as u8;
    Ok(Ship { course: Course::read(bits, basis.now, basis.anchor), team, kind, health, mark })
}

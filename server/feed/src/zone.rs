//! One zone's pages and shots, laid out so that any viewer's share of them is a prefix.

use myriad_protocol::pages::{Basis, PageKey, PageWriter, Slot, Tier};
use myriad_protocol::{Chart, PlanetId, Ship, Shot, shots};

/// A page that keeps changing carries a checksum once in this many snapshots.
const CHECKSUM_PERIOD: u32 = 50;
/// How fast a page's cost follows its changes: a memory of about a second.
const COST_SMOOTHING: f32 = 0.1;
/// What a ship is taken to cost per snapshot until that has been measured, in bytes.
const USUAL_COST: f32 = 0.4;

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub tier: Tier,
    part: u16,
    slot: Slot,
}

#[derive(Default)]
pub(crate) struct Zone {
    pub id: PlanetId,
    tiers: [Vec<ZonePage>; Tier::COUNT],
    /// Per tier, no part before this one has room.
    first_open: [usize; Tier::COUNT],
    /// Every page's changes in this snapshot, in the order of their keys.
    pub deltas: Vec<u8>,
    /// One for each page, in the same order.
    pub prefixes: Vec<Prefix>,
    shots: Vec<Shot>,
    pub shot_records: Vec<u8>,
}

struct ZonePage {
    writer: PageWriter,
    /// Recent bytes per snapshot.
    cost: f32,
    is_unchecked: bool,
    /// Empty until somebody subscribes during this snapshot.
    whole: Vec<u8>,
}

/// Totals over a page and all those before it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prefix {
    pub key: PageKey,
    pub ships: u32,
    pub delta_bytes: usize,
    pub cost: f32,
}

impl Zone {
    pub(crate) fn new(id: PlanetId) -> Self {
        Self { id, ..Self::default() }
    }

    /// Fills the earliest part that has room. A ship never moves between parts, so a crowd that
    /// grows or shrinks costs viewers nothing extra.
    pub(crate) fn enter(&mut self, tier: Tier, ship: &Ship, basis: &Basis) -> Place {
        let (pages, part) = (&mut self.tiers[tier.index()], &mut self.first_open[tier.index()]);
        loop {
            if *part == pages.len() {
                let writer = PageWriter::new(PageKey::new(tier, *part));
                pages.push(ZonePage { writer, cost: 0.0, is_unchecked: false, whole: Vec::new() });
            }
            match pages[*part].writer.enter(ship, basis) {
                Some(slot) => return Place { tier, part: *part as u16, slot },
                None => *part += 1,
            }
        }
    }

    #[inline]
    pub(crate) fn touch(&self, place: Place) -> u64 {
        self.tiers[place.tier.index()][usize::from(place.part)].writer.touch(place.slot)
    }

    pub(crate) fn update(&mut self, place: Place, ship: &Ship, basis: &Basis) {
        self.writer(place).update(place.slot, ship, basis);
    }

    pub(crate) fn remove(&mut self, place: Place, died: bool) {
        self.writer(place).remove(place.slot, died);
        let first_open = &mut self.first_open[place.tier.index()];
        *first_open = (*first_open).min(place.part.into());
    }

    pub(crate) fn note_shot(&mut self, shot: Shot) {
        self.shots.push(shot);
    }

    /// Closes the snapshot with this number.
    pub(crate) fn seal(&mut self, chart: &Chart, snapshot: u32) {
        self.deltas.clear();
        self.prefixes.clear();
        let mut total = Prefix::default();
        for (index, page) in self.tiers.iter_mut().flatten().enumerate() {
            page.is_unchecked |= page.writer.has_changes();
            let turn = snapshot.wrapping_add(index as u32 + u32::from(self.id.0) * 7);
            let check = page.is_unchecked && turn.is_multiple_of(CHECKSUM_PERIOD);
            if check || page.writer.has_changes() {
                page.writer.flush(check, &mut self.deltas);
                page.is_unchecked &= !check;
            }
            page.cost +=
                ((self.deltas.len() - total.delta_bytes) as f32 - page.cost) * COST_SMOOTHING;
            page.whole.clear();
            total = Prefix {
                key: page.writer.key(),
                ships: total.ships + page.writer.ships() as u32,
                delta_bytes: self.deltas.len(),
                cost: total.cost + page.cost,
            };
            self.prefixes.push(total);
        }

        // No viewer gets more than one datagram's worth, so only an even sample is encoded.
        let step = self.shots.len().div_ceil(shots::MAX_PER_DATAGRAM).max(1);
        let sample: Vec<_> = self.shots.drain(..).step_by(step).collect();
        self.shot_records.clear();
        shots::write_records(chart, self.id, &sample, &mut self.shot_records);
    }

    pub(crate) fn forget_costs(&mut self) {
        for page in self.tiers.iter_mut().flatten() {
            page.cost = page.writer.ships() as f32 * USUAL_COST;
        }
    }

    /// The totals of the first `count` pages.
    pub(crate) fn prefix(&self, count: usize) -> Prefix {
        count.checked_sub(1).map(|last| self.prefixes[last]).unwrap_or_default()
    }

    /// All the ships of the page with this index. Nothing if it has none.
    pub(crate) fn whole(&mut self, index: usize, basis: &Basis) -> &[u8] {
        let page = self.tiers.iter_mut().flatten().nth(index).expect("each prefix has its page");
        if page.whole.is_empty() && page.writer.ships() > 0 {
            page.writer.encode_whole(basis, &mut page.whole);
        }
        &page.whole
    }

    fn writer(&mut self, place: Place) -> &mut PageWriter {
        &mut self.tiers[place.tier.index()][usize::from(place.part)].writer
    }
}

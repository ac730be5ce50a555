//! Chooses the pages that a viewer follows.
//!
//! Each zone gets bytes in proportion to how near it is to the camera. So a quiet zone is shown
//! whole for next to nothing, and a huge brawl is sampled even up close.

use myriad_protocol::pages::PageKey;
use myriad_protocol::{Camera, Chart};

use crate::zone::{Prefix, Zone};

/// A page displaces another only if it is this much more wanted, so that pages do not flicker.
const HYSTERESIS: f32 = 1.5;
/// The load may drift this far over its target before a page is dropped for it.
const TOLERANCE: f32 = 1.06;
/// Sending a ship whole, spread over the time that it is likely to be followed, per snapshot.
const SHIP_COST: f32 = 0.03;
/// A ship in a whole page takes at most about this many bytes, and the page itself that many.
const WHOLE_SHIP_BYTES: usize = 18;
const WHOLE_PAGE_BYTES: usize = 12;
pub(crate) const FULL_PAGE_BYTES: usize = 256 * WHOLE_SHIP_BYTES + WHOLE_PAGE_BYTES;
/// A block of deltas, or a trim, starts with at most about this many.
const BLOCK_BYTES: usize = 4;

/// What a viewer follows of one zone.
#[derive(Clone, Copy)]
pub(crate) struct Interest {
    pub weight: f32,
    /// It follows the pages before this key, including any that are opened later.
    pub until: PageKey,
    /// The replica holds pages from `until` on, which it must be told to forget.
    pub owes_trim: bool,
    /// In this snapshot it gets the deltas of the first `kept` pages, then pages whole up to
    /// `count`.
    pub kept: usize,
    pub count: usize,
}

/// What the pages may take up.
pub(crate) struct PageBudget {
    /// On average, per snapshot.
    pub load: f32,
    /// In this snapshot.
    pub bytes: usize,
    /// A page larger than this is not worth waiting for.
    pub largest_page: usize,
}

impl Interest {
    pub(crate) const NONE: Self =
        Self { weight: 1.0, until: PageKey::FIRST, owes_trim: false, kept: 0, count: 0 };

    /// How much the page with this index is wanted. A zone's first ships beat any other's later ones.
    fn priority(&self, zone: &Zone, index: usize) -> f32 {
        if zone.prefix(index).ships == 0 {
            return self.weight * 1e12;
        }
        let through = zone.prefixes[index];
        self.weight / (1.0 + through.cost + SHIP_COST * through.ships as f32)
    }

    fn bytes(&self, zone: &Zone) -> usize {
        let (kept, all) = (zone.prefix(self.kept), zone.prefix(self.count));
        kept.delta_bytes
            + BLOCK_BYTES * (usize::from(kept.delta_bytes > 0) + usize::from(self.owes_trim))
            + WHOLE_SHIP_BYTES * (all.ships - kept.ships) as usize
            + WHOLE_PAGE_BYTES * (self.count - self.kept).min((all.ships - kept.ships) as usize)
    }
}

pub(crate) fn weigh(interests: &mut [Interest], chart: &Chart, camera: Camera) {
    let view = camera.distance.abs() * 0.5 + 40.0;
    for (interest, planet) in interests.iter_mut().zip(&chart.planets) {
        let off_centre = planet.position.distance(camera.focus) / view;
        // The floor keeps a sample of what is off screen, so that zooming out is never blank.
        interest.weight = (1.0 / (1.0 + off_centre.powi(4))).max(0.004);
    }
}

/// Updates every interest for this snapshot. Returns whether a page is waiting for bytes.
pub(crate) fn choose(interests: &mut [Interest], zones: &[Zone], budget: &PageBudget) -> bool {
    let (next, last) = (vec![0; zones.len()], vec![0; zones.len()]);
    let largest_page = budget.largest_page;
    let mut choice = PageChoice { interests, zones, largest_page, load: 0.0, bytes: 0, next, last };
    for (interest, zone) in choice.interests.iter_mut().zip(zones) {
        interest.count = zone.prefixes.partition_point(|prefix| prefix.key < interest.until);
        interest.kept = interest.count;
        choice.load += zone.prefix(interest.count).cost;
        choice.bytes += interest.bytes(zone);
    }
    (0..zones.len()).for_each(|zone| choice.rank(zone));
    while (choice.bytes > budget.bytes || choice.load > budget.load * TOLERANCE)
        && let Some((zone, _)) = choice.least_wanted()
    {
        choice.resize(zone, -1);
    }
    let is_waiting = budget.largest_page > 0 && choice.improve(budget);
    for (interest, zone) in interests.iter_mut().zip(zones) {
        interest.until = zone.prefixes.get(interest.count).map_or(PageKey::END, |next| next.key);
    }
    is_waiting
}

struct PageChoice<'a> {
    interests: &'a mut [Interest],
    zones: &'a [Zone],
    largest_page: usize,
    load: f32,
    bytes: usize,
    /// By zone: the bits of the priority of the page that it would gain, or 0, and those of the page
    /// that it would lose, or all ones. They are quick to scan, even in a galaxy.
    next: Vec<u32>,
    last: Vec<u32>,
}

impl PageChoice<'_> {
    /// Adds the most wanted pages, dropping much less wanted ones to make room.
    fn improve(&mut self, budget: &PageBudget) -> bool {
        while let Some((zone, priority)) = self.most_wanted() {
            self.resize(zone, 1);
            let (is_too_heavy, is_too_big) = (self.load > budget.load, self.bytes > budget.bytes);
            if !is_too_heavy && !is_too_big {
                continue;
            }
            self.resize(zone, -1);
            // Dropping a page to hurry another along is only worth it after the camera has jumped.
            let margin = if is_too_heavy { HYSTERESIS } else { HYSTERESIS * 4.0 };
            match self.least_wanted() {
                Some((other, least))
                    if other != zone
                        && least * margin < priority
                        && self.load > budget.load / 2.0 =>
                {
                    self.resize(other, -1);
                }
                _ => return !is_too_heavy,
            }
        }
        false
    }

    fn resize(&mut self, index: usize, pages: isize) {
        let (interest, zone) = (&mut self.interests[index], &self.zones[index]);
        self.load -= zone.prefix(interest.count).cost;
        self.bytes -= interest.bytes(zone);
        interest.count = interest.count.strict_add_signed(pages);
        interest.owes_trim |= interest.count < interest.kept;
        interest.kept = interest.kept.min(interest.count);
        self.load += zone.prefix(interest.count).cost;
        self.bytes += interest.bytes(zone);
        self.rank(index);
    }

    fn rank(&mut self, index: usize) {
        let (interest, zone) = (&self.interests[index], &self.zones[index]);
        let ships = |next: &Prefix| (next.ships - zone.prefix(interest.count).ships) as usize;
        let fits = |next| ships(next) * WHOLE_SHIP_BYTES <= self.largest_page;
        // A zone that has just lost a page is left alone, or it could gain and lose it for ever.
        let is_open = !interest.owes_trim && zone.prefixes.get(interest.count).is_some_and(fits);
        let bits = |page| interest.priority(zone, page).to_bits();
        self.next[index] = if is_open { bits(interest.count) } else { 0 };
        self.last[index] = interest.count.checked_sub(1).map_or(u32::MAX, bits);
    }

    fn most_wanted(&self) -> Option<(usize, f32)> {
        let most = self.next.iter().copied().max().filter(|&it| it != 0)?;
        Some((self.next.iter().rposition(|&it| it == most)?, f32::from_bits(most)))
    }

    fn least_wanted(&self) -> Option<(usize, f32)> {
        let least = self.last.iter().copied().min().filter(|&it| it != u32::MAX)?;
        Some((self.last.iter().position(|&it| it == least)?, f32::from_bits(least)))
    }
}

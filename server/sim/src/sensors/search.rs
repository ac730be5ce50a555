//! The search for a near enemy, a cell at a time. Its work is bounded however dense the battle.

use arrayvec::ArrayVec;
use glam::Vec3;
use myriad_protocol::{AllianceId, PlanetId};

use super::cells::{Blip, Cell, EnemyCells};
use super::{Contact, Sensors};
use crate::random::Random;
use crate::schedule::prefetch;
use crate::ships::{BATCH, Fixes, Target};
use crate::tiles::ChunkSlot;

/// A search takes the nearest of this many enemies, drawn at random so that fire is spread.
const SAMPLES_PER_CELL: usize = 3;
/// A search gives up once it has looked at more enemies than this.
const BUDGET: usize = 24;

/// Who looks for an enemy, and from where.
#[derive(Clone, Copy)]
pub(crate) struct Searcher {
    pub zone: PlanetId,
    pub side: AllianceId,
    pub from: Vec3,
    pub reach: f32,
    pub chunk: ChunkSlot,
}

pub(crate) struct Search<'a> {
    searcher: Searcher,
    cells: EnemyCells<'a>,
    random: Random,
    looked_at: usize,
}

type Samples<'a> = [&'a Blip; SAMPLES_PER_CELL];

impl<'a> Search<'a> {
    /// A few enemies of the next cell that has any. It reads none of them yet.
    #[inline]
    fn next_samples(&mut self) -> Option<Samples<'a>> {
        let enemies = (self.looked_at <= BUDGET).then(|| self.cells.next())??;
        let count = enemies.count();
        let (first, samples) = (self.random.below(count), count.min(SAMPLES_PER_CELL));
        self.looked_at += samples;
        // Neighbours in the list share a cache line, and are as good as random in space.
        Some(std::array::from_fn(|sample| {
            let index = first + sample.min(samples - 1);
            enemies.get(if index < count { index } else { index - count })
        }))
    }

    /// The nearest, if it was in reach when the grid was made.
    #[inline]
    fn pick(&self, samples: Samples) -> Option<Target> {
        let Searcher { from, reach, .. } = self.searcher;
        let distances = samples.map(|blip| blip.position.distance_squared(from));
        let nearest = (0..SAMPLES_PER_CELL).min_by_key(|&it| distances[it].to_bits())?;
        (distances[nearest] <= reach * reach).then_some(samples[nearest].target)
    }
}

impl<'a> Sensors<'a> {
    /// `None` if it would plainly find nobody.
    #[inline]
    pub(crate) fn begin_search(
        &self,
        searcher: Searcher,
        random: impl FnOnce() -> Random,
    ) -> Option<Search<'a>> {
        let (Searcher { zone, side, from, reach, .. }, grids) = (searcher, self.grids);
        let shells = if reach * grids.cells_per_unit <= 1.001 { 1 } else { 2 };
        let home = Cell::at(from, grids.cells_per_unit);
        let cells = grids.zones[zone.index()].enemies_around(home, shells, side)?;
        Some(Search { searcher, cells, random: random(), looked_at: 0 })
    }

    /// A near enemy that is truly within reach.
    pub(crate) fn search(
        &self,
        searcher: Searcher,
        random: impl FnOnce() -> Random,
    ) -> Option<Contact> {
        let mut search = self.begin_search(searcher, random)?;
        loop {
            let samples = search.next_samples()?;
            let found = search.pick(samples).and_then(|target| {
                self.confirm(&searcher, target, || self.course_of(target).position_at(self.now))
            });
            if found.is_some() {
                return found;
            }
        }
    }

    /// Carries out up to a [`BATCH`] of searches, and tells what each one that succeeds has `found`.
    ///
    /// A search alone waits for memory twice in each cell. These go in step, and wait together.
    pub(crate) fn search_all(
        &self,
        searches: &mut [Search],
        fixes: &mut Fixes,
        mut found: impl FnMut(usize, Contact),
    ) {
        let mut pending = ArrayVec::<_, BATCH>::from_iter(0..searches.len());
        let (mut sampled, mut picked) = (ArrayVec::<_, BATCH>::new(), ArrayVec::<_, BATCH>::new());
        while !pending.is_empty() {
            sampled.extend(
                pending.drain(..).filter_map(|it| Some((it, searches[it].next_samples()?))),
            );
            prefetch(sampled.iter().map(|(_, [first, .., last])| {
                first.position.x.to_bits() ^ last.position.z.to_bits()
            }));
            for (index, samples) in sampled.drain(..) {
                match searches[index].pick(samples) {
                    Some(target) => picked.push((index, target)),
                    None => pending.push(index),
                }
            }
            fixes.take(picked.iter().map(|&(_, target)| self.course_of(target)), self.now);
            for (lane, (index, target)) in picked.drain(..).enumerate() {
                match self.confirm(&searches[index].searcher, target, || fixes.get(lane).position) {
                    Some(contact) => found(index, contact),
                    None => pending.push(index),
                }
            }
        }
    }

    #[inline]
    fn confirm(
        &self,
        &Searcher { zone, side, from, reach, chunk }: &Searcher,
        target: Target,
        position: impl FnOnce() -> Vec3,
    ) -> Option<Contact> {
        let contact = self.identify(target, zone, side, position);
        contact.filter(|contact| self.near(chunk).reaches(from, contact, reach))
    }
}

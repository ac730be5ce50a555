//! One zone's units, sorted into cells so that the enemies near a point are quick to find.

use std::sync::LazyLock;

use glam::{IVec3, Vec3};
use myriad_protocol::AllianceId;
use myriad_protocol::insight::GridCell;
use serde::{Deserialize, Serialize};

use crate::ships::Target;

/// Cells along each axis. Indices wrap around, so no unit is ever outside the grid; a far one that
/// shares a cell merely fails the range check.
const SIDE: usize = 16;
const CELLS: usize = SIDE * SIDE * SIDE;
const ORIGIN: i32 = 65536;

/// The offsets to the cells up to two away, by shell and then nearest first.
static AROUND: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut offsets: Vec<_> = (0..125).map(|i| IVec3::new(i % 5, i / 5 % 5, i / 25) - 2).collect();
    offsets.sort_by_key(|offset| (offset.abs().max_element(), offset.length_squared()));
    offsets.into_iter().map(|offset| index_of(offset) as u16).collect()
});

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Blip {
    pub position: Vec3,
    pub target: Target,
    pub cell: Cell,
    pub alliance: AllianceId,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Cell(u16);

/// Empty while its zone is at peace.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "StoredCells")]
pub(super) struct Cells {
    /// By cell, and by alliance within a cell, so that a search steps over all its friends at once.
    blips: Vec<Blip>,
    /// The same, a run at a time, and one more that ends the last. A search reads these few lines in
    /// place of the many that the blips take up.
    #[serde(skip)]
    runs: Vec<Run>,
    /// Per cell that is not empty.
    #[serde(skip)]
    first_run: Vec<u32>,
    /// Who is in each cell, and who is in it or in any of the 26 that touch it. Most searches find
    /// nobody, and end after one look at the second.
    #[serde(skip)]
    inside: Alliances,
    #[serde(skip)]
    nearby: Alliances,
}

/// The blips of one alliance in one cell.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    cell: u16,
    alliance: AllianceId,
}

/// A cell's blips, less those of one alliance.
#[derive(Clone, Copy)]
pub(super) struct Enemies<'a> {
    blips: &'a [Blip],
    /// The alliance's own start here, and are this many.
    gap: u32,
    friends: u32,
}

/// The cells with enemies around one cell, nearest first.
pub(super) struct EnemyCells<'a> {
    cells: &'a Cells,
    offsets: std::slice::Iter<'static, u16>,
    home: Cell,
    alliance: AllianceId,
}

/// Per cell, the lowest alliance and the complement of the highest, which tell anybody whether it
/// holds an enemy. Both combine by their minimum.
#[derive(Clone, Default)]
struct Alliances(Vec<[u8; 2]>);

#[inline]
fn index_of(cell: IVec3) -> usize {
    let side = SIDE as i32;
    cell.z.wrapping_mul(side).wrapping_add(cell.y).wrapping_mul(side).wrapping_add(cell.x) as usize
        % CELLS
}

impl Cell {
    #[inline]
    pub(super) fn at(position: Vec3, cells_per_unit: f32) -> Self {
        Self(index_of(Self::coordinates(position, cells_per_unit)) as u16)
    }

    #[inline]
    fn coordinates(position: Vec3, cells_per_unit: f32) -> IVec3 {
        // Truncation is the floor once the coordinates are positive.
        (position * cells_per_unit + ORIGIN as f32).as_ivec3()
    }

    fn index(self) -> usize {
        usize::from(self.0) % CELLS
    }
}

impl Alliances {
    #[inline]
    fn has_enemy_of(&self, alliance: AllianceId, cell: usize) -> bool {
        let [lowest, highest] = self.0[cell];
        (lowest < alliance.0) | (highest < !alliance.0)
    }

    /// Combines each cell with its neighbours, an axis at a time, in loops that vectorise.
    fn spread(&self) -> Self {
        let spread = [1, SIDE, SIDE * SIDE].into_iter().fold(self.0.clone(), |mut cells, step| {
            let wrapped = [&cells[CELLS - step..], &cells, &cells[..step]].concat();
            let sides = wrapped.as_flattened().iter().zip(wrapped[2 * step..].as_flattened());
            for (middle, (&low, &high)) in cells.as_flattened_mut().iter_mut().zip(sides) {
                *middle = low.min(high).min(*middle);
            }
            cells
        });
        Self(spread)
    }
}

#[derive(Deserialize)]
struct StoredCells {
    blips: Vec<Blip>,
}

impl From<StoredCells> for Cells {
    fn from(StoredCells { blips }: StoredCells) -> Self {
        let mut cells = Self::default();
        if !blips.is_empty() {
            cells.fill(&blips);
        }
        cells
    }
}

impl Cells {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.blips.is_empty()
    }

    /// A counting sort of `blips`, in which each cell's must be in order of alliance.
    pub(super) fn fill(&mut self, blips: &[Blip]) {
        let mut starts = [0_u32; CELLS + 1];
        blips.iter().for_each(|blip| starts[blip.cell.index() + 1] += 1);
        starts.iter_mut().fold(0, |before, count| {
            *count += before;
            *count
        });
        blips.clone_into(&mut self.blips);
        for blip in blips {
            let next = &mut starts[blip.cell.index()];
            self.blips[*next as usize] = *blip;
            *next += 1;
        }
        self.find_runs();
        self.inside = Alliances(vec![[u8::MAX; 2]; CELLS]);
        for run in &self.runs[..self.runs.len() - 1] {
            let [lowest, highest] = &mut self.inside.0[usize::from(run.cell)];
            (*lowest, *highest) = (run.alliance.0.min(*lowest), !run.alliance.0);
        }
        self.nearby = self.inside.spread();
    }

    fn find_runs(&mut self) {
        self.runs.clear();
        self.first_run.resize(CELLS, 0);
        let mut start = 0;
        for run in self.blips.chunk_by(|a, b| (a.cell.0, a.alliance) == (b.cell.0, b.alliance)) {
            let (cell, alliance) = (run[0].cell.index() as u16, run[0].alliance);
            if self.runs.last().is_none_or(|last| last.cell != cell) {
                self.first_run[usize::from(cell)] = self.runs.len() as u32;
            }
            self.runs.push(Run { start, cell, alliance });
            start += run.len() as u32;
        }
        self.runs.push(Run { start, cell: u16::MAX, alliance: AllianceId(0) });
    }

    /// Who is in each cell, or `only` where one side is. A cell is placed where its first unit is.
    pub(super) fn occupied(
        &self,
        cells_per_unit: f32,
        only: Option<AllianceId>,
    ) -> impl Iterator<Item = GridCell> {
        self.blips.chunk_by(|a, b| a.cell.0 == b.cell.0).filter_map(move |blips| {
            let sides = blips.chunk_by(|a, b| a.alliance == b.alliance);
            let mut sides =
                sides.filter(|it| only.is_none_or(|only| it[0].alliance == only)).peekable();
            let corner = Cell::coordinates(sides.peek()?[0].position, cells_per_unit) - ORIGIN;
            let units = sides.map(|side| (side[0].alliance, side.len() as u32)).collect();
            Some(GridCell { corner: corner.as_i16vec3(), units })
        })
    }

    /// As far as `shells` (1 or 2) cells away. `None` if it is plain that there are none.
    #[inline]
    pub(super) fn enemies_around(
        &self,
        home: Cell,
        shells: usize,
        alliance: AllianceId,
    ) -> Option<EnemyCells<'_>> {
        let count = match shells {
            _ if self.is_empty() => return None,
            1 if !self.nearby.has_enemy_of(alliance, home.index()) => return None,
            1 => 27,
            _ => 125,
        };
        Some(EnemyCells { cells: self, offsets: AROUND[..count].iter(), home, alliance })
    }

    #[inline]
    fn enemies_in(&self, cell: usize, alliance: AllianceId) -> Enemies<'_> {
        let runs = &self.runs[self.first_run[cell] as usize..];
        let (first, mut end, mut gap, mut friends) = (runs[0].start, 0, 0, 0);
        for [run, next] in runs.array_windows().take_while(|it| usize::from(it[0].cell) == cell) {
            end = next.start;
            if run.alliance == alliance {
                (gap, friends) = (run.start - first, end - run.start);
            }
        }
        Enemies { blips: &self.blips[first as usize..end as usize], gap, friends }
    }
}

impl<'a> Iterator for EnemyCells<'a> {
    type Item = Enemies<'a>;

    #[inline]
    fn next(&mut self) -> Option<Enemies<'a>> {
        let Self { cells, home, alliance, .. } = *self;
        let mut around = self.offsets.by_ref().map(|&it| (home.index() + usize::from(it)) % CELLS);
        let cell = around.find(|&cell| cells.inside.has_enemy_of(alliance, cell))?;
        Some(cells.enemies_in(cell, alliance))
    }
}

impl<'a> Enemies<'a> {
    #[inline]
    pub(super) fn count(self) -> usize {
        self.blips.len() - self.friends as usize
    }

    #[inline]
    pub(super) fn get(self, index: usize) -> &'a Blip {
        &self.blips[index + if index < self.gap as usize { 0 } else { self.friends as usize }]
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::Tick;

    use super::*;
    use crate::random::{Purpose, Random};

    #[test]
    fn every_enemy_within_a_cells_width_is_offered_and_no_friend_is() {
        let mut random = Random::new(1, 0, Tick(0), Purpose::Search);
        let blip = |moon: u16| {
            // Wider than the grid, and on both sides of zero.
            let position = random.direction() * random.between([0.0, 12.0]);
            let alliance = AllianceId([0, 7, 255][usize::from(moon) / 500]);
            Blip {
                position,
                target: Target::Building { moon },
                cell: Cell::at(position, 1.0),
                alliance,
            }
        };
        let blips: Vec<_> = (0..1500).map(blip).collect();
        let mut cells = Cells::default();
        cells.fill(&blips);
        for (searcher, shells) in blips.iter().zip([1, 2].into_iter().cycle()) {
            let found = cells.enemies_around(searcher.cell, shells, searcher.alliance);
            let found: Vec<_> = (found.into_iter().flatten())
                .flat_map(|cell| (0..cell.count()).map(move |it| cell.get(it)))
                .collect();
            assert!(found.iter().all(|blip| blip.alliance != searcher.alliance));
            let mut near = blips.iter().filter(|blip| {
                blip.alliance != searcher.alliance
                    && blip.position.distance(searcher.position) < shells as f32 - 0.02
            });
            assert!(near.all(|enemy| found.iter().any(|blip| blip.target == enemy.target)));
        }
    }
}

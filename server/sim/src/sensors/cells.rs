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
static AROUND: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let mut offsets: Vec<_> = (0..125).map(|i| IVec3::new(i % 5, i / 5 % 5, i / 25) - 2).collect();
    offsets.sort_by_key(|offset| (offset.abs().max_element(), offset.length_squared()));
    offsets.into_iter().map(index_of).collect()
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
    #[serde(skip)]
    starts: Vec<u32>,
    /// Who is in each cell, and who is in it or in any of the 26 that touch it. Most searches find
    /// nobody, and end after one look at the second.
    #[serde(skip)]
    inside: Alliances,
    #[serde(skip)]
    nearby: Alliances,
}

/// Per cell, the lowest and the highest alliance, which tell anybody whether it holds an enemy.
#[derive(Clone, Default)]
struct Alliances {
    lowest: Vec<u8>,
    highest: Vec<u8>,
}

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
        self.lowest[cell] < alliance.0 || self.highest[cell] > alliance.0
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
        let (mut lowest, mut highest) = (vec![u8::MAX; CELLS], vec![0; CELLS]);
        self.starts.clear();
        self.starts.resize(CELLS + 2, 0);
        for blip in blips {
            let cell = blip.cell.index();
            self.starts[cell + 2] += 1;
            lowest[cell] = lowest[cell].min(blip.alliance.0);
            highest[cell] = blip.alliance.0;
        }
        self.starts.iter_mut().fold(0, |before, count| {
            *count += before;
            *count
        });
        blips.clone_into(&mut self.blips);
        for blip in blips {
            let next = &mut self.starts[blip.cell.index() + 1];
            self.blips[*next as usize] = *blip;
            *next += 1;
        }
        self.nearby =
            Alliances { lowest: spread(&lowest, u8::min), highest: spread(&highest, u8::max) };
        self.inside = Alliances { lowest, highest };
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

    /// For each cell with enemies that is `shells` (1 or 2) or fewer away, nearest first: its blips
    /// before those of `alliance`, and after them.
    #[inline]
    pub(super) fn enemies_around(
        &self,
        home: Cell,
        shells: usize,
        alliance: AllianceId,
    ) -> impl Iterator<Item = (&[Blip], &[Blip])> {
        let count = match shells {
            _ if self.is_empty() => 0,
            1 if !self.nearby.has_enemy_of(alliance, home.index()) => 0,
            1 => 27,
            _ => 125,
        };
        let cells = AROUND[..count].iter().map(move |offset| (home.index() + offset) % CELLS);
        cells.filter(move |&cell| self.inside.has_enemy_of(alliance, cell)).map(move |cell| {
            let blips = &self.blips[self.starts[cell] as usize..self.starts[cell + 1] as usize];
            if self.inside.lowest[cell] > alliance.0 || self.inside.highest[cell] < alliance.0 {
                return (blips, &[][..]);
            }
            let friends = blips.partition_point(|blip| blip.alliance < alliance);
            let after =
                friends + blips[friends..].partition_point(|blip| blip.alliance == alliance);
            (&blips[..friends], &blips[after..])
        })
    }
}

/// Combines each cell with its neighbours, an axis at a time, in loops that vectorise.
fn spread(cells: &[u8], combine: impl Fn(u8, u8) -> u8) -> Vec<u8> {
    [1, SIDE, SIDE * SIDE].into_iter().fold(cells.to_vec(), |cells, step| {
        let wrapped = [&cells[CELLS - step..], &cells, &cells[..step]].concat();
        let sides = wrapped.iter().zip(&wrapped[2 * step..]);
        sides
            .zip(&cells)
            .map(|((&low, &high), &middle)| combine(combine(low, high), middle))
            .collect()
    })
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
            let found: Vec<_> =
                found.flat_map(|(before, after)| before.iter().chain(after)).collect();
            assert!(found.iter().all(|blip| blip.alliance != searcher.alliance));
            let mut near = blips.iter().filter(|blip| {
                blip.alliance != searcher.alliance
                    && blip.position.distance(searcher.position) < shells as f32 - 0.02
            });
            assert!(near.all(|enemy| found.iter().any(|blip| blip.target == enemy.target)));
        }
    }
}

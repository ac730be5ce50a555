//! Keeps track of which parts of the window are taken, so that plates cover nothing.

use std::ops::Range;

use bevy_egui::egui::{Rect, Vec2};

/// Comparing every plate with every other would cost too much on a map of hundreds of planets.
const CELL: f32 = 4.0;

pub(crate) struct FreeSpace {
    taken: Vec<bool>,
    columns: usize,
}

impl FreeSpace {
    pub(crate) fn new(window: Vec2) -> Self {
        let (columns, rows) = ((window.x / CELL) as usize + 1, (window.y / CELL) as usize + 1);
        Self { taken: vec![false; columns * rows], columns }
    }

    pub(crate) fn is_free(&self, area: Rect) -> bool {
        self.rows(area).all(|cells| !self.taken[cells].contains(&true))
    }

    pub(crate) fn take(&mut self, area: Rect) {
        self.rows(area).for_each(|cells| self.taken[cells].fill(true));
    }

    /// The cells of each row that `area` mostly covers, as far as it is in the window.
    fn rows(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let columns = self.columns;
        let cell = |at: f32, limit: usize| ((at / CELL + 0.5) as usize).min(limit);
        let (left, right) = (cell(area.min.x, columns), cell(area.max.x, columns));
        let [top, bottom] = [area.min.y, area.max.y].map(|y| cell(y, self.taken.len() / columns));
        (top..bottom).map(move |row| row * columns + left..row * columns + right)
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{pos2, vec2};

    use super::*;

    #[test]
    fn only_overlapping_areas_clash_even_over_the_windows_edge() {
        let square = |x, y| Rect::from_min_size(pos2(x, y), vec2(40.0, 40.0));
        let mut room = FreeSpace::new(vec2(200.0, 100.0));
        room.take(square(180.0, -20.0));

        assert!(!room.is_free(square(150.0, 10.0)));
        assert!(
            [square(140.0, 0.0), square(180.0, 20.0), square(-20.0, 0.0), square(0.0, 900.0)]
                .into_iter()
                .all(|area| room.is_free(area))
        );
    }
}

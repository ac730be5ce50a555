//! Draws one graph: its lines or bands, and its axes.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use bevy_egui::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use myriad_protocol::history::{Sample, Series};
use myriad_protocol::{TICKS_PER_SECOND, Tick};
use myriad_view::WarView;
use myriad_view::words::{brief, grouped, minutes, title};

use crate::ui::kit::{paint_emblem, theme, write};

/// More lines than this cannot be told apart. As many again are drawn grey, and the rest not at all.
pub(super) const NAMED_LINES: usize = 10;
/// A young match fills only part of the width, so that its first seconds do not race across it.
const SHORTEST_SPAN: u32 = 20 * TICKS_PER_SECOND;
/// Planets are shares of one whole, and so few that level teams' lines would hide each other.
const STACKED: &str = "territory";

/// A series, with its place in each sample.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) place: usize,
    series: &'a Series,
}

impl Line<'_> {
    pub(super) fn name(self, war: &WarView) -> String {
        match self.series {
            Series::Team(team) => war.team_title(*team),
            Series::Named { name, .. } => title(name),
        }
    }

    pub(super) fn colour(self, war: &WarView) -> Color32 {
        match *self.series {
            Series::Team(team) => theme::team(&war.chart, team),
            Series::Named { colour: [r, g, b], .. } => Color32::from_rgb(r, g, b),
        }
    }

    pub(super) fn paint_mark(self, painter: &Painter, at: Pos2, radius: f32, war: &WarView) {
        match self.series.team() {
            Some(team) => paint_emblem(painter, at, radius, &war.chart, team),
            None => _ = painter.circle_filled(at, radius * 0.8, self.colour(war)),
        }
    }
}

pub(super) struct Plot<'a> {
    war: &'a WarView,
    /// The viewer's own team first, then the highest at present.
    pub(super) lines: Vec<Line<'a>>,
    is_stacked: bool,
    rect: Rect,
    /// The ticks from the left edge to the right, and the values from the bottom to the top.
    span: u32,
    values: RangeInclusive<u32>,
}

impl<'a> Plot<'a> {
    pub(super) fn new(war: &'a WarView, graph: &str, rect: Rect) -> Self {
        let (samples, is_stacked) = (war.history.samples(), graph == STACKED);
        let mut lines: Vec<_> =
            war.history.lines(graph).map(|(place, series)| Line { place, series }).collect();
        lines.sort_by_key(|line| {
            let is_own = war.team.is_some() && line.series.team() == war.team;
            Reverse((is_own, samples.last().map(|latest| latest.values[line.place])))
        });
        let values = if is_stacked {
            0..=samples.iter().map(|sample| total(sample, &lines)).max().unwrap_or(0).max(1)
        } else {
            lines.truncate(NAMED_LINES * 2);
            let all = samples.iter().flat_map(|it| lines.iter().map(|line| it.values[line.place]));
            value_range(all.clone().min().unwrap_or(0), all.max().unwrap_or(0))
        };
        let span = samples.last().map_or(0, |latest| latest.tick.0).max(SHORTEST_SPAN);
        Self { war, lines, is_stacked, rect, span, values }
    }

    pub(super) fn x(&self, tick: Tick) -> f32 {
        self.rect.left() + self.rect.width() * tick.0 as f32 / self.span as f32
    }

    fn y(&self, value: u32) -> f32 {
        let (bottom, top) = (*self.values.start(), *self.values.end());
        self.rect.bottom() - self.rect.height() * (value - bottom) as f32 / (top - bottom) as f32
    }

    fn trace(&self, value: impl Fn(&Sample) -> u32) -> Vec<Pos2> {
        let samples = self.war.history.samples().iter();
        samples.map(|sample| pos2(self.x(sample.tick), self.y(value(sample)))).collect()
    }

    pub(super) fn sample_near(&self, x: f32) -> Option<&'a Sample> {
        self.war.history.samples().iter().min_by_key(|it| (self.x(it.tick) - x).abs() as u32)
    }

    /// The grid, with its labels left of the plot and below it.
    pub(super) fn paint_axes(&self, painter: &Painter) {
        let (rect, hairline) = (self.rect, Stroke::new(1.0, theme::LINE.gamma_multiply(0.6)));
        let label = |at, align, text| write(painter, at, align, text, 10.5, theme::MUTED);
        let (bottom, top) = self.values.clone().into_inner();
        let step = round_step(top - bottom, rect.height() / 26.0, (0..10).flat_map(decade));
        // "12k" twice over would not do.
        let number = if step < 1000 { grouped } else { brief };
        for value in (bottom.div_ceil(step)..=top / step).map(|steps| steps * step) {
            painter.hline(rect.x_range(), self.y(value), hairline);
            label(pos2(rect.left() - 5.0, self.y(value)), Align2::RIGHT_CENTER, number(value));
        }
        let seconds = self.span / TICKS_PER_SECOND;
        let steps = [10, 15, 30].into_iter().chain((0..7).flat_map(decade).map(|step| step * 60));
        let step = round_step(seconds, rect.width() / 44.0, steps);
        for second in (0..=seconds).step_by(step as usize) {
            let at = pos2(self.x(Tick(second * TICKS_PER_SECOND)), rect.bottom());
            painter.vline(at.x, at.y..=at.y + 3.0, Stroke::new(1.0, theme::LINE));
            label(at + vec2(0.0, 4.0), Align2::CENTER_TOP, minutes(second));
        }
    }

    /// Each named series ends in its team's emblem, for those who cannot tell the colours apart.
    pub(super) fn paint(&self, painter: &Painter, width: f32) {
        match self.is_stacked {
            true => self.paint_bands(painter, width),
            false => self.paint_lines(painter, width),
        }
    }

    fn paint_lines(&self, painter: &Painter, width: f32) {
        for (rank, &line) in self.lines.iter().enumerate().rev() {
            let points = self.trace(|sample| sample.values[line.place]);
            let Some(&end) = points.last() else { return };
            if rank >= NAMED_LINES {
                painter.add(Shape::line(points, Stroke::new(1.0, theme::LINE)));
                continue;
            }
            painter.add(Shape::line(points, Stroke::new(width, line.colour(self.war))));
            line.paint_mark(painter, end, width + 2.2, self.war);
        }
    }

    /// The bands keep their order, the first team on top, over a grey one for all that are unnamed.
    fn paint_bands(&self, painter: &Painter, width: f32) {
        let mut stack = self.lines.clone();
        // Teams that have lost everything are part of the story, so go by the most ever held.
        let samples = self.war.history.samples();
        stack.sort_by_cached_key(|line| {
            Reverse(samples.iter().map(|it| it.values[line.place]).max())
        });
        let named = stack.len().min(NAMED_LINES * 2);
        stack[..named].sort_by_key(|line| line.place);

        let mut above = self.trace(|sample| total(sample, &stack));
        for (index, line) in stack[..named].iter().enumerate() {
            let below = self.trace(|sample| total(sample, &stack[index + 1..]));
            paint_band(painter, &above, &below, Stroke::new(width * 0.8, line.colour(self.war)));
            if let Some((top, bottom)) = above.last().zip(below.last())
                && bottom.y - top.y > width * 4.0
            {
                let beside = top.lerp(*bottom, 0.5) + vec2(width + 6.0, 0.0);
                line.paint_mark(painter, beside, width + 2.2, self.war);
            }
            above = below;
        }
        paint_band(painter, &above, &self.trace(|_| 0), Stroke::new(1.0, theme::MUTED));
    }
}

/// Fills between two traces, brightest under the upper one. Where they meet there is nothing.
fn paint_band(painter: &Painter, above: &[Pos2], below: &[Pos2], edge: Stroke) {
    let mut mesh = Mesh::default();
    for (&top, &bottom) in above.iter().zip(below) {
        mesh.colored_vertex(top, theme::DARK.lerp_to_gamma(edge.color, 0.55));
        mesh.colored_vertex(bottom, theme::DARK.lerp_to_gamma(edge.color, 0.24));
    }
    for corner in 2..mesh.vertices.len() as u32 {
        mesh.add_triangle(corner - 2, corner - 1, corner);
    }
    painter.add(mesh);
    let is_open = |index: usize| above.get(index).is_some_and(|top| *top != below[index]);
    let mut open = (0..above.len()).filter(|&index| is_open(index));
    if let Some(first) = open.next() {
        let last = open.next_back().unwrap_or(first);
        let stretch = &above[first.saturating_sub(1)..(last + 2).min(above.len())];
        painter.add(Shape::line(stretch.into(), edge));
    }
}

fn total(sample: &Sample, lines: &[Line]) -> u32 {
    lines.iter().map(|line| sample.values[line.place]).fold(0, u32::saturating_add)
}

/// From zero, unless all the lines would then be squeezed together at the top.
fn value_range(least: u32, most: u32) -> RangeInclusive<u32> {
    let bottom = if least > most / 2 { least - (most - least).max(most / 8).min(least) } else { 0 };
    bottom..=most.saturating_add((most - bottom) / 12 + 1)
}

fn decade(power: u32) -> [u32; 3] {
    [1, 2, 5].map(|step: u32| step.saturating_mul(10u32.pow(power)))
}

/// The first of the rising `steps` that divides `range` into no more than `parts`.
fn round_step(range: u32, parts: f32, mut steps: impl Iterator<Item = u32>) -> u32 {
    steps.find(|&step| range as f32 / step as f32 <= parts.max(2.0)).unwrap_or(range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axes_go_in_round_steps_from_one_planet_to_the_largest_number() {
        let step = |range| round_step(range, 5.0, (0..10).flat_map(decade));
        assert_eq!([1, 6, 33, 9400, u32::MAX].map(step), [1, 2, 10, 2000, 1_000_000_000]);
    }

    #[test]
    fn an_axis_holds_every_value_and_is_never_flat() {
        for (least, most) in [(0, 0), (1, 1), (150, 9000), (9000, 9400), (u32::MAX, u32::MAX)] {
            let range = value_range(least, most);
            assert!(range.contains(&least) && range.contains(&most) && range.start() < range.end());
        }
        assert_eq!([(150, 9000), (9000, 9600)].map(|(a, b)| *value_range(a, b).start()), [0, 7800]);
    }
}

//! A line chart over game time, as SVG.

use std::fmt::Write;

/// In the SVG's own units.
const SIZE: [f32; 2] = [360.0, 170.0];
const MARGIN: [f32; 4] = [20.0, 10.0, 20.0, 42.0];

pub(super) struct Line {
    /// A CSS colour.
    pub colour: &'static str,
    /// Minutes, and the value then.
    pub points: Vec<[f32; 2]>,
}

/// `title` must be markup already.
pub(super) fn svg(title: &str, lines: &[Line]) -> String {
    let most =
        |axis: usize| lines.iter().flat_map(|it| &it.points).map(|it| it[axis]).fold(1.0, f32::max);
    let ([width, height], [top, right, bottom, left]) = (SIZE, MARGIN);
    let (minutes, step) = (most(0), round_step(most(1)));
    let ceiling = (most(1) / step).ceil() * step;
    let x = |minute: f32| left + minute / minutes * (width - left - right);
    let y = |value: f32| height - bottom - value / ceiling * (height - top - bottom);

    let mut out = format!(
        r#"<svg viewBox="0 0 {width} {height}" role="img" aria-label="{title}"><text class="title" x="{left}" y="11">{title}</text>"#
    );
    for value in multiples(step, ceiling) {
        let (y, end, label) = (y(value), width - right, left - 5.0);
        write!(out, r#"<path class="grid" d="M{left} {y:.1}H{end}"/>"#).ok();
        write!(out, r#"<text x="{label}" y="{y:.1}" dy="3" text-anchor="end">{value}</text>"#).ok();
    }
    for minute in multiples(round_step(minutes), minutes) {
        let (x, y) = (x(minute), height - 6.0);
        write!(out, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{minute}:00</text>"#).ok();
    }
    for Line { colour, points } in lines {
        let points = points.iter().map(|&[at, value]| format!("{:.1},{:.1} ", x(at), y(value)));
        write!(out, r#"<polyline stroke="{colour}" points="{}"/>"#, String::from_iter(points)).ok();
    }
    out + "</svg>"
}

/// The least of 1, 2, 5, 10 and so on that goes into `span` no more than five times.
fn round_step(span: f32) -> f32 {
    let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10_f32.powi(power)));
    steps.find(|step| span / step <= 5.0).unwrap_or(span)
}

fn multiples(step: f32, up_to: f32) -> impl Iterator<Item = f32> {
    (0..=(up_to / step) as u32).map(move |count| count as f32 * step)
}

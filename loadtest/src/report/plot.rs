//! Draws figures of the timeline as SVG.

use std::fmt::{self, Write};

use super::Second;
use super::text::number;

const WIDTH: f64 = 460.0;
const HEIGHT: f64 = 200.0;
const LEFT: f64 = 54.0;
const RIGHT: f64 = WIDTH - 18.0;
const TOP: f64 = 34.0;
const BOTTOM: f64 = HEIGHT - 24.0;
/// Blue and orange, which every kind of colour vision tells apart.
const COLOURS: [&str; 2] = ["#2f7fd6", "#e0802b"];

/// A line's name, and its value in each second.
pub(super) type Series = (&'static str, fn(&Second) -> Option<f64>);

/// Writes one plot, unless its series have no values. The measurement is shaded.
pub(super) fn write(
    out: &mut String,
    title: &str,
    series: &[Series],
    timeline: &[Second],
) -> fmt::Result {
    let values = timeline.iter().flat_map(|second| series.iter().filter_map(|line| line.1(second)));
    let (Some(highest), Some(last)) = (values.reduce(f64::max), timeline.last()) else {
        return Ok(());
    };
    let (x_step, y_step) = (round_step(last.at_s / 6.0).max(1.0), round_step(highest / 4.0));
    let rungs = (highest / y_step).ceil().max(1.0);
    let x = |seconds: f64| LEFT + (RIGHT - LEFT) * seconds / last.at_s;
    let y = |value: f64| BOTTOM - (BOTTOM - TOP) * value / (rungs * y_step);

    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" "#)?;
    write!(out, r#"role="img" aria-label="{title}" font-size="11" fill="currentColor">"#)?;
    write!(out, r#"<text x="4" y="16" font-size="13" font-weight="600">{title}</text>"#)?;
    if let Some(first) = timeline.iter().find(|second| second.measuring) {
        let left = x(first.at_s - 1.0);
        let (width, height) = (RIGHT - left, BOTTOM - TOP);
        write!(out, r#"<rect x="{left:.1}" y="{TOP}" width="{width:.1}" height="{height}" "#)?;
        write!(out, r#"opacity=".06"/>"#)?;
    }
    for value in (0..=rungs as u32).map(|rung| f64::from(rung) * y_step) {
        let (height, label) = (y(value), number(Some(value)));
        write!(out, r#"<path d="M{LEFT} {height:.1}H{RIGHT}" stroke="gray" opacity=".3"/>"#)?;
        text(out, LEFT - 6.0, height + 4.0, "end", "currentColor", &label)?;
    }
    for seconds in (0..=(last.at_s / x_step) as u32).map(|mark| f64::from(mark) * x_step) {
        text(out, x(seconds), BOTTOM + 16.0, "middle", "currentColor", &format!("{seconds} s"))?;
    }
    for (index, (&(name, value), colour)) in series.iter().zip(COLOURS).enumerate() {
        let from_right = (series.len() - 1 - index) as f64 * 44.0;
        text(out, RIGHT - from_right, 16.0, "end", colour, name)?;
        write!(out, r#"<path fill="none" stroke="{colour}" stroke-width="2" "#)?;
        write!(out, r#"stroke-linecap="round" stroke-linejoin="round" d=""#)?;
        // Two seconds without a sample break the line; one is only the phase of a report.
        let mut previous = f64::NEG_INFINITY;
        for (at, value) in timeline.iter().filter_map(|s| Some((s.at_s, value(s)?))) {
            let pen = if at - previous < 2.5 { 'L' } else { 'M' };
            write!(out, "{pen}{:.1} {:.1}h0", x(at), y(value))?;
            previous = at;
        }
        write!(out, r#""/>"#)?;
    }
    writeln!(out, "</svg>")
}

fn text(out: &mut String, x: f64, y: f64, anchor: &str, colour: &str, words: &str) -> fmt::Result {
    write!(
        out,
        r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{colour}">{words}</text>"#
    )
}

/// The least of 1, 2, 5, 10, 20 and so on, or their tenths, that is no less than `step`.
fn round_step(step: f64) -> f64 {
    let decade = 10_f64.powf(step.max(0.01).log10().floor());
    [1.0, 2.0, 5.0].map(|n| n * decade).into_iter().find(|&n| n >= step).unwrap_or(10.0 * decade)
}

//! The two grids: the cells in which fighters search, and those that find a point's planet.

use bevy::prelude::{Vec3, vec3};
use bevy_egui::egui::ecolor::Hsva;
use bevy_egui::egui::{Align2, Color32, Stroke};
use myriad_protocol::insight::{GridCell, NearestSlice, UnitGrid};
use myriad_protocol::{AllianceId, PlanetId};
use myriad_view::words::counted;

use crate::ui::insight::debug_draw::{DebugDraw, Legend};
use crate::ui::kit::{theme, write};

/// A cell that is narrower on screen than these has no room for its figures.
const UNITS_LEGIBLE: f32 = 44.0;
const CANDIDATES_LEGIBLE: f32 = 15.0;
const CONTESTED: Color32 = Color32::WHITE;

fn square(corner: Vec3, side: f32) -> [Vec3; 4] {
    [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, z)| corner + vec3(x, 0.0, z) * side)
}

pub(super) fn units(draw: &DebugDraw, grid: &UnitGrid) -> Legend {
    let chart = &draw.war.chart;
    let colour_of = |side: AllianceId| {
        let first = chart.team_ids().find(|&team| chart.team(team).alliance == side);
        first.map_or(theme::MUTED, |team| theme::team_text(chart, team))
    };
    let count = |cell: &GridCell| cell.units.iter().fold(0_u32, |sum, it| sum.saturating_add(it.1));
    let mut cells: Vec<_> = grid.zones.iter().flat_map(|(_, cells)| cells).collect();
    cells.sort_by_key(|cell| count(cell));
    let fullest = cells.last().map_or(1, |cell| count(cell)) as f32;

    for &cell in &cells {
        let colour = match cell.units[..] {
            [(side, _)] => colour_of(side),
            _ => CONTESTED,
        };
        // A stray ship's cell is a ghost, so that the crowded ones can be made out.
        let presence = (count(cell) as f32 / fullest).powf(0.35);
        let inset = grid.cell * 0.06;
        let (side, corner) = (grid.cell - 2.0 * inset, cell.corner.as_vec3() * grid.cell + inset);
        let (floor, roof) = (square(corner, side), square(corner + Vec3::Y * side, side));
        let stroke = Stroke::new(0.8 + presence, colour.gamma_multiply(0.25 + 0.75 * presence));
        if draw.viewport.project(corner).is_some_and(|seen| seen.scale * grid.cell < UNITS_LEGIBLE)
        {
            // From afar, twelve edges a cell are only a blur.
            let middle = square(corner + Vec3::Y * side / 2.0, side);
            draw.face(&middle, colour.gamma_multiply(0.15 + 0.5 * presence));
            draw.outline(&middle, Stroke { width: 1.0, ..stroke });
            continue;
        }
        draw.face(&floor, colour.gamma_multiply(0.2 * presence));
        [floor, roof].iter().for_each(|face| draw.outline(face, stroke));
        floor.into_iter().zip(roof).for_each(|(low, high)| draw.line([low, high], stroke));
    }
    for cell in cells.iter().rev().take(16) {
        let middle = draw.spot((cell.corner.as_vec3() + 0.5) * grid.cell);
        let Some((mut at, _)) = middle.filter(|it| it.1 * grid.cell >= UNITS_LEGIBLE) else {
            continue;
        };
        at.y -= 6.5 * cell.units.len() as f32;
        for &(side, units) in &cell.units {
            let text = counted(units, "unit");
            at.y = draw.label(at, Align2::CENTER_TOP, text, colour_of(side)).bottom();
        }
    }
    grid.zones.iter().for_each(|&(zone, _)| _ = draw.name(zone, theme::TEXT));

    let mut caption = format!(
        "Fighters search these cubes of {:.0} units for targets. Only a zone with enemies in it has \
         any: {} in {} here.",
        grid.cell,
        counted(cells.len() as u32, "cell"),
        counted(grid.zones.len() as u32, "zone"),
    );
    if grid.is_cut_short {
        caption += " Those further out are not shown.";
    }
    let one_side =
        cells.iter().find(|cell| cell.units.len() == 1).map(|it| colour_of(it.units[0].0));
    let keys = [
        (CONTESTED, "Enemies share the cell"),
        (one_side.unwrap_or(theme::MUTED), "One side has it to itself"),
    ];
    Legend { caption, keys: keys.map(|(colour, meaning)| (colour, meaning.into())).into() }
}

pub(super) fn nearest(draw: &DebugDraw, slice: &NearestSlice) -> Legend {
    let hue = |planet: PlanetId| (f32::from(planet.0) * 0.618_034).fract();
    let tint = |planet, value| Color32::from(Hsva::new(hue(planet), 0.7, value, 1.0));
    let side = usize::from(slice.side);
    let corner = |index| slice.middle(index) - vec3(0.5, 0.0, 0.5) * slice.cell;
    let inset = slice.cell * 0.04;
    for (index, cell) in slice.cells.iter().enumerate() {
        let tile = square(corner(index) + vec3(inset, 0.0, inset), slice.cell - 2.0 * inset);
        draw.face(&tile, tint(cell.nearest, 0.6).gamma_multiply(0.45));
    }
    for (index, cell) in slice.cells.iter().enumerate() {
        let [_, right, far, left] = square(corner(index), slice.cell);
        let beside = slice.cells.get(index + 1).filter(|_| (index + 1) % side != 0);
        for (other, edge) in [(beside, [right, far]), (slice.cells.get(index + side), [left, far])]
        {
            if other.is_some_and(|other| other.nearest != cell.nearest) {
                draw.line(edge, Stroke::new(1.2, theme::TEXT.gamma_multiply(0.7)));
            }
        }
        if let Some((at, scale)) = draw.spot(slice.middle(index))
            && scale * slice.cell >= CANDIDATES_LEGIBLE
        {
            let size = if scale * slice.cell > 40.0 { 13.0 } else { 9.0 };
            let colour = tint(cell.nearest, 0.9);
            write(&draw.painter, at, Align2::CENTER_CENTER, cell.candidates, size, colour);
        }
    }
    let mut planets: Vec<_> = slice.cells.iter().map(|cell| cell.nearest).collect();
    planets.sort_unstable();
    planets.dedup();
    for &planet in planets.iter().filter(|_| planets.len() <= 100) {
        if let Some((at, radius)) = draw.disc(planet) {
            draw.painter.circle_stroke(at, radius + 1.0, Stroke::new(2.0, tint(planet, 1.0)));
            draw.name(planet, tint(planet, 1.0));
        }
    }

    let listed = slice.cells.iter().map(|cell| f32::from(cell.candidates));
    let caption = format!(
        "Layer {} of {side}, in cubes of {:.0} units. A cell has the colour of the planet nearest to \
         its middle. Its number is how many of the {} planets a lookup there must measure: {:.1} on \
         average.",
        u32::from(slice.layer) + 1,
        slice.cell,
        draw.war.chart.planets.len(),
        listed.sum::<f32>() / slice.cells.len().max(1) as f32,
    );
    Legend { caption, keys: Vec::new() }
}

//! Lays the graphs out: the report's page, the results' row, and the scoreboard's small one.

use bevy_egui::egui::{
    Align2, Color32, Grid, Rect, Response, RichText, Sense, Stroke, Ui, Vec2, vec2,
};
use myriad_protocol::history::{Graph, Sample};
use myriad_view::WarView;
use myriad_view::words::{grouped, title};

use super::plot::{NAMED_LINES, Plot};
use crate::ui::kit::{caption, label, muted, reserve, theme, write};

const GAP: f32 = 8.0;
const LEGEND: f32 = 22.0;
/// More would have no width left.
const MOST_IN_A_ROW: usize = 8;

/// The first graph is as wide as the page, and the others share the row under it.
pub(crate) fn page(ui: &mut Ui, war: &WarView, height: f32) {
    let Some((first, others)) = war.history.graphs().split_first() else {
        ui.label(muted("No graphs have arrived yet."));
        return;
    };
    let height = (height - LEGEND - 2.0 * GAP) / 2.0;
    legend(ui, war, first);
    row(ui, war, std::slice::from_ref(first), height);
    row(ui, war, others, height);
}

pub(crate) fn row(ui: &mut Ui, war: &WarView, graphs: &[Graph], height: f32) {
    let graphs = &graphs[..graphs.len().min(MOST_IN_A_ROW)];
    let width = (ui.available_width() + GAP) / graphs.len().max(1) as f32 - GAP;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        graphs.iter().for_each(|graph| card(ui, war, graph, vec2(width, height)));
    });
}

/// The first graph, without axes.
pub(crate) fn thumbnail(ui: &mut Ui, war: &WarView, height: f32) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    ui.painter().rect_filled(rect, 2, if response.hovered() { theme::RAISED } else { theme::DARK });
    if let Some(graph) = war.history.graphs().first() {
        let inner = Rect::from_min_max(rect.min + vec2(3.0, 16.0), rect.max - vec2(15.0, 3.0));
        let name = format!("{} over time", graph.name).to_uppercase();
        write(ui.painter(), rect.min + vec2(3.0, 2.0), Align2::LEFT_TOP, name, 9.5, theme::MUTED);
        Plot::new(war, &graph.name, inner).paint(ui.painter(), 1.3);
    }
    response
}

fn legend(ui: &mut Ui, war: &WarView, graph: &Graph) {
    let rect = reserve(ui, vec2(ui.available_width(), LEGEND));
    let (painter, mut at) = (ui.painter_at(rect), rect.left_center() + vec2(8.0, 0.0));
    let lines = Plot::new(war, &graph.name, rect).lines;
    let mut named = 0;
    for line in lines.iter().take(NAMED_LINES) {
        if at.x > rect.right() - 130.0 {
            break;
        }
        line.paint_mark(&painter, at, 4.5, war);
        let name = line.name(war);
        at.x = write(&painter, at + vec2(10.0, 0.0), Align2::LEFT_CENTER, name, 13.0, theme::TEXT)
            .right()
            + 17.0;
        named += 1;
    }
    if let more @ 1.. = graph.series.len().saturating_sub(named) {
        write(&painter, at, Align2::LEFT_CENTER, format!("and {more} more"), 12.0, theme::MUTED);
    }
}

fn card(ui: &mut Ui, war: &WarView, graph: &Graph, size: Vec2) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3, theme::DARK);
    let corner = rect.left_top() + vec2(10.0, 22.0);
    let name =
        write(&painter, corner, Align2::LEFT_BOTTOM, title(&graph.name), 14.5, Color32::WHITE);
    let beside = name.right_bottom() + vec2(7.0, -1.0);
    write(&painter, beside, Align2::LEFT_BOTTOM, &graph.unit, 11.5, theme::MUTED);

    let mut inner = Rect::from_min_max(rect.min + vec2(44.0, 32.0), rect.max - vec2(16.0, 22.0));
    // Teams are named once for all graphs, but other series need a legend of their own.
    if graph.series.iter().any(|series| series.team().is_none()) {
        let mut at = corner + vec2(4.0, 10.0);
        for line in Plot::new(war, &graph.name, inner).lines {
            line.paint_mark(&painter, at, 3.5, war);
            let text = at + vec2(7.0, 0.0);
            at.x = write(&painter, text, Align2::LEFT_CENTER, line.name(war), 11.0, theme::TEXT)
                .right()
                + 10.0;
        }
        inner.min.y += 14.0;
    }
    let plot = Plot::new(war, &graph.name, inner);
    plot.paint_axes(&painter);
    plot.paint(&painter, 1.8);

    if let Some(sample) = response.hover_pos().and_then(|at| plot.sample_near(at.x)) {
        painter.vline(plot.x(sample.tick), inner.y_range(), Stroke::new(1.0, Color32::WHITE));
        response.on_hover_ui_at_pointer(|ui| readout(ui, war, &plot, sample));
    }
}

fn readout(ui: &mut Ui, war: &WarView, plot: &Plot, sample: &Sample) {
    let mut lines: Vec<_> = plot.lines.iter().take(NAMED_LINES).collect();
    lines.sort_by_key(|line| std::cmp::Reverse(sample.values[line.place]));
    ui.spacing_mut().interact_size.y = 15.0;
    ui.label(caption(&format!("At {}", sample.tick.clock())));
    Grid::new("readout").spacing(vec2(6.0, 1.0)).min_col_width(10.0).show(ui, |ui| {
        for line in lines {
            let mark = reserve(ui, Vec2::splat(10.0));
            line.paint_mark(ui.painter(), mark.center(), 4.0, war);
            ui.label(RichText::new(line.name(war)).size(12.5));
            label(ui, grouped(sample.values[line.place]), 12.5, Color32::WHITE);
            ui.end_row();
        }
    });
}

//! Events as lines to read and click, and the report's page of all of them.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align2, Color32, CursorIcon, Sense, Ui, vec2};
use myriad_protocol::PlanetId;
use myriad_protocol::history::{Event, EventKind, Word};
use myriad_view::WarView;

use crate::ui::kit::{append, muted, paint_emblem, scrolling, theme, write};

/// A click on an event comes this near: the planet and the fight around it are in view.
pub(crate) const VISIT_DISTANCE: f32 = 230.0;
const ROW: f32 = 24.0;
/// The room for the time and the emblem.
const GUTTER: f32 = 52.0;

/// The events that this client has words for, the latest first.
pub(crate) fn latest(war: &WarView) -> impl Iterator<Item = (&Event, Vec<Word>)> {
    war.events().filter_map(|event| Some((event, event.sentence(&war.chart)?)))
}

/// A sentence with each team in its colour.
pub(crate) fn coloured(war: &WarView, words: &[Word], size: f32, foreground: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for word in words {
        let (text, colour) = match word {
            Word::Text(text) => (text.clone(), foreground),
            Word::Team(team) => (war.team_title(*team), theme::team_text(&war.chart, *team)),
        };
        append(&mut job, &text, size, colour);
    }
    job
}

/// One event, wrapped to the width. If it is clicked, gives the planet to go to.
pub(crate) fn line(
    ui: &mut Ui,
    war: &WarView,
    (event, words): (&Event, Vec<Word>),
    size: f32,
) -> Option<PlanetId> {
    let is_routine = [EventKind::CAPTURE, EventKind::BATTLE].contains(&event.kind);
    let mut job = coloured(war, &words, size, if is_routine { theme::TEXT } else { theme::ACCENT });
    job.wrap.max_width = ui.available_width() - GUTTER;
    let text = ui.painter().layout_job(job);
    let height = (text.size().y + 6.0).max(size + 10.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());

    let painter = ui.painter();
    let freshness = 1.0 - war.tick.since(event.tick).seconds() / 4.0;
    let lit = if response.hovered() { 1.0 } else { freshness.max(0.0) };
    painter.rect_filled(rect, 2, theme::RAISED.gamma_multiply(lit));
    let top = rect.left_top() + vec2(0.0, (height - text.size().y) / 2.0);
    let first_line = top + vec2(0.0, size * 0.62);
    let time = event.tick.clock();
    write(painter, first_line + vec2(32.0, 0.0), Align2::RIGHT_CENTER, time, 10.5, theme::MUTED);
    if let Some(team) = event.team {
        paint_emblem(painter, first_line + vec2(42.0, 0.0), 4.0, &war.chart, team);
    }
    painter.galley(top + vec2(GUTTER, 0.0), text, theme::TEXT);

    let place = event.planet.or_else(|| war.whereabouts(event.team?))?;
    response.on_hover_cursor(CursorIcon::PointingHand).clicked().then_some(place)
}

pub(crate) fn page(ui: &mut Ui, war: &WarView, height: f32) -> Option<PlanetId> {
    let (mut events, mut clicked) = (Vec::from_iter(latest(war)), None);
    if events.is_empty() {
        ui.label(muted("Nothing has happened yet."));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = height.min(events.len() as f32 * ROW);
    let list = scrolling(height).id_salt("events");
    list.show_rows(ui, ROW, events.len(), |ui, rows| {
        for event in events.drain(rows) {
            clicked = clicked.or(line(ui, war, event, ROW - 10.0));
        }
    });
    clicked
}

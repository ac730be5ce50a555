//! The panel in which a server's owner sets the game's speed and tunes its figures.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Align2, Button, Color32, Label, Layout, RichText, ScrollArea, Slider, SliderClamping,
    TextEdit, Ui, vec2,
};
use myriad_protocol::control::{Figure, FigureKey, Request};
use myriad_view::words::title;

use crate::link::{Link, SendRequest, speed_after};
use crate::settings::Action;
use crate::state::{Feedback, ShownWar};
use crate::ui::kit::{
    Canvas, EDGE, TOP, caption, choice, corner, from_the_right, label, note, panel, side_floor,
    theme,
};
use crate::ui::open::Overlays;

const WIDTH: f32 = 318.0;
const SPEEDS: [(f32, &str, &str); 6] = [
    (0.25, "¼×", "A quarter of normal speed"),
    (0.5, "½×", "Half speed"),
    (1.0, "1×", "Normal speed"),
    (2.0, "2×", "Twice normal speed"),
    (4.0, "4×", "Four times normal speed"),
    (8.0, "8×", "Eight times normal speed"),
];
/// A slider reaches this many times the figure that the match began with, and as far below it.
const SLIDERS_REACH: f64 = 5.0;

#[derive(Default)]
pub(super) struct TuningForm {
    group: String,
    /// The figure being dragged or typed, and its text so far. Only the final value is sent,
    /// because each change is kept in the match's log and announced to everybody.
    draft: Option<(FigureKey, String)>,
}

/// Anybody's keys ask, so that somebody who may not is told why by the server.
pub(super) fn change_speed(
    mut actions: MessageReader<Action>,
    (link, war): (Res<Link>, Option<Res<ShownWar>>),
    mut requests: MessageWriter<SendRequest>,
) {
    let present = link.controls().map_or(1.0, |controls| controls.speed);
    let wanted = actions.read().fold(present, |speed, &action| speed_after(action, speed));
    // In a rewind, the keys are the timeline's.
    if wanted != present && war.is_none_or(|war| war.rewound.is_none()) {
        requests.write(SendRequest(Request::SetSpeed(wanted)));
    }
}

pub(super) fn show(
    canvas: Res<Canvas>,
    link: Res<Link>,
    mut overlays: ResMut<Overlays>,
    (mut requests, mut feedback): (MessageWriter<SendRequest>, MessageWriter<Feedback>),
    mut form: Local<TuningForm>,
) {
    let Some(controls) = link.controls().filter(|_| overlays.tuning) else {
        if std::mem::take(&mut overlays.tuning) {
            feedback.write(Feedback::Refused("Only whoever runs this server can tune it.".into()));
        }
        return;
    };
    let height = canvas.content_rect().height() - TOP - side_floor(&canvas) - 124.0;
    let mut ask = |request| _ = requests.write(SendRequest(request));
    panel(&canvas, corner("tuning", Align2::RIGHT_TOP, vec2(EDGE, TOP)), |ui| {
        ui.ctx().move_to_top(ui.layer_id());
        ui.set_width(WIDTH);
        ui.set_height(height);
        ui.horizontal(|ui| {
            label(ui, "Speed and tuning", 16.0, Color32::WHITE);
            from_the_right(ui, |ui| overlays.tuning = !ui.button("Close").clicked());
        });
        if let Some(speed) = choice(ui, Some(controls.speed), &SPEEDS) {
            ask(Request::SetSpeed(speed));
        }
        ui.add_space(4.0);
        ui.label(caption("Figures"));
        form.choose_group(ui, &controls.figures);
        note(ui, "A change lasts for this match, and everybody is told.");
        let group = form.group.clone();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for figure in controls.figures.iter().filter(|it| split(&it.key).0 == group) {
                match ui.horizontal(|ui| form.row(ui, figure)).inner {
                    Some(Ok(value)) if value != figure.value => {
                        ask(Request::Tune(figure.key.clone(), value));
                    }
                    Some(Err(typed)) => {
                        let why =
                            format!("\"{typed}\" is not a number; type one such as 12 or 0.5.");
                        feedback.write(Feedback::Refused(why));
                    }
                    _ => {}
                }
            }
        });
    });
}

/// `ships.frigate.gun.range` is `gun.range` of the group `frigate`, and `ai.near` is in `ai`.
fn split(key: &str) -> (&str, &str) {
    let key = key.strip_prefix("ships.").unwrap_or(key);
    key.split_once('.').unwrap_or(("", key))
}

impl TuningForm {
    fn choose_group(&mut self, ui: &mut Ui, figures: &[Figure]) {
        let groups = || figures.chunk_by(|a, b| split(&a.key).0 == split(&b.key).0);
        if !groups().any(|group| split(&group[0].key).0 == self.group) {
            self.group = figures.first().map_or("", |first| split(&first.key).0).to_owned();
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for group in groups() {
                let name = split(&group[0].key).0;
                let label = if name == "ai" { "AI".to_owned() } else { title(name) };
                let mark = if group.iter().any(|it| it.value != it.original) { " •" } else { "" };
                let label = RichText::new(label + mark).size(12.5);
                if ui.add(Button::new(label).selected(name == self.group)).clicked() {
                    self.group = name.to_owned();
                }
            }
        });
    }

    /// Gives the value that was settled on, or what was typed in its place.
    fn row(&mut self, ui: &mut Ui, figure: &Figure) -> Option<Result<f64, String>> {
        let is_changed = figure.value != figure.original;
        let draft = self.draft.take_if(|draft| draft.0 == figure.key);
        let mut text = draft.map_or_else(|| figure.value.to_string(), |draft| draft.1);

        let name = RichText::new(title(&split(&figure.key).1.replace('.', " "))).size(12.5);
        let name = name.color(if is_changed { theme::ACCENT } else { theme::TEXT });
        ui.allocate_ui_with_layout(vec2(138.0, 24.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(138.0);
            ui.add(Label::new(name).truncate()).on_hover_text(figure.key.as_str());
        });

        let mut value = text.parse().ok().filter(|it: &f64| it.is_finite()).unwrap_or(figure.value);
        let usual = if figure.original > 0.0 { figure.original } else { 1.0 / SLIDERS_REACH };
        let slider = Slider::new(&mut value, usual / SLIDERS_REACH..=usual * SLIDERS_REACH);
        ui.spacing_mut().slider_width = 84.0;
        let slider =
            ui.add(slider.logarithmic(true).clamping(SliderClamping::Never).show_value(false));
        if slider.changed() {
            text = tidy(value, figure.is_whole).to_string();
        }
        let field = TextEdit::singleline(&mut text).char_limit(12).horizontal_align(Align::RIGHT);
        let field = ui.add_sized(vec2(50.0, 20.0), field);
        let undo = ui.add_visible(is_changed, Button::new("⟲").small());
        if undo.on_hover_text(format!("Back to {}", figure.original)).clicked() {
            return Some(Ok(figure.original));
        }
        if slider.is_pointer_button_down_on() || field.has_focus() {
            self.draft = Some((figure.key.clone(), text));
            return None;
        }
        let is_settled = slider.changed() || slider.drag_stopped() || field.lost_focus();
        is_settled.then(|| text.trim().replace(',', ".").parse().or(Err(text)))
    }
}

/// Two significant digits are as fine as a short slider can be set.
fn tidy(value: f64, is_whole: bool) -> f64 {
    let value = format!("{value:.1e}").parse().unwrap_or(value);
    if is_whole { value.round() } else { value }
}

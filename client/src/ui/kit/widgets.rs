//! The pieces that every screen is made of.

use bevy::ecs::system::SystemParam;
use bevy::prelude as bevy_types;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    self, Align, Align2, Area, Atom, Button, Color32, ComboBox, Context, Id, Label, Layout,
    Painter, Pos2, Rect, Response, RichText, ScrollArea, Sense, Ui, Vec2, vec2,
};
use myriad_protocol::{Chart, TeamId};

use super::emblems::paint_emblem;
use super::theme;
use crate::settings::{Action, Settings};

pub(crate) fn pos(at: bevy_types::Vec2) -> Pos2 {
    Pos2::new(at.x, at.y)
}

/// A glass panel at a `corner`. Gives the space that it took.
pub(crate) fn panel(context: &Context, area: Area, contents: impl FnOnce(&mut Ui)) -> Rect {
    area.show(context, |ui| theme::glass().show(ui, contents)).response.rect
}

/// A titled box in the middle that dims and blocks everything else. True if clicked outside.
pub(crate) fn dialog(
    context: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    let modal = egui::Modal::new(Id::new(title))
        .frame(theme::solid(20))
        .backdrop_color(Color32::from_black_alpha(170));
    let shown = modal.show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - 60.0));
        heading(ui, title, theme::TEXT);
        contents(ui);
    });
    shown.backdrop_response.clicked()
}

pub(crate) fn heading(ui: &mut Ui, text: &str, colour: Color32) {
    ui.label(RichText::new(text.to_uppercase()).size(21.0).extra_letter_spacing(4.0).color(colour));
    let rule = reserve(ui, vec2(36.0, 2.0));
    ui.painter().rect_filled(rule, 0, theme::ACCENT);
    ui.add_space(6.0);
}

pub(crate) fn caption(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).size(10.0).extra_letter_spacing(1.4).color(theme::MUTED)
}

pub(crate) fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::MUTED)
}

/// The one button on a screen that most people want.
pub(crate) fn primary(text: &str) -> Button<'static> {
    centred(RichText::new(text).color(Color32::BLACK).size(15.0))
        .fill(theme::ACCENT)
        .min_size(vec2(110.0, 30.0))
}

pub(crate) fn secondary(text: &str) -> Button<'static> {
    centred(text.into()).min_size(vec2(80.0, 30.0))
}

/// A button whose text stays in the middle however wide it is made.
pub(crate) fn centred(text: RichText) -> Button<'static> {
    Button::new((Atom::grow(), text, Atom::grow())).gap(0.0)
}

/// The rows of a table that reads down each of its columns in turn.
pub(crate) fn in_columns<T>(
    items: &[T],
    columns: usize,
) -> impl Iterator<Item = impl Iterator<Item = &T>> {
    let rows = items.len().div_ceil(columns);
    (0..rows).map(move |row| items.iter().skip(row).step_by(rows))
}

/// A row of buttons of which one is lit. Gives the one that was clicked.
pub(crate) fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: Option<T>,
    options: &[(T, &str, impl AsRef<str>)],
) -> Option<T> {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut chosen = None;
        for &(value, label, ref meaning) in options {
            let button = ui.add(Button::new(label).selected(current == Some(value)));
            chosen = chosen.or(button.on_hover_text(meaning.as_ref()).clicked().then_some(value));
        }
        chosen
    });
    row.inner
}

/// The same for a value that the click changes.
pub(crate) fn choose<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str, &str)]) {
    *value = choice(ui, Some(*value), options).unwrap_or(*value);
}

/// A row whose contents start from the right.
pub(crate) fn from_the_right(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), contents);
}

/// What is left of such a row.
pub(crate) fn from_the_left(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::left_to_right(Align::Center), contents);
}

/// Four corners around a point, `reach` from it.
pub(crate) fn brackets(painter: &Painter, at: Pos2, reach: f32, arm: f32) {
    for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let corner = at + vec2(x, y) * reach;
        let arms = vec![corner - vec2(x * arm, 0.0), corner, corner - vec2(0.0, y * arm)];
        painter.line(arms, (1.5, Color32::WHITE));
    }
}

/// Room for the caller to paint in.
pub(crate) fn reserve(ui: &mut Ui, size: Vec2) -> Rect {
    ui.allocate_exact_size(size, Sense::hover()).0
}

/// A line of a list, which the caller paints. Painting costs far less than nested widgets.
pub(crate) fn row(ui: &mut Ui, height: f32, selected: bool) -> (Rect, Response) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    if selected || response.hovered() {
        ui.painter().rect_filled(rect, 2, theme::RAISED);
    }
    if selected {
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 2.0), 0, theme::ACCENT);
    }
    (rect.shrink2(vec2(6.0, 0.0)), response)
}

pub(crate) fn write(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: impl ToString,
    size: f32,
    colour: Color32,
) -> Rect {
    painter.text(at, align, text, egui::FontId::proportional(size), colour)
}

/// A rectangle in whose corners and at whose sides text is painted.
pub(crate) struct Cell<'a>(pub(crate) &'a Painter, pub(crate) Rect);

impl Cell<'_> {
    /// `inset` is from the side or corner that `align` names.
    pub(crate) fn write(
        &self,
        align: Align2,
        inset: [f32; 2],
        text: impl ToString,
        size: f32,
        colour: Color32,
    ) -> Rect {
        let at = align.pos_in_rect(&self.1) - align.to_sign() * Vec2::from(inset);
        write(self.0, at, align, text, size, colour)
    }
}

pub(crate) fn label(ui: &mut Ui, text: impl Into<String>, size: f32, colour: Color32) -> Response {
    ui.label(RichText::new(text).size(size).color(colour))
}

/// Adds a run of another size or colour to a text.
pub(crate) fn append(job: &mut LayoutJob, text: &str, size: f32, colour: Color32) {
    job.append(text, 0.0, egui::TextFormat::simple(egui::FontId::proportional(size), colour));
}

/// One line, which ends in an ellipsis if it is too long.
pub(crate) fn truncated(ui: &mut Ui, text: impl Into<String>, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).color(colour)).truncate())
}

/// A list that scrolls beyond this height, and is given all of it.
pub(crate) fn scrolling(height: f32) -> ScrollArea {
    ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

/// A drop-down list of values with their labels. Gives the one that was clicked.
pub(crate) fn drop_down<T: PartialEq>(
    ui: &mut Ui,
    list: ComboBox,
    current: T,
    options: impl Iterator<Item = (T, String)>,
) -> Option<T> {
    let mut chosen = None;
    list.show_ui(ui, |ui| {
        for (value, label) in options {
            if ui.selectable_label(value == current, label).clicked() {
                chosen = Some(value);
            }
        }
    });
    chosen
}

/// Text on a dark tab, which can be read over a battle.
pub(crate) fn tag(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: String,
    colour: Color32,
) -> Rect {
    let text = painter.layout_no_wrap(text, egui::FontId::proportional(11.0), colour);
    let rect = align.anchor_size(at, text.size());
    painter.rect_filled(rect.expand2(egui::vec2(3.0, 0.0)), 2, theme::DARK.gamma_multiply(0.85));
    painter.galley(rect.min, text, colour);
    rect
}

pub(crate) fn emblem(ui: &mut Ui, chart: &Chart, team: TeamId) {
    let rect = reserve(ui, Vec2::splat(14.0));
    paint_emblem(ui.painter(), rect.center(), 5.0, chart, team);
}

/// Buttons that do what a key does, and show that key.
#[derive(SystemParam)]
pub(crate) struct Buttons<'w> {
    pub(crate) settings: bevy_types::Res<'w, Settings>,
    pub(crate) actions: bevy_types::MessageWriter<'w, Action>,
}

impl Buttons<'_> {
    pub(crate) fn show(&mut self, ui: &mut Ui, label: &str, action: Action, lit: bool) -> Response {
        let key = muted(self.settings.keys.label(action)).size(10.0);
        let response = ui.add(Button::new((label, key)).selected(lit));
        if response.clicked() {
            self.actions.write(action);
        }
        response
    }
}

pub(crate) fn note(ui: &mut Ui, text: &str) {
    label(ui, text, 11.0, theme::MUTED);
}

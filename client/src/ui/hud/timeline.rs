//! What the bar of a replay file and that of a live spectator share: the timeline and its buttons.

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{
    Align2, Button, Color32, CursorIcon, LayerId, Mesh, Order, Painter, Pos2, Rect, RichText,
    Sense, Shape, Stroke, Ui, pos2, vec2,
};
use myriad_protocol::history::{Event, History};
use myriad_protocol::{Chart, Tick};
use myriad_view::rewind::SPEEDS;
use myriad_view::words::{plain, title};

use crate::link::Seek;
use crate::settings::Action;
use crate::ui::kit::{Buttons, centred, theme, write};

pub(super) const WIDTH: f32 = 720.0;
const TIMELINE_HEIGHT: f32 = 26.0;
/// The marks have the top of the timeline, and the territories the rest.
const MARKS_HEIGHT: f32 = 10.0;
/// The width of a step in the territories.
const COLUMN: usize = 3;
/// How near a mark the pointer picks it.
const MARK_REACH: f32 = 7.0;

/// Goes between times and places on the timeline.
#[derive(Clone, Copy)]
struct Ruler {
    rect: Rect,
    end: f64,
}

impl Ruler {
    fn x(self, ticks: impl Into<f64>) -> f32 {
        self.rect.left() + (ticks.into() / self.end).min(1.0) as f32 * self.rect.width()
    }

    fn tick(self, x: f32) -> Tick {
        let share = ((x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0);
        Tick((f64::from(share) * self.end).round() as u32)
    }

    fn mark(self, battle: &Event) -> Pos2 {
        pos2(self.x(battle.tick.0), self.rect.top() + MARKS_HEIGHT * 0.4)
    }
}

/// What a timeline shows.
pub(super) struct Track<'a> {
    pub chart: &'a Chart,
    pub story: &'a History,
    pub battles: &'a [Event],
    pub gaps: &'a [[Tick; 2]],
    pub end: Tick,
    /// In ticks.
    pub playhead: f64,
}

impl Track<'_> {
    /// Gives where it has been clicked or dragged to, and whether it is still held.
    pub(super) fn show(&self, ui: &mut Ui) -> (Option<Seek>, bool) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(WIDTH, TIMELINE_HEIGHT), Sense::click_and_drag());
        let (ruler, is_held) = (Ruler { rect, end: self.end.0.max(1).into() }, response.dragged());
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let near = |battle: &&Event| {
            !is_held && pointer.is_some_and(|at| at.distance(ruler.mark(battle)) <= MARK_REACH)
        };
        let picked = self.battles.iter().find(near);

        let painter = ui.painter();
        paint_territories(painter, ruler, self);
        paint_marks(painter, ruler, self.battles, picked);
        let x = ruler.x(self.playhead);
        painter.vline(x, rect.top() + 7.0..=rect.bottom() + 2.0, Stroke::new(3.0, Color32::WHITE));

        let Some(pointer) = pointer else { return (None, is_held) };
        let seek = picked.map_or(ruler.tick(pointer.x).into(), Seek::from);
        let words = picked.and_then(|battle| battle.sentence(self.chart)).unwrap_or_default();
        let story = plain(words, |team| title(&self.chart.team(team).name));
        let label = format!("{}  {story}", seek.to.clock()).trim_end().to_owned();
        paint_label(ui, pos2(rect.x_range().clamp(pointer.x), rect.top() - 14.0), label);
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        let moved = response.drag_started() || response.drag_delta().x != 0.0;
        ((response.clicked() || moved || response.drag_stopped()).then_some(seek), is_held)
    }
}

pub(super) fn transport_button(
    ui: &mut Ui,
    buttons: &mut Buttons,
    (icon, meaning): (&str, &str),
    action: Action,
) {
    let button = match action {
        Action::Pause => centred(RichText::new(icon).color(Color32::BLACK))
            .fill(theme::ACCENT)
            .min_size(vec2(46.0, 24.0)),
        _ => centred(icon.into()).min_size(vec2(32.0, 24.0)),
    };
    let key = buttons.settings.keys.label(action);
    if ui.add(button).on_hover_text(format!("{meaning} ({key})")).clicked() {
        buttons.actions.write(action);
    }
}

/// From the right. Gives the speed that is picked.
pub(super) fn speeds(ui: &mut Ui, present: f32, buttons: &Buttons) -> Option<f32> {
    let [slower, faster] =
        [Action::Slower, Action::Faster].map(|it| buttons.settings.keys.label(it));
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 7.0;
    SPEEDS.into_iter().rev().fold(None, |picked, speed| {
        let button = ui.add(Button::new(format!("{speed}×")).selected(present == speed));
        let button = button.on_hover_text(format!("Slower ({slower}), faster ({faster})"));
        picked.or(button.clicked().then_some(speed))
    })
}

/// Each team's share of the planets over time, dimmer where it is yet to be played.
fn paint_territories(
    painter: &Painter,
    ruler: Ruler,
    &Track { story, chart, playhead, gaps, .. }: &Track,
) {
    let band = ruler.rect.with_min_y(ruler.rect.top() + MARKS_HEIGHT);
    painter.rect_filled(band, 0, theme::RAISED);
    let colour = |team| theme::team(chart, team).lerp_to_gamma(theme::DARK, 0.2);
    let lines = story.lines("territory").filter_map(|(at, line)| Some((at, colour(line.team()?))));
    let lines: Vec<_> = lines.collect();
    let mut mesh = Mesh::default();
    for left in (0..WIDTH as usize).step_by(COLUMN).map(|x| band.left() + x as f32) {
        let earlier = story.samples().partition_point(|sample| sample.tick <= ruler.tick(left));
        let Some(sample) = story.samples().get(earlier.saturating_sub(1)) else { break };
        let (mut foot, mut top) = (band.bottom(), band.bottom());
        for &(at, colour) in &lines {
            top -= (sample.values[at] as f32 / chart.planets.len() as f32).min(1.0) * band.height();
            // In a galaxy most teams fall between two rows of pixels.
            let edge = top.round_to_pixels(painter.pixels_per_point());
            if edge < foot {
                let stripe = Rect::from_x_y_ranges(left..=left + COLUMN as f32, edge..=foot);
                mesh.add_colored_rect(stripe, colour);
                foot = edge;
            }
        }
    }
    painter.with_clip_rect(band).add(mesh);
    let unplayed = band.with_min_x(ruler.x(playhead));
    painter.rect_filled(unplayed, 0, theme::DARK.gamma_multiply(0.62));
    for gap in gaps {
        let [from, to] = gap.map(|tick| ruler.x(tick.0));
        painter.rect_filled(Rect::from_x_y_ranges(from..=to, band.y_range()), 0, theme::DARK);
    }
}

fn paint_marks(painter: &Painter, ruler: Ruler, battles: &[Event], picked: Option<&Event>) {
    let most = battles.iter().map(|battle| battle.amount).fold(1, u32::max);
    for battle in battles {
        let (at, lit) = (ruler.mark(battle), picked == Some(battle));
        let size = 2.5 + 2.5 * (battle.amount as f32 / most as f32).sqrt();
        let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)];
        let colour = if lit { Color32::WHITE } else { theme::ACCENT };
        let diamond = corners.map(|corner| at + corner * size).into();
        painter.add(Shape::convex_polygon(diamond, colour, Stroke::NONE));
    }
}

/// A tooltip would wait for the pointer to rest, and this must follow a drag.
fn paint_label(ui: &Ui, foot: Pos2, label: String) {
    let layer = LayerId::new(Order::Tooltip, ui.id());
    let painter = ui.ctx().layer_painter(layer);
    let back = painter.add(Shape::Noop);
    let text = write(&painter, foot, Align2::CENTER_BOTTOM, label, 13.0, Color32::WHITE);
    painter.set(back, Shape::rect_filled(text.expand2(vec2(7.0, 3.0)), 3, theme::RAISED));
}

//! The caption at the foot of the picture, which says what the camera is showing.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Label, Rect, Ui, vec2};
use myriad_protocol::Side;
use myriad_protocol::history::Word;
use myriad_view::WarView;
use myriad_view::camera::Caption;
use myriad_view::camera::director::Subject;
use myriad_view::words::grouped;

use crate::camera::{ActiveMode, FollowTarget};
use crate::link::MatchSource;
use crate::settings::{Action, Settings};
use crate::stage::Fate;
use crate::state::{ShownWar, Viewport};
use crate::ui::kit::{
    BAR_HEIGHT, Canvas, Cell, EDGE, brackets, caption, corner, paint_emblem, pos, reserve, theme,
};
use crate::ui::open::Panels;
use crate::ui::parts::events::coloured;

const WIDTH: f32 = 400.0;

fn of_flight(settings: &Settings) -> Caption {
    let keys = [Action::PanUp, Action::PanLeft, Action::PanDown, Action::PanRight];
    let keys = keys.map(|action| settings.keys.label(action)).join(" ");
    let story = format!("{keys} or the wheel to fly, right drag to look");
    Caption::new("Free flight", [Word::Text(story)])
}

pub(super) fn show(
    canvas: Res<Canvas>,
    (war, active, viewport): (Res<ShownWar>, Res<ActiveMode>, Res<Viewport>),
    (settings, panels): (Res<Settings>, Res<Panels>),
    source: MatchSource,
) {
    let (shown, presence) = match &*active {
        _ if panels.report.is_some() || war.is_over() => return,
        _ if war.state.is_withheld() => return,
        ActiveMode::Map | ActiveMode::Follow(None) => return,
        ActiveMode::Director(shot) => match shot.subject() {
            Subject::Galaxy => (Caption::of_galaxy(&war), shot.presence()),
            Subject::Planet(planet) => (Caption::of_planet(&war, planet), shot.presence()),
            Subject::Fleet(id) => match war.state.fleets.get(&id) {
                Some(fleet) => (Caption::of_fleet(&war, fleet), shot.presence()),
                None => return,
            },
        },
        ActiveMode::Orbit(planet) => (Caption::of_planet(&war, *planet), 1.0),
        ActiveMode::Follow(Some(target)) => {
            bracket(&canvas, &war, &viewport, target);
            (Caption::of_ship(&war, &target.ship, target.position, target.fate == Fate::Died), 1.0)
        }
        ActiveMode::Free => (of_flight(&settings), 1.0),
    };
    let has_bar = war.command().is_some()
        || source.playback.is_some()
        || myriad_view::rewind::Timeline::of(&war).is_some();
    let lift = EDGE + if has_bar { BAR_HEIGHT + EDGE } else { 0.0 };
    let area = corner("caption", Align2::CENTER_BOTTOM, vec2(0.0, lift)).interactable(false);
    area.show(&canvas, |ui| {
        ui.set_opacity(presence);
        theme::glass().inner_margin(vec2(16.0, 9.0)).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.vertical_centered(|ui| {
                let headline = caption(&shown.headline).size(16.0).extra_letter_spacing(3.0);
                ui.label(headline.color(Color32::WHITE));
                ui.add(Label::new(coloured(&war, &shown.story, 14.0, theme::TEXT)).truncate());
                shown.sides.into_iter().for_each(|sides| tug_of_war(ui, &war, sides));
            });
        });
    });
}

/// Picks the followed ship out of the crowd.
fn bracket(canvas: &Canvas, war: &WarView, viewport: &Viewport, target: &FollowTarget) {
    let Some(seen) = viewport.project(target.position).filter(|_| target.fate != Fate::Died) else {
        return;
    };
    let reach = war.chart.ship_type(target.ship.kind).length * seen.scale * 0.55 + 14.0;
    brackets(&canvas.map_painter(), pos(seen.at), reach, 14.0);
}

/// The two sides' fighters, either end of a bar that their strengths share.
fn tug_of_war(ui: &mut Ui, war: &WarView, mut sides: [Side; 2]) {
    // By team rather than by strength, so that the sides do not change places in an even fight.
    sides.sort_by_key(|side| side.team);
    let rect = reserve(ui, vec2(WIDTH, 18.0));
    let track = Rect::from_center_size(rect.center(), vec2(WIDTH - 136.0, 5.0));
    let [left, right] = sides.map(|side| side.might.strength.max(1) as f32);
    let front = track.left() + track.width() * left / (left + right);
    let halves = [track.with_max_x(front - 1.0), track.with_min_x(front + 1.0)];
    let ends =
        [(rect.left_center(), Align2::LEFT_CENTER), (rect.right_center(), Align2::RIGHT_CENTER)];
    for ((side, half), (end, align)) in sides.into_iter().zip(halves).zip(ends) {
        let inward = -align.to_sign();
        ui.painter().rect_filled(half, 1, theme::team(&war.chart, side.team));
        paint_emblem(ui.painter(), end + inward * 5.0, 5.0, &war.chart, side.team);
        let ships = grouped(side.might.ships);
        Cell(ui.painter(), rect).write(align, [16.0, 0.0], ships, 14.0, Color32::WHITE);
    }
}

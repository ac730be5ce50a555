//! One-line hints that lead a newcomer through a first match.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Label, RichText, Stroke, TextWrapMode, vec2};
use myriad_protocol::{Epoch, Order, Tick};

use crate::command::SendOrder;
use crate::settings::{Action, Settings};
use crate::state::ShownWar;
use crate::ui::kit::{Canvas, Ceiling, corner, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lesson {
    Send,
    Capture,
    Role,
    Defence,
    Attack,
}

/// Each lesson, and how many seconds into the player's match it comes.
const COURSE: [(Lesson, f32); 5] = [
    (Lesson::Send, 5.0),
    (Lesson::Capture, 30.0),
    (Lesson::Role, 80.0),
    (Lesson::Defence, 120.0),
    (Lesson::Attack, 180.0),
];
/// A hint that is ignored goes away after this many seconds.
const PATIENCE: f32 = 45.0;

#[derive(Default)]
pub(super) struct Pupil {
    started: Option<(Epoch, Tick)>,
    /// Lessons that were learned by doing, or skipped.
    done: Vec<Lesson>,
}

impl Pupil {
    fn lesson(&self, seconds: f32) -> Option<Lesson> {
        let &(lesson, due) = COURSE.iter().rfind(|&&(_, due)| due <= seconds)?;
        (seconds < due + PATIENCE && !self.done.contains(&lesson)).then_some(lesson)
    }

    fn watch(&mut self, war: &ShownWar, order: &Order) {
        match *order {
            Order::Send { to, .. } => {
                self.done.push(Lesson::Send);
                let hostile = war
                    .state
                    .owner(to)
                    .zip(war.team)
                    .is_some_and(|(owner, own)| !war.chart.allied(owner, own));
                self.done.extend(hostile.then_some(Lesson::Attack));
            }
            Order::Role { .. } | Order::Build { .. } => self.done.push(Lesson::Role),
            Order::Rally { .. } => self.done.push(Lesson::Defence),
            _ => {}
        }
    }
}

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    ceiling: Res<Ceiling>,
    mut settings: ResMut<Settings>,
    mut orders: MessageReader<SendOrder>,
    mut pupil: Local<Pupil>,
) {
    if !settings.hints {
        return *pupil = default();
    }
    let start = match pupil.started {
        Some((epoch, start)) if epoch == war.epoch => start,
        _ => {
            // They name the planets of the match before.
            orders.clear();
            return *pupil = Pupil { started: Some((war.epoch, war.tick)), ..default() };
        }
    };
    orders.read().for_each(|SendOrder(order)| pupil.watch(&war, order));
    let seconds = war.tick.since(start).seconds();
    settings.hints = COURSE.iter().any(|&(_, due)| seconds < due + PATIENCE);
    let Some(lesson) = pupil.lesson(seconds) else { return };

    let text = wording(lesson, &war, &settings);
    corner("hint", Align2::CENTER_TOP, vec2(0.0, ceiling.0)).show(&canvas, |ui| {
        theme::glass().stroke(Stroke::new(1.0, theme::ACCENT)).inner_margin(vec2(10.0, 1.0)).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    ui.add(
                        Label::new(RichText::new(text).color(theme::ACCENT))
                            .wrap_mode(TextWrapMode::Extend),
                    );
                    if ui.small_button("OK").clicked() {
                        pupil.done.push(lesson);
                    }
                    if ui.small_button("No hints").clicked() {
                        settings.hints = false;
                    }
                });
            },
        );
    });
}

fn wording(lesson: Lesson, war: &ShownWar, settings: &Settings) -> String {
    let key = |action| settings.keys.label(action);
    let lanes = war
        .own_planets()
        .flat_map(|from| war.state.lanes[from.index()].iter().map(move |&to| (from, to)));
    let first_move = lanes
        .filter(|&(_, to)| !war.owns(to))
        .min_by_key(|&(from, to)| war.chart.distance(from, to) as u32);
    match (lesson, first_move) {
        (Lesson::Send, Some((from, to))) => {
            format!("Drag from {} to {} to send a fleet.", war.name(from), war.name(to))
        }
        (Lesson::Send, None) => "Drag from a planet of yours to another to send a fleet.".into(),
        (Lesson::Capture, _) => {
            "Workers follow a fleet and capture its target. Each planet lets you have more ships."
                .into()
        }
        (Lesson::Role, _) => format!(
            "Click a planet and press {}: a Forge builds ships, a Fortress holds the border.",
            key(Action::Role)
        ),
        (Lesson::Defence, _) => format!(
            "To guard a border planet, select those behind it, press {} and right-click it.",
            key(Action::Rally)
        ),
        (Lesson::Attack, _) if war.state.survival.is_some() => format!(
            "Meet each wave with all you have. Press {}, then right-click where its arrows point.",
            key(Action::SelectAll)
        ),
        (Lesson::Attack, _) => format!(
            "You pick the wars. Press {}, then right-click an enemy planet.",
            key(Action::SelectAll)
        ),
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Share, Timing};

    use super::*;
    use crate::state::war::fixture::*;

    #[test]
    fn hints_come_on_time_and_doing_the_thing_ends_one() {
        let mut pupil = Pupil::default();
        let lessons =
            [4.0, 5.0, 30.0, 79.0, 80.0, 120.0, 180.0, 300.0].map(|seconds| pupil.lesson(seconds));
        let [send, capture, role, defence, attack] = COURSE.map(|(lesson, _)| Some(lesson));
        assert_eq!(lessons, [None, send, capture, None, role, defence, attack, None]);
        assert_eq!(
            wording(Lesson::Send, &war(), &default()),
            "Drag from Mira to Vega to send a fleet."
        );

        pupil.watch(
            &war(),
            &Order::Send { from: Vec::new(), share: Share::Half, to: VEGA, timing: Timing::Now },
        );
        assert_eq!([6.0, 180.0].map(|seconds| pupil.lesson(seconds)), [None, attack]);
    }
}

//! The cards that ask for the player's consent, and the one that says that they wait for another's.
//!
//! A card turns up unbidden, so it takes no key, and no click that was meant for what lay there.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Area, Button, Color32, Context, Id, Label, LayerId, Order, Pos2, Rect, RichText, Sense,
    Stroke, Ui, vec2,
};
use myriad_protocol::control::{Applicant, Request};
use myriad_view::seats::consent_question;

use crate::link::{Link, SendRequest};
use crate::ui::kit::{for_display, from_the_left, from_the_right, tag, theme};

/// More would bury the map. The others move up as these are answered.
const MOST_SHOWN: usize = 3;
/// For this many seconds after a card comes or moves, clicks go through it.
const GUARD: f64 = 0.8;
const GAP: f32 = 3.0;
/// A card with less room than this has its buttons under its words.
const NARROW: f32 = 320.0;

#[derive(SystemParam)]
pub(crate) struct Cards<'s> {
    guards: Local<'s, Vec<Guard>>,
}

/// Decides when one card takes clicks.
#[derive(Clone, Copy)]
struct Guard {
    /// `None` for the player's own wish.
    applicant: Option<Applicant>,
    rect: Rect,
    since: f64,
    /// The pointer has been elsewhere, so it did not just happen to be there.
    was_clear: bool,
}

impl Cards<'_> {
    /// Stacks them down from the middle of `top`, and gives the height that they take.
    pub(crate) fn show(
        &mut self,
        context: &Context,
        link: &Link,
        (top, width): (Pos2, f32),
        requests: &mut MessageWriter<SendRequest>,
    ) -> f32 {
        let applicants = if link.outage.is_some() { &[][..] } else { &link.rights().applicants };
        let asking = applicants.iter().filter_map(|&it| Some((Some(it), wording(link, it)?)));
        let waiting = link.application.iter().map(|it| (None, format!("Waiting. {}", it.said)));
        let (earlier, mut at) = (std::mem::take(&mut *self.guards), top);
        let (now, pointer) = context.input(|input| (input.time, input.pointer.clone()));
        for (slot, (applicant, text)) in asking.take(MOST_SHOWN).chain(waiting).enumerate() {
            let new = Guard { applicant, rect: Rect::NOTHING, since: now, was_clear: false };
            let mut guard =
                earlier.iter().find(|it| it.applicant == applicant).map_or(new, |it| *it);
            let is_armed = guard.is_armed(now, pointer.press_origin());
            let area = Area::new(Id::new(("consent", slot))).order(Order::Foreground);
            let area = area.pivot(Align2::CENTER_TOP).fixed_pos(at).fade_in(false);
            let shown = area.interactable(is_armed).sense(Sense::hover()).show(context, |ui| {
                let frame = theme::glass().stroke(Stroke::new(1.0, theme::ACCENT));
                frame.inner_margin(vec2(10.0, 5.0)).show(ui, |ui| {
                    ui.set_width(width - 22.0);
                    card(ui, link, applicant, text, is_armed)
                })
            });
            requests.write_batch(shown.inner.inner.map(SendRequest));
            guard.follow(shown.response.rect, now, pointer.latest_pos());
            self.guards.push(guard);
            at.y += guard.rect.height() + GAP;
        }
        if let Some(more @ 1..) = applicants.len().checked_sub(MOST_SHOWN) {
            let painter = context.layer_painter(LayerId::new(Order::Foreground, Id::new("more")));
            let text = format!("and {more} more");
            at.y += tag(&painter, at, Align2::CENTER_TOP, text, theme::ACCENT).height() + GAP;
        }
        at.y - top.y
    }
}

impl Guard {
    /// A drag that began elsewhere may end under the card.
    fn is_armed(&self, now: f64, pressed_at: Option<Pos2>) -> bool {
        self.was_clear
            && now - self.since >= GUARD
            && pressed_at.is_none_or(|at| self.rect.contains(at))
    }

    fn follow(&mut self, rect: Rect, now: f64, pointer: Option<Pos2>) {
        // In its first frame a card only measures itself.
        if std::mem::replace(&mut self.rect, rect) != rect {
            self.since = now;
        } else {
            self.was_clear |= pointer.is_none_or(|at| !rect.contains(at));
        }
    }
}

fn wording(link: &Link, Applicant { player, wish }: Applicant) -> Option<String> {
    let name = for_display(link.member(player)?.name.as_str());
    consent_question(link.chart()?, link.team(), &name, wish)
}

fn card(
    ui: &mut Ui,
    link: &Link,
    applicant: Option<Applicant>,
    text: String,
    is_armed: bool,
) -> Option<Request> {
    // To ask for the place that one has takes the wish back.
    let stay = link.team().map_or(Request::Spectate, |own| Request::Sit(Some(own)));
    let choices = match applicant.map(|it| it.player) {
        Some(player) => vec![
            ("Decline", theme::TEXT, Request::Consent(player, false)),
            ("Accept", theme::GOOD, Request::Consent(player, true)),
        ],
        None => vec![("Cancel", theme::TEXT, stay)],
    };
    let (mut chosen, mut label) =
        (None, Some(Label::new(RichText::new(text).color(Color32::WHITE)).wrap()));
    if let Some(above) = label.take_if(|_| ui.available_width() < NARROW) {
        ui.add(above);
    }
    ui.horizontal(|ui| {
        from_the_right(ui, |ui| {
            for (label, colour, request) in choices {
                // Without `FOCUSABLE`, so that Tab and Enter never reach it.
                let button = Button::new(RichText::new(label).color(colour)).sense(Sense::CLICK);
                if ui.add_enabled(is_armed, button).clicked() {
                    chosen = Some(request);
                }
            }
            from_the_left(ui, |ui| _ = label.map(|it| ui.add(it)));
        });
    });
    chosen
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn a_card_takes_only_a_click_that_was_meant_for_it() {
        let rect = Rect::from_min_size(pos2(0.0, 0.0), vec2(100.0, 30.0));
        let (inside, outside) = (Some(pos2(50.0, 10.0)), Some(pos2(50.0, 300.0)));
        let mut guard =
            Guard { applicant: None, rect: Rect::NOTHING, since: 0.0, was_clear: false };
        guard.follow(rect, 0.0, inside);
        guard.follow(rect, 5.0, inside);
        assert!(!guard.is_armed(5.0, inside), "it came up under the pointer");

        guard.follow(rect, 6.0, outside);
        assert!(guard.is_armed(6.0, inside));
        assert!(!guard.is_armed(6.0, outside), "a drag from the map is under way");

        guard.follow(rect.translate(vec2(0.0, 5.0)), 7.0, inside);
        assert!(!guard.is_armed(7.0 + GUARD / 2.0, inside), "it has only just moved");
        assert!(guard.is_armed(7.0 + GUARD * 2.0, inside));
    }
}

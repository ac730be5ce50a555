//! Tells clicks from drags.
//!
//! It is fed every pointer event in order. Sampling the pointer once a frame would lose a quick
//! drag on a slow machine.

use bevy::math::Vec2;
use bevy_egui::egui::PointerButton;

/// A press that moves further than this, in points, is a drag.
const SLOP: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gesture {
    Click { at: Vec2 },
    Grab { from: Vec2 },
    Drag { by: Vec2 },
    Drop { from: Vec2, at: Vec2 },
}

#[derive(Default)]
pub(super) struct Recogniser {
    press: Option<Press>,
}

struct Press {
    button: PointerButton,
    from: Vec2,
    last: Vec2,
    dragging: bool,
}

impl Recogniser {
    /// A second button calls off whatever the first was doing, and does nothing itself.
    pub(super) fn press(&mut self, button: PointerButton, at: Vec2) {
        if self.press.take().is_none() {
            self.press = Some(Press { button, from: at, last: at, dragging: false });
        }
    }

    pub(super) fn travel(&mut self, to: Vec2) -> Vec<(PointerButton, Gesture)> {
        let Some(press) =
            self.press.as_mut().filter(|press| press.dragging || press.from.distance(to) > SLOP)
        else {
            return Vec::new();
        };
        let grab = (!std::mem::replace(&mut press.dragging, true))
            .then_some(Gesture::Grab { from: press.from });
        let drag = Gesture::Drag { by: to - std::mem::replace(&mut press.last, to) };
        grab.into_iter().chain([drag]).map(|gesture| (press.button, gesture)).collect()
    }

    pub(super) fn release(
        &mut self,
        button: PointerButton,
        at: Vec2,
    ) -> Option<(PointerButton, Gesture)> {
        let Press { from, dragging, .. } = self.press.take_if(|press| press.button == button)?;
        let made = if dragging { Gesture::Drop { from, at } } else { Gesture::Click { at: from } };
        Some((button, made))
    }

    pub(super) fn cancel(&mut self) {
        self.press = None;
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.press.as_ref().is_some_and(|press| press.dragging)
    }
}

#[cfg(test)]
mod tests {
    use PointerButton::{Primary, Secondary};
    use bevy::math::vec2;

    use super::*;

    #[test]
    fn a_shaky_click_is_still_a_click() {
        let mut mouse = Recogniser::default();
        mouse.press(Primary, Vec2::ZERO);

        assert_eq!(mouse.travel(vec2(3.0, 4.0)), []);
        assert_eq!(
            mouse.release(Primary, vec2(3.0, 4.0)),
            Some((Primary, Gesture::Click { at: Vec2::ZERO }))
        );
    }

    #[test]
    fn a_drag_is_grabbed_where_the_press_was_and_the_other_button_calls_it_off() {
        let (mut mouse, far) = (Recogniser::default(), vec2(90.0, 0.0));
        mouse.press(Primary, Vec2::ZERO);
        let grab = (Primary, Gesture::Grab { from: Vec2::ZERO });
        assert_eq!(mouse.travel(far), [grab, (Primary, Gesture::Drag { by: far })]);

        mouse.press(Secondary, far);
        assert_eq!(mouse.release(Secondary, far), None);
        assert_eq!(mouse.release(Primary, far), None);
    }
}

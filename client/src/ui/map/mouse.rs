//! What the mouse does on the map: select, send, ping and move the camera.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Modifiers, MouseWheelUnit, PointerButton};
use myriad_protocol::control::Request;
use myriad_protocol::{PlanetId, Source, Timing};
use myriad_view::WarView;
use myriad_view::orders::commands;

use super::gesture::{Gesture, Recogniser};
use super::marks::Marks;
use crate::camera::{BATTLE_DISTANCE, Rig};
use crate::link::SendRequest;
use crate::orders::{Commander, Tool};
use crate::settings::Action;
use crate::state::{Selection, Viewport};
use crate::ui::kit::Canvas;

const RADIANS_PER_POINT: f32 = 0.006;
const ZOOM_PER_NOTCH: f32 = 0.8;
const POINTS_PER_NOTCH: f32 = 50.0;

#[derive(Resource, Default)]
pub(in crate::ui) struct Mouse {
    recogniser: Recogniser,
    /// Where the pointer is, unless it is over a panel.
    pub(super) at: Option<Vec2>,
    pub(super) drag: Option<Drag>,
    pub(super) modifiers: Modifiers,
    /// The planet that was just given an order, for as long as the pointer stays on it.
    pub(super) just_ordered: Option<PlanetId>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drag {
    /// From something of the player's towards a target.
    Order,
    Box {
        from: Vec2,
    },
    Pan,
    Orbit,
}

impl Mouse {
    pub(super) fn timing(&self, selection: &Selection) -> Timing {
        match self.modifiers {
            Modifiers { shift: true, .. } => Timing::Queued,
            Modifiers { command: true, .. } => Timing::Together,
            _ => selection.timing,
        }
    }

    /// Calls off the drag in progress. True if there was one.
    pub(in crate::ui) fn cancel(&mut self) -> bool {
        self.recogniser.cancel();
        self.drag.take().is_some()
    }
}

#[derive(SystemParam)]
pub(super) struct MapInput<'w> {
    mouse: ResMut<'w, Mouse>,
    marks: Res<'w, Marks>,
    viewport: Res<'w, Viewport>,
    rig: ResMut<'w, Rig>,
    commander: Commander<'w>,
    requests: MessageWriter<'w, SendRequest>,
}

pub(super) fn follow(canvas: Res<Canvas>, mut map: MapInput) {
    let on_map = |at: egui::Pos2| {
        let covered =
            canvas.layer_id_at(at).is_some_and(|layer| layer.order != egui::Order::Background);
        (!covered).then_some(vec2(at.x, at.y))
    };
    for event in canvas.input(|input| input.events.clone()) {
        let mut gestures = Vec::new();
        match event {
            Event::PointerMoved(to) => {
                map.mouse.at = on_map(to);
                gestures = map.mouse.recogniser.travel(vec2(to.x, to.y));
            }
            Event::PointerButton { pos, button, pressed: true, .. } => {
                if let Some(at) = on_map(pos) {
                    map.mouse.recogniser.press(button, at);
                    map.rig.grab();
                }
            }
            Event::PointerButton { pos, button, pressed: false, modifiers } => {
                map.mouse.modifiers = modifiers;
                if map.mouse.drag == Some(Drag::Order) && on_map(pos).is_none() {
                    map.mouse.cancel();
                }
                gestures.extend(map.mouse.recogniser.release(button, vec2(pos.x, pos.y)));
            }
            Event::MouseWheel { unit, delta, .. } => {
                let notches =
                    delta.y / if unit == MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 };
                map.zoom(ZOOM_PER_NOTCH.powf(notches));
            }
            Event::Zoom(spread) => map.zoom(spread.recip()),
            Event::WindowFocused(false) => map.mouse.recogniser.cancel(),
            _ => {}
        }
        gestures.into_iter().for_each(|(button, gesture)| map.make(button, gesture));
    }
    map.mouse.at = canvas.pointer_hover_pos().and_then(on_map);
    map.mouse.modifiers = canvas.input(|input| input.modifiers);
    let pointed_at = map.mouse.at.and_then(|at| map.marks.planet_at(at));
    map.mouse.just_ordered.take_if(|planet| Some(*planet) != pointed_at);
    if !map.mouse.recogniser.is_dragging() {
        map.mouse.drag = None;
    }
    if canvas.input(|input| input.pointer.button_double_clicked(PointerButton::Primary))
        && let Some(planet) = pointed_at
    {
        map.rig.look_at(map.commander.war.place(planet), BATTLE_DISTANCE);
    }
}

/// The key pings where the pointer is. From the button, the pointer is on a panel, so a click follows.
pub(super) fn ping(mut actions: MessageReader<Action>, mut map: MapInput) {
    for _ in actions.read().filter(|&&action| action == Action::Ping) {
        match map.mouse.at {
            Some(at) => map.ping(at),
            None => map.commander.tool.toggle(Tool::Ping),
        }
    }
}

impl MapInput<'_> {
    fn make(&mut self, button: PointerButton, gesture: Gesture) {
        use PointerButton::{Primary, Secondary};
        let add = self.mouse.modifiers.shift;
        match (button, gesture, self.mouse.drag) {
            (Primary, Gesture::Click { at }, _) if *self.commander.tool == Tool::Ping => {
                self.ping(at)
            }
            (Primary, Gesture::Click { at }, _) => match self.marks.thing_at(at) {
                Some(thing) => self.commander.selection.pick(thing, add),
                None if add => {}
                None => self.commander.selection.things.clear(),
            },
            (Secondary, Gesture::Click { at }, _)
            | (_, Gesture::Drop { at, .. }, Some(Drag::Order)) => {
                if let Some(target) = self.marks.planet_at(at) {
                    self.order(target);
                }
            }
            (Primary, Gesture::Grab { from }, _) => self.mouse.drag = Some(self.grab(from)),
            (Secondary, Gesture::Grab { .. }, _) => self.mouse.drag = Some(Drag::Orbit),
            (_, Gesture::Grab { .. }, _) => self.mouse.drag = Some(Drag::Pan),
            (_, Gesture::Drag { by }, Some(Drag::Pan)) => self.rig.pan(-by),
            (_, Gesture::Drag { by }, Some(Drag::Orbit)) => {
                self.rig.orbit(-by.x * RADIANS_PER_POINT, by.y * RADIANS_PER_POINT);
            }
            (_, Gesture::Drop { from, at }, Some(Drag::Box { .. })) => {
                let Commander { war, selection, .. } = &mut self.commander;
                selection.pick_own(war, self.marks.things_in(Rect::from_corners(from, at)), add);
            }
            _ => {}
        }
    }

    fn grab(&mut self, from: Vec2) -> Drag {
        let Commander { war, selection, .. } = &mut self.commander;
        match self.marks.thing_at(from).filter(|&thing| commands(war, thing)) {
            Some(thing) => {
                if !selection.has(thing) {
                    selection.pick(thing, false);
                }
                Drag::Order
            }
            None if war.command().is_some() => Drag::Box { from },
            None => Drag::Pan,
        }
    }

    fn order(&mut self, target: PlanetId) {
        let commander = &mut self.commander;
        // Dropping a drag back where it began is how one changes one's mind.
        if commander.war.command().is_none()
            || commander.selection.things == [Source::Planet(target)]
        {
            return;
        }
        self.mouse.just_ordered = Some(target);
        commander.target(target, self.mouse.timing(&commander.selection));
    }

    fn zoom(&mut self, factor: f32) {
        if let Some(at) = self.mouse.at {
            self.rig.zoom(factor, at);
        }
    }

    fn ping(&mut self, at: Vec2) {
        let place = place_under(&self.commander.war, &self.marks, &self.viewport, at);
        self.requests
            .write(SendRequest(Request::PingMap(place.unwrap_or(self.rig.focus()).into())));
        if *self.commander.tool == Tool::Ping {
            *self.commander.tool = Tool::None;
        }
    }
}

/// The planet under a point or else, at the depth of the nearest one, the space there.
fn place_under(war: &WarView, marks: &Marks, viewport: &Viewport, at: Vec2) -> Option<Vec3> {
    if let Some(planet) = marks.planet_at(at) {
        return Some(war.place(planet));
    }
    let nearest = marks.planets.iter().min_by_key(|mark| mark.at.distance(at).to_bits())?;
    Some(viewport.beside(at, war.place(nearest.id)))
}

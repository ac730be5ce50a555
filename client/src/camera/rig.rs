//! A camera that orbits a point, never rolls, and glides to wherever it is sent.

use bevy::prelude::*;

use super::flight::Flight;
use super::pose::Pose;
use crate::state::Viewport;

const CLOSEST: f32 = 20.0;
/// From this far, one planet and the fight around it fill the view.
pub(crate) const BATTLE_DISTANCE: f32 = 135.0;
/// From this far, a planet and its neighbours do.
pub(crate) const REGION_DISTANCE: f32 = 600.0;
const MAP_PITCH: f32 = 1.12;
/// The share of the way to its goal that the camera would cover in a second at its starting pace.
const GLIDE: f32 = 9.0;
/// The same on the way to something that it will track, which is often far off.
const APPROACH: f32 = 3.0;

/// How somebody has handled the camera, which ends some of its modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Touch {
    /// Turned or zoomed, about the same point.
    Adjusted,
    Moved,
}

#[derive(Resource)]
pub(crate) struct Rig {
    now: Pose,
    goal: Pose,
    /// What it is tracking, as of the last frame.
    anchor: Option<Vec3>,
    /// Where a slow move will end.
    bound_for: Option<Pose>,
    /// While there is one, it is the camera.
    flight: Option<Flight>,
    touch: Option<Touch>,
    /// The planets, which the whole-map view must show and the focus must stay among.
    places: Vec<Vec3>,
    /// The command bar has a third row, for the treasury and truces.
    pub(super) has_tall_bar: bool,
    size: Vec2,
    pixels_per_point: f32,
}

impl Default for Rig {
    fn default() -> Self {
        let pose = Pose { focus: Vec3::ZERO, distance: 1500.0, yaw: 0.0, pitch: MAP_PITCH };
        Self {
            now: pose,
            goal: pose,
            anchor: None,
            bound_for: None,
            flight: None,
            touch: None,
            places: Vec::new(),
            has_tall_bar: false,
            size: vec2(1280.0, 720.0),
            pixels_per_point: 1.0,
        }
    }
}

impl Rig {
    /// Starts over on a new map, showing all of it with `home` nearest to the viewer.
    pub(crate) fn survey(&mut self, places: Vec<Vec3>, home: Option<Vec3>) {
        self.release();
        self.places = places;
        self.goal.yaw = home.map_or(0.0, |home| home.x.atan2(home.z));
        self.show_whole_map();
        self.arrive();
    }

    pub(crate) fn resize(&mut self, size: Vec2, pixels_per_point: f32) {
        (self.size, self.pixels_per_point) = (size.max(Vec2::ONE), pixels_per_point);
    }

    pub(crate) fn viewport(&self) -> Viewport {
        match self.flight {
            Some(flight) => flight.viewport(self.size, self.pixels_per_point),
            None => self.now.viewport(self.size, self.pixels_per_point),
        }
    }

    pub(crate) fn focus(&self) -> Vec3 {
        self.now.focus
    }

    /// Where the camera is heading, so that the server can have the ships there ready.
    pub(crate) fn destination(&self) -> myriad_protocol::Camera {
        let Pose { focus, distance, .. } = self.bound_for.unwrap_or(self.goal);
        myriad_protocol::Camera { focus, distance }
    }

    pub(crate) fn show_whole_map(&mut self) {
        self.note(Touch::Moved);
        self.goal = self.whole_map();
    }

    /// Centres on a point, from no further away than `distance`.
    pub(crate) fn look_at(&mut self, focus: Vec3, distance: f32) {
        self.note(Touch::Moved);
        self.goal.focus = focus;
        self.goal.distance = self.goal.distance.min(distance);
    }

    /// Centres on a point, from close enough to read the plates around it.
    pub(crate) fn visit(&mut self, focus: Vec3) {
        self.look_at(focus, REGION_DISTANCE * 1.8);
    }

    /// Ends the glide at once.
    pub(crate) fn arrive(&mut self) {
        self.now = self.goal;
    }

    /// Moves the view over the plane by so many points.
    pub(crate) fn pan(&mut self, points: Vec2) {
        let focal = self.viewport().focal;
        if let Some(flight) = &mut self.flight {
            return flight.push(vec3(points.x, -points.y, 0.0) / focal);
        }
        self.note(Touch::Moved);
        let along_ground = Quat::from_rotation_y(self.goal.yaw) * vec3(points.x, 0.0, points.y);
        self.set_focus(self.goal.focus + along_ground * self.goal.distance / focal);
    }

    pub(crate) fn orbit(&mut self, yaw: f32, pitch: f32) {
        if let Some(flight) = &mut self.flight {
            // The field of view is narrow, so the view would whirl at an orbit's pace.
            return flight.look(yaw * 0.4, pitch * 0.4);
        }
        self.note(Touch::Adjusted);
        self.goal.yaw += yaw;
        self.goal.pitch = (self.goal.pitch + pitch).clamp(0.35, 1.55);
    }

    /// Multiplies the distance by `factor`, keeping what is under `cursor` where it is.
    pub(crate) fn zoom(&mut self, factor: f32, cursor: Vec2) {
        if let Some(flight) = &mut self.flight {
            return flight.push(Vec3::Z * factor.ln());
        }
        self.note(Touch::Adjusted);
        let whole = self.whole_map();
        let before = self.goal.viewport(self.size, 1.0);
        let nearness =
            |place: &Vec3| before.project(*place).map_or(f32::MAX, |seen| seen.at.distance(cursor));
        let nearest =
            self.places.iter().copied().min_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        // Space has no ground to aim at, so the nearest planet on screen says how deep the cursor points.
        let anchor = before.beside(cursor, nearest.unwrap_or(self.goal.focus));

        let distance = (self.goal.distance * factor).clamp(CLOSEST, whole.distance * 1.25);
        self.goal.focus = anchor.lerp(self.goal.focus, distance / self.goal.distance);
        self.goal.distance = distance;
        // The camera tilts as it closes in, which would carry the anchor away from the cursor.
        let slip = anchor - self.goal.viewport(self.size, 1.0).beside(cursor, anchor);
        let homeward =
            if factor > 1.0 { (distance / whole.distance).powi(4).min(1.0) * 0.5 } else { 0.0 };
        self.set_focus((self.goal.focus + slip).lerp(whole.focus, homeward));
    }

    pub(super) fn glide(&mut self, seconds: f32) {
        let pace = if self.anchor.is_some() { APPROACH } else { GLIDE };
        self.now = self.now.lerp(self.goal, 1.0 - (-pace * seconds).exp());
    }

    /// Takes the camera from the director, and leaves it where it is.
    pub(crate) fn grab(&mut self) {
        self.note(Touch::Adjusted);
    }

    fn note(&mut self, touch: Touch) {
        if touch == Touch::Moved {
            self.release();
        }
        (self.touch, self.bound_for) = (self.touch.max(Some(touch)), None);
    }

    fn set_focus(&mut self, focus: Vec3) {
        self.goal.focus = focus.clamp_length_max(self.map_radius() * 1.1);
    }

    fn map_radius(&self) -> f32 {
        self.places.iter().map(|place| place.length()).fold(100.0, f32::max)
    }

    /// The closest view that leaves every planet clear of the bars at the top and the bottom.
    pub(super) fn whole_map(&self) -> Pose {
        let bottom = if self.has_tall_bar { 156.0 } else { 122.0 };
        let room = Rect::from_corners(vec2(60.0, 84.0), self.size - vec2(60.0, bottom));
        let distance = self.map_radius() * 4.5;
        let mut pose = Pose { focus: Vec3::ZERO, distance, yaw: self.goal.yaw, pitch: MAP_PITCH };
        for _ in 0..4 {
            let viewport = pose.viewport(self.size, 1.0);
            let seen = self.places.iter().filter_map(|place| viewport.project(*place));
            let used = seen.fold(Rect::EMPTY, |rect, seen| rect.union_point(seen.at));
            if used.is_empty() {
                break;
            }
            let off_centre = self.size * 0.5 + used.center() - room.center();
            pose.focus = viewport.beside(off_centre, pose.focus);
            pose.distance *= (used.size() / room.size()).max_element().clamp(0.5, 2.0);
        }
        pose
    }
}

/// For the camera's modes. None of this counts as a touch.
impl Rig {
    pub(super) fn pose(&self) -> Pose {
        self.now
    }

    pub(super) fn take_touch(&mut self) -> Option<Touch> {
        self.touch.take()
    }

    /// Ends whatever a mode was doing with it.
    pub(super) fn release(&mut self) {
        (self.anchor, self.bound_for, self.flight, self.touch) = default();
    }

    pub(super) fn glide_to(&mut self, pose: Pose) {
        self.goal = pose;
    }

    pub(super) fn place(&mut self, pose: Pose, bound_for: Pose) {
        (self.now, self.goal, self.bound_for) = (pose, pose, Some(bound_for));
    }

    /// Moves with a point, without lagging behind it, and turns about it by `yaw`.
    pub(super) fn track(&mut self, point: Vec3, yaw: f32) {
        self.now.focus += point - self.anchor.replace(point).unwrap_or(point);
        self.goal.focus = point;
        self.goal.yaw += yaw;
    }

    pub(super) fn draw_back(&mut self, distance: f32, seconds: f32) {
        self.goal.distance += (distance - self.goal.distance).max(0.0) * (seconds * 0.4).min(1.0);
    }

    pub(super) fn take_off(&mut self) {
        self.flight = Some(Flight::from_pose(self.now));
    }

    pub(super) fn flight(&mut self) -> Option<&mut Flight> {
        self.flight.as_mut()
    }

    pub(super) fn fly(&mut self, seconds: f32, planets: impl Iterator<Item = (Vec3, f32)>) {
        let limit = self.whole_map().distance * 1.5;
        if let Some(flight) = &mut self.flight {
            flight.fly(seconds, planets, limit);
            (self.now, self.goal) = (flight.pose(), flight.pose());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ring_of_planets() -> (Rig, Vec<Vec3>) {
        let places: Vec<_> = (0..12)
            .map(|i| {
                Quat::from_rotation_y(i as f32 * 0.52) * vec3(600.0, i as f32 * 10.0 - 60.0, 0.0)
            })
            .collect();
        let mut rig = Rig::default();
        rig.survey(places.clone(), Some(places[3]));
        (rig, places)
    }

    #[test]
    fn the_whole_map_shows_every_planet_with_home_at_the_bottom() {
        let (rig, places) = ring_of_planets();
        let seen: Vec<_> =
            places.iter().map(|place| rig.viewport().project(*place).unwrap().at).collect();

        assert!(seen.iter().all(|at| rig.viewport().shows(*at, -50.0)), "{seen:?}");
        assert!(seen[3].y > 540.0, "{seen:?}");
    }

    #[test]
    fn zooming_in_keeps_the_planet_under_the_cursor() {
        let (mut rig, places) = ring_of_planets();
        let cursor = rig.viewport().project(places[7]).unwrap().at;

        for _ in 0..15 {
            rig.zoom(0.8, cursor);
        }
        rig.arrive();

        let seen = rig.viewport().project(places[7]).unwrap();
        assert!(seen.at.distance(cursor) < 2.0 && seen.scale > 8.0, "{seen:?}");
    }
}

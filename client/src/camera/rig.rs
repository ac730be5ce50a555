//! A camera that orbits a point, never rolls, and glides to wherever it is sent.

use bevy::prelude::*;

use super::Lens;

const CLOSEST: f32 = 20.0;
/// From this far, one planet and the fight around it fill the view.
pub(crate) const BATTLE_DISTANCE: f32 = 135.0;
/// From this far, a planet and its neighbours do.
pub(crate) const REGION_DISTANCE: f32 = 600.0;
const MAP_PITCH: f32 = 1.12;
/// How much flatter than over the map the camera looks at battle zoom, in radians.
const BATTLE_TILT: f32 = 0.52;
/// The share of the way to its goal that the camera would cover in a second at its starting pace.
const GLIDE: f32 = 9.0;

#[derive(Clone, Copy, Debug)]
struct Pose {
    focus: Vec3,
    distance: f32,
    yaw: f32,
    pitch: f32,
}

impl Pose {
    fn lens(&self, size: Vec2, pixels_per_point: f32) -> Lens {
        let remoteness = ((self.distance / BATTLE_DISTANCE).ln() / 11f32.ln()).clamp(0.0, 1.0);
        let pitch = (self.pitch - BATTLE_TILT * (1.0 - remoteness)).max(0.05);
        let turn = Quat::from_euler(EulerRot::YXZ, self.yaw, -pitch, 0.0);
        Lens::new(
            self.focus + turn * Vec3::Z * self.distance,
            turn,
            size,
            pixels_per_point,
            remoteness,
        )
    }
}

#[derive(Resource)]
pub(crate) struct Rig {
    now: Pose,
    goal: Pose,
    /// The planets, which the whole-map view must show and the focus must stay among.
    places: Vec<Vec3>,
    size: Vec2,
    pixels_per_point: f32,
}

impl Default for Rig {
    fn default() -> Self {
        let pose = Pose { focus: Vec3::ZERO, distance: 1500.0, yaw: 0.0, pitch: MAP_PITCH };
        Self {
            now: pose,
            goal: pose,
            places: Vec::new(),
            size: vec2(1280.0, 720.0),
            pixels_per_point: 1.0,
        }
    }
}

impl Rig {
    /// Starts over on a new map, showing all of it with `home` nearest to the viewer.
    pub(crate) fn survey(&mut self, places: Vec<Vec3>, home: Option<Vec3>) {
        self.places = places;
        self.goal.yaw = home.map_or(0.0, |home| home.x.atan2(home.z));
        self.show_whole_map();
        self.arrive();
    }

    pub(crate) fn resize(&mut self, size: Vec2, pixels_per_point: f32) {
        (self.size, self.pixels_per_point) = (size.max(Vec2::ONE), pixels_per_point);
    }

    pub(crate) fn lens(&self) -> Lens {
        self.now.lens(self.size, self.pixels_per_point)
    }

    pub(crate) fn focus(&self) -> Vec3 {
        self.now.focus
    }

    /// Where the camera is heading, so that the server can have the ships there ready.
    pub(crate) fn destination(&self) -> myriad_protocol::Camera {
        myriad_protocol::Camera { focus: self.goal.focus, distance: self.goal.distance }
    }

    pub(crate) fn show_whole_map(&mut self) {
        self.goal = self.whole_map();
    }

    /// Centres on a point, from no further away than `distance`.
    pub(crate) fn look_at(&mut self, focus: Vec3, distance: f32) {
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
        let along_ground = Quat::from_rotation_y(self.goal.yaw) * vec3(points.x, 0.0, points.y);
        self.set_focus(self.goal.focus + along_ground * self.goal.distance / self.lens().focal);
    }

    pub(crate) fn orbit(&mut self, yaw: f32, pitch: f32) {
        self.goal.yaw += yaw;
        self.goal.pitch = (self.goal.pitch + pitch).clamp(0.35, 1.55);
    }

    /// Multiplies the distance by `factor`, keeping what is under `cursor` where it is.
    pub(crate) fn zoom(&mut self, factor: f32, cursor: Vec2) {
        let whole = self.whole_map();
        let before = self.goal.lens(self.size, 1.0);
        let nearness =
            |place: &Vec3| before.sight(*place).map_or(f32::MAX, |seen| seen.at.distance(cursor));
        let nearest =
            self.places.iter().copied().min_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        // Space has no ground to aim at, so the nearest planet on screen says how deep the cursor points.
        let anchor = before.beside(cursor, nearest.unwrap_or(self.goal.focus));

        let distance = (self.goal.distance * factor).clamp(CLOSEST, whole.distance * 1.25);
        self.goal.focus = anchor.lerp(self.goal.focus, distance / self.goal.distance);
        self.goal.distance = distance;
        // The camera tilts as it closes in, which would carry the anchor away from the cursor.
        let slip = anchor - self.goal.lens(self.size, 1.0).beside(cursor, anchor);
        let homeward =
            if factor > 1.0 { (distance / whole.distance).powi(4).min(1.0) * 0.5 } else { 0.0 };
        self.set_focus((self.goal.focus + slip).lerp(whole.focus, homeward));
    }

    pub(super) fn glide(&mut self, seconds: f32) {
        let share = 1.0 - (-GLIDE * seconds).exp();
        let (now, goal) = (&mut self.now, self.goal);
        now.focus = now.focus.lerp(goal.focus, share);
        now.distance = now.distance.lerp(goal.distance, share);
        now.yaw = now.yaw.lerp(goal.yaw, share);
        now.pitch = now.pitch.lerp(goal.pitch, share);
    }

    fn set_focus(&mut self, focus: Vec3) {
        self.goal.focus = focus.clamp_length_max(self.map_radius() * 1.1);
    }

    fn map_radius(&self) -> f32 {
        self.places.iter().map(|place| place.length()).fold(100.0, f32::max)
    }

    /// The closest view that leaves every planet clear of the bars at the top and the bottom.
    fn whole_map(&self) -> Pose {
        let room = Rect::from_corners(vec2(60.0, 84.0), self.size - vec2(60.0, 122.0));
        let distance = self.map_radius() * 4.5;
        let mut pose = Pose { focus: Vec3::ZERO, distance, yaw: self.goal.yaw, pitch: MAP_PITCH };
        for _ in 0..4 {
            let lens = pose.lens(self.size, 1.0);
            let seen = self.places.iter().filter_map(|place| lens.sight(*place));
            let used = seen.fold(Rect::EMPTY, |rect, seen| rect.union_point(seen.at));
            if used.is_empty() {
                break;
            }
            let off_centre = self.size * 0.5 + used.center() - room.center();
            pose.focus = lens.beside(off_centre, pose.focus);
            pose.distance *= (used.size() / room.size()).max_element().clamp(0.5, 2.0);
        }
        pose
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
            places.iter().map(|place| rig.lens().sight(*place).unwrap().at).collect();

        assert!(seen.iter().all(|at| rig.lens().shows(*at, -50.0)), "{seen:?}");
        assert!(seen[3].y > 540.0, "{seen:?}");
    }

    #[test]
    fn zooming_in_keeps_the_planet_under_the_cursor() {
        let (mut rig, places) = ring_of_planets();
        let cursor = rig.lens().sight(places[7]).unwrap().at;

        for _ in 0..15 {
            rig.zoom(0.8, cursor);
        }
        rig.arrive();

        let seen = rig.lens().sight(places[7]).unwrap();
        assert!(seen.at.distance(cursor) < 2.0 && seen.scale > 8.0, "{seen:?}");
    }
}

//! Draws lines, faces and labels at places in the world.

use bevy::prelude::{Resource, Vec3};
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use myriad_protocol::{Fleet, PlanetId};
use myriad_view::WarView;

use crate::stage::LEAST_PLANET_RADIUS;
use crate::state::Viewport;
use crate::ui::kit::{Canvas, pos, tag, theme};

/// Nearer to the eye than this, a point would be too far outside the window to draw towards.
const NEAREST: f32 = 4.0;
/// It is blended in linear light, so this leaves about half of the brightness that the eye sees.
const DIMMING: u8 = 200;

pub(super) struct DebugDraw<'a> {
    pub(super) painter: Painter,
    pub(super) viewport: &'a Viewport,
    pub(super) war: &'a WarView,
}

/// What a view has to say about what it drew.
#[derive(Resource, Default)]
pub(super) struct Legend {
    pub(super) caption: String,
    pub(super) keys: Vec<(Color32, String)>,
}

impl<'a> DebugDraw<'a> {
    /// Dims the war, so that what is drawn stands out from it.
    pub(super) fn new(canvas: &Canvas, viewport: &'a Viewport, war: &'a WarView) -> Self {
        let painter = canvas.map_painter();
        painter.rect_filled(canvas.content_rect(), 0, Color32::from_black_alpha(DIMMING));
        Self { painter, viewport, war }
    }

    /// Where a place is on screen, and the points that a unit spans there, if it is in the window.
    pub(super) fn spot(&self, place: Vec3) -> Option<(Pos2, f32)> {
        let seen = self.viewport.find(place, 0.0, 40.0)?;
        Some((pos(seen.at), seen.scale))
    }

    /// The same for a planet, with its radius on screen.
    pub(super) fn disc(&self, planet: PlanetId) -> Option<(Pos2, f32)> {
        let (at, scale) = self.spot(self.war.place(planet))?;
        Some((at, (self.war.chart.planet(planet).radius * scale).max(LEAST_PLANET_RADIUS)))
    }

    /// The part of a convex polygon, or of a segment, that is in front of the camera.
    fn polygon(&self, corners: &[Vec3]) -> Vec<Pos2> {
        let depth = |place: Vec3| (place - self.viewport.eye).dot(self.viewport.forward) - NEAREST;
        let seen =
            clip(corners, depth).into_iter().filter_map(|place| self.viewport.project(place));
        let mut points: Vec<_> = seen.map(|seen| pos(seen.at)).collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.5);
        points
    }

    /// The part of a segment that is in the window, so that dashing it is bounded work.
    pub(super) fn segment(&self, ends: [Vec3; 2]) -> Option<[Pos2; 2]> {
        let Viewport { eye, right, up, forward, focal, size, .. } = *self.viewport;
        let half = size / 2.0;
        let walls = [(right, half.x), (-right, half.x), (up, half.y), (-up, half.y)];
        let inside = walls.into_iter().fold(ends.to_vec(), |ends, (outward, reach)| {
            clip(&ends, |place| (place - eye).dot(forward * reach - outward * focal))
        });
        self.polygon(&inside).first_chunk().copied()
    }

    pub(super) fn line(&self, ends: [Vec3; 2], stroke: Stroke) {
        self.painter.extend(self.segment(ends).map(|ends| Shape::line_segment(ends, stroke)));
    }

    /// The legs that a fleet has still to fly.
    pub(super) fn route(&self, fleet: &Fleet) -> Vec<[Pos2; 2]> {
        let mut from = fleet.position(&self.war.chart, self.war.now);
        let stops = [&fleet.next].into_iter().chain(&fleet.onward).map(|&it| self.war.place(it));
        stops.filter_map(|to| self.segment([std::mem::replace(&mut from, to), to])).collect()
    }

    /// Without feathered edges, so that neighbours meet with no seam.
    pub(super) fn face(&self, corners: &[Vec3], fill: Color32) {
        let mut mesh = egui::Mesh::default();
        self.polygon(corners).into_iter().for_each(|corner| mesh.colored_vertex(corner, fill));
        (2..mesh.vertices.len() as u32).for_each(|last| mesh.add_triangle(0, last - 1, last));
        self.painter.add(mesh);
    }

    pub(super) fn outline(&self, corners: &[Vec3], stroke: Stroke) {
        self.painter.add(Shape::closed_line(self.polygon(corners), stroke));
    }

    pub(super) fn label(&self, at: Pos2, align: Align2, text: String, colour: Color32) -> Rect {
        tag(&self.painter, at, align, text, colour)
    }

    pub(super) fn name(&self, planet: PlanetId, colour: Color32) -> Option<Rect> {
        let (at, radius) = self.disc(planet)?;
        let name = self.war.name(planet).to_owned();
        Some(self.label(at + vec2(0.0, radius + 5.0), Align2::CENTER_TOP, name, colour))
    }

    /// Its owner's colour, as text.
    pub(super) fn colour_of(&self, planet: PlanetId) -> Color32 {
        let owner = self.war.state.owner(planet);
        owner.map_or(theme::MUTED, |team| theme::team_text(&self.war.chart, team))
    }
}

/// The part of a convex polygon where `height`, which must be linear, is not negative.
pub(super) fn clip(corners: &[Vec3], height: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (here, there) = (height(from), height(to));
        kept.extend((here >= 0.0).then_some(from));
        kept.extend(((here < 0.0) != (there < 0.0)).then(|| from.lerp(to, here / (here - there))));
    }
    kept
}

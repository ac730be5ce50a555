//! The census: the bounds of each zone, and the ships counted within them.

use bevy::prelude::{Vec3, vec3};
use bevy_egui::egui::{Align2, Stroke};
use myriad_protocol::{Chart, PlanetId};
use myriad_view::words::brief;

use crate::ui::insight::debug_draw::{DebugDraw, Legend, clip};
use crate::ui::kit::theme;

const MOST_ZONES: usize = 120;

/// Where the space nearest to `planet` meets the level plane at `height`, within the galaxy's rim.
fn bounds(chart: &Chart, planet: PlanetId, height: f32) -> Vec<Vec3> {
    let own = chart.planet(planet).position;
    let on_the_rim = |step: u8| {
        let (sin, cos) = (f32::from(step) / 48.0 * std::f32::consts::TAU).sin_cos();
        vec3(cos, 0.0, sin) * (chart.radius + 80.0) + Vec3::Y * height
    };
    let others = chart.planets.iter().map(|other| other.position).filter(|&other| other != own);
    others.fold((0..48).map(on_the_rim).collect(), |corners: Vec<_>, other| {
        let margin = |point: Vec3| (point - own.midpoint(other)).dot(own - other);
        if corners.iter().all(|&it| margin(it) >= 0.0) { corners } else { clip(&corners, margin) }
    })
}

pub(super) fn paint(draw: &DebugDraw, centre: PlanetId) -> Legend {
    let (war, chart) = (draw.war, &draw.war.chart);
    let height = if chart.flat { 0.0 } else { war.place(centre).y };
    let mut zones: Vec<_> = chart.planet_ids().collect();
    zones.sort_by_key(|&zone| chart.distance(zone, centre).to_bits());
    zones.truncate(MOST_ZONES);
    let mut zones: Vec<_> = zones.into_iter().map(|it| (it, bounds(chart, it, height))).collect();
    zones.retain(|(_, corners)| corners.len() >= 3);
    let fullest = zones.iter().map(|it| war.state.ships_in(it.0)).max().unwrap_or(0).max(1) as f32;

    for (zone, corners) in &zones {
        let most = war.state.forces[zone.index()].iter().max_by_key(|force| force.ships());
        let colour = most.map_or(theme::MUTED, |force| theme::team(chart, force.team));
        let crowding = (war.state.ships_in(*zone) as f32 / fullest).sqrt();
        draw.face(corners, colour.gamma_multiply(0.03 + 0.25 * crowding));
        draw.outline(corners, Stroke::new(1.0, theme::TEXT.gamma_multiply(0.45)));
    }
    let mut taken = Vec::new();
    for (zone, _) in &zones {
        let Some((at, _)) = draw.disc(*zone) else { continue };
        let is_crowded =
            |other: &bevy_egui::egui::Rect| other.expand(10.0).contains(at + (0.0, 20.0).into());
        if taken.iter().any(is_crowded) {
            continue;
        }
        let Some(mut block) = draw.name(*zone, theme::TEXT) else { continue };
        for force in war.state.forces[zone.index()].iter().take(4) {
            let counts =
                [force.fighters.ships, force.workers, force.traders].map(brief).join(" · ");
            let below = (at.x, block.bottom()).into();
            block |=
                draw.label(below, Align2::CENTER_TOP, counts, theme::team_text(chart, force.team));
        }
        taken.push(block);
    }
    let mut caption = format!(
        "A ship counts at the planet nearest to it, and fights only there. These are the zones' \
         bounds at height {height:.0}, each with its fighters · workers · traders, and brighter \
         the more it holds."
    );
    if war.state.fog.is_some() {
        caption += " Only the enemies in sight are counted.";
    }
    Legend { caption, keys: Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use myriad_view::fixture::{VEGA, war};

    #[test]
    fn a_zone_ends_half_way_to_each_neighbour() {
        let corners = bounds(&war().chart, VEGA, 30.0);
        assert!(corners.iter().all(|it| it.x.abs() < 75.01 && (it.y - 30.0).abs() < 0.01));
        assert!([-75.0, 75.0].iter().all(|x| corners.iter().any(|it| (it.x - x).abs() < 0.01)));
    }
}

//! Intentions: a line from each ship of a sample to what it is making for.

use std::collections::{BTreeMap, BTreeSet};

use bevy_egui::egui::{Color32, Shape, Stroke};
use myriad_protocol::insight::{Aim, Intentions};
use myriad_view::words::{grouped, title};

use crate::ui::insight::debug_draw::{DebugDraw, Legend};
use crate::ui::kit::theme;

/// The length of a line's bright part, in units.
const BRIGHT: f32 = 45.0;

fn colour(aim: Aim) -> Color32 {
    match aim {
        Aim::FIGHT => theme::BAD,
        Aim::ATTACK | Aim::BUILD | Aim::DELIVER => theme::ACCENT,
        Aim::GUARD | Aim::FETCH => theme::RESOURCES[1],
        Aim::EXPAND | Aim::CAPTURE => theme::GOOD,
        Aim::FLEET | Aim::RALLY => theme::RESOURCES[2],
        _ => theme::MUTED,
    }
}

pub(super) fn paint(draw: &DebugDraw, sample: &Intentions) -> Legend {
    let (war, mut aims) = (draw.war, BTreeMap::<Aim, u32>::new());
    let onward: BTreeSet<_> =
        sample.ships.iter().filter_map(|it| Some((it.planet, it.then?))).collect();
    for (from, to) in onward {
        let stroke = Stroke::new(1.0, colour(Aim::DELIVER).gamma_multiply(0.25));
        if let Some(leg) = draw.segment([war.place(from), war.place(to)]) {
            draw.painter.extend(Shape::dashed_line(&leg, stroke, 3.0, 6.0));
        }
    }
    for ship in &sample.ships {
        *aims.entry(ship.aim).or_default() += 1;
        // A course that is newer than the picture says nothing of where the ship was before.
        let place = ship.course.arc().at(match war.now.tick < ship.course.start() {
            true => ship.course.start().into(),
            false => war.now,
        });
        let (place, target, tint) = (place.0, ship.target(&war.chart), colour(ship.aim));
        if ship.aim != Aim::FIGHT || ship.spot.is_some() {
            // Only the start is bright, or long journeys would bury the map.
            draw.line([place, target], Stroke::new(1.0, tint.gamma_multiply(0.3)));
            draw.line([place, place.move_towards(target, BRIGHT)], Stroke::new(1.5, tint));
        }
        if let Some((at, _)) = draw.spot(target).filter(|_| ship.spot.is_some()) {
            draw.painter.circle_stroke(at, 2.5, Stroke::new(1.0, tint));
        }
        if let Some((at, _)) = draw.spot(place) {
            let colour = theme::team_text(&war.chart, ship.team);
            draw.painter.circle(at, 2.4, colour, (1.0, theme::DARK));
        }
    }
    for planet in sample.ships.iter().map(|ship| ship.planet).collect::<BTreeSet<_>>() {
        draw.name(planet, draw.colour_of(planet));
    }

    let shown = sample.ships.len() as u32;
    let key = |(aim, count): (Aim, u32)| {
        (colour(aim), format!("{}  {}%", title(aim.verb()), count * 100 / shown))
    };
    let caption = format!(
        "{} of the {} around here, each a dot in its team's colour with a line to its goal.",
        grouped(shown),
        grouped(sample.out_of)
    );
    Legend { caption, keys: aims.into_iter().map(key).collect() }
}

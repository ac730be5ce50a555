//! How each of a chart's teams and types of ship is drawn.

use glam::Vec3;
use myriad_protocol::pages::Tier;
use myriad_protocol::{Chart, Ship, ShipRole, ShipType};

use super::models::ships::Shape;

/// Smaller ships are drawn this long, or their hulls would be lost at battle zoom.
const LEAST_LENGTH: f32 = 1.15;

#[derive(Default)]
pub struct Styles {
    looks: Vec<Look>,
    /// By team, in linear RGB, as the shaders want it.
    pub(super) tints: Vec<Vec3>,
}

/// How a type of ship is drawn.
#[derive(Clone, Copy)]
pub struct Look {
    pub shape: Shape,
    pub length: f32,
    /// Whether a sampled zone leaves some of these out, so that companions must stand in for them.
    pub sampled: bool,
}

impl Styles {
    pub fn new(chart: &Chart) -> Self {
        let tints = chart.teams.iter().map(|team| linear(team.colour)).collect();
        Self { looks: chart.ship_types.iter().map(look).collect(), tints }
    }

    pub fn look(&self, ship: &Ship) -> Look {
        self.looks[ship.kind.index()]
    }

    pub fn tint(&self, ship: &Ship) -> Vec3 {
        self.tints[ship.team.index()]
    }
}

pub(super) fn linear(srgb: [u8; 3]) -> Vec3 {
    let decode = |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    srgb.map(|channel| decode(f32::from(channel) / 255.0)).into()
}

/// Goes by role and size, not by name, so that a host's own types get a fitting hull.
fn look(kind: &ShipType) -> Look {
    let shape = match (kind.role, kind.length) {
        (ShipRole::Fighter, 5.0..) => Shape::Capital,
        (ShipRole::Fighter, 1.6..) => Shape::Frigate,
        (ShipRole::Fighter, _) => Shape::Interceptor,
        (ShipRole::Worker, 1.4..) => Shape::Constructor,
        (ShipRole::Worker, _) => Shape::Drone,
        (ShipRole::Trader, 1.6..) => Shape::Freighter,
        (ShipRole::Trader, _) => Shape::Courier,
    };
    Look {
        shape,
        length: kind.length.max(LEAST_LENGTH),
        sampled: kind.strength < Tier::ALWAYS_SHOWN_STRENGTH,
    }
}

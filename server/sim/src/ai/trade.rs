//! Weighs a team's planets as markets for its traders.

use glam::Vec3;
use myriad_protocol::PlanetId;

use super::TeamView;
use crate::plans::{Market, Markets};

/// A planet gets this share of its trade while it lacks the escort that it needs.
const UNESCORTED: f32 = 0.25;

pub(super) fn markets(team_view: &TeamView, importance: impl Fn(PlanetId) -> f32) -> Markets {
    if !team_view.autopilot.economy {
        return Markets::default();
    }
    let stock =
        |planet: PlanetId| Vec3::from(team_view.view.stocks[planet.index()].map(|n| n as f32));
    let largest = team_view.own.iter().map(|&planet| stock(planet)).fold(Vec3::ONE, Vec3::max);
    let is_unsafe = |planet| team_view.friends(planet) < team_view.advice(planet).escort;
    let market = |&planet| Market {
        planet,
        importance: importance(planet) * if is_unsafe(planet) { UNESCORTED } else { 1.0 },
        fill: stock(planet) / largest,
    };
    Markets(team_view.own.iter().map(market).collect())
}

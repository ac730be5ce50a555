//! What stays the same through a match: its teams and its planets. In the lobby, the preview.

use glam::Vec3;
use myriad_view::notices::help;
use myriad_view::words::title;
use serde::Serialize;
use tsify::Tsify;

use crate::viewer::Viewer;

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Atlas {
    /// By `TeamId`.
    teams: Vec<AtlasTeam>,
    /// By `PlanetId`.
    planets: Vec<AtlasPlanet>,
    /// How this kind of match is played, and then how its map is read.
    help: [&'static str; 2],
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct AtlasTeam {
    name: String,
    /// In sRGB.
    colour: [u8; 3],
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct AtlasPlanet {
    name: String,
    place: Vec3,
    radius: f32,
}

impl Atlas {
    pub(super) fn of(viewer: &Viewer) -> Option<Self> {
        let chart = viewer.play.as_ref().map(|play| &play.war.chart).or(viewer.session.chart())?;
        let teams = chart
            .teams
            .iter()
            .map(|team| AtlasTeam { name: title(&team.name), colour: team.colour });
        let planets = chart.planets.iter().map(|planet| AtlasPlanet {
            name: planet.name.clone(),
            place: planet.position,
            radius: planet.radius,
        });
        let aim = if chart.outsider().is_some() { help::ONSLAUGHT_AIM } else { help::AIM };
        Some(Self { teams: teams.collect(), planets: planets.collect(), help: [aim, help::PLATES] })
    }
}

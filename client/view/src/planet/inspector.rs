//! Everything about one planet: its owner, resources, moons, and the ships there and on their way.

use std::cmp::Reverse;

use myriad_protocol::words::RESOURCES;
use myriad_protocol::{
    Catalogue, Empires, Landmark, MoonUse, PlanetId, PlanetRole, Province, Seen, Source, TeamId,
};

use super::plate::{PlateSize, age};
use crate::WarView;
use crate::words::{Tone, counted, grouped, title};

const MOST_FORCES: usize = 4;

/// A label on the left, a figure on the right, and perhaps a bar below.
pub struct Line {
    pub label: String,
    pub tone: Tone,
    pub figure: String,
    /// How full the bar is, from 0 to 1.
    pub bar: Option<f32>,
}

/// The lines under each heading. The first has none.
pub fn sections(war: &WarView, planet: PlanetId) -> Vec<(String, Vec<Line>)> {
    let moon_count = counted(war.state.moons[planet.index()].len() as u32, "moon");
    let mut sections = vec![
        (String::new(), ownership(war, planet)),
        ("Forces".into(), forces(war, planet)),
        ("Stocks and yield".into(), resources(war, planet)),
        (moon_count, moons(war, planet)),
    ];
    sections.retain(|(_, lines)| !lines.is_empty());
    sections
}

impl Line {
    fn new(label: impl ToString, tone: Tone, figure: impl ToString) -> Self {
        Self { label: label.to_string(), tone, figure: figure.to_string(), bar: None }
    }

    fn of(war: &WarView, team: TeamId, doing: &str, figure: impl ToString) -> Self {
        Self::new(war.team_title(team) + doing, Tone::Team(team), figure)
    }

    fn with_bar(self, part: impl Into<u32>, whole: u32) -> Self {
        Self { bar: Some((part.into() as f32 / whole.max(1) as f32).min(1.0)), ..self }
    }
}

/// Follows whatever may have changed since the planet was seen.
fn doubt(war: &WarView, planet: PlanetId) -> &'static str {
    if war.state.sees(planet) { "" } else { "?" }
}

fn ownership(war: &WarView, planet: PlanetId) -> Vec<Line> {
    let (state, doubt) = (war.state.planets[planet.index()], doubt(war, planet));
    let role =
        if state.role == PlanetRole::Auto { String::new() } else { format!("{:?}", state.role) };
    let home = if war.is_owners_home(planet) { "'s home" } else { "" };
    let is_unknown = war.state.seen(planet) == Seen::Never;
    let owner = match state.owner {
        Some(owner) => Line::of(war, owner, &format!("{home}{doubt}"), role),
        None if is_unknown => Line::new("Owner", Tone::Quiet, "?"),
        None => Line::new(format!("Neutral{doubt}"), Tone::Quiet, ""),
    };
    let seen = age(war, planet, PlateSize::Full).map(|age| match is_unknown {
        true => Line::new("Never seen", Tone::Quiet, ""),
        false => Line::new("Last seen", Tone::Quiet, age),
    });
    let capture = state.capture.map(|it| {
        let doing = if it.stalled { " is held off" } else { " is taking it" };
        Line::of(war, it.by, doing, format!("{}%", it.percent)).with_bar(it.percent, 100)
    });
    [owner].into_iter().chain(seen).chain(capture).chain(province(war, planet)).collect()
}

fn province(war: &WarView, planet: PlanetId) -> impl Iterator<Item = Line> {
    let Province { level, is_cut_off, landmark } = war.empires.province(planet);
    let is_capital = war.empires.teams.iter().any(|empire| empire.capital == Some(planet));
    let development =
        Line::new("Development", Tone::Normal, format!("{level} of {}", Empires::LEVELS));
    let lines = [
        (is_capital, Line::new("Capital", Tone::Normal, "traders come here")),
        (level > 0, development.with_bar(level, Empires::LEVELS.into())),
        (is_cut_off, Line::new("Cut off", Tone::Warning, "no trade with the capital")),
    ];
    let landmark = landmark.zip(war.catalogue.as_ref()).map(|(landmark, catalogue)| {
        Line::new(format!("{landmark:?}"), Tone::Warning, boon(landmark, catalogue))
    });
    landmark.into_iter().chain(lines.into_iter().filter_map(|(holds, line)| holds.then_some(line)))
}

/// What a landmark gives its owner.
pub fn boon(landmark: Landmark, catalogue: &Catalogue) -> String {
    match landmark {
        Landmark::Motherlode => {
            let sum = catalogue.motherlode.into_iter().fold(0, u32::saturating_add);
            format!("+{} treasury a second", grouped(sum))
        }
        Landmark::Depot => format!("+{}% supply", catalogue.depot_percent),
        Landmark::Foundry => format!("all factories +{}%", catalogue.foundry_percent),
        Landmark::Archive => "ages at half price".into(),
    }
}

fn forces(war: &WarView, planet: PlanetId) -> Vec<Line> {
    let remembered = match war.state.seen(planet) {
        Seen::Now => None,
        Seen::Last { enemies, .. } if enemies.ships > 0 => Some(grouped(enemies.strength) + "?"),
        Seen::Last { .. } | Seen::Never => Some("?".to_owned()),
    };
    let mut lines =
        Vec::from_iter(remembered.map(|it| Line::new("Enemy fighters", Tone::Quiet, it)));
    let mut forces = war.state.forces[planet.index()].clone();
    forces.retain(|force| force.ships() > 0);
    forces.sort_by_key(|force| Reverse(force.fighters.strength));
    for force in forces.iter().take(MOST_FORCES) {
        let mut figure = format!("{} strong", grouped(force.fighters.strength));
        if let others @ 1.. = force.workers.saturating_add(force.traders) {
            figure += &format!(", {}", counted(others, "civilian"));
        }
        let line = Line::of(war, force.team, "", figure);
        lines.push(line.with_bar(force.fighters.strength, forces[0].fighters.strength));
        let makeup = war.makeup(Source::Planet(planet), force.team).unwrap_or_default();
        lines.extend(makeup.split_terminator(", ").map(|share| Line::new("", Tone::Quiet, share)));
    }
    if let Some(more @ 1..) = forces.len().checked_sub(MOST_FORCES) {
        let more = counted(more as u32, "more team");
        lines.push(Line::new(format!("and {more}"), Tone::Quiet, ""));
    }
    let mut inbound: Vec<_> = war.inbound(planet).collect();
    inbound.sort_by_key(|(_, fleet)| fleet.arrives);
    for (_, fleet) in inbound.iter().take(MOST_FORCES) {
        let (strength, seconds) = (grouped(fleet.might.strength), war.seconds_until(fleet.arrives));
        lines.push(Line::of(war, fleet.team, "", format!("{strength} inbound, {seconds} s")));
    }
    if let turrets @ 1.. = war.state.turrets(&war.chart, planet).strength {
        lines.push(Line::new("Turrets", Tone::Bad, format!("{} strong", grouped(turrets))));
    }
    lines
}

fn resources(war: &WarView, planet: PlanetId) -> Vec<Line> {
    let line = |(index, name): (usize, &str)| {
        let stock = war.state.stocks[planet.index()][index];
        let income = format!("{:.0} a second", war.chart.planet(planet).income[index]);
        let line = |stock: &str| {
            Line::new(format!("{}   {stock}", title(name)), Tone::Resource(index), &income)
        };
        match war.state.knows_stocks(&war.chart, planet) {
            true => line(&grouped(stock)).with_bar(stock, war.chart.storage),
            false => line("?"),
        }
    };
    RESOURCES.into_iter().enumerate().map(line).collect()
}

fn moons(war: &WarView, planet: PlanetId) -> Vec<Line> {
    if war.state.seen(planet) == Seen::Never {
        return vec![Line::new("Buildings", Tone::Quiet, "?")];
    }
    let (moons, doubt) = (&war.state.moons[planet.index()], doubt(war, planet));
    let named = |kind, figure: String| {
        let building = war.chart.building_type(kind);
        Line::new(title(&building.name) + doubt, building.kind.into(), figure)
    };
    let mut lines = Vec::from_iter(moons.iter().filter_map(|moon| match moon.holds {
        MoonUse::Empty => None,
        MoonUse::Site { kind, percent_built } => {
            Some(named(kind, format!("{percent_built}% built")).with_bar(percent_built, 100))
        }
        MoonUse::Building { kind, percent_health: 100.. } => Some(named(kind, String::new())),
        MoonUse::Building { kind, percent_health } => {
            Some(named(kind, format!("{percent_health}% health")))
        }
    }));
    if let empty @ 1.. = moons.len() - lines.len() {
        lines.push(Line::new(format!("{empty} empty{doubt}"), Tone::Quiet, ""));
    }
    lines
}

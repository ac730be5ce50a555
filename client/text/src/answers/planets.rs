//! The list of planets, and one planet in full. In the lobby they preview the map.

use std::fmt;

use myriad_protocol::{
    BuildingTypeId, Landmark, Might, MoonUse, PlanetId, PlanetRole, Seen, TeamId, ZoneLife,
};
use myriad_view::WarView;
use myriad_view::planet::inspector::boon;
use myriad_view::words::{force, minutes, seconds, word};
use serde::Serialize;

use super::table::{resources, table};
use super::terrain::Surroundings;
use crate::command::{Mistake, names};
use crate::game::Game;

#[derive(Debug, Serialize)]
pub(crate) struct PlanetRow {
    name: String,
    owner: Option<String>,
    mine: bool,
    /// It is not the viewer's or an ally's, and has a lane to a planet that is.
    front: bool,
    /// The fighters that a send from here draws on.
    garrison: Might,
    /// The fighters of the viewer and allies or, for a spectator, of the owner and allies.
    friends: Might,
    enemies: Might,
    turrets: Might,
    /// If not, its owner, enemies, turrets and buildings are as they were last seen.
    in_sight: bool,
    /// In seconds. `None` if it is in sight, or never was.
    seen_ago: Option<u32>,
    income: [u32; 3],
    /// `None` where fog hides it.
    stock: Option<[u32; 3]>,
    /// Of development.
    level: u8,
    /// From its owner's capital.
    cut_off: bool,
    landmark: Option<Landmark>,
    #[serde(skip)]
    boon: Option<String>,
    moons: usize,
    lanes: Vec<String>,
    position: [i32; 3],
    role: PlanetRole,
    rally: Option<String>,
    capture: Option<Capture>,
    inbound: Vec<Inbound>,
    #[serde(flatten)]
    surroundings: Surroundings,
    #[serde(flatten)]
    life: ZoneLife,
}

#[derive(Debug, Serialize)]
struct Capture {
    by: String,
    percent: u8,
    stalled: bool,
}

#[derive(Debug, Serialize)]
struct Inbound {
    team: String,
    force: Might,
    seconds: u32,
}

#[derive(Debug, Serialize)]
pub(crate) struct PlanetDetail {
    #[serde(flatten)]
    row: PlanetRow,
    /// One for each moon, in the order in which `build` numbers them from 1.
    buildings: Vec<MoonRow>,
    forces: Vec<ForceRow>,
}

#[derive(Debug, Serialize)]
struct MoonRow {
    building: Option<String>,
    finished: bool,
    /// Of its health if it is finished, and otherwise of the work.
    percent: u8,
    planned: Option<String>,
}

#[derive(Debug, Serialize)]
struct ForceRow {
    team: String,
    fighters: Might,
    makeup: Option<String>,
    workers: u32,
    traders: u32,
}

/// The viewer's planets first, then the front, then the rest by owner.
pub(crate) fn planets(game: &Game, filter: Option<&str>) -> Result<Vec<PlanetRow>, Mistake> {
    with_map(game, |war| {
        let mut planets: Vec<_> = war.chart.planet_ids().map(|id| PlanetRow::of(war, id)).collect();
        if let Some(typed) = filter {
            let teams = war.chart.teams.iter().map(|team| team.name.as_str());
            let filters = ["mine", "front", "neutral", "all"].into_iter().chain(teams);
            let filter = names::find("team or filter", typed, filters.map(|name| (name, name)))?;
            planets.retain(|row| match filter {
                "mine" => row.mine,
                "front" => row.front,
                "all" => true,
                _ if row.owner.is_none() && row.is_unknown() => false,
                owner => row.owner.as_deref().unwrap_or("neutral") == owner,
            });
        }
        planets.sort_by_cached_key(|p| (!p.mine, !p.front, p.owner.clone(), p.name.clone()));
        Ok(planets)
    })
}

pub(crate) fn planet(game: &Game, typed: &str) -> Result<PlanetDetail, Mistake> {
    with_map(game, |war| {
        let id = names::planet(&war.chart, typed)?;
        let name = |kind: BuildingTypeId| war.chart.building_type(kind).name.clone();
        let buildings = war.state.moons[id.index()].iter().map(|moon| {
            let (kind, finished, percent) = match moon.holds {
                MoonUse::Empty => (None, false, 0),
                MoonUse::Site { kind, percent_built } => (Some(kind), false, percent_built),
                MoonUse::Building { kind, percent_health } => (Some(kind), true, percent_health),
            };
            MoonRow { building: kind.map(name), finished, percent, planned: moon.planned.map(name) }
        });
        let forces = war.state.forces[id.index()].iter().map(|force| ForceRow {
            team: war.team_name(force.team),
            fighters: force.fighters,
            makeup: war.makeup(myriad_protocol::Source::Planet(id), force.team),
            workers: force.workers,
            traders: force.traders,
        });
        let (row, buildings, forces) =
            (PlanetRow::of(war, id), buildings.collect(), forces.collect());
        Ok(PlanetDetail { row, buildings, forces })
    })
}

/// Looks at the war or, in the lobby, at the map with each team on its home.
fn with_map<T>(
    game: &Game,
    look: impl FnOnce(&WarView) -> Result<T, Mistake>,
) -> Result<T, Mistake> {
    match (game.war(), game.chart()) {
        (Err(_), Some(chart)) => look(&WarView::before_the_start(chart.clone(), game.team())),
        (war, _) => look(war?),
    }
}

impl PlanetRow {
    fn of(war: &WarView, id: PlanetId) -> Self {
        let WarView { chart, state, .. } = war;
        let (planet, now, lanes) =
            (chart.planet(id), state.planets[id.index()], &state.lanes[id.index()]);
        let friendly = |id| state.owner(id).is_some_and(|owner| war.is_ally(owner));
        let is_friend =
            |team: TeamId| war.team.or(now.owner).is_some_and(|side| chart.allied(side, team));
        let fighters = |friends: bool| {
            let forces = state.forces[id.index()].iter().filter(|it| is_friend(it.team) == friends);
            forces.map(|force| force.fighters).sum()
        };

        Self {
            name: planet.name.clone(),
            owner: now.owner.map(|team| war.team_name(team)),
            mine: war.owns(id),
            front: !friendly(id) && lanes.iter().any(|&other| friendly(other)),
            garrison: war.team.map(|team| state.garrison(id, team)).unwrap_or_default(),
            friends: fighters(true),
            enemies: match war.team {
                Some(team) => state.enemies_reported(chart, id, team),
                None => fighters(false),
            },
            in_sight: state.sees(id),
            seen_ago: match state.seen(id) {
                Seen::Last { at, .. } => Some(seconds(war.tick.since(at))),
                Seen::Now | Seen::Never => None,
            },
            turrets: state.turrets(chart, id),
            income: planet.income.map(|income| income.round() as u32),
            stock: state.knows_stocks(chart, id).then_some(state.stocks[id.index()]),
            level: war.empires.province(id).level,
            cut_off: war.empires.province(id).is_cut_off,
            landmark: war.empires.province(id).landmark,
            boon: (war.empires.province(id).landmark.zip(war.catalogue.as_ref())).map(
                |(landmark, catalogue)| {
                    format!("{}: {}", word(landmark), boon(landmark, catalogue))
                },
            ),
            moons: planet.moons.len(),
            lanes: lanes.iter().map(|&other| war.name(other).to_owned()).collect(),
            position: planet.position.round().as_ivec3().to_array(),
            life: state.wildlife.zones[id.index()],
            role: now.role,
            rally: now.rally.map(|to| war.name(to).to_owned()),
            capture: now.capture.map(|capture| Capture {
                by: war.team_name(capture.by),
                percent: capture.percent,
                stalled: capture.stalled,
            }),
            inbound: war
                .inbound(id)
                .map(|(_, fleet)| Inbound {
                    team: war.team_name(fleet.team),
                    force: fleet.might,
                    seconds: war.seconds_until(fleet.arrives),
                })
                .collect(),
            surroundings: Surroundings::of(war, id),
        }
    }

    fn notes(&self) -> Vec<String> {
        let capture = self.capture.iter().map(|Capture { by, percent, stalled }| {
            format!("{by} capturing, {percent}%{}", if *stalled { ", stalled" } else { "" })
        });
        let inbound = self.inbound.iter();
        let inbound =
            inbound.map(|i| format!("{} of {} in {} s", force(i.force), i.team, i.seconds));
        let role = (self.role != PlanetRole::Auto).then(|| word(self.role));
        let rally = self.rally.iter().map(|to| format!("rally to {to}"));
        let age = (!self.in_sight).then(|| match self.seen_ago {
            Some(seconds) => format!("seen {} ago", minutes(seconds)),
            None => "never seen".into(),
        });
        let ZoneLife { bloom, hunters } = self.life;
        let bloom = (bloom > 0).then(|| format!("spores +{bloom}%"));
        let hunters = (hunters > 0).then(|| format!("hunters {hunters}"));
        let news = age.into_iter().chain(capture).chain(inbound);
        let place = self.surroundings.notes().chain(bloom).chain(hunters);
        let level = (self.level > 0).then(|| format!("level {}", self.level));
        let cut_off = self.cut_off.then(|| "cut off".into());
        news.chain(self.boon.clone())
            .chain(level)
            .chain(cut_off)
            .chain(role)
            .chain(rally)
            .chain(place)
            .collect()
    }

    /// Follows whatever may have changed since it was seen.
    fn doubt(&self) -> &'static str {
        if self.in_sight { "" } else { "?" }
    }

    fn is_unknown(&self) -> bool {
        !self.in_sight && self.seen_ago.is_none()
    }
}

pub(crate) fn write_planets(f: &mut fmt::Formatter<'_>, planets: &[PlanetRow]) -> fmt::Result {
    if planets.is_empty() {
        return write!(f, "There is no such planet.");
    }
    let if_any = |might: Might| if might.ships == 0 { String::new() } else { force(might) };
    let rows = planets.iter().map(|planet| {
        let side = match (planet.mine, planet.front) {
            (true, _) => "you",
            (_, true) => "front",
            _ => "",
        };
        let notes: String = planet.notes().iter().map(|note| format!(" [{note}]")).collect();
        [
            planet.name.clone(),
            match &planet.owner {
                None if planet.is_unknown() => "?".into(),
                owner => format!("{}{}", owner.as_deref().unwrap_or("-"), planet.doubt()),
            },
            side.into(),
            if_any(planet.friends),
            if_any(planet.enemies) + planet.doubt(),
            if_any(planet.turrets) + planet.doubt(),
            resources(planet.income),
            planet.lanes.join(" ") + &notes,
        ]
    });
    table(f, ["Planet", "Owner", "", ">Friends", ">Enemies", ">Turrets", "Income", "Lanes"], rows)
}

impl fmt::Display for PlanetDetail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PlanetRow { name, owner, income, stock, lanes, .. } = &self.row;
        let nobody = if self.row.is_unknown() { "owner unknown" } else { "neutral" };
        let (owner, lanes) = (owner.as_deref().unwrap_or(nobody), lanes.join(", "));
        let stock = stock.map_or("unknown".into(), resources);
        write!(f, "{name}, {owner}. Income {}, stock {stock}. ", resources(*income))?;
        writeln!(f, "Lanes to {lanes}.")?;
        self.row.notes().iter().try_for_each(|note| writeln!(f, "  {note}"))?;
        if self.row.seen_ago.is_some() {
            writeln!(f, "  enemy fighters then: {}", force(self.row.enemies))?;
        }
        for ForceRow { team, fighters, makeup, workers, traders } in &self.forces {
            let fighters = force(*fighters);
            writeln!(f, "  {team}: {fighters} fighters, {workers} workers, {traders} traders")?;
            makeup.iter().try_for_each(|makeup| writeln!(f, "    by strength: {makeup}"))?;
        }
        for (number, MoonRow { building, finished, percent, planned }) in (1..).zip(&self.buildings)
        {
            let nothing = if self.row.is_unknown() { "unknown" } else { "empty" };
            write!(f, "  moon {number}: {}", building.as_deref().unwrap_or(nothing))?;
            match (building, finished) {
                (Some(_), false) => write!(f, ", {percent}% built")?,
                (Some(_), true) if *percent < 100 => write!(f, ", {percent}% health")?,
                _ => {}
            }
            planned.iter().try_for_each(|planned| write!(f, " (ordered: {planned})"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

//! Turns the names in a command into an order, with the words that will confirm it.
//!
//! Whether the order is legal is for the server to say.

use myriad_protocol::{
    Autopilot, Forecast, Mix, Odds, Order, PlanetId, PlanetRole, Share, Source, TeamId, Timing,
    forecast,
};

use super::action::Action;
use crate::answers;
use crate::answers::{Message, War, word};
use crate::command::{Mistake, Send, Switches, names};

pub(crate) fn send(war: War, send: &Send) -> Result<Action, Mistake> {
    let (from, share, to) = resolve(war, send)?;
    let foreseen = forecast(war.chart, war.state, war.seat()?, &from, share, to).ok();
    let words = match foreseen {
        Some(forecast) if send.timing != Timing::Queued => describe(war, &forecast),
        _ => format!("Then to {}.", war.planet_name(to)),
    };
    Ok(Action::Order(Order::Send { from, share, to, timing: send.timing }, words))
}

pub(crate) fn preview(war: War, send: &Send) -> Result<Message, Mistake> {
    let (from, share, to) = resolve(war, send)?;
    let forecast = forecast(war.chart, war.state, war.seat()?, &from, share, to)
        .map_err(|why| Mistake::new(why.code(), why.explain(war.chart)))?;
    Ok(Message::Preview {
        message: describe(war, &forecast),
        sent: forecast.sent,
        seconds: forecast.flight.seconds().round_ties_even() as u32,
        route: forecast.route.iter().map(|&planet| war.planet_name(planet)).collect(),
        enemies: forecast.enemies,
        turrets: forecast.turrets,
        odds: match forecast.odds {
            Odds::Unopposed => "unopposed",
            Odds::LikelyWin => "likely_win",
            Odds::Even => "even",
            Odds::Unknown => "unknown",
            Odds::LikelyLoss => "likely_loss",
        },
    })
}

fn resolve(war: War, send: &Send) -> Result<(Vec<Source>, Share, PlanetId), Mistake> {
    let share = Share::from_percent(send.share.unwrap_or(100))
        .ok_or_else(|| Mistake::usage("A share is 25%, 50%, 75% or 100%."))?;
    let (team, to) = (war.seat()?, names::planet(war.chart, &send.to)?);
    let manned = |&planet: &PlanetId| planet != to && war.state.garrison(planet, team).ships > 0;
    let all = own_planets(war, team).filter(manned).map(Source::Planet);
    Ok((sources(war, &send.from, all, "other planet with fighters")?, share, to))
}

fn describe(war: War, forecast: &Forecast) -> String {
    let names: Vec<_> = forecast.route.iter().map(|&planet| war.planet_name(planet)).collect();
    let way = match &names[..] {
        [_, via @ .., to] if !via.is_empty() => format!("{to} by {}", via.join(", ")),
        _ => names.last().cloned().unwrap_or_default(),
    };
    format!("To {way}: {}", forecast.describe(war.chart))
}

pub(crate) fn recall(war: War, from: &[String]) -> Result<Action, Mistake> {
    let from = sources(war, from, own_fleets(war), "fleet")?;
    Ok(Action::Order(Order::Recall { from }, "Breaking off.".into()))
}

pub(crate) fn release(war: War, from: &[String]) -> Result<Action, Mistake> {
    let from = sources(war, from, own_fleets(war), "fleet")?;
    Ok(Action::Order(Order::Release { from }, "Handed back to the autopilot.".into()))
}

pub(crate) fn rally(war: War, from: &[String], to: Option<&str>) -> Result<Action, Mistake> {
    let to = to.map(|to| names::planet(war.chart, to)).transpose()?;
    let (from, listed) = planets(war, from)?;
    let words = match to {
        Some(to) => format!("New fighters from {listed} go to {}.", war.planet_name(to)),
        None => format!("No rally from {listed}."),
    };
    Ok(Action::Order(Order::Rally { from, to }, words))
}

pub(crate) fn role(war: War, typed: &[String], role: PlanetRole) -> Result<Action, Mistake> {
    let (planets, listed) = planets(war, typed)?;
    Ok(Action::Order(Order::Role { planets, role }, format!("{listed}: {}.", word(role))))
}

/// Moons are numbered from 1, as `planet` lists them.
pub(crate) fn build(
    war: War,
    planet: &str,
    moon: u8,
    building: Option<&str>,
) -> Result<Action, Mistake> {
    let planet = names::planet(war.chart, planet)?;
    let (name, moons) = (war.planet_name(planet), war.chart.planet(planet).moons.len());
    if !(1..=moons).contains(&moon.into()) {
        return Err(Mistake::new("no_such_moon", format!("{name}'s moons are 1 to {moons}.")));
    }
    let building = building.map(|typed| names::building(war.chart, typed)).transpose()?;
    let what = building.map_or("left to the role", |id| &war.chart.building_type(id).name);
    let words = format!("{name}'s moon {moon}: {what}.");
    Ok(Action::Order(Order::Build { planet, moon: moon - 1, building }, words))
}

pub(crate) fn mix(mix: Mix) -> Action {
    Action::Order(Order::Mix(mix), format!("Mix: {}.", word(mix)))
}

pub(crate) fn autopilot(war: War, set: Switches) -> Result<Action, Mistake> {
    let now = war.state.teams[war.seat()?.index()].autopilot;
    let autopilot = Autopilot {
        economy: set.economy.unwrap_or(now.economy),
        expansion: set.expansion.unwrap_or(now.expansion),
        defence: set.defence.unwrap_or(now.defence),
        offence: set.offence.unwrap_or(now.offence),
    };
    let words = format!("Autopilot: {}.", answers::switches(autopilot));
    Ok(Action::Order(Order::Autopilot(autopilot), words))
}

fn is_all(typed: &[String]) -> bool {
    matches!(typed, [only] if only == "all")
}

/// The typed sources, or `all`, which are each a `kind` of the team's.
fn sources(
    war: War,
    typed: &[String],
    all: impl Iterator<Item = Source>,
    kind: &str,
) -> Result<Vec<Source>, Mistake> {
    let team = war.seat()?;
    if !is_all(typed) {
        return typed.iter().map(|name| names::source(war.chart, war.state, team, name)).collect();
    }
    let none = || Mistake::new("nothing_selected", format!("You have no {kind}."));
    Some(all.collect::<Vec<_>>()).filter(|all| !all.is_empty()).ok_or_else(none)
}

/// The typed planets, or all of the team's, and a list of them in words.
fn planets(war: War, typed: &[String]) -> Result<(Vec<PlanetId>, String), Mistake> {
    if is_all(typed) {
        return Ok((own_planets(war, war.seat()?).collect(), "all your planets".into()));
    }
    let planets = typed.iter().map(|name| names::planet(war.chart, name));
    let planets = planets.collect::<Result<Vec<_>, _>>()?;
    let listed = planets.iter().map(|&id| war.planet_name(id)).collect::<Vec<_>>().join(", ");
    Ok((planets, listed))
}

fn own_planets(war: War, team: TeamId) -> impl Iterator<Item = PlanetId> {
    war.chart.planet_ids().filter(move |&planet| war.state.owner(planet) == Some(team))
}

fn own_fleets(war: War) -> impl Iterator<Item = Source> {
    let own = war.state.fleets.iter().filter(move |(_, fleet)| Some(fleet.team) == war.team);
    own.map(|(&id, _)| Source::Fleet(id))
}

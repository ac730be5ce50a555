//! Turns the names in a command into an order.
//!
//! Whether the order is legal is for the server to say.

use myriad_protocol::{
    Autopilot, Boon, Doctrine, Odds, Order, Overture, PlanetId, Purchase, Share, Source, forecast,
};
use myriad_view::WarView;
use myriad_view::orders::describe;
use myriad_view::words::word;

use crate::answers::Message;
use crate::command::{Mistake, Send, Switches, names};
use crate::game::seat;

pub(crate) fn send(war: &WarView, send: &Send) -> Result<Order, Mistake> {
    let (from, share, to) = resolve(war, send)?;
    Ok(Order::Send { from, share, to, timing: send.timing })
}

pub(crate) fn preview(war: &WarView, send: &Send) -> Result<Message, Mistake> {
    let (from, share, to) = resolve(war, send)?;
    let forecast =
        forecast(&war.chart, &war.state, seat(war.team)?, (&from, share), to, send.timing)
            .map_err(|why| Mistake::new(why.code(), why.explain(&war.chart)))?;
    Ok(Message::Preview {
        message: describe(war, &forecast),
        sent: forecast.sent,
        seconds: forecast.flight.seconds().round_ties_even() as u32,
        route: forecast.route.iter().map(|&planet| war.name(planet).to_owned()).collect(),
        enemies: forecast.enemies,
        turrets: forecast.turrets,
        relief: forecast.relief,
        fatigue: forecast.fatigue,
        odds: match forecast.odds {
            Odds::Unopposed => "unopposed",
            Odds::LikelyWin => "likely_win",
            Odds::Even => "even",
            Odds::Unknown => "unknown",
            Odds::LikelyLoss => "likely_loss",
        },
    })
}

fn resolve(war: &WarView, send: &Send) -> Result<(Vec<Source>, Share, PlanetId), Mistake> {
    let share = Share::from_percent(send.share.unwrap_or(100))
        .ok_or_else(|| Mistake::usage("A share is 25%, 50%, 75% or 100%."))?;
    let (team, to) = (seat(war.team)?, names::planet(&war.chart, &send.to)?);
    let manned = |&planet: &PlanetId| planet != to && war.state.garrison(planet, team).ships > 0;
    let all = war.own_planets().filter(manned).map(Source::Planet);
    Ok((sources(war, &send.from, all, "other planet with fighters")?, share, to))
}

pub(crate) fn rally(war: &WarView, from: &[String], to: Option<&str>) -> Result<Order, Mistake> {
    let to = to.map(|to| names::planet(&war.chart, to)).transpose()?;
    Ok(Order::Rally { from: planets(war, from)?, to })
}

/// Moons are numbered from 1, as `planet` lists them.
pub(crate) fn build(
    war: &WarView,
    planet: &str,
    moon: u8,
    building: Option<&str>,
) -> Result<Order, Mistake> {
    let planet = names::planet(&war.chart, planet)?;
    let (name, moons) = (war.name(planet), war.chart.planet(planet).moons.len());
    if !(1..=moons).contains(&moon.into()) {
        return Err(Mistake::new("no_such_moon", format!("{name}'s moons are 1 to {moons}.")));
    }
    let building = building.map(|typed| names::building(&war.chart, typed)).transpose()?;
    Ok(Order::Build { planet, moon: moon - 1, building })
}

/// An age is bought by naming its doctrine.
pub(crate) fn buy(war: &WarView, what: &str, planet: Option<&str>) -> Result<Order, Mistake> {
    let planet = planet.map(|typed| names::planet(&war.chart, typed)).transpose()?;
    let wares = [
        ("develop".to_owned(), planet.map(Purchase::Develop)),
        ("starbase".to_owned(), planet.map(Purchase::Starbase)),
        ("gate".to_owned(), planet.map(Purchase::Gate)),
        ("titan".to_owned(), Some(Purchase::Titan)),
        ("levy".to_owned(), Some(Purchase::Levy)),
    ];
    let ages =
        Doctrine::BY_AGE.as_flattened().iter().map(|&it| (word(it), Some(Purchase::Age(it))));
    let boons = Boon::ALL.map(|it| (word(it), Some(Purchase::Boon(it))));
    let no_planet = || Mistake::usage(format!("Name a planet too, as in \"buy {what} mira\"."));
    names::find("purchase", what, wares.into_iter().chain(ages).chain(boons))?
        .map(Order::Buy)
        .ok_or_else(no_planet)
}

/// Without a planet or a fleet, it is half of the treasury.
pub(crate) fn gift(war: &WarView, to: &str, what: Option<&str>) -> Result<Order, Mistake> {
    let what = what.map(|typed| names::source(&war.chart, &war.state, seat(war.team)?, typed));
    let overture = match what.transpose()? {
        None => Overture::Tribute,
        Some(Source::Planet(planet)) => Overture::GivePlanet(planet),
        Some(Source::Fleet(fleet)) => Overture::GiveFleet(fleet),
    };
    Ok(Order::Treat(names::team(&war.chart, to)?, overture))
}

pub(crate) fn autopilot(war: &WarView, set: Switches) -> Result<Order, Mistake> {
    let now = war.state.teams[seat(war.team)?.index()].autopilot;
    Ok(Order::Autopilot(Autopilot {
        economy: set.economy.unwrap_or(now.economy),
        expansion: set.expansion.unwrap_or(now.expansion),
        defence: set.defence.unwrap_or(now.defence),
        offence: set.offence.unwrap_or(now.offence),
    }))
}

fn is_all(typed: &[String]) -> bool {
    matches!(typed, [only] if only == "all")
}

/// The typed sources, or `all`, which are each a `kind` of the team's.
fn sources(
    war: &WarView,
    typed: &[String],
    all: impl Iterator<Item = Source>,
    kind: &str,
) -> Result<Vec<Source>, Mistake> {
    let team = seat(war.team)?;
    if !is_all(typed) {
        return typed
            .iter()
            .map(|name| names::source(&war.chart, &war.state, team, name))
            .collect();
    }
    let none = || Mistake::new("nothing_selected", format!("You have no {kind}."));
    Some(all.collect::<Vec<_>>()).filter(|all| !all.is_empty()).ok_or_else(none)
}

/// The typed sources, or all of the team's fleets.
pub(crate) fn fleets(war: &WarView, typed: &[String]) -> Result<Vec<Source>, Mistake> {
    sources(war, typed, war.own_fleets().map(|(id, _)| Source::Fleet(id)), "fleet")
}

/// The typed planets, or all of the team's.
pub(crate) fn planets(war: &WarView, typed: &[String]) -> Result<Vec<PlanetId>, Mistake> {
    if is_all(typed) {
        return seat(war.team).map(|_| war.own_planets().collect());
    }
    typed.iter().map(|name| names::planet(&war.chart, name)).collect()
}

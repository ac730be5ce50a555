//! The words for an order, for its sources and for the fleet that carries it out.

use myriad_protocol::{
    Fleet, FleetTask, Forecast, Odds, Order, Overture, PlanetId, Purchase, Relation, Source,
    Stance, Timing, forecast,
};

use super::Convoy;
use crate::WarView;
use crate::words::{Phrase, counted, grouped, listed, switches, word};

/// More planets than this are counted, and not named.
const MOST_NAMED: usize = 3;

/// What to tell the player who gives `order`. Its ids must be of the war's chart.
pub fn confirmation(war: &WarView, order: &Order) -> String {
    let names = |planets: &[PlanetId]| match planets.len() {
        ..=MOST_NAMED => listed(planets.iter().map(|&planet| war.name(planet))),
        many => counted(many as u32, "planet"),
    };
    match *order {
        Order::Send { ref from, share, to, timing } => {
            let team = war.team.filter(|_| timing != Timing::Queued);
            match team.map(|team| forecast(&war.chart, &war.state, team, (from, share), to, timing))
            {
                Some(Ok(forecast)) => describe(war, &forecast),
                Some(Err(_)) | None => format!("Then to {}.", war.name(to)),
            }
        }
        Order::Recall { .. } => "Breaking off.".into(),
        Order::Release { .. } => "Handed back to the autopilot.".into(),
        Order::Rally { ref from, to: Some(to) } => {
            format!("New fighters from {} go to {}.", names(from), war.name(to))
        }
        Order::Rally { ref from, to: None } => format!("No rally from {}.", names(from)),
        Order::Role { ref planets, role } => format!("{}: {}.", names(planets), word(role)),
        Order::Build { planet, moon, building } => {
            let what = building.map_or("left to the role", |id| &war.chart.building_type(id).name);
            format!("{}'s moon {}: {what}.", war.name(planet), u32::from(moon) + 1)
        }
        Order::Mix(mix) => format!("Mix: {}.", word(mix)),
        Order::Autopilot(autopilot) => format!("Autopilot: {}.", switches(autopilot)),
        Order::Buy(Purchase::Develop(planet)) => {
            format!("{} is developed further.", war.name(planet))
        }
        Order::Buy(Purchase::Starbase(planet)) => {
            format!("A starbase rises at {}.", war.name(planet))
        }
        Order::Buy(Purchase::Gate(planet)) => format!("A gate opens at {}.", war.name(planet)),
        Order::Buy(Purchase::Levy) => "A levy musters at your capital.".into(),
        Order::Buy(Purchase::Titan) => "A titan is laid down at your capital.".into(),
        Order::Buy(Purchase::Age(doctrine)) => {
            format!("A new age begins, with {}.", word(doctrine))
        }
        Order::Buy(Purchase::Boon(boon)) => format!("You take the boon of {}.", word(boon)),
        Order::Treat(team, overture) => {
            let is_offered = |it: &Relation| {
                (it.from, Some(it.to), it.stance) == (team, war.team, Stance::Offered)
            };
            let name = war.team_title(team);
            match overture {
                Overture::Truce if war.state.relations().iter().any(is_offered) => {
                    format!("You accept {name}'s truce.")
                }
                Overture::Truce => format!("You offer {name} a truce."),
                Overture::Refuse => format!("You refuse {name}'s truce."),
                Overture::Break => format!("You break your truce with {name}."),
                Overture::Tribute => format!("You pay {name} half of your treasury."),
                Overture::GivePlanet(planet) => format!("You give {name} {}.", war.name(planet)),
                Overture::GiveFleet(_) => format!("You give {name} a fleet."),
            }
        }
        Order::Surrender => "You have surrendered.".into(),
    }
}

/// "To Orion by Vega: 75 strong, 30 s, unopposed. Leaves Mira with 75."
pub fn describe(war: &WarView, forecast: &Forecast) -> String {
    let names: Vec<_> = forecast.route.iter().map(|&planet| war.name(planet)).collect();
    let way = match &names[..] {
        [_, via @ .., to] if !via.is_empty() => format!("{to} by {}", via.join(", ")),
        _ => names.last().copied().unwrap_or_default().into(),
    };
    format!("To {way}: {}", forecast.describe(&war.chart))
}

/// The same for a list: "likely win, 14 s".
pub fn outlook(forecast: &Forecast) -> Phrase {
    let odds = match forecast.odds {
        Odds::Unopposed => "unopposed",
        Odds::LikelyWin => "likely win",
        Odds::Even => "close",
        Odds::Unknown => "unseen",
        Odds::LikelyLoss => "likely loss",
    };
    (format!("{odds}, {:.0} s", forecast.flight.seconds()), forecast.odds.into())
}

/// "to Vega, 14 s"
pub fn fleet_task(war: &WarView, fleet: &Fleet) -> String {
    let (next, seconds) = (war.name(fleet.next), war.seconds_until(fleet.arrives));
    match fleet.task {
        FleetTask::Waiting => format!("waiting at {next}"),
        FleetTask::Travelling => format!("to {next}, {seconds} s"),
        FleetTask::Retreating => format!("retreating to {next}, {seconds} s"),
        FleetTask::Attacking => format!("attacking {next}"),
        FleetTask::Holding => format!("holding at {next}"),
    }
}

/// "2 planets  ·  1,240 strong", and what a single source is made of. `None` if there are no sources.
pub fn summary(war: &WarView, sources: &[Source]) -> Option<String> {
    let team = war.team.filter(|_| !sources.is_empty())?;
    let fleet = |id| war.state.fleets.get(&id);
    let fighters = sources.iter().map(|&source| match source {
        Source::Planet(planet) => war.state.garrison(planet, team).strength,
        // One at a selected planet is part of its garrison.
        Source::Fleet(id) => fleet(id)
            .filter(|fleet| {
                fleet.stopped_at().is_none_or(|stop| !sources.contains(&Source::Planet(stop)))
            })
            .map_or(0, |fleet| fleet.might.strength),
    });
    let planets =
        sources.iter().filter(|source| matches!(source, Source::Planet(_))).count() as u32;
    let what = match (sources, planets, sources.len() as u32 - planets) {
        ([Source::Planet(planet)], ..) => war.name(*planet).to_owned(),
        ([Source::Fleet(id), ..], 0, fleets)
            if Convoy::of(war, *id).is_some_and(|it| it.fleets.len() as u32 == fleets) =>
        {
            format!("Fleet {}", fleet(*id).map(|fleet| fleet.name()).unwrap_or_default())
        }
        (_, planets, 0) => counted(planets, "planet"),
        (_, 0, fleets) => counted(fleets, "fleet"),
        (_, planets, fleets) => {
            format!("{} and {}", counted(planets, "planet"), counted(fleets, "fleet"))
        }
    };
    let strength = grouped(fighters.fold(0, u32::saturating_add));
    let makeup = war.makeup(sources[0], team).filter(|_| sources.len() == 1);
    Some(format!(
        "{what}  ·  {strength} strong{}",
        makeup.map(|it| format!(": {it}")).unwrap_or_default()
    ))
}

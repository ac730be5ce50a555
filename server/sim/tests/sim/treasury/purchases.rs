//! Each purchase does what the catalogue says, once it is paid for.

use super::*;

fn catalogue(game: &Game) -> Catalogue {
    game.sim.tables().get(&game.chart).unwrap()
}

#[test]
fn a_purchase_costs_its_price_and_a_refusal_says_what_is_missing() {
    let mut game = by_hand("treasury.start = [3000, 1300, 0]\ntreasury.reserve = 100000");
    let develop = Purchase::Develop(game.home(RED));
    game.buy(RED, develop);
    assert_eq!(game.empire(RED).treasury, [500, 100, 0]);
    assert_eq!(game.refusal(RED, develop), PurchaseRefusal::TooDear([3000, 2400, 800]));
}

#[test]
fn nobody_buys_for_a_planet_that_is_anothers_or_is_not_there() {
    let mut game = by_hand(RICH);
    let before = game.empires();
    for planet in [game.home(GREEN), game.planets_of(None)[0], PlanetId(u16::MAX)] {
        for buy in [Purchase::Develop, Purchase::Starbase, Purchase::Gate] {
            game.sim.order(RED, None, &Order::Buy(buy(planet))).unwrap_err();
        }
    }
    assert_eq!(game.empires(), before);
}

#[test]
fn development_adds_income_and_supply_up_to_three_levels() {
    let mut game = by_hand(RICH);
    let (home, before) = (game.home(RED), game.score(RED));
    (0..Empires::LEVELS).for_each(|_| game.buy(RED, Purchase::Develop(home)));
    assert_eq!(game.refusal(RED, Purchase::Develop(home)), PurchaseRefusal::FullyDeveloped(home));
    game.run(2.0);
    let (after, catalogue) = (game.score(RED), catalogue(&game));
    assert_eq!(after.supply_cap - before.supply_cap, 3 * catalogue.supply);
    let metal = game.chart.planet(home).income[0] as u32;
    assert_eq!(after.income[0] - before.income[0], 3 * metal * catalogue.income_percent / 100);
}

#[test]
fn a_captor_gets_all_levels_but_one() {
    let mut game = by_hand(RICH);
    let prize = game.planets_of(Some(GREEN))[0];
    (0..3).for_each(|_| game.buy(GREEN, Purchase::Develop(prize)));
    game.send(GREEN, Share::All, prize, game.home(GREEN));
    game.storm(prize);
    assert_eq!([RED, GREEN].map(|team| game.empire(team).development), [2, 0]);
}

#[test]
fn a_starbase_rises_without_workers_and_no_role_replaces_it() {
    let mut game = by_hand(RICH);
    let home = game.home(RED);
    game.buy(RED, Purchase::Starbase(home));
    assert_eq!(game.refusal(RED, Purchase::Starbase(home)), PurchaseRefusal::HasStarbase(home));
    let seconds = game.run_until(20.0, |game| game.buildings(home).contains(&"starbase"));
    assert!(seconds > 13.0);
    game.order(RED, Order::Role { planets: vec![home], role: PlanetRole::Forge });
    game.run(120.0);
    assert!(game.buildings(home).contains(&"starbase"));
}

#[test]
fn a_starbase_is_bought_and_never_built() {
    let mut game = by_hand("");
    let (planet, building) = (game.home(RED), Some(catalogue(&game).starbase_type));
    game.sim.order(RED, None, &Order::Build { planet, moon: 0, building }).unwrap_err();
}

#[test]
fn a_gate_carries_a_fleet_from_the_capital_faster_than_it_could_fly() {
    let mut game = by_hand(RICH);
    let (home, planets) = (game.home(RED), game.planets_of(Some(RED)));
    assert_eq!(game.refusal(RED, Purchase::Gate(home)), PurchaseRefusal::TooNearForGate(home));
    let is_far = |&planet: &PlanetId| game.way(RED, home, planet).len() > 3;
    let far = game.planets_of(None).into_iter().find(is_far).unwrap();
    game.storm(far);
    game.buy(RED, Purchase::Gate(far));
    assert_eq!(game.refusal(RED, Purchase::Gate(far)), PurchaseRefusal::HasGate(far));
    game.run(12.0);
    assert_eq!(game.way(RED, planets[0], far), [home, far]);

    let fleet = game.send(RED, Share::All, home, far);
    let is_there = |game: &Game| {
        game.sim.strategic().fleets.get(&fleet).is_none_or(|it| it.task == FleetTask::Holding)
    };
    game.run(1.0);
    let seconds = game.run_until(120.0, is_there);
    assert!(seconds < game.chart.distance(home, far) / game.chart.fleet_speed, "{seconds}");
}

#[test]
fn one_titan_at_a_time_is_laid_down_at_the_capital() {
    let mut game = by_hand(RICH);
    game.buy(RED, Purchase::Titan);
    assert_eq!(game.empire(RED).keel.unwrap().planet, game.home(RED));
    assert_eq!(game.refusal(RED, Purchase::Titan), PurchaseRefusal::TitanUnderWay);
    // Not even between its launch and the next count of ships.
    while game.count(RED, "titan") == 0 || game.empire(RED).keel.is_some() {
        game.refusal(RED, Purchase::Titan);
        game.sim.step();
    }
    for _ in 0..90 {
        assert_eq!(game.refusal(RED, Purchase::Titan), PurchaseRefusal::TooManyTitans);
        game.sim.step();
    }
    assert_eq!([RED, GREEN].map(|team| game.count(team, "titan")), [1, 0]);
}

#[test]
fn a_capital_that_falls_moves_and_takes_its_keel_with_it() {
    let mut game = by_hand(&format!("{RICH}\ntreasury.titan.seconds = 3000"));
    let (home, refuge) = (game.home(GREEN), *game.planets_of(Some(GREEN)).last().unwrap());
    game.buy(GREEN, Purchase::Titan);
    let from = game.planets_of(Some(GREEN)).into_iter().map(Source::Planet).collect();
    let to = *game.planets_of(None).last().filter(|_| refuge != home).unwrap_or(&refuge);
    game.order(GREEN, Order::Send { from, share: Share::All, to, timing: Timing::Now });
    game.storm(home);
    let Empire { capital, keel, .. } = game.empire(GREEN);
    assert_eq!((capital.and_then(|it| game.owner(it)), keel), (Some(GREEN), None));
}

#[test]
fn each_age_offers_its_own_three_doctrines_and_adds_supply() {
    let mut game = by_hand(RICH);
    let cap = game.score(RED).supply_cap;
    assert_eq!(game.refusal(RED, Purchase::Age(Doctrine::Armada)), PurchaseRefusal::NotThisAge);
    game.buy(RED, Purchase::Age(Doctrine::Tithe));
    assert_eq!(game.refusal(RED, Purchase::Age(Doctrine::Salvage)), PurchaseRefusal::NotThisAge);
    game.run(2.0);
    let percent = 100 + catalogue(&game).age_supply_percent;
    assert!(game.score(RED).supply_cap.abs_diff(cap * percent / 100) <= 1);
}

#[test]
fn levies_muster_at_once_for_as_long_as_supply_has_room_even_in_a_pause() {
    let mut game = by_hand(RICH);
    game.run(1.0);
    let (before, strength) = (game.score(RED), catalogue(&game).levy_strength);
    let levies = (before.supply_cap - before.supply_used) / strength;
    (0..levies).for_each(|_| game.buy(RED, Purchase::Levy));
    assert_eq!(game.refusal(RED, Purchase::Levy), PurchaseRefusal::NoSupply);
    game.run(1.0);
    let gain = game.score(RED).fighters.strength - before.fighters.strength;
    assert!(levies > 0 && (levies * strength..levies * strength + 50).contains(&gain), "{gain}");
}

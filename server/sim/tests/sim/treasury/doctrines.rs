//! Each doctrine, against the same match played with one of its siblings.

use super::*;

/// Nothing reaches the treasury but what a doctrine brings.
const NO_SURPLUS: &str = "treasury.reserve = 100000";

/// The team takes the middle choice of each earlier age.
fn adopt(game: &mut Game, team: TeamId, doctrine: Doctrine) {
    for choices in Doctrine::BY_AGE {
        if choices.contains(&doctrine) {
            return game.buy(team, Purchase::Age(doctrine));
        }
        game.buy(team, Purchase::Age(choices[1]));
    }
}

/// What `play` measures when the team follows the doctrine, and when it follows the sibling.
fn compare<T>(
    (team, doctrines): (TeamId, [Doctrine; 2]),
    changes: &str,
    play: impl Fn(&mut Game) -> T,
) -> [T; 2] {
    doctrines.map(|doctrine| {
        let mut game = by_hand(&format!("{RICH}\n{changes}"));
        adopt(&mut game, team, doctrine);
        play(&mut game)
    })
}

fn gain_by_storming(game: &mut Game) -> u32 {
    let before = game.wealth(RED);
    game.storm(game.planets_of(Some(GREEN))[0]);
    game.wealth(RED) - before
}

#[test]
fn salvage_pays_for_kills() {
    let [with, without] =
        compare((RED, [Doctrine::Salvage, Doctrine::Colonists]), NO_SURPLUS, gain_by_storming);
    assert!(with > 1000 && without == 0, "{with} against {without}");
}

#[test]
fn a_tithe_needs_no_trader() {
    let [with, without] =
        compare((RED, [Doctrine::Tithe, Doctrine::Salvage]), TINY_HOLDS, |game| {
            game.run(90.0);
            game.wealth(RED)
        });
    assert!(with > without + 5000, "{with} against {without}");
}

#[test]
fn colonists_develop_what_they_take() {
    let levels = compare((RED, [Doctrine::Colonists, Doctrine::Tithe]), "", |game| {
        let planet = game.planets_of(None)[0];
        game.storm(planet);
        game.empires().province(planet).level
    });
    assert_eq!(levels, [1, 0]);
}

#[test]
fn drydocks_mend_ships_at_an_own_planet() {
    let [with, without] = compare((RED, [Doctrine::Drydocks, Doctrine::Militia]), "", |game| {
        let planet = game.planets_of(Some(GREEN))[0];
        game.storm(planet);
        game.run(40.0);
        let here = game.ships().filter(|&(_, zone, ship)| (zone, ship.team) == (planet, RED));
        here.filter(|(_, _, ship)| ship.health != Health::FULL).count()
    });
    assert!(with < without / 4, "{with} against {without}");
}

#[test]
fn raiders_loot_the_stock_of_what_they_take() {
    let [with, without] =
        compare((RED, [Doctrine::Raiders, Doctrine::Drydocks]), NO_SURPLUS, gain_by_storming);
    assert!(with > 500 && without == 0, "{with} against {without}");
}

#[test]
fn a_militia_makes_an_attack_dearer() {
    let [with, without] = compare((GREEN, [Doctrine::Militia, Doctrine::Raiders]), "", |game| {
        gain_by_storming(game);
        game.score(GREEN).losses
    });
    assert!(with > without + 30, "{with} against {without}");
}

#[test]
fn an_armada_has_three_titans() {
    let changes = "treasury.titan.seconds = 1";
    let titans = compare((RED, [Doctrine::Armada, Doctrine::Bastions]), changes, |game| {
        for _ in 0..5 {
            _ = game.sim.order(RED, None, &Order::Buy(Purchase::Titan));
            game.run(4.0);
        }
        game.count(RED, "titan")
    });
    assert_eq!(titans, [3, 1]);
}

#[test]
fn bastions_stand_two_to_a_planet() {
    let starbases = compare((RED, [Doctrine::Bastions, Doctrine::Armada]), "", |game| {
        let home = game.home(RED);
        for _ in 0..3 {
            _ = game.sim.order(RED, None, &Order::Buy(Purchase::Starbase(home)));
        }
        game.run(17.0);
        game.buildings(home).into_iter().filter(|&name| name == "starbase").count()
    });
    assert_eq!(starbases, [2, 1]);
}

#[test]
fn mobilisation_gives_up_the_treasury_for_supply() {
    let [with, without] = compare((RED, [Doctrine::Mobilisation, Doctrine::Armada]), "", |game| {
        game.run(60.0);
        let before = game.wealth(RED);
        game.run(30.0);
        (game.score(RED).supply_cap, game.wealth(RED) - before)
    });
    assert!(with.0.abs_diff(without.0 * 3 / 2) <= 1 && with.1 == 0 && without.1 > 0);
}

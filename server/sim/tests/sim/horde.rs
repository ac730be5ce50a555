//! An onslaught's nests, boons and queen.

use myriad_protocol::*;

use crate::game::*;

const STRONG: &str = "start.ships = { interceptor = 2500, drone = 40 }";

fn defender(changes: &str) -> Game {
    Game::new(&led_by(None, setup("onslaught", 1, 3, changes)))
}

fn horde(game: &Game) -> Horde {
    game.sim.tables().get(&game.chart).unwrap()
}

#[test]
fn a_nest_that_is_taken_pays_its_bounty_and_weakens_every_later_wave() {
    let waves = "onslaught = { strength = 100, strength_per_wave = 0, growth = 1, nests.bounty = [900000, 0, 0] }";
    let mut game = defender(&format!("{STRONG}\n{waves}"));
    let (nests, strength) = (horde(&game).nests, |game: &Game| {
        game.sim.strategic().next_wave.as_ref().unwrap().might().strength
    });
    assert!(nests.len() == 2 && nests.iter().all(|&it| game.owner(it) == game.chart.outsider()));
    assert_eq!(strength(&game), 100);
    game.run(12.0);
    game.storm(nests[0]);
    assert_eq!((horde(&game).nests, horde(&game).fallen_nests), (vec![nests[1]], 1));
    game.run(51.0);
    assert!(game.empire(RED).treasury[0] > 800_000);
    assert_eq!(strength(&game), 75);
}

#[test]
fn each_wave_earns_one_boon_of_three() {
    let mut game = defender(
        "onslaught = { first_wave_seconds = 1, wave_seconds = 5, strength = 1, strength_per_wave = 0 }",
    );
    let take = |game: &mut Game, boon| {
        game.sim.order(RED, None, &Order::Buy(Purchase::Boon(boon))).map(drop)
    };
    let refused = Err(OrderRefusal::Purchase(PurchaseRefusal::NoSuchBoon));
    assert_eq!(take(&mut game, Boon::Reserves), refused);
    game.run(2.0);
    assert_eq!(take(&mut game, Boon::Quarters), refused);
    let before = game.score(RED);
    take(&mut game, Boon::Reserves).unwrap();
    assert_eq!(take(&mut game, Boon::Windfall), refused);
    game.run(0.2);
    assert!(
        game.score(RED).fighters.strength >= before.fighters.strength + before.supply_cap * 2 / 5
    );

    game.run(5.0);
    take(&mut game, Boon::Quarters).unwrap();
    assert!(game.score(RED).supply_cap > before.supply_cap);
    game.run(5.0);
    let income = game.score(RED).income[0];
    take(&mut game, Boon::Industry).unwrap();
    game.run(0.3);
    assert!(game.score(RED).income[0] > income * 11 / 10);
    game.run(5.0);
    let wealth = game.wealth(RED);
    take(&mut game, Boon::Windfall).unwrap();
    assert!(game.wealth(RED) > wealth + 20_000);
    game.run(15.0);
    take(&mut game, Boon::Reserves).or_else(|_| take(&mut game, Boon::Quarters)).unwrap();
    assert_eq!(game.empire(RED).boons.iter().sum::<u16>(), 5);
}

#[test]
fn to_slay_the_queen_is_to_win_and_the_waves_go_on() {
    let waves = "onslaught = { strength = 20, strength_per_wave = 0, queen.wave = 2 }\nships.queen.health = 9000";
    let mut game = defender(&format!("{STRONG}\n{waves}"));
    assert_eq!(horde(&game).queen, Some(Queen::Awaited { wave: 2 }));
    game.run_until(80.0, |game| {
        game.sim.tick().0 % 30 == 1 && matches!(horde(game).queen, Some(Queen::Abroad { .. }))
    });
    game.run_until(300.0, |game| {
        game.sim.tick().0 % 30 == 1 && matches!(horde(game).queen, Some(Queen::Slain { .. }))
    });
    game.run(5.0);
    assert!(game.sim.outcome().is_none() && game.sim.strategic().next_wave.is_some());
    game.order(RED, Order::Surrender);
    game.run(1.0);
    assert_eq!(game.sim.outcome().unwrap().winners, [RED]);
}

#[test]
fn a_name_that_the_rules_lack_is_refused() {
    for (changes, name) in
        [("onslaught.queen.ship = 'qeen'", "qeen"), ("onslaught.nests.guards = ['gun']", "gun")]
    {
        let why = setup("onslaught", 1, 3, changes).chart().unwrap_err().to_string();
        assert!(why.contains(name), "{why}");
    }
}

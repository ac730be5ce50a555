//! A war started with a number of ships stays that large and that loud.

use myriad_sim::*;

use crate::game::*;

#[test]
fn a_mid_war_keeps_its_ships_its_traffic_and_its_losses() {
    const SHIPS: u32 = 10_000;
    for (preset, teams) in [("classic", 8), ("classic", 255), ("skirmish", 4)] {
        let mut game = Game::new(&mid_war(SHIPS, setup(preset, teams, 12345, "")));
        for _ in 0..90 {
            game.run(1.0);
            assert!(
                game.sim.ships() >= SHIPS * 9 / 10,
                "{preset}: {:?}",
                game.sim.strategic().scores
            );
        }
        assert!(game.sim.ships_in_transit() >= SHIPS / 4, "{preset}");
        assert!(
            game.sim.totals().deaths >= u64::from(90 * SHIPS / 200),
            "{preset}: {:?}",
            game.sim.totals()
        );
        assert!(game.sim.strategic().teams.iter().all(|team| !team.defeated));
    }
}

#[test]
fn a_brawl_is_at_one_planet() {
    let mut setup = setup("classic", 4, 12345, "");
    setup.scenario = Scenario::Brawl { ships: 10_000 };
    let mut game = Game::new(&setup);
    game.run(30.0);
    let fullest = game.chart.planet_ids().map(|zone| game.sim.strategic().ships_in(zone)).max();
    assert!(fullest >= Some(9_000), "{fullest:?}");
    assert!(game.sim.totals().deaths >= 30 * 10_000 / 200);
}

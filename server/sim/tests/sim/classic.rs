//! The classic game grows from one factory a team to a war, and ends.

use myriad_protocol::*;

use crate::game::*;

#[test]
fn one_factory_a_team_grows_into_a_war_with_everything_in_it() {
    let mut game = Game::new(&setup("classic", 4, 12345, ""));
    assert_eq!((game.sim.ships(), game.buildings(game.home(RED))), (0, vec!["factory"]));
    game.run_until(600.0, |game| game.sim.ships() > 20_000);

    let totals = game.sim.totals();
    assert!(totals.captures > 20 && totals.trades > 100 && totals.deaths > 1000, "{totals:?}");
    assert!(
        totals.buildings_built.len() == 6 && totals.buildings_built.iter().all(|&built| built > 0)
    );
    let mut kinds: Vec<_> = game.ships().map(|(_, _, ship)| ship.kind).collect();
    kinds.sort();
    kinds.dedup();
    assert_eq!(kinds.len(), 7);
}

#[test]
fn two_teams_reach_a_winner_and_the_loser_vanishes() {
    for seed in 1..=3 {
        let mut game = Game::new(&setup("classic", 2, seed, ""));
        game.run_until(3600.0, |game| game.sim.outcome().is_some());
        let outcome = game.sim.outcome().unwrap();
        assert_eq!((outcome.ended_by, outcome.winners.len()), (Ending::Conquest, 1));

        // Ships under way are finished, and then the factories stop.
        game.run(4.0);
        let ships = game.sim.ships();
        game.run(4.0);
        assert_eq!(game.sim.ships(), ships);
        assert!(game.ships().all(|(_, _, ship)| ship.team == outcome.winners[0]));
    }
}

#[test]
fn factories_stop_at_the_ship_cap() {
    let mut game = Game::new(&setup("classic", 4, 1, "limits.ships = 500"));
    game.run(60.0);
    assert!((500..540).contains(&game.sim.ships()), "{}", game.sim.ships());
}

//! A setup and its commands give one match, and only one.

use myriad_protocol::*;
use myriad_sim::*;

use crate::game::*;

fn hash_after(setup: &MatchSetup, threads: usize, ticks: u32) -> u64 {
    simulate(setup, threads, ticks).state_hash()
}

#[test]
fn the_hash_is_the_same_on_any_number_of_threads() {
    // Enough ships that the work really is shared.
    let setup = mid_war(40_000, setup("classic", 8, 3, ""));
    let alone = hash_after(&setup, 1, 450);
    assert_eq!([2, 3].map(|threads| hash_after(&setup, threads, 450)), [alone; 2]);
}

#[test]
fn the_hash_differs_by_seed_and_by_tick() {
    let hash = |seed, ticks| hash_after(&setup("skirmish", 4, seed, ""), 1, ticks);
    assert_eq!(hash(1, 300), hash(1, 300));
    assert_ne!(hash(1, 300), hash(2, 300));
    assert_ne!(hash(1, 300), hash(1, 301));
}

#[test]
fn watching_a_match_does_not_change_it() {
    let setup = setup("classic", 4, 5, "");
    let mut sim = Simulation::new(&setup, 1).unwrap();
    sim.watch();
    (0..900).for_each(|_| sim.step());
    assert_eq!(sim.state_hash(), hash_after(&setup, 1, 900));
}

#[test]
fn the_log_replays_a_match_that_people_played() {
    let mut setup = setup("skirmish", 4, 9, "");
    setup.seats[0].ai = None;
    let mut game = Game::new(&setup);
    game.run(3.0);
    let fleet = game.send(RED, Share::Half, game.home(RED), game.next_door(RED)[0]);
    game.run(5.0);
    game.redirect(RED, fleet, game.home(GREEN), Timing::Queued);
    game.sim.set_commander(GREEN, None);
    game.run(20.0);
    game.sim.set_attended(RED, false);
    game.run(60.0);

    let mut again = Simulation::new(&setup, 2).unwrap();
    let mut log = game.sim.log().iter().peekable();
    while again.tick() < game.sim.tick() {
        while let Some((_, command)) = log.next_if(|(tick, _)| *tick == again.tick()) {
            again.command(command.clone()).unwrap();
        }
        again.step();
    }
    assert_eq!(again.state_hash(), game.sim.state_hash());
    assert_ne!(hash_after(&setup, 1, game.sim.tick().0), game.sim.state_hash());
}

#[test]
fn a_restored_match_carries_on_as_if_it_had_never_stopped() {
    for (preset, scenario) in
        [("skirmish", Scenario::Fresh), ("classic", Scenario::MidWar { ships: 3000 })]
    {
        let mut setup = led_by(Some("raider"), setup(preset, 4, 4, "capture.work = 90"));
        setup.scenario = scenario;
        let mut twins = [(); 2].map(|()| Simulation::new(&setup, 1).unwrap());
        for sim in &mut twins {
            sim.order(RED, None, &Order::Mix(Mix::Heavy)).unwrap();
        }
        // A prime, so that the stops fall on every phase of the periodic systems.
        (0..30).for_each(|_| assert_resumes(&mut twins, 1, 271));
        let [unbroken, broken] = twins;
        assert!(broken.totals().deaths > 100);
        assert_eq!(
            (broken.totals(), broken.log(), broken.setup()),
            (unbroken.totals(), unbroken.log(), &setup)
        );
    }
}

#[test]
fn a_checkpoint_that_is_cut_short_is_refused() {
    let bytes = Simulation::new(&setup("skirmish", 2, 4, ""), 1).unwrap().checkpoint().to_bytes();
    assert!(
        (0..bytes.len())
            .step_by(997)
            .all(|length| Simulation::restore(&bytes[..length], 1).is_err())
    );
}

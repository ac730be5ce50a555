//! The strongest commanders: the expert's pace, and Hard's counters.

use myriad_protocol::*;

use crate::game::*;

#[test]
fn it_gives_no_two_orders_of_any_kind_within_five_seconds_on_average() {
    let mut game = Game::new(&led_by(Some("expert"), setup("blitz", 4, 3, "")));
    let mut orders = Vec::new();
    for _ in 0..240 * TICKS_PER_SECOND {
        game.sim.step();
        orders.extend(game.sim.orders_of_ais().into_iter().filter(|it| it.0 == RED).map(|it| it.1));
    }
    // One may come at either end of the four minutes, and an answer is paid for afterwards.
    assert!((20..=4 * 12 + 2).contains(&orders.len()), "{}", orders.len());
    assert!(orders.iter().any(|it| matches!(it, Order::Send { .. })));
    assert!(orders.iter().any(|it| matches!(it, Order::Buy(_))));
}

#[test]
fn hard_answers_a_swarm_with_the_mix_that_beats_it() {
    let rules = "start.ships = { interceptor = 200, frigate = 0 }\nstart.planets = 8";
    let mut game = Game::new(&led_by(Some("hard"), setup("blitz", 2, 3, rules)));
    game.sim.set_commander(GREEN, None);
    for (team, mix) in [(RED, Mix::Heavy), (GREEN, Mix::Swarm)] {
        game.sim.order(team, None, &Order::Mix(mix)).unwrap();
    }
    let first_answer = (0..120 * TICKS_PER_SECOND).find_map(|_| {
        game.sim.step();
        Some(game.sim.strategic().teams[RED.index()].mix).filter(|&mix| mix != Mix::Heavy)
    });
    assert_eq!(first_answer, Some(Mix::Balanced));
}

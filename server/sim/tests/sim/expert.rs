//! The expert keeps to a player's pace.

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

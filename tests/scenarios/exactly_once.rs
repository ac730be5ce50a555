//! However connections break, each order is applied once and answered once.

use myriad_protocol::control::{OrderNumber, Reply, Request};
use myriad_protocol::{Mix, Order, Tick};
use myriad_server::ServerOptions;
use myriad_sim::{Personality, Simulation};
use myriad_store::save::Saves;

use crate::harness::{GuestId, MemoryDisk, RED, SteppedGame, lobby_of, sortie};

/// The hash at `end` of a simulation with no network, given `order` as often as `replies` say.
fn undisturbed(
    options: &ServerOptions,
    game: &SteppedGame,
    order: &Order,
    replies: &[&Reply],
    end: Tick,
) -> u64 {
    let mut setup = options.host.game.setup().unwrap();
    (setup.seats[0].ai, setup.seats[1].ai) = (None, Personality::named("idle").ok());
    let mut simulation = Simulation::new(&setup, 1).unwrap();
    let author = game.sim().strategic().fleets.values().find_map(|fleet| fleet.author);
    while simulation.tick() < end {
        let now = simulation.tick();
        for _ in replies.iter().filter(|reply| reply.result == Ok(now)) {
            simulation.order(RED, author, order).unwrap();
        }
        simulation.step();
    }
    simulation.state_hash()
}

#[test]
fn a_match_with_lost_orders_and_lost_replies_equals_one_without_a_network() {
    play_through(|game, ada| game.cut(ada).is_some());
}

#[test]
fn so_does_one_whose_server_keeps_restarting() {
    let saves = Saves::new(MemoryDisk::default());
    play_through(|game, _| {
        game.restart(&lobby_of(2), &saves);
        true
    });
}

/// `mishap` says whether it broke a connection.
fn play_through(mut mishap: impl FnMut(&mut SteppedGame, GuestId) -> bool) {
    let mut repeats = 0;
    for seed in 0..12 {
        let options = lobby_of(2);
        let (mut game, [ada]) = SteppedGame::seeded(options.clone(), seed).started_by(["Ada"]);
        let order = sortie(&game[ada]);

        for _ in 0..8 {
            game[ada].order(&order).unwrap();
            // The cut falls before the order arrives, before its reply does, or after both.
            let delay = game.roll(160) as f32 / 1000.0;
            game.run(delay);
            let (applied, answered) = (fleets(&game), game.replies(ada).count());
            repeats += usize::from(mishap(&mut game, ada) && applied > answered);
            let pause = game.roll(1500) as f32 / 1000.0;
            game.run(pause);
        }
        game.until("every reply", |game| game[ada].unanswered_orders() == 0);
        game.run(0.5);
        game.ask(ada, Request::Pause).unwrap();

        let mut replies: Vec<_> = game.replies(ada).collect();
        assert_eq!(
            Vec::from_iter(replies.iter().map(|reply| reply.number)),
            [1, 2, 3, 4, 5, 6, 7, 8].map(OrderNumber)
        );
        assert!(replies.iter().all(|reply| reply.result.is_ok()), "{replies:?}");
        let end = game.tick();
        assert_eq!(undisturbed(&options, &game, &order, &replies, end), game.state_hash());

        replies.push(replies[0]);
        assert_ne!(
            undisturbed(&options, &game, &order, &replies, end),
            game.state_hash(),
            "a double would show"
        );
    }
    assert!(repeats >= 10, "only {repeats} replies were lost, so little was tested");
}

fn fleets(game: &SteppedGame) -> usize {
    game.sim().strategic().fleets.len()
}

#[test]
fn a_restarted_client_carries_on_from_the_last_number() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).started_by(["Ada"]);
    game.order(ada, RED, &Order::Mix(Mix::Heavy)).result.unwrap();

    let ada = game.join("Ada");
    let reply = game.order(ada, RED, &Order::Mix(Mix::Swarm));

    assert_eq!(reply.number, OrderNumber(2));
    assert_eq!(game[ada].strategic().unwrap().teams[RED.index()].mix, Mix::Swarm);
}

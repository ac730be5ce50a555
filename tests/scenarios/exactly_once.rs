//! However connections break, each order is applied once and answered once.

use myriad_protocol::control::{OrderNumber, Reply, Request};
use myriad_protocol::{Mix, Order, Tick};
use myriad_server::ServerOptions;
use myriad_sim::{Personality, Simulation};
use myriad_store::save::Saves;

use crate::harness::{Guest, MemoryDisk, RED, Table, lobby_of, sortie};

/// The hash at `end` of a simulation with no network, given `order` as often as `replies` say.
fn undisturbed(
    options: &ServerOptions,
    table: &Table,
    order: &Order,
    replies: &[&Reply],
    end: Tick,
) -> u64 {
    let mut setup = options.host.game.setup().unwrap();
    (setup.seats[0].ai, setup.seats[1].ai) = (None, Personality::named("idle").ok());
    let mut simulation = Simulation::new(&setup, 1).unwrap();
    let author = table.sim().strategic().fleets.values().find_map(|fleet| fleet.author);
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
    play_through(|table, ada| table.cut(ada).is_some());
}

#[test]
fn so_does_one_whose_server_keeps_restarting() {
    let saves = Saves::new(MemoryDisk::default());
    play_through(|table, _| {
        table.restart(&lobby_of(2), &saves);
        true
    });
}

/// `mishap` says whether it broke a connection.
fn play_through(mut mishap: impl FnMut(&mut Table, Guest) -> bool) {
    let mut repeats = 0;
    for seed in 0..12 {
        let options = lobby_of(2);
        let (mut table, [ada]) = Table::seeded(options.clone(), seed).started_by(["Ada"]);
        let order = sortie(&table[ada]);

        for _ in 0..8 {
            table[ada].order(&order).unwrap();
            // The cut falls before the order arrives, before its reply does, or after both.
            let delay = table.roll(160) as f32 / 1000.0;
            table.run(delay);
            let (applied, answered) = (fleets(&table), table.replies(ada).count());
            repeats += usize::from(mishap(&mut table, ada) && applied > answered);
            let pause = table.roll(1500) as f32 / 1000.0;
            table.run(pause);
        }
        table.until("every reply", |table| table[ada].unanswered_orders() == 0);
        table.run(0.5);
        table.ask(ada, Request::Pause).unwrap();

        let mut replies: Vec<_> = table.replies(ada).collect();
        assert_eq!(
            Vec::from_iter(replies.iter().map(|reply| reply.number)),
            [1, 2, 3, 4, 5, 6, 7, 8].map(OrderNumber)
        );
        assert!(replies.iter().all(|reply| reply.result.is_ok()), "{replies:?}");
        let end = table.tick();
        assert_eq!(undisturbed(&options, &table, &order, &replies, end), table.state_hash());

        replies.push(replies[0]);
        assert_ne!(
            undisturbed(&options, &table, &order, &replies, end),
            table.state_hash(),
            "a double would show"
        );
    }
    assert!(repeats >= 10, "only {repeats} replies were lost, so little was tested");
}

fn fleets(table: &Table) -> usize {
    table.sim().strategic().fleets.len()
}

#[test]
fn a_restarted_client_carries_on_from_the_last_number() {
    let (mut table, [ada]) = Table::new(lobby_of(2)).started_by(["Ada"]);
    table.order(ada, RED, &Order::Mix(Mix::Heavy)).result.unwrap();

    let ada = table.join("Ada");
    let reply = table.order(ada, RED, &Order::Mix(Mix::Swarm));

    assert_eq!(reply.number, OrderNumber(2));
    assert_eq!(table[ada].strategic().unwrap().teams[RED.index()].mix, Mix::Swarm);
}

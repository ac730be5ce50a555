//! What anybody has heard is not lost in a crash.

use fastrand::Rng;
use myriad_fuzz::saves::with_simulation;
use myriad_host::admin::{Answer, Directive};
use myriad_protocol::control::{Phase, Request};
use myriad_protocol::{Mix, Order, Ticks};
use myriad_server::ServerOptions;
use myriad_store::disk::Storage;
use myriad_store::save::Saves;

use crate::harness::{GREEN, Guest, MemoryDisk, RED, Table, lobby_of, sortie};

struct Evening {
    table: Table,
    options: ServerOptions,
    disk: MemoryDisk,
    ada: Guest,
    bob: Guest,
}

impl Evening {
    /// Ada and Bob against a real AI, a little after their second save.
    fn new() -> Self {
        let (mut options, disk) = (lobby_of(3), MemoryDisk::default());
        options.host.ai = Some("hard".into());
        let (mut table, [ada, bob]) =
            Table::saving(&options, &Saves::new(disk.clone())).started_by(["Ada", "Bob"]);
        table.run(35.0);
        Self { table, options, disk, ada, bob }
    }

    fn give_an_order(&mut self) {
        let order = sortie(&self.table[self.ada]);
        self.table.order(self.ada, RED, &order).result.unwrap();
    }

    fn kill(&mut self) {
        self.table.crash(&self.options, &Saves::new(self.disk.clone())).unwrap();
        self.table.disk_is_busy = false;
    }

    #[track_caller]
    fn assert_a_kill_loses_nothing(&mut self) {
        let before = (self.table.tick(), self.table.state_hash());
        self.kill();
        assert_eq!((self.table.tick(), self.table.state_hash()), before);
    }

    fn newest(&self, extension: &str) -> String {
        self.disk.files().into_keys().rfind(|path| path.ends_with(extension)).unwrap()
    }
}

#[test]
fn a_kill_loses_no_order_no_tick_and_no_seat() {
    let mut evening = Evening::new();
    let cy = evening.table.join("Cy");
    evening.table.ask(cy, Request::Sit(None)).unwrap();
    evening
        .table
        .admin(Directive::Tune { key: Some("ships.frigate.speed".into()), value: Some(20.0) })
        .unwrap();
    for _ in 0..3 {
        evening.give_an_order();
        evening.assert_a_kill_loses_nothing();
        evening.table.run(2.0);
    }
    let Evening { table, ada, .. } = evening;
    assert!(
        table[cy].team().is_some() && table.was_told(ada, "cut off, and the match goes on from")
    );
    assert_eq!(table[ada].welcome().unwrap().last_order.0, 3);
}

#[test]
fn a_kill_in_the_middle_of_a_save_loses_nothing() {
    let mut evening = Evening::new();
    evening.table.disk_is_busy = true;
    let _never_answered = evening.table.direct(Directive::Save { name: None });
    evening.table.run(3.0);
    evening.give_an_order();
    assert!(evening.newest(".journal") > evening.newest(".save"));
    evening.assert_a_kill_loses_nothing();
}

#[test]
fn a_damaged_save_costs_nothing_while_the_journals_are_sound() {
    let mut evening = Evening::new();
    evening.give_an_order();
    evening.disk.write(&evening.newest(".save"), b"rubble").unwrap();
    evening.assert_a_kill_loses_nothing();
}

#[test]
fn a_torn_write_is_made_good_before_its_order_is_acknowledged() {
    let mut evening = Evening::new();
    evening.table.ask(evening.ada, Request::Pause).unwrap();
    evening.disk.fail(0, 1);
    evening.give_an_order();
    evening.assert_a_kill_loses_nothing();
}

#[test]
fn a_power_cut_loses_at_most_two_seconds() {
    let (mut evening, mut rng) = (Evening::new(), Rng::with_seed(1));
    let losses = [(); 12].map(|()| {
        evening.table.run(2.0 + rng.f32());
        let before = evening.table.tick();
        evening.disk.cut_power(&mut rng);
        evening.kill();
        before.since(evening.table.tick())
    });
    assert!((Ticks(1)..=Ticks(60)).contains(losses.iter().max().unwrap()), "{losses:?}");
}

#[test]
fn a_ban_and_the_admin_s_answer_wait_for_the_disk() {
    let Evening { mut table, options, disk, ada, bob } = Evening::new();
    table.disk_is_busy = true;
    let mut answer = table.direct(Directive::Ban { who: "Bob".into() });
    let seen = table[ada].replica().stamp().unwrap().tick;
    table.run(3.0);
    assert!(
        answer.try_recv().is_err()
            && table.closed_by(bob).is_none()
            && !table.was_told(ada, "banned")
    );
    assert!(table[ada].replica().stamp().unwrap().tick > seen, "the war goes on meanwhile");

    table.disk_is_busy = false;
    table.run(0.02);
    assert!(matches!(answer.try_recv(), Ok(Ok(Answer::Done(_)))));
    disk.cut_power(&mut Rng::with_seed(0));
    table.crash(&options, &Saves::new(disk)).unwrap();
    let bob = table.join("Bob");
    assert_eq!(table.closed_by(bob), Some("banned"));
}

#[test]
fn a_result_waits_for_the_disk() {
    let (options, disk) = (lobby_of(2), MemoryDisk::default());
    let (mut table, [ada, bob]) =
        Table::saving(&options, &Saves::new(disk.clone())).started_by(["Ada", "Bob"]);
    let has_heard = |table: &Table| {
        table.phase(ada) == Phase::Ended
            || table[ada].strategic().unwrap().standing.outcome.is_some()
    };

    table.disk_is_busy = true;
    table[bob].order_for(GREEN, &Order::Surrender).unwrap();
    table.run(3.0);
    assert!(table.host.phase() == Phase::Ended && !has_heard(&table));

    table.disk_is_busy = false;
    table.until("the result", has_heard);
    disk.cut_power(&mut Rng::with_seed(0));
    table.crash(&options, &Saves::new(disk)).unwrap();
    assert!(table.host.phase() == Phase::Ended && table.sim().outcome().is_some());
}

#[test]
fn a_disk_that_never_answers_does_not_stop_the_game() {
    let Evening { mut table, ada, bob, .. } = Evening::new();
    table.disk_is_busy = true;
    let mut answer = table.direct(Directive::Ban { who: "Bob".into() });
    table.run(21.0);
    assert_eq!(&*answer.try_recv().unwrap().unwrap_err().code, "not_saved");
    assert!(
        table.closed_by(bob) == Some("banned") && table.was_told(ada, "cannot write its saves")
    );
}

#[test]
fn orders_are_kept_after_the_simulation_s_log_is_full() {
    let mut evening = Evening::new();
    evening.table.ask(evening.ada, Request::Pause).unwrap();
    let mut simulation =
        myriad_sim::Simulation::restore(&evening.table.sim().checkpoint().to_bytes(), 1).unwrap();
    while !simulation.log_is_full() {
        simulation.set_attended(RED, true);
    }
    evening.table.stop(&Saves::new(evening.disk.clone())).unwrap();
    let path = evening.newest(".save");
    let save = with_simulation(&evening.disk.files()[&path], &simulation.checkpoint().to_bytes());
    evening.disk.write(&path, &save).unwrap();
    evening.kill();
    evening.table.plug_in(evening.ada);
    assert!(evening.table.sim().log_is_full());

    evening.table.order(evening.ada, RED, &Order::Mix(Mix::Heavy)).result.unwrap();
    evening.assert_a_kill_loses_nothing();
}

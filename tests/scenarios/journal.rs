//! What anybody has heard is not lost in a crash.

use fastrand::Rng;
use myriad_fuzz::saves::with_simulation;
use myriad_host::admin::{Answer, Directive};
use myriad_protocol::control::{Phase, Request};
use myriad_protocol::{Mix, Order, Ticks};
use myriad_server::ServerOptions;
use myriad_store::disk::Storage;
use myriad_store::save::Saves;

use crate::harness::{GREEN, GuestId, MemoryDisk, RED, SteppedGame, lobby_of, sortie};

struct SavedWar {
    game: SteppedGame,
    options: ServerOptions,
    disk: MemoryDisk,
    ada: GuestId,
    bob: GuestId,
}

impl SavedWar {
    /// Ada and Bob against a real AI, a little after their second save.
    fn new() -> Self {
        let (mut options, disk) = (lobby_of(3), MemoryDisk::default());
        options.host.ai = Some("hard".into());
        let (mut game, [ada, bob]) =
            SteppedGame::saving(&options, &Saves::new(disk.clone())).started_by(["Ada", "Bob"]);
        game.run(35.0);
        Self { game, options, disk, ada, bob }
    }

    fn give_an_order(&mut self) {
        let order = sortie(&self.game[self.ada]);
        self.game.order(self.ada, RED, &order).result.unwrap();
    }

    fn kill(&mut self) {
        self.game.crash(&self.options, &Saves::new(self.disk.clone())).unwrap();
        self.game.disk_is_busy = false;
    }

    #[track_caller]
    fn assert_a_kill_loses_nothing(&mut self) {
        let before = (self.game.tick(), self.game.state_hash());
        self.kill();
        assert_eq!((self.game.tick(), self.game.state_hash()), before);
    }

    fn newest(&self, extension: &str) -> String {
        self.disk.files().into_keys().rfind(|path| path.ends_with(extension)).unwrap()
    }
}

#[test]
fn a_kill_loses_no_order_no_tick_and_no_seat() {
    let mut war = SavedWar::new();
    let cy = war.game.join("Cy");
    war.game.ask(cy, Request::Sit(None)).unwrap();
    war.game
        .admin(Directive::Tune { key: Some("ships.frigate.speed".into()), value: Some(20.0) })
        .unwrap();
    for _ in 0..3 {
        war.give_an_order();
        war.assert_a_kill_loses_nothing();
        war.game.run(2.0);
    }
    let SavedWar { game, ada, .. } = war;
    assert!(game[cy].team().is_some() && game.was_told(ada, "cut off, and the match goes on from"));
    assert_eq!(game[ada].welcome().unwrap().last_order.0, 3);
}

#[test]
fn a_kill_in_the_middle_of_a_save_loses_nothing() {
    let mut war = SavedWar::new();
    war.game.disk_is_busy = true;
    let _never_answered = war.game.direct(Directive::Save { name: None });
    war.game.run(3.0);
    war.give_an_order();
    assert!(war.newest(".journal") > war.newest(".save"));
    war.assert_a_kill_loses_nothing();
}

#[test]
fn a_damaged_save_costs_nothing_while_the_journals_are_sound() {
    let mut war = SavedWar::new();
    war.give_an_order();
    war.disk.write(&war.newest(".save"), b"rubble").unwrap();
    war.assert_a_kill_loses_nothing();
}

#[test]
fn a_torn_write_is_made_good_before_its_order_is_acknowledged() {
    let mut war = SavedWar::new();
    war.game.ask(war.ada, Request::Pause).unwrap();
    war.disk.fail(0, 1);
    war.give_an_order();
    war.assert_a_kill_loses_nothing();
}

#[test]
fn a_power_cut_loses_at_most_two_seconds() {
    let (mut war, mut rng) = (SavedWar::new(), Rng::with_seed(1));
    let losses = [(); 12].map(|()| {
        war.game.run(2.0 + rng.f32());
        let before = war.game.tick();
        war.disk.cut_power(&mut rng);
        war.kill();
        before.since(war.game.tick())
    });
    assert!((Ticks(1)..=Ticks(60)).contains(losses.iter().max().unwrap()), "{losses:?}");
}

#[test]
fn a_ban_and_the_admin_s_answer_wait_for_the_disk() {
    let SavedWar { mut game, options, disk, ada, bob } = SavedWar::new();
    game.disk_is_busy = true;
    let mut answer = game.direct(Directive::Ban { who: "Bob".into() });
    let seen = game[ada].replica().stamp().unwrap().tick;
    game.run(3.0);
    assert!(
        answer.try_recv().is_err()
            && game.closed_by(bob).is_none()
            && !game.was_told(ada, "banned")
    );
    assert!(game[ada].replica().stamp().unwrap().tick > seen, "the war goes on meanwhile");

    game.disk_is_busy = false;
    game.run(0.02);
    assert!(matches!(answer.try_recv(), Ok(Ok(Answer::Done(_)))));
    disk.cut_power(&mut Rng::with_seed(0));
    game.crash(&options, &Saves::new(disk)).unwrap();
    let bob = game.join("Bob");
    assert_eq!(game.closed_by(bob), Some("banned"));
}

#[test]
fn a_result_waits_for_the_disk() {
    let (options, disk) = (lobby_of(2), MemoryDisk::default());
    let (mut game, [ada, bob]) =
        SteppedGame::saving(&options, &Saves::new(disk.clone())).started_by(["Ada", "Bob"]);
    let has_heard = |game: &SteppedGame| {
        game.phase(ada) == Phase::Ended || game[ada].strategic().unwrap().standing.outcome.is_some()
    };

    game.disk_is_busy = true;
    game[bob].order_for(GREEN, &Order::Surrender).unwrap();
    game.run(3.0);
    assert!(game.host.phase() == Phase::Ended && !has_heard(&game));

    game.disk_is_busy = false;
    game.until("the result", has_heard);
    disk.cut_power(&mut Rng::with_seed(0));
    game.crash(&options, &Saves::new(disk)).unwrap();
    assert!(game.host.phase() == Phase::Ended && game.sim().outcome().is_some());
}

#[test]
fn a_disk_that_never_answers_does_not_stop_the_game() {
    let SavedWar { mut game, ada, bob, .. } = SavedWar::new();
    game.disk_is_busy = true;
    let mut answer = game.direct(Directive::Ban { who: "Bob".into() });
    game.run(21.0);
    assert_eq!(&*answer.try_recv().unwrap().unwrap_err().code, "not_saved");
    assert!(game.closed_by(bob) == Some("banned") && game.was_told(ada, "cannot write its saves"));
}

#[test]
fn orders_are_kept_after_the_simulation_s_log_is_full() {
    let mut war = SavedWar::new();
    war.game.ask(war.ada, Request::Pause).unwrap();
    let mut simulation =
        myriad_sim::Simulation::restore(&war.game.sim().checkpoint().to_bytes(), 1).unwrap();
    while !simulation.log_is_full() {
        simulation.set_attended(RED, true);
    }
    war.game.stop(&Saves::new(war.disk.clone())).unwrap();
    let path = war.newest(".save");
    let save = with_simulation(&war.disk.files()[&path], &simulation.checkpoint().to_bytes());
    war.disk.write(&path, &save).unwrap();
    war.kill();
    war.game.plug_in(war.ada);
    assert!(war.game.sim().log_is_full());

    war.game.order(war.ada, RED, &Order::Mix(Mix::Heavy)).result.unwrap();
    war.assert_a_kill_loses_nothing();
}

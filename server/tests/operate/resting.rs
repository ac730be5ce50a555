//! A match that everybody has left, on a clock that the test turns.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use myriad_host::{ConnectionId, Host, HostOptions, Input, MatchFlags, Start};
use myriad_protocol::control::{Name, PlayerKey, Role, ServerTime, SessionId};
use myriad_test_kit::fixture::hello;

struct ClockedHost {
    host: Host,
    now: Rc<Cell<ServerTime>>,
}

impl ClockedHost {
    fn new(start: Start) -> Self {
        let mut options = HostOptions::new(MatchFlags::default());
        (options.start, options.game.teams, options.threads) = (start, Some(2), Some(1));
        let now = Rc::<Cell<ServerTime>>::default();
        let clock = now.clone();
        Self { host: Host::new(options, 1, move || clock.get()).unwrap(), now }
    }

    fn join(&mut self, connection: u64) {
        let hello =
            hello(PlayerKey([1; 32]), Name::lossy("Ada"), Role::Player, SessionId(connection));
        self.host.receive(ConnectionId(connection), hello, self.now.get());
    }

    /// How many ticks the next `seconds` bring.
    fn ticks_in(&mut self, seconds: u64) -> u32 {
        let tick = |host: &Host| host.simulation().unwrap().tick().0;
        let (before, end) = (tick(&self.host), self.now.get() + Duration::from_secs(seconds));
        while self.host.next_timer() < end {
            self.now.set(self.now.get().max(self.host.next_timer()));
            self.host.advance();
        }
        self.now.set(end);
        tick(&self.host) - before
    }
}

#[test]
fn it_stands_still_until_somebody_is_back_and_makes_nothing_up() {
    let mut server = ClockedHost::new(Start::FirstPlayer);
    server.join(1);
    server.host.receive(ConnectionId(1), Input::Dropped, server.now.get());
    assert!((299..=304).contains(&server.ticks_in(11)));
    assert_eq!(server.ticks_in(600), 0);
    server.join(2);
    assert!((30..=31).contains(&server.ticks_in(1)));
}

#[test]
fn with_autostart_it_runs_on() {
    assert!(ClockedHost::new(Start::Auto).ticks_in(12) >= 360);
}

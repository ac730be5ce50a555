//! A panic is laid at a resumed match's door only in its first moments.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

use myriad_host::Host;
use myriad_host::admin::Directive;
use myriad_protocol::control::{Phase, ServerTime};
use myriad_store::save::Saves;

use crate::harness::{MemoryDisk, SteppedGame, war_of};

/// Resumes a match, and has a bug strike after `seconds`. Gives the host if it has survived that.
fn survivor(saves: &Saves, is_paused: bool, seconds: u32) -> Option<Host> {
    let mut game = SteppedGame::saving(&war_of(2), saves);
    if is_paused {
        game.admin(Directive::Pause).unwrap();
    }
    game.stop(saves).unwrap();
    let (now, strikes) = (Rc::<Cell<ServerTime>>::default(), Rc::<Cell<bool>>::default());
    let (hands, bug) = (now.clone(), strikes.clone());
    let clock = move || {
        assert!(!bug.take(), "a bug");
        hands.get()
    };
    let mut host = Host::from_saves(war_of(2).host, 1, clock, saves).unwrap();
    for _ in 0..seconds * 50 {
        now.set(now.get() + Duration::from_millis(20));
        host.advance();
    }
    strikes.set(true);
    catch_unwind(AssertUnwindSafe(|| host.advance())).ok().map(|()| host)
}

#[test]
fn a_match_that_fails_at_once_is_left_and_its_save_is_kept() {
    let saves = Saves::new(MemoryDisk::default());
    let mut host = survivor(&saves, false, 5).unwrap();
    let last_save = saves.list().unwrap().remove(0).name;
    assert_eq!((host.phase(), host.simulation().unwrap().tick().0), (Phase::Playing, 0));

    (0..5).for_each(|_| drop(saves.store(&host.save()).unwrap()));
    assert!(saves.list().unwrap().iter().any(|save| save.name == last_save));
}

#[test]
fn a_later_panic_is_a_crash_like_any_other_even_in_a_long_pause() {
    for is_paused in [false, true] {
        assert!(survivor(&Saves::new(MemoryDisk::default()), is_paused, 11).is_none());
    }
}

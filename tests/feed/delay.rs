//! Delayed spectators see exactly what the players saw, that much later.

use std::collections::BTreeMap;

use myriad_protocol::{Delay, Ticks};

use crate::harness::{Rig, UNLIMITED};

const DELAY: Ticks = Ticks(150);

#[test]
fn a_spectator_waits_then_follows_at_a_distance_and_catches_up_when_the_delay_ends() {
    let mut rig = Rig::new("skirmish", 3000, 1);
    let (player, early) = (rig.play_red(UNLIMITED), rig.join(UNLIMITED));
    rig.feeds.set_delay(DELAY);

    rig.run(1);
    let start = rig.sim.tick();
    let mut past = BTreeMap::new();
    for snapshot in 1..=120 {
        past.insert(rig.sim.tick(), (rig.truth(), rig.view(player).planets.clone()));
        rig.run(1);
        assert_eq!(rig.shown(player), rig.sim.tick());
        assert_eq!(rig.shown(early) + DELAY, rig.sim.tick().max(start + DELAY));
        let starts_in = Ticks(DELAY.0.saturating_sub(snapshot * 3).next_multiple_of(30));
        assert_eq!(rig.view(early).delay, Some(Delay { behind: DELAY, starts_in }));
        if snapshot > 10 {
            let (ships, planets) = &past[&rig.shown(early)];
            assert!(rig.held_by(early) == *ships);
            assert_eq!(rig.view(early).planets, *planets);
        }
    }
    assert!(!rig.viewers[early].shots.is_empty());

    let late = rig.join(UNLIMITED);
    rig.paused = true;
    rig.run(100);
    assert_eq!(rig.shown(late) + DELAY, rig.sim.tick(), "a pause does not use the delay up");
    assert!(rig.held_by(late) == past[&rig.shown(late)].0);

    rig.feeds.set_delay(Ticks(0));
    rig.run(5);
    assert_eq!((rig.shown(early), rig.view(early).delay), (rig.sim.tick(), None));
    assert!(rig.held_by(early) == rig.truth());
}

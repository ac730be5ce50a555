//! Delayed spectators see exactly what the players saw, that much later.

use std::collections::BTreeMap;

use myriad_protocol::{Delay, Ticks};

use crate::harness::{UNLIMITED, WatchedWar};

const DELAY: Ticks = Ticks(150);

#[test]
fn a_spectator_waits_then_follows_at_a_distance_and_catches_up_when_the_delay_ends() {
    let mut war = WatchedWar::new("skirmish", 3000, 1);
    let (player, early) = (war.play_red(UNLIMITED), war.join(UNLIMITED));
    war.feeds.set_delay(DELAY);

    war.run(1);
    let start = war.sim.tick();
    let mut past = BTreeMap::new();
    for snapshot in 1..=120 {
        past.insert(war.sim.tick(), (war.truth(), war.view(player).planets.clone()));
        war.run(1);
        assert_eq!(war.shown(player), war.sim.tick());
        assert_eq!(war.shown(early) + DELAY, war.sim.tick().max(start + DELAY));
        let starts_in = Ticks(DELAY.0.saturating_sub(snapshot * 3).next_multiple_of(30));
        assert_eq!(war.view(early).delay, Some(Delay { behind: DELAY, starts_in }));
        if snapshot > 10 {
            let (ships, planets) = &past[&war.shown(early)];
            assert!(war.held_by(early) == *ships);
            assert_eq!(war.view(early).planets, *planets);
        }
    }
    assert!(!war.viewers[early].shots.is_empty());

    let late = war.join(UNLIMITED);
    war.paused = true;
    war.run(100);
    assert_eq!(war.shown(late) + DELAY, war.sim.tick(), "a pause does not use the delay up");
    assert!(war.held_by(late) == past[&war.shown(late)].0);

    war.feeds.set_delay(Ticks(0));
    war.run(5);
    assert_eq!((war.shown(early), war.view(early).delay), (war.sim.tick(), None));
    assert!(war.held_by(early) == war.truth());
}

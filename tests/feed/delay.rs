//! Delayed spectators see exactly what the players saw, that much later.

use std::collections::{BTreeMap, HashSet};

use myriad_feed::{ViewerId, Visibility};
use myriad_protocol::{AllianceId, Delay, Ticks};

use crate::rig::{Rig, UNLIMITED};

const DELAY: Ticks = Ticks(150);

#[test]
fn a_spectator_waits_then_follows_at_a_distance_and_catches_up_when_the_delay_ends() {
    let mut rig = Rig::new("skirmish", 3000, 1);
    let (player, early) = (rig.join(UNLIMITED), rig.join(UNLIMITED));
    rig.feeds.set_visibility(ViewerId(player as u64), Visibility::Side(AllianceId(0)));
    rig.feeds.set_delay(DELAY);
    let shown = |rig: &Rig, viewer: usize| rig.viewers[viewer].replica.stamp().unwrap().tick;
    let state =
        |rig: &Rig, viewer: usize| rig.viewers[viewer].replica.strategic().cloned().unwrap();

    rig.run(1);
    let start = rig.sim.tick();
    let mut past = BTreeMap::new();
    for snapshot in 1..=120 {
        past.insert(
            rig.sim.tick(),
            (rig.truth().collect::<HashSet<_>>(), state(&rig, player).planets),
        );
        rig.run(1);
        assert_eq!(shown(&rig, player), rig.sim.tick());
        assert_eq!(shown(&rig, early) + DELAY, rig.sim.tick().max(start + DELAY));
        let starts_in = Ticks(DELAY.0.saturating_sub(snapshot * 3).next_multiple_of(30));
        assert_eq!(state(&rig, early).delay, Some(Delay { behind: DELAY, starts_in }));
        if snapshot > 10 {
            let (ships, planets) = &past[&shown(&rig, early)];
            assert!(rig.held_by(early).collect::<HashSet<_>>() == *ships);
            assert_eq!(state(&rig, early).planets, *planets);
        }
    }
    assert!(!rig.viewers[early].shots.is_empty());

    let late = rig.join(UNLIMITED);
    rig.paused = true;
    rig.run(100);
    assert_eq!(shown(&rig, late) + DELAY, rig.sim.tick(), "a pause does not use the delay up");
    assert!(rig.held_by(late).collect::<HashSet<_>>() == past[&shown(&rig, late)].0);

    rig.feeds.set_delay(Ticks(0));
    rig.run(5);
    assert_eq!((shown(&rig, early), state(&rig, early).delay), (rig.sim.tick(), None));
    assert!(rig.held_by(early).collect::<HashSet<_>>() == rig.truth().collect());
}

//! Creatures reach viewers exactly, for little of their budget.

use myriad_feed::Budget;
use myriad_protocol::Strategic;
use myriad_protocol::snapshot::{Rows, write_strategic};

use crate::harness::WatchedWar;

#[test]
fn a_spectator_has_every_creature_for_a_twentieth_of_the_budget() {
    let mut war = WatchedWar::new("frontier", 400, 1);
    let viewer = war.join(Budget::DEFAULT);
    war.run(10);
    let only_wildlife = |war: &WatchedWar| {
        let mut state = Strategic::new(war.sim.chart());
        state.wildlife.clone_from(&war.sim.strategic().wildlife);
        state
    };
    let (mut sent, mut bytes) = (only_wildlife(&war), Vec::new());
    for turn in 0..200 {
        war.run(1);
        let truth = only_wildlife(&war);
        let held = &war.view(viewer).wildlife;
        assert!(held.creatures.len() > 300 && held.creatures == truth.wildlife.creatures);
        write_strategic(&mut sent, &truth, Rows::Due(turn), &mut bytes);
    }
    let rate = bytes.len() as u32 / 20;
    assert!(rate > 0 && rate < Budget::DEFAULT.bytes_per_second() / 20, "{rate} bytes a second");
}

//! Creatures reach viewers exactly, for little of their budget.

use myriad_feed::Budget;
use myriad_protocol::Strategic;
use myriad_protocol::snapshot::{Rows, write_strategic};

use crate::harness::Rig;

#[test]
fn a_spectator_has_every_creature_for_a_twentieth_of_the_budget() {
    let mut rig = Rig::new("frontier", 400, 1);
    let viewer = rig.join(Budget::DEFAULT);
    rig.run(10);
    let only_wildlife = |rig: &Rig| {
        let mut state = Strategic::new(rig.sim.chart());
        state.wildlife.clone_from(&rig.sim.strategic().wildlife);
        state
    };
    let (mut sent, mut bytes) = (only_wildlife(&rig), Vec::new());
    for turn in 0..200 {
        rig.run(1);
        let truth = only_wildlife(&rig);
        let held = &rig.view(viewer).wildlife;
        assert!(held.creatures.len() > 300 && held.creatures == truth.wildlife.creatures);
        write_strategic(&mut sent, &truth, Rows::Due(turn), &mut bytes);
    }
    let rate = bytes.len() as u32 / 20;
    assert!(rate > 0 && rate < Budget::DEFAULT.bytes_per_second() / 20, "{rate} bytes a second");
}

//! Modules work together under any preset, and one from outside cannot upset the match.

use legion::system;
use myriad_sim::module::{Installer, Module, Outbox, Stage};
use myriad_sim::{Command, Rules, SetupError, Simulation};

use crate::game::setup;

const EVERYTHING: &str = "
    terrain.enabled = true
    fog.enabled = true
    wildlife.enabled = true
    wormholes = { enabled = true, first_seconds = 4, warning_seconds = 2, open_seconds = 12 }
    onslaught = { enabled = true, first_wave_seconds = 3, wave_seconds = 10 }";

#[test]
fn every_preset_runs_with_every_switch_on_and_resumes_to_the_same_hash() {
    for preset in Rules::PRESETS {
        let setup = setup(preset, 2, 1, EVERYTHING);
        let [mut unbroken, mut broken] = [1, 2].map(|n| Simulation::new(&setup, n).unwrap());
        // The stops fall while wormholes are announced, about to open, and open.
        for ticks in [90, 30, 181, 400] {
            for sim in [&mut unbroken, &mut broken] {
                (0..ticks).for_each(|_| sim.step());
            }
            broken = Simulation::restore(&broken.checkpoint().to_bytes(), 2).unwrap();
            assert_eq!(broken.state_hash(), unbroken.state_hash(), "{preset}");
        }
    }
}

#[system]
fn meddle(#[resource] commands: &mut Outbox<Command>) {
    commands.send(Command::Tune { key: "ai.near".into(), value: 9.0 });
}

fn install_meddler(installer: &mut Installer) {
    installer.add(Stage::Aftermath, meddle_system());
}

#[test]
fn tuning_from_a_module_is_ignored() {
    let setup = setup("skirmish", 2, 1, "");
    let mut sim = Simulation::with_modules(&setup, 1, &[install_meddler]).unwrap();
    sim.step();
    assert!(sim.figures().iter().all(|figure| figure.value == figure.original));
}

#[test]
fn two_modules_cannot_keep_their_state_under_one_name() {
    let modules: [Module; 2] = [|it| it.keep("count", 0_u32), |it| it.keep("count", 0_u64)];
    let refusal = Simulation::with_modules(&setup("skirmish", 2, 1, ""), 1, &modules).err();
    assert!(matches!(refusal, Some(SetupError::KeptTwice("count"))));
}

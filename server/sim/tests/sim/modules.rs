//! Modules work together under any preset, and one from outside can do as they do.

use legion::system;
use myriad_protocol::{PlanetId, Strategic, TeamId, Tick};
use myriad_sim::module::{Advice, Draft, Installer, Listing, Module, Outbox, Outsider, Stage};
use myriad_sim::{Command, MatchSetup, Rules, SetupError, Simulation};
use serde::Deserialize;

use crate::game::{restored, setup};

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
            broken = restored(&broken, 2);
            assert_eq!(broken.state_hash(), unbroken.state_hash(), "{preset}");
        }
    }
}

/// Each switch makes it do one thing that a built-in module does, or that none should.
#[derive(Deserialize)]
struct GuestModule {
    meddles: bool,
    keeps_twice: bool,
    invades: bool,
    renames: bool,
    refuses: bool,
    alarms: bool,
}

const GUEST: Listing = Listing::of::<GuestModule>(
    "guest",
    "meddles = false
     keeps_twice = false
     invades = false
     renames = false
     refuses = false
     alarms = false",
);

impl Module for GuestModule {
    fn is_on(&self) -> bool {
        true
    }

    fn install(&self, installer: &mut Installer) {
        if self.meddles {
            installer.add(Stage::Aftermath, meddle_system());
        }
        if self.keeps_twice {
            installer.keep("count", 0_u32);
            installer.keep("count", 0_u64);
        }
    }

    fn outsider(&self) -> Option<Outsider> {
        self.invades.then_some(Outsider { name: "pirates", colour: [9, 9, 9] })
    }

    fn draft(&self, draft: &mut Draft) -> Result<(), String> {
        if self.renames {
            draft.chart.planets[0].name = "Tortuga".into();
        }
        if self.refuses { Err("no room for guests".into()) } else { Ok(()) }
    }

    fn advise(&self, _: &Strategic, _: PlanetId, _: Tick) -> Advice {
        let mut advice = Advice::default();
        advice.threat = if self.alarms { 5000.0 } else { 0.0 };
        advice
    }
}

#[system]
fn meddle(#[resource] commands: &mut Outbox<Command>) {
    commands.send(Command::Tune { key: "ai.near".into(), value: 9.0 });
}

fn with_guest(changes: &str) -> Result<Simulation, SetupError> {
    let rules = Rules::preset("skirmish")?.with_module(GUEST)?.with_overrides(changes)?;
    Simulation::new(&MatchSetup::new(rules, 2, 1)?, 1)
}

#[test]
fn tuning_from_a_module_is_ignored() {
    let mut sim = with_guest("guest.meddles = true").unwrap();
    sim.step();
    assert!(sim.figures().iter().all(|figure| figure.value == figure.original));
}

#[test]
fn no_two_states_and_no_two_tables_have_one_name() {
    assert_eq!(with_guest("guest.keeps_twice = true").err(), Some(SetupError::KeptTwice("count")));
    for name in ["fog", "ships"] {
        let refusal =
            Rules::preset("classic").unwrap().with_module(Listing::of::<GuestModule>(name, ""));
        assert_eq!(refusal, Err(SetupError::ListedTwice(name)));
    }
}

#[test]
fn a_module_from_outside_can_change_or_refuse_the_map() {
    assert_eq!(with_guest("guest.renames = true").unwrap().chart().planets[0].name, "Tortuga");
    let refusal = with_guest("guest.refuses = true").err().unwrap();
    assert_eq!(refusal.to_string(), "no room for guests");
}

#[test]
fn a_module_from_outside_can_bring_an_outsider_beside_the_horde() {
    let mut sim = with_guest("guest.invades = true\nonslaught.enabled = true").unwrap();
    (0..300).for_each(|_| sim.step());
    let teams: Vec<_> = sim.chart().teams.iter().map(|it| (it.name.as_str(), it.seated)).collect();
    assert_eq!(teams, [("red", true), ("green", true), ("horde", false), ("pirates", false)]);
    assert!(sim.chart().allied(TeamId(0), TeamId(1)));
}

#[test]
fn the_ai_stays_at_home_when_a_module_warns_of_a_threat_everywhere() {
    let fighters_abroad = |changes| {
        let mut sim = with_guest(changes).unwrap();
        (0..900).for_each(|_| sim.step());
        let (view, red) = (sim.strategic(), TeamId(0));
        let abroad = sim.chart().planet_ids().filter(|&planet| view.owner(planet) != Some(red));
        abroad.map(|planet| view.force(planet, red).fighters.ships).sum::<u32>()
    };
    let (calm, alarmed) = (fighters_abroad(""), fighters_abroad("guest.alarms = true"));
    assert!(alarmed < calm, "{alarmed} against {calm}");
}

#[test]
fn a_module_that_keeps_no_state_is_still_needed_to_resume() {
    let sim = with_guest("guest.alarms = true").unwrap();
    let save = sim.checkpoint().to_bytes();
    let refusal = Simulation::restore(&save, 1).err().unwrap();
    assert_eq!(refusal.to_string(), "the rules need the module `guest`, which this program lacks");
    let resumed = Simulation::restore_with_modules(&save, 1, &[GUEST]).unwrap();
    assert_eq!(resumed.setup(), sim.setup());
}

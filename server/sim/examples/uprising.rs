//! A module from outside the simulation's crate: when a team holds enough of the galaxy, one of
//! its inner lanes is cut for a minute.
//!
//! `cargo run --example uprising`

use std::error::Error;
use std::sync::Arc;

use legion::system;
use myriad_protocol::frame::Kind;
use myriad_protocol::{Chart, PlanetId, Strategic, Table, Tick, Ticks};
use myriad_sim::module::{Installer, Listing, Module, Outbox, Stage};
use myriad_sim::toml_file::{Fault, within};
use myriad_sim::{Command, MatchSetup, Rules, SetupError, Simulation};
use serde::{Deserialize, Serialize};

const MINUTE: Ticks = Ticks(60 * Ticks::SECOND.0);

const UPRISING: Listing = Listing::of::<Uprising>("uprising", "enabled = false\nshare = 0.5");

/// The table `[uprising]` of the rules.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Uprising {
    enabled: bool,
    /// Of all planets: an empire this large has rebels.
    share: f32,
}

/// The lane that is cut now.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Blockade(Option<[PlanetId; 2]>);

impl Table for Blockade {
    const KIND: Kind = Kind(100);

    fn fits(&self, chart: &Chart) -> bool {
        self.0.iter().flatten().all(|planet| planet.index() < chart.planets.len())
    }
}

impl Module for Uprising {
    fn is_on(&self) -> bool {
        self.enabled
    }

    fn install(&self, installer: &mut Installer) {
        installer.insert(self.clone());
        installer.keep("uprising", Blockade::default());
        installer.publish::<Blockade>();
        installer.add(Stage::Aftermath, rise_up_system()).after("refresh_view").every(MINUTE);
    }

    fn check(&self) -> Result<(), Fault> {
        within(self.share, 0.1, 1.0, "uprising.share")
    }
}

#[system]
fn rise_up(
    #[resource] rules: &Uprising,
    #[resource] chart: &Arc<Chart>,
    #[resource] view: &Strategic,
    #[resource] blockade: &mut Blockade,
    #[resource] commands: &mut Outbox<Command>,
) {
    if let Some(between) = blockade.0.take() {
        return commands.send(Command::SetLane { between, open: true });
    }
    let enough = rules.share * chart.planets.len() as f32;
    let is_large = |team| view.scores[usize::from(team)].planets as f32 >= enough;
    let is_inner = |&[a, b]: &[PlanetId; 2]| {
        view.owner(a) == view.owner(b) && view.owner(a).is_some_and(|team| is_large(team.0))
    };
    blockade.0 = chart.lanes.iter().copied().find(is_inner);
    if let Some(between) = blockade.0 {
        commands.send(Command::SetLane { between, open: false });
    }
}

fn begin(changes: &str) -> Result<Simulation, SetupError> {
    let rules = Rules::preset("skirmish")?.with_module(UPRISING)?.with_overrides(changes)?;
    Simulation::new(&MatchSetup::new(rules, 2, 1)?, 1)
}

/// Returns the minutes in which a lane was cut, with the names of its ends.
fn play(minutes: u32) -> Result<Vec<(u32, String)>, Box<dyn Error>> {
    let mut sim = begin("uprising = { enabled = true, share = 0.33 }")?;
    let (chart, mut cuts) = (sim.chart().clone(), Vec::new());
    for minute in 1..=minutes {
        while sim.tick() <= Tick(minute * MINUTE.0) {
            sim.step();
        }
        // The module's state is saved with the rest.
        let resumed =
            Simulation::restore_with_modules(&sim.checkpoint().to_bytes(), 1, &[UPRISING])?;
        assert_eq!(resumed.state_hash(), sim.state_hash());
        sim = resumed;

        let view = sim.strategic();
        for &[a, b] in chart.lanes.iter().filter(|[a, b]| !view.lanes[a.index()].contains(b)) {
            cuts.push((minute, format!("{} and {}", chart.planet(a).name, chart.planet(b).name)));
        }
    }
    Ok(cuts)
}

fn main() -> Result<(), Box<dyn Error>> {
    for (minute, ends) in play(8)? {
        println!("{minute}:00  rebels cut the lane between {ends}");
    }
    Ok(())
}

#[test]
fn lanes_are_cut_and_mended_across_saves() {
    let minutes: Vec<_> = play(6).unwrap().into_iter().map(|(minute, _)| minute).collect();
    assert!(
        minutes.len() >= 2 && minutes.windows(2).all(|pair| pair[1] - pair[0] >= 2),
        "{minutes:?}"
    );
}

#[test]
fn a_save_that_needs_the_module_is_refused_without_it() {
    let save = begin("uprising.enabled = true").unwrap().checkpoint().to_bytes();
    let error = Simulation::restore(&save, 1).err().unwrap().to_string();
    assert!(error.contains("`uprising`"), "{error}");
}

#[test]
fn its_keys_are_checked_and_suggested_like_any_others() {
    for (changes, expected) in [
        ("\nuprising.share = 2", "line 2: `uprising.share` must be from 0.1 to 1"),
        ("uprising.share = nan", "`uprising.share` must be from 0.1 to 1"),
        ("uprising.shares = 1", "`uprising.shares` is not a known key; did you mean `share`?"),
        ("uprisin.share = 1", "`uprisin` is not a known key; did you mean `uprising`?"),
    ] {
        let error = begin(changes).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn it_adds_no_system_while_it_is_off() {
    let rises = |changes| begin(changes).unwrap().timings().any(|(name, _)| name == "rise_up");
    assert_eq!([rises(""), rises("uprising.enabled = true")], [false, true]);
}

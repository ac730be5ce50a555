//! A module from outside the simulation's crate: when a team holds a third of the galaxy, one of
//! its inner lanes is cut for a minute.
//!
//! `cargo run --example uprising`

use std::error::Error;
use std::sync::Arc;

use legion::system;
use myriad_protocol::{Chart, PlanetId, Strategic, Tick, Ticks};
use myriad_sim::module::{Installer, Outbox, Stage};
use myriad_sim::{Command, MatchSetup, Rules, Simulation};
use serde::{Deserialize, Serialize};

const MINUTE: Ticks = Ticks(60 * Ticks::SECOND.0);

/// The lane that is cut now.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Blockade(Option<[PlanetId; 2]>);

fn install(installer: &mut Installer) {
    installer.keep("uprising", Blockade::default());
    installer.add(Stage::Aftermath, rise_up_system()).after("refresh_view").every(MINUTE);
}

#[system]
fn rise_up(
    #[resource] chart: &Arc<Chart>,
    #[resource] view: &Strategic,
    #[resource] blockade: &mut Blockade,
    #[resource] commands: &mut Outbox<Command>,
) {
    if let Some(between) = blockade.0.take() {
        return commands.send(Command::SetLane { between, open: true });
    }
    let is_large =
        |team| view.scores[usize::from(team)].planets as usize * 3 >= chart.planets.len();
    let is_inner = |&[a, b]: &[PlanetId; 2]| {
        view.owner(a) == view.owner(b) && view.owner(a).is_some_and(|team| is_large(team.0))
    };
    blockade.0 = chart.lanes.iter().copied().find(is_inner);
    if let Some(between) = blockade.0 {
        commands.send(Command::SetLane { between, open: false });
    }
}

/// Returns the minutes in which a lane was cut, with the names of its ends.
fn play(minutes: u32) -> Result<Vec<(u32, String)>, Box<dyn Error>> {
    let setup = MatchSetup::new(Rules::preset("skirmish")?, 2, 1)?;
    let mut sim = Simulation::with_modules(&setup, 1, &[install])?;
    let (chart, mut cuts) = (sim.chart().clone(), Vec::new());
    for minute in 1..=minutes {
        while sim.tick() <= Tick(minute * MINUTE.0) {
            sim.step();
        }
        // The module's state is saved with the rest.
        let resumed =
            Simulation::restore_with_modules(&sim.checkpoint().to_bytes(), 1, &[install])?;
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
    let setup = MatchSetup::new(Rules::preset("skirmish").unwrap(), 2, 1).unwrap();
    let save = Simulation::with_modules(&setup, 1, &[install]).unwrap().checkpoint().to_bytes();
    let error = Simulation::restore(&save, 1).err().unwrap().to_string();
    assert!(error.contains("`uprising`"), "{error}");
}

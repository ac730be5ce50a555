//! A table that a module publishes reaches every viewer, though no other crate knows its type.

use legion::system;
use myriad_feed::Budget;
use myriad_protocol::frame::Kind;
use myriad_protocol::{Chart, PlanetId, Table, Tick, Ticks};
use myriad_sim::module::{Installer, Listing, Module, Stage};
use myriad_sim::{MatchSetup, Rules, SetupError, Simulation};
use serde::{Deserialize, Serialize};

use crate::harness::WatchedWar;

#[derive(Deserialize)]
struct Comet {
    copies: u8,
}

/// It moves on to the next planet every second.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct CometAt(PlanetId);

impl Table for CometAt {
    const KIND: Kind = Kind(127);

    fn fits(&self, chart: &Chart) -> bool {
        self.0.index() < chart.planets.len()
    }
}

impl Module for Comet {
    fn is_on(&self) -> bool {
        true
    }

    fn install(&self, installer: &mut Installer) {
        installer.keep("comet", CometAt::default());
        (0..self.copies).for_each(|_| installer.publish::<CometAt>());
        installer.add(Stage::Aftermath, fly_system());
    }
}

#[system]
fn fly(#[resource] now: &Tick, #[resource] at: &mut CometAt) {
    at.0 = PlanetId(now.seconds() as u16);
}

fn with_comet(changes: &str) -> Result<Simulation, SetupError> {
    let rules =
        Rules::preset("frontier")?.with_module(Listing::of::<Comet>("comet", "copies = 1"))?;
    Simulation::new(&MatchSetup::new(rules.with_overrides(changes)?, 2, 1)?, 1)
}

fn seen(war: &WatchedWar, viewer: usize) -> Option<CometAt> {
    war.viewers[viewer].replica.strategic()?.tables.get(war.sim.chart())
}

#[test]
fn a_player_under_fog_has_it_at_once_and_a_delayed_spectator_later() {
    let mut war = WatchedWar::around(with_comet("").unwrap());
    let (player, spectator) = (war.play_red(Budget::DEFAULT), war.join(Budget::DEFAULT));
    war.feeds.set_delay(Ticks(3 * Ticks::SECOND.0));
    war.run(55);

    assert_eq!(seen(&war, player), Some(CometAt(PlanetId(5))));
    assert_eq!(seen(&war, spectator), Some(CometAt(PlanetId(2))));
}

#[test]
fn one_that_does_not_fit_the_map_is_not_handed_to_a_client() {
    let mut war = WatchedWar::around(with_comet("").unwrap());
    let viewer = war.join(Budget::DEFAULT);
    war.run(war.sim.chart().planets.len() as u32 * 10 - 5);
    assert!(seen(&war, viewer).is_some());
    war.run(10);
    assert_eq!(seen(&war, viewer), None);
}

#[test]
fn two_of_one_kind_are_refused() {
    let error = with_comet("comet.copies = 2").err().unwrap();
    assert!(error.to_string().contains("kind 127"), "{error}");
}

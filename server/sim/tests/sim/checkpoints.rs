//! A checkpoint still opens after the types in it have changed.

use std::collections::BTreeMap;

use bytes::Bytes;
use myriad_protocol::*;
use myriad_sim::module::{Installer, Listing, Module};
use myriad_sim::{Command, MatchSetup, Personality, RestoreError, Rules, Simulation};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::game::{RED, setup, simulate};

/// Release 0.1.0 wrote it, with the first [`Diarist`] and every kind of command. Never remake it.
const FORMAT_1: &[u8] = include_bytes!("format-1.checkpoint");

/// A module from outside the crate, in one of its releases.
#[derive(Deserialize)]
struct Diarist<const RELEASE: u8> {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct FirstDiary {
    pages: u16,
    title: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct SecondDiary {
    #[serde(default)]
    is_locked: bool,
    #[serde(alias = "pages")]
    length: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct CarelessDiary {
    pages: u8,
}

impl<const RELEASE: u8> Module for Diarist<RELEASE> {
    fn is_on(&self) -> bool {
        true
    }

    fn install(&self, installer: &mut Installer) {
        match RELEASE {
            1 => installer.keep("diary", FirstDiary::default()),
            2 => {
                installer.keep("diary", SecondDiary::default());
                installer.keep_optional("ink", 5_u8);
            }
            3 => installer.keep("diary", CarelessDiary::default()),
            _ => installer.keep("ink", 9_u8),
        }
    }
}

fn diarist<const RELEASE: u8>() -> Listing {
    Listing::of::<Diarist<RELEASE>>("diarist", "")
}

fn open<const RELEASE: u8>(bytes: &[u8]) -> Result<Simulation, RestoreError> {
    Simulation::restore_with_modules(bytes, 1, &[diarist::<RELEASE>()])
}

fn saved_again() -> Vec<u8> {
    open::<1>(FORMAT_1).unwrap().checkpoint().to_bytes()
}

fn kept<State: DeserializeOwned>(sim: &Simulation, name: &str) -> State {
    #[derive(Deserialize)]
    struct Stored {
        modules: BTreeMap<String, Bytes>,
    }
    let stored: Stored = myriad_schema::decode(&sim.checkpoint().to_bytes()[2..]).unwrap();
    myriad_schema::decode(&stored.modules[name]).unwrap()
}

/// The checkpoint as a release would have written it whose schema had `then` in place of `now`.
fn written_with(sim: &Simulation, now: &str, then: &str) -> Vec<u8> {
    let bytes = sim.checkpoint().to_bytes();
    let (preamble, rest) = bytes.split_at(2);
    // A text of 251 to 65,535 bytes comes after three that give its length.
    let (schema, data) = rest.split_at(3 + usize::from(u16::from_le_bytes([rest[1], rest[2]])));
    let schema: String = codec::decode(schema).unwrap();
    assert!(schema.contains(now), "{schema}");
    [preamble, &codec::encode(&schema.replace(now, then)), data].concat()
}

fn skirmish() -> Simulation {
    simulate(&setup("skirmish", 2, 1, ""), 1, 30)
}

#[test]
fn a_checkpoint_of_format_1_opens_with_every_kind_of_command() {
    let mut sim = open::<1>(FORMAT_1).unwrap();

    let (home, to, fleet) = (PlanetId(0), PlanetId(16), vec![Source::Fleet(FleetId(256))]);
    let from = vec![Source::Planet(home)];
    let orders = [
        Order::Send { from, share: Share::Half, to, timing: Timing::Together },
        Order::Recall { from: fleet.clone() },
        Order::Release { from: fleet },
        Order::Rally { from: vec![home], to: Some(to) },
        Order::Role { planets: vec![home], role: PlanetRole::Fortress },
        Order::Build { planet: home, moon: 0, building: None },
        Order::Mix(Mix::Heavy),
        Order::Autopilot(Autopilot::OFF),
    ];
    let orders = orders.map(|order| Command::Order { team: RED, author: Some(PlayerId(7)), order });
    let others = [
        Command::Order { team: TeamId(2), author: None, order: Order::Surrender },
        Command::Attend { team: RED, attended: false },
        Command::Appoint { team: RED, commander: Personality::named("hard").ok() },
        Command::SetLane { between: [home, to], open: false },
        Command::Tune { key: "ai.near".into(), value: 9.0 },
    ];
    let log: Vec<_> = sim.log().iter().map(|(_, command)| command.clone()).collect();
    assert_eq!(log, [&orders[..], &others].concat());
    assert_eq!((sim.tick(), sim.ships()), (Tick(960), 677));
    assert_eq!(kept::<FirstDiary>(&sim, "diary"), FirstDiary { pages: 300, title: "Vega".into() });

    let mut migrated = open::<1>(&saved_again()).unwrap();
    (0..300).for_each(|_| [&mut sim, &mut migrated].into_iter().for_each(Simulation::step));
    assert_eq!(migrated.state_hash(), sim.state_hash());
}

#[test]
fn a_module_may_change_its_state_and_keep_more() {
    let sim = open::<2>(&saved_again()).unwrap();
    assert_eq!(kept::<SecondDiary>(&sim, "diary"), SecondDiary { is_locked: false, length: 300 });
    assert_eq!(kept::<u8>(&sim, "ink"), 5);
}

#[test]
fn state_that_is_not_optional_must_be_on_both_sides() {
    assert_eq!(open::<4>(&saved_again()).err(), Some(RestoreError::ModuleMissing("diary".into())));

    let rules = Rules::preset("skirmish").unwrap().with_module(diarist::<4>()).unwrap();
    let inky = Simulation::new(&MatchSetup::new(rules, 2, 1).unwrap(), 1).unwrap();
    let refusal = open::<2>(&inky.checkpoint().to_bytes()).err();
    assert_eq!(refusal, Some(RestoreError::ModuleAdded("diary".into())));
}

#[test]
fn a_field_that_ships_have_gained_takes_its_default_and_one_they_have_lost_is_skipped() {
    let sim = skirmish();
    // Before any fleet is formed, no ship has one.
    let older = written_with(&sim, ",fleet:?_,work:", ",convoy:?_,work:");
    assert_eq!(Simulation::restore(&older, 1).unwrap().state_hash(), sim.state_hash());
}

#[test]
fn a_checkpoint_that_cannot_be_decoded_says_where() {
    let older = written_with(&skirmish(), ",luck:", ",fortune:");
    assert_eq!(
        Simulation::restore(&older, 1).err().unwrap().to_string(),
        "the saved match cannot be decoded: at `core.state.ships.pilots[0]`: missing field `luck`"
    );
    assert_eq!(
        open::<3>(&saved_again()).err().unwrap().to_string(),
        "what the saved match keeps as `diary` cannot be decoded: \
         at `pages`: invalid value: integer `300`, expected u8"
    );
}

#[test]
fn a_checkpoint_of_a_later_format_is_known_for_one() {
    let mut bytes = skirmish().checkpoint().to_bytes();
    bytes[1] += 1;
    assert_eq!(Simulation::restore(&bytes, 1).err(), Some(RestoreError::Newer(3)));
}

#[test]
fn a_checkpoint_of_format_1_that_is_cut_short_is_refused() {
    assert!((0..FORMAT_1.len()).step_by(997).all(|end| open::<1>(&FORMAT_1[..end]).is_err()));
}

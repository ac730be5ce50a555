//! Compares replicas with the simulation: ships at each snapshot, and everything in a pause.

use std::collections::{HashSet, VecDeque};
use std::hash::BuildHasher;

use myriad_protocol::control::Name;
use myriad_protocol::{Epoch, PlanetId, Replica, Ship, Strategic, Tick};
use myriad_session::Session;
use myriad_sim::{FogFilter, Simulation};
use myriad_test_kit::war::{held_ships, living, true_ships};
use rustc_hash::FxBuildHasher;

/// Two minutes, which is longer than any spectator's delay here.
const TICKS_KEPT: usize = 3600;

/// What the ships were after each of the latest ticks and commands.
pub(crate) struct Past {
    /// By the match's seed and the tick. A crash makes ticks come round again.
    rolls: VecDeque<((u64, Tick), Roll)>,
    /// With the tick, this tells whether the ships can have changed.
    latest: (Epoch, usize),
}

/// Some ships, in any order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Roll {
    ships: usize,
    hash: u64,
}

impl Roll {
    fn of(ships: impl Iterator<Item = (PlanetId, Ship)>) -> Self {
        ships.fold(Self::default(), |roll, ship| Self {
            ships: roll.ships + 1,
            hash: roll.hash.wrapping_add(FxBuildHasher.hash_one(ship)),
        })
    }
}

impl Default for Past {
    /// It takes all its memory at once, so that it never looks like a leak.
    fn default() -> Self {
        Self {
            rolls: vec![((0, Tick::NEVER), Roll::default()); TICKS_KEPT].into(),
            latest: (Epoch(0), 0),
        }
    }
}

impl Past {
    pub(super) fn observe(&mut self, simulation: &Simulation, epoch: Epoch) {
        let (when, latest) =
            ((simulation.chart().seed, simulation.tick()), (epoch, simulation.log().len()));
        if self.rolls[0].0 != when || self.latest != latest {
            self.rolls.pop_back();
            self.rolls.push_front((when, Roll::of(true_ships(simulation))));
            self.latest = latest;
        }
    }

    /// Whether the replica has every ship. Fewer are a sample, or what fog lets through.
    pub(super) fn check(&self, who: &Name, replica: &Replica) -> bool {
        let roll = Roll::of(held_ships(replica));
        let is_whole = self.at(replica).any(|truth| truth == roll);
        let is_wrong = !is_whole
            && self.at(replica).map(|truth| truth.ships).max().is_some_and(|all| roll.ships >= all);
        assert!(!is_wrong, "{who}'s ships are not the server's at {:?}", replica.stamp());
        is_whole
    }

    fn at(&self, replica: &Replica) -> impl Iterator<Item = Roll> {
        let when = replica.chart().zip(replica.stamp()).map(|(chart, at)| (chart.seed, at.tick));
        self.rolls.iter().filter(move |(then, _)| Some(*then) == when).map(|&(_, roll)| roll)
    }
}

/// How a session's war differs from what it may see of `simulation`, which must stand still.
pub(crate) fn difference(
    session: &Session,
    simulation: &Simulation,
    past: &Past,
) -> Option<&'static str> {
    let (Some(state), replica) = (session.strategic(), session.replica()) else {
        return Some("has no war");
    };
    if replica.chart() != Some(simulation.chart()) {
        return Some("has another chart");
    }
    let shown = replica.stamp()?.tick;
    if let Some(delay) = state.delay {
        let is_on_time = shown + delay.behind + myriad_protocol::Ticks::SECOND > simulation.tick();
        // Under fog, a resumed match shows an empty map until its first picture is old enough.
        let is_veiled = delay.starts_in.0 > 0
            && simulation.setup().rules.has_fog()
            && replica.ship_count() == 0;
        let is_same =
            is_veiled || past.at(replica).any(|truth| truth == Roll::of(held_ships(replica)));
        return (!is_on_time && !is_veiled || !is_same)
            .then_some("differs from the war of its delay ago");
    }
    let fog_filter = state.fog.as_ref().and_then(|fog| FogFilter::new(simulation, fog.alliance));
    let (ships, mut truth): (HashSet<_>, _) = match fog_filter {
        Some(mut fog_filter) => (
            living(fog_filter.sightings(simulation, &[]))
                .map(|(_, zone, ship)| (zone, ship))
                .collect(),
            fog_filter.view(simulation),
        ),
        None => (
            true_ships(simulation).collect(),
            Strategic { tables: simulation.tables(), ..simulation.strategic().clone() },
        ),
    };
    // The scores stand as they were at the end, which the simulation has left behind.
    if truth.standing.outcome.is_some() {
        truth.scores.clone_from(&state.scores);
    }
    if shown != simulation.tick() {
        Some("is at another tick")
    } else if replica.ship_count() != ships.len()
        || held_ships(replica).collect::<HashSet<_>>() != ships
    {
        Some("has other ships")
    } else {
        (*state != truth).then_some("has another strategic state")
    }
}

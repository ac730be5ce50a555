//! A fleet as viewers see it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Chart, Might, Moment, Mouth, PlanetId, PlayerId, TeamId, Tick};

const CALL_SIGNS: [&str; 24] = [
    "Arrow", "Blade", "Comet", "Dart", "Ember", "Falcon", "Gale", "Hammer", "Iron", "Javelin",
    "Kite", "Lance", "Mace", "Needle", "Onyx", "Pike", "Quill", "Raven", "Spear", "Talon", "Umbra",
    "Viper", "Wasp", "Zephyr",
];

/// Fighters that an order has claimed, and that keep together.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fleet {
    pub team: TeamId,
    /// Unique among the team's living fleets; see [`Self::name`].
    pub call_sign: u16,
    /// Who gave its latest order; `None` for the AI.
    pub author: Option<PlayerId>,
    pub might: Might,
    pub task: FleetTask,
    /// The planet that it last left.
    pub from: PlanetId,
    /// The planet that it is flying to, or is at.
    pub next: PlanetId,
    pub departed: Tick,
    /// When it reaches `next`, or did.
    pub arrives: Tick,
    /// The planets after `next`, queued targets included.
    pub onward: Vec<PlanetId>,
    /// The way in and the way out, if a wormhole lies between `from` and `next`.
    pub through: Option<[Mouth; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FleetTask {
    /// At `next`, until its route is planned or its time to leave has come.
    Waiting,
    Travelling,
    /// Flying to `next` without stopping to fight.
    Retreating,
    /// At `next`, which is not friendly yet.
    Attacking,
    /// At `next`, with nowhere further to go.
    Holding,
}

impl Fleet {
    /// Call signs below this have no number in their name.
    pub const PLAIN_NAMES: u16 = CALL_SIGNS.len() as u16;

    /// One typeable word: "Arrow", "Blade" and so on, then "Arrow2".
    pub fn name(&self) -> String {
        Self::name_of(self.call_sign)
    }

    pub fn name_of(call_sign: u16) -> String {
        let sign = usize::from(call_sign);
        let word = CALL_SIGNS[sign % CALL_SIGNS.len()];
        match sign / CALL_SIGNS.len() {
            0 => word.to_owned(),
            round => format!("{word}{}", round + 1),
        }
    }

    /// The planet that it is at, unless it is under way.
    pub fn stopped_at(&self) -> Option<PlanetId> {
        (!matches!(self.task, FleetTask::Travelling | FleetTask::Retreating)).then_some(self.next)
    }

    /// Where its orders end.
    pub fn target(&self) -> PlanetId {
        self.onward.last().copied().unwrap_or(self.next)
    }

    /// Roughly where it is, for its marker on the map.
    pub fn position(&self, chart: &Chart, now: Moment) -> Vec3 {
        let next = chart.planet(self.next).position;
        if self.stopped_at().is_some() {
            return next;
        }
        let flown = now.tick.since(self.departed).0 as f32 + now.fraction;
        let progress = flown / self.arrives.since(self.departed).0.max(1) as f32;
        let (from, progress) = (chart.planet(self.from).position, progress.min(1.0));
        match self.through {
            None => from.lerp(next, progress),
            Some([entry, _]) if progress < 0.5 => {
                from.lerp(entry.position.as_vec3(), 2.0 * progress)
            }
            Some([_, exit]) => exit.position.as_vec3().lerp(next, 2.0 * progress - 1.0),
        }
    }

    /// How far one of its ships at `position` still has to fly to `next`.
    pub fn distance_left(&self, chart: &Chart, position: Vec3) -> f32 {
        let direct = position.distance(chart.planet(self.next).position);
        let by_wormhole = |[entry, exit]: [Mouth; 2]| {
            position.distance(entry.position.as_vec3()) + exit.offset(chart)
        };
        self.through.map_or(direct, |mouths| by_wormhole(mouths).min(direct))
    }
}

//! What a viewer does not know: the fog around a player, and a spectator's delay.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::changes::{check, read_table, write_table};
use super::{Diplomacy, Might, Strategic, Wormhole};
use crate::frame::{self, Frame, Kind};
use crate::limits::MAX_LIT_BLOCKS;
use crate::terrain::Tile;
use crate::tile_set::{Block, TileSet};
use crate::{AllianceId, Chart, DecodeError, PlanetId, TeamId, Tick, Ticks};

const FOG: Kind = Kind(44);
const SEEN: Kind = Kind(45);
const LIGHT: Kind = Kind(46);
pub(super) const DELAY: Kind = Kind(47);

/// The limits of one alliance's view. The other tables then have of its enemies only the ships
/// that are in the light, and each planet as it was last seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fog {
    pub alliance: AllianceId,
    /// By planet.
    pub seen: Vec<Seen>,
    /// The tiles that are in sight.
    pub light: TileSet,
}

/// When a planet was in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seen {
    Never,
    Now,
    Last {
        at: Tick,
        /// The hostile fighters that were in its zone then.
        enemies: Might,
    },
}

/// A spectator is shown the past, so as to have nothing to tell the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delay {
    pub behind: Ticks,
    /// The picture stands still until it is that far behind. In whole seconds.
    pub starts_in: Ticks,
}

impl Fog {
    /// Nothing has been seen yet.
    pub fn new(chart: &Chart, alliance: AllianceId) -> Self {
        Self { alliance, seen: vec![Seen::Never; chart.planets.len()], light: TileSet::default() }
    }
}

/// Whose fog a state is in, and whether it is delayed. Two states with different limits are views
/// of the war that do not follow on from each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    alliance: Option<AllianceId>,
    is_delayed: bool,
}

impl Strategic {
    pub fn limits(&self) -> Limits {
        Limits {
            alliance: self.fog.as_ref().map(|fog| fog.alliance),
            is_delayed: self.delay.is_some(),
        }
    }

    /// Whether this is the empty map that a spectator of a resumed match has until the delay is over.
    pub fn is_withheld(&self) -> bool {
        self.delay.is_some() && self.planets.iter().all(|planet| planet.owner.is_none())
    }

    /// Whether the team's score, settings and stocks are known. If not, its score counts only what
    /// has been seen: its planets and buildings as they last were, and its ships in the light.
    pub fn knows(&self, chart: &Chart, team: TeamId) -> bool {
        self.fog.as_ref().is_none_or(|fog| chart.team(team).alliance == fog.alliance)
    }

    pub fn knows_stocks(&self, chart: &Chart, planet: PlanetId) -> bool {
        self.owner(planet).map_or(self.fog.is_none(), |owner| self.knows(chart, owner))
    }

    pub fn seen(&self, planet: PlanetId) -> Seen {
        self.fog.as_ref().map_or(Seen::Now, |fog| fog.seen[planet.index()])
    }

    pub fn sees(&self, planet: PlanetId) -> bool {
        self.seen(planet) == Seen::Now
    }

    pub fn lit(&self, point: Vec3) -> bool {
        self.fog.as_ref().is_none_or(|fog| fog.light.contains(Tile::at(point)))
    }

    /// [`Self::enemies_at`], or those that were last seen there if they were stronger.
    pub fn enemies_reported(&self, chart: &Chart, planet: PlanetId, team: TeamId) -> Might {
        let in_sight = self.enemies_at(chart, planet, team);
        match self.seen(planet) {
            Seen::Last { enemies, .. } if enemies.strength > in_sight.strength => enemies,
            _ => in_sight,
        }
    }

    /// Copies what everybody knows, fog or no fog, with the gates and the gifts that this side does.
    pub fn copy_public(&mut self, chart: &Chart, truth: &Self) {
        // Every field is named, so that a new one cannot be added without deciding who knows it.
        let Self {
            lanes,
            standing,
            next_wave,
            survival,
            fleet_speed,
            wormholes,
            diplomacy,
            teams,
            planets: _,
            moons: _,
            stocks: _,
            forces: _,
            scores: _,
            fleets: _,
            wildlife: _,
            fog: _,
            delay: _,
            tables: _,
        } = truth;
        let is_known = |it: &&Wormhole| {
            !it.is_gate()
                || self.wormholes.contains(it)
                || it.planets().into_iter().any(|end| self.sees(end))
        };
        let (known, hidden): (Vec<_>, Vec<_>) = wormholes.iter().partition(is_known);
        self.wormholes = known.into_iter().copied().collect();
        self.lanes.clone_from(lanes);
        for [entry, exit] in hidden.into_iter().flat_map(Wormhole::ways_through) {
            self.lanes[entry.planet.index()].retain(|&end| end != exit.planet);
        }
        let mut diplomacy = diplomacy.clone();
        if let Some(Diplomacy { tributes, .. }) = &mut diplomacy {
            tributes.retain(|it| self.knows(chart, it.from) || self.knows(chart, it.to));
        }
        self.diplomacy = diplomacy;
        self.standing.clone_from(standing);
        self.next_wave.clone_from(next_wave);
        (self.survival, self.fleet_speed) = (*survival, *fleet_speed);
        self.teams.iter_mut().zip(teams).for_each(|(known, it)| known.defeated = it.defeated);
    }
}

/// Only a reset lifts the fog.
pub(super) fn write_changes(sent: &mut Option<Fog>, current: Option<&Fog>, out: &mut Vec<u8>) {
    if let Some(fog) = current {
        let sent = sent.get_or_insert_with(|| {
            frame::write_message(out, FOG, &fog.alliance);
            Fog { seen: vec![Seen::Never; fog.seen.len()], light: TileSet::default(), ..*fog }
        });
        write_table(SEEN, &mut sent.seen, &fog.seen, |_| true, out);
        let blocks: Vec<_> = sent.light.changes(&fog.light).collect();
        if !blocks.is_empty() {
            frame::write_message(out, LIGHT, &blocks);
            sent.light.clone_from(&fog.light);
        }
    }
}

/// Frames of other kinds are ignored.
pub(super) fn apply(state: &mut Strategic, chart: &Chart, frame: Frame) -> Result<(), DecodeError> {
    match (frame.kind, &mut state.fog) {
        (FOG, fog) => {
            let alliance = frame.decode()?;
            check(chart.teams.iter().any(|team| team.alliance == alliance))?;
            *fog = Some(Fog::new(chart, alliance));
        }
        (SEEN, Some(fog)) => read_table(frame, &mut fog.seen, |_, _| true)?,
        (LIGHT, Some(fog)) => {
            for (corner, block) in frame.decode::<Vec<(Tile, Block)>>()? {
                fog.light.replace_block(corner, &block);
                check(fog.light.block_count() <= MAX_LIT_BLOCKS)?;
            }
        }
        (SEEN | LIGHT, None) => return Err(DecodeError::malformed("there is light but no fog")),
        (DELAY, _) => state.delay = frame.decode()?,
        _ => {}
    }
    Ok(())
}

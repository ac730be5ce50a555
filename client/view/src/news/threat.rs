//! The one judge of whether a planet is in danger.

use myriad_protocol::{Capture, Fleet, FleetId, Might, PlanetId, TeamId};

use crate::WarView;

/// Enemies with less strength than this are stragglers. One capital ship has more.
pub(super) const LEAST_THREAT: u32 = 10;
/// Nor is an enemy worth a warning while the defence has over this many times its strength.
const SAFE_ODDS: u32 = 3;

/// What is against a team at one planet.
pub struct Threat<'a> {
    /// The enemy fighters in its zone.
    pub present: Might,
    /// The enemy fleets whose next stop it is.
    pub inbound: Vec<(FleetId, &'a Fleet)>,
    /// Those at the planet and those on their way, with none counted twice.
    pub hostile: Might,
    /// The fighters of the team and its allies.
    pub defenders: Might,
    /// A capture that the defenders are not holding up.
    pub capture: Option<Capture>,
    /// The strength of the defenders and of their turrets.
    defence: u32,
}

impl<'a> Threat<'a> {
    pub fn at(war: &'a WarView, planet: PlanetId, team: TeamId) -> Self {
        let WarView { chart, state, .. } = war;
        let is_hostile = |other| !chart.allied(other, team);
        let inbound: Vec<_> = war.inbound(planet).filter(|(_, it)| is_hostile(it.team)).collect();
        let defenders = state.friends_at(chart, planet, team);
        let turrets = state.is_friendly(chart, planet, team).then(|| state.turrets(chart, planet));
        Self {
            present: state.enemies_at(chart, planet, team),
            hostile: war.stationed(planet, is_hostile) + inbound.iter().map(|it| it.1.might).sum(),
            inbound,
            defenders,
            capture: state.planets[planet.index()].capture.filter(|capture| !capture.stalled),
            defence: (defenders + turrets.unwrap_or_default()).strength,
        }
    }

    /// The hostile strength for each point of the defence's.
    pub fn odds(&self) -> f32 {
        self.hostile.strength as f32 / self.defence.max(1) as f32
    }

    /// Whether the enemies in the zone are worth a warning.
    pub(super) fn is_attacked(&self) -> bool {
        self.is_serious(self.present)
    }

    /// The inbound fleets all together, if they are worth a warning.
    pub(super) fn approaching(&self) -> Option<Might> {
        Some(self.inbound.iter().map(|it| it.1.might).sum()).filter(|&all| self.is_serious(all))
    }

    fn is_serious(&self, force: Might) -> bool {
        force.strength >= LEAST_THREAT.max(self.defence / SAFE_ODDS)
    }
}

//! The match as this player sees it: the map, the latest figures, and the moment being drawn.

use std::sync::Arc;

use bevy::prelude::*;
use myriad_protocol::history::History;
use myriad_protocol::{
    Chart, Epoch, Fleet, FleetId, Might, Moment, PlanetId, Replica, Strategic, TeamId, Tick,
};

/// Exists from a match's first snapshot until the player leaves it or the lobby reopens.
#[derive(Resource)]
pub(crate) struct ShownWar {
    pub(crate) epoch: Epoch,
    pub(crate) chart: Arc<Chart>,
    pub(crate) state: Strategic,
    pub(crate) history: Arc<History>,
    /// The tick that `state` describes.
    pub(crate) tick: Tick,
    /// The moment being drawn, a little before `tick`.
    pub(crate) now: Moment,
    /// The player's team; a spectator has none.
    pub(crate) team: Option<TeamId>,
    /// It only decorates the menu.
    pub(crate) is_behind_menu: bool,
}

/// A run condition: there is a war, and it is not the one behind the menu.
pub(crate) fn in_match(war: Option<Res<ShownWar>>) -> bool {
    war.is_some_and(|war| !war.is_behind_menu)
}

/// What has just happened to the `ShownWar`.
#[derive(Message, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WarChange {
    /// It is a new match, or one that was not being watched before.
    Began,
    /// The player has joined it, or changed teams.
    Reseated,
    /// Its state is new.
    Advanced,
    /// A replay has gone to another time, perhaps an earlier one, or fog or a delay has come or
    /// gone. `Advanced` comes too.
    Jumped,
    /// Its chart has other colours for the teams.
    Recoloured,
}

impl WarChange {
    /// A run condition: true on a frame in which this has happened.
    pub(crate) fn happened(self) -> impl FnMut(MessageReader<Self>) -> bool {
        move |mut progress| progress.read().filter(|&&step| step == self).count() > 0
    }
}

impl ShownWar {
    /// `None` until the replica has had its first snapshot.
    pub(crate) fn new(replica: &Replica, team: Option<TeamId>) -> Option<Self> {
        let tick = replica.stamp()?.tick;
        Some(Self {
            epoch: replica.epoch()?,
            chart: replica.chart()?.clone(),
            state: replica.strategic()?.clone(),
            history: replica.history(),
            tick,
            now: tick.into(),
            team,
            is_behind_menu: false,
        })
    }

    /// Takes over the latest snapshot of a replica of the same match. False if it has none.
    pub(crate) fn catch_up(&mut self, replica: &Replica) -> bool {
        let Some((state, stamp)) = replica.strategic().zip(replica.stamp()) else { return false };
        self.tick = stamp.tick;
        self.state.clone_from(state);
        self.history = replica.history();
        true
    }

    /// The team that the player can give orders to.
    pub(crate) fn command(&self) -> Option<TeamId> {
        // Only the beaten are delayed in their seats, perhaps to before their defeat.
        let running = self.state.standing.outcome.is_none() && self.state.delay.is_none();
        self.team.filter(|team| running && !self.state.teams[team.index()].defeated)
    }

    pub(crate) fn owns(&self, planet: PlanetId) -> bool {
        self.team.is_some() && self.state.owner(planet) == self.team
    }

    /// Whether it is the home of the team that owns it. An outsider has none.
    pub(crate) fn is_owners_home(&self, planet: PlanetId) -> bool {
        let owner = self.state.owner(planet).map(|owner| self.chart.team(owner));
        owner.is_some_and(|owner| owner.seated && owner.home == planet)
    }

    /// Whether its owner is known to be out if it falls.
    pub(crate) fn is_last_stand(&self, planet: PlanetId) -> bool {
        self.state.owner(planet).is_some_and(|owner| {
            self.chart.has_seat(owner)
                && self.state.knows(&self.chart, owner)
                && self.state.scores[owner.index()].planets == 1
        })
    }

    /// Where to look for a team: its home or, for an outsider, the zone with most of its fighters.
    pub(crate) fn whereabouts(&self, team: TeamId) -> Option<PlanetId> {
        if self.chart.has_seat(team) {
            return Some(self.chart.team(team).home);
        }
        let fighters = |planet: &PlanetId| self.state.force(*planet, team).fighters.ships;
        self.chart.planet_ids().max_by_key(fighters).filter(|planet| fighters(planet) > 0)
    }

    pub(crate) fn teams_in_play(&self) -> Vec<TeamId> {
        self.chart.seat_ids().filter(|team| !self.state.teams[team.index()].defeated).collect()
    }

    pub(crate) fn own_planets(&self) -> impl Iterator<Item = PlanetId> {
        self.chart.planet_ids().filter(|&planet| self.owns(planet))
    }

    pub(crate) fn own_fleets(&self) -> impl Iterator<Item = (FleetId, &Fleet)> {
        let fleets = self.state.fleets.iter().map(|(&id, fleet)| (id, fleet));
        fleets.filter(|(_, fleet)| Some(fleet.team) == self.team)
    }

    /// The fleets, of any team, whose next stop is `planet`.
    pub(crate) fn inbound(&self, planet: PlanetId) -> impl Iterator<Item = &Fleet> {
        self.state
            .fleets
            .values()
            .filter(move |fleet| fleet.next == planet && fleet.stopped_at().is_none())
    }

    /// The fighters of the teams that pass `side`, at a planet. A fleet under way is left out
    /// wherever its ships are, since it counts as inbound to its next stop.
    pub(crate) fn stationed(&self, planet: PlanetId, side: impl Fn(TeamId) -> bool) -> Might {
        let teams = self.state.forces[planet.index()].iter().map(|force| force.team);
        teams.filter(|&team| side(team)).map(|team| self.state.garrison(planet, team)).sum()
    }

    pub(crate) fn ships(&self) -> u32 {
        self.state.scores.iter().map(|score| score.ships()).fold(0, u32::saturating_add)
    }

    pub(crate) fn name(&self, planet: PlanetId) -> &str {
        &self.chart.planet(planet).name
    }

    pub(crate) fn team_name(&self, team: TeamId) -> String {
        crate::words::title(&self.chart.team(team).name)
    }

    pub(crate) fn place(&self, planet: PlanetId) -> Vec3 {
        self.chart.planet(planet).position
    }

    pub(crate) fn nearest_planet(&self, place: Vec3) -> PlanetId {
        let distance = |&planet: &PlanetId| self.place(planet).distance(place).to_bits();
        self.chart.planet_ids().min_by_key(distance).unwrap_or_default()
    }

    /// In linear RGB, as the shaders want it.
    pub(crate) fn tint(&self, team: TeamId) -> Vec3 {
        let [r, g, b] = self.chart.team(team).colour;
        LinearRgba::from(Srgba::rgb_u8(r, g, b)).to_vec3()
    }

    pub(crate) fn seconds_until(&self, tick: Tick) -> u32 {
        tick.since(self.tick).seconds().ceil() as u32
    }

    /// The zone where the most fighters face the strongest side there. `None` in peacetime.
    pub(crate) fn biggest_battle(&self) -> Option<PlanetId> {
        let opposition =
            |planet| Some((self.state.battle(&self.chart, planet)?[1].might.ships, planet));
        self.chart.planet_ids().filter_map(opposition).max().map(|(_, planet)| planet)
    }
}

#[cfg(test)]
pub(crate) mod fixture {
    use myriad_protocol::{AllianceId, FleetTask, Fog, Force, Planet, Team};

    use super::*;

    pub(crate) const US: TeamId = TeamId(0);
    pub(crate) const THEM: TeamId = TeamId(1);
    pub(crate) const MIRA: PlanetId = PlanetId(0);
    pub(crate) const VEGA: PlanetId = PlanetId(1);
    pub(crate) const ORION: PlanetId = PlanetId(2);

    /// Our Mira with 100 fighters, neutral Vega and their Orion, in a row.
    pub(crate) fn war() -> ShownWar {
        let planet = |(name, x): (&str, f32)| Planet {
            name: name.into(),
            position: Vec3::X * x,
            radius: 5.0,
            income: [0.0; 3],
            moons: Vec::new(),
        };
        let team = |(id, home): (TeamId, PlanetId)| Team {
            name: format!("Team {}", id.0),
            colour: [255; 3],
            home,
            alliance: AllianceId(id.0),
            seated: true,
        };
        let chart = Chart {
            preset: "skirmish".into(),
            seed: 0,
            radius: 200.0,
            flat: true,
            planets: [("Mira", -150.0), ("Vega", 0.0), ("Orion", 150.0)].map(planet).into(),
            lanes: vec![[MIRA, VEGA], [VEGA, ORION]],
            teams: [(US, MIRA), (THEM, ORION)].map(team).into(),
            ship_types: Vec::new(),
            building_types: Vec::new(),
            storage: 1000,
            fleet_speed: 10.0,
            terrain: default(),
        };
        let mut state = Strategic::new(&chart);
        state.planets[MIRA.index()].owner = Some(US);
        state.planets[ORION.index()].owner = Some(THEM);
        let fighters = Might { ships: 100, strength: 100 };
        state.forces[MIRA.index()].push(Force {
            team: US,
            fighters,
            unclaimed: fighters,
            ..default()
        });
        ShownWar {
            epoch: Epoch(1),
            chart: chart.into(),
            state,
            history: default(),
            tick: Tick(0),
            now: default(),
            team: Some(US),
            is_behind_menu: false,
        }
    }

    /// The same, with nothing seen yet.
    pub(crate) fn fogged_war() -> ShownWar {
        let mut war = war();
        war.state.fog = Some(Fog::new(&war.chart, AllianceId(US.0)));
        war
    }

    /// A fleet that has just left Vega, 14 s from `to`.
    pub(crate) fn fleet(team: TeamId, ships: u32, to: PlanetId) -> Fleet {
        Fleet {
            team,
            call_sign: 0,
            author: None,
            might: Might { ships, strength: ships },
            task: FleetTask::Travelling,
            from: VEGA,
            next: to,
            departed: Tick(0),
            arrives: Tick(14 * 30),
            onward: Vec::new(),
            through: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{fixture::*, *};

    #[test]
    fn an_outsider_has_no_home_or_last_planet_and_is_found_by_its_ships() {
        let mut war = war();
        war.state.scores[THEM.index()].planets = 1;
        assert!(war.is_owners_home(ORION) && war.is_last_stand(ORION));
        assert_eq!(war.whereabouts(THEM), Some(ORION));

        Arc::make_mut(&mut war.chart).teams[THEM.index()].seated = false;
        assert!(!war.is_owners_home(ORION) && !war.is_last_stand(ORION));
        assert_eq!(war.whereabouts(THEM), None);
        war.state.forces[MIRA.index()][0].team = THEM;
        assert_eq!(war.whereabouts(THEM), Some(MIRA));
    }

    #[test]
    fn the_only_planet_seen_of_an_enemy_need_not_be_its_last() {
        let mut war = fogged_war();
        war.state.scores[THEM.index()].planets = 1;
        assert!(!war.is_last_stand(ORION));
    }
}

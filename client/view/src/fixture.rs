//! A war of three planets, for the tests of this crate and of the clients.

use glam::Vec3;
use myriad_protocol::{
    AllianceId, Chart, Fleet, FleetTask, Fog, Force, Might, Planet, PlanetId, Strategic, Team,
    TeamId, Tick, Ticks,
};

use crate::WarView;

pub const US: TeamId = TeamId(0);
pub const THEM: TeamId = TeamId(1);
pub const MIRA: PlanetId = PlanetId(0);
pub const VEGA: PlanetId = PlanetId(1);
pub const ORION: PlanetId = PlanetId(2);

/// Our Mira with 100 fighters, neutral Vega and their Orion, in a row.
pub fn war() -> WarView {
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
        terrain: Default::default(),
    };
    let mut war = WarView::before_the_start(chart.into(), Some(US));
    war.state.forces[MIRA.index()].push(force(US, 100));
    war.forget_previous();
    war
}

/// The same, with nothing seen yet.
pub fn fogged_war() -> WarView {
    let mut war = war();
    war.state.fog = Some(Fog::new(&war.chart, AllianceId(US.0)));
    war.forget_previous();
    war
}

/// A fleet that has just left Vega, 14 s from `to`.
pub fn fleet(team: TeamId, ships: u32, to: PlanetId) -> Fleet {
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

/// Fighters in no fleet, each with the strength of an interceptor.
pub fn force(team: TeamId, ships: u32) -> Force {
    let fighters = Might { ships, strength: ships };
    Force { team, fighters, unclaimed: fighters, ..Force::default() }
}

/// A second passes, and a snapshot brings this change.
pub fn advance(war: &mut WarView, change: impl FnOnce(&mut Strategic)) {
    let mut state = war.state.clone();
    change(&mut state);
    war.step(war.tick + Ticks::SECOND, state);
}

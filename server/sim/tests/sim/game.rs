//! The harness: a match with short ways to give orders and to ask what happened.

use myriad_protocol::*;
use myriad_sim::*;
pub(crate) use myriad_test_kit::war::*;

pub(crate) fn restored(sim: &Simulation, threads: usize) -> Simulation {
    Simulation::restore(&sim.checkpoint().to_bytes(), threads).unwrap()
}

/// Runs both for `ticks`, with `broken` restored from a checkpoint first, and compares them.
#[track_caller]
pub(crate) fn assert_resumes([unbroken, broken]: &mut [Simulation; 2], threads: usize, ticks: u32) {
    *broken = restored(broken, threads);
    (0..ticks).for_each(|_| [&mut *unbroken, &mut *broken].into_iter().for_each(Simulation::step));
    let (preset, tick) = (&broken.chart().preset, broken.tick());
    assert_eq!(broken.state_hash(), unbroken.state_hash(), "{preset} at {tick:?}");
}

pub(crate) struct Game {
    pub sim: Simulation,
    pub chart: std::sync::Arc<Chart>,
}

impl Game {
    pub(crate) fn new(setup: &MatchSetup) -> Self {
        let sim = Simulation::new(setup, 1).unwrap();
        Self { chart: sim.chart().clone(), sim }
    }

    /// A skirmish of two human teams with the autopilot off, so only orders move anything.
    pub(crate) fn by_hand(changes: &str) -> Self {
        Self::without_autopilot(&led_by(None, setup("skirmish", 2, 7, changes)))
    }

    pub(crate) fn without_autopilot(setup: &MatchSetup) -> Self {
        let mut game = Self::new(setup);
        for team in game.chart.team_ids() {
            game.order(team, Order::Autopilot(Autopilot::OFF));
        }
        // Past the opening pause, so that the first ships are listening.
        game.run(12.0);
        game
    }

    pub(crate) fn run(&mut self, seconds: f32) {
        (0..Ticks::from_seconds(seconds).0).for_each(|_| self.sim.step());
    }

    /// Returns the seconds that it took.
    #[track_caller]
    pub(crate) fn run_until(&mut self, within_seconds: f32, done: impl Fn(&Self) -> bool) -> f32 {
        let start = self.sim.tick();
        while !done(self) {
            let waited = self.sim.tick().since(start).seconds();
            assert!(
                waited < within_seconds,
                "not within {within_seconds} s on seed {}",
                self.chart.seed
            );
            self.sim.step();
        }
        self.sim.tick().since(start).seconds()
    }

    #[track_caller]
    pub(crate) fn order(&mut self, team: TeamId, order: Order) -> Vec<FleetId> {
        self.sim.order(team, Some(PlayerId(1)), &order).unwrap()
    }

    #[track_caller]
    pub(crate) fn send(
        &mut self,
        team: TeamId,
        share: Share,
        from: PlanetId,
        to: PlanetId,
    ) -> FleetId {
        self.order(team, send(Source::Planet(from), share, to))[0]
    }

    #[track_caller]
    pub(crate) fn redirect(&mut self, team: TeamId, fleet: FleetId, to: PlanetId, timing: Timing) {
        self.order(
            team,
            Order::Send { from: vec![Source::Fleet(fleet)], share: Share::All, to, timing },
        );
    }

    /// Sends a share from home and waits until the planet has fallen.
    #[track_caller]
    pub(crate) fn take(&mut self, team: TeamId, share: Share, planet: PlanetId) -> FleetId {
        let fleet = self.send(team, share, self.home(team), planet);
        self.run_until(600.0, |game| game.owner(planet) == Some(team));
        self.run(1.0);
        fleet
    }

    pub(crate) fn home(&self, team: TeamId) -> PlanetId {
        self.chart.team(team).home
    }

    /// The planets with a lane to the team's home, nearest first.
    pub(crate) fn next_door(&self, team: TeamId) -> Vec<PlanetId> {
        let home = self.home(team);
        let mut planets = self.sim.strategic().lanes[home.index()].clone();
        planets.sort_by_key(|&planet| self.chart.distance(home, planet).to_bits());
        planets
    }

    pub(crate) fn way(&self, team: TeamId, from: PlanetId, to: PlanetId) -> Vec<PlanetId> {
        route(&self.chart, &self.sim.strategic(), team, from, to).planets
    }

    pub(crate) fn owner(&self, planet: PlanetId) -> Option<TeamId> {
        self.sim.strategic().owner(planet)
    }

    pub(crate) fn capture(&self, planet: PlanetId) -> Option<Capture> {
        self.sim.strategic().planets[planet.index()].capture
    }

    #[track_caller]
    pub(crate) fn fleet(&self, id: FleetId) -> Fleet {
        self.sim.strategic().fleets[&id].clone()
    }

    pub(crate) fn force(&self, planet: PlanetId, team: TeamId) -> Force {
        self.sim.strategic().force(planet, team)
    }

    pub(crate) fn score(&self, team: TeamId) -> Score {
        self.sim.strategic().scores[team.index()]
    }

    /// The names of what stands on the planet's moons.
    pub(crate) fn buildings(&self, planet: PlanetId) -> Vec<&str> {
        let moons = self.sim.strategic().moons[planet.index()].clone();
        let standing = moons.into_iter().filter_map(|moon| moon.holds.standing());
        standing.map(|kind| self.chart.building_type(kind).name.as_str()).collect()
    }

    pub(crate) fn ships(&self) -> impl Iterator<Item = (ShipSlot, PlanetId, Ship)> {
        living(self.sim.survey())
    }

    pub(crate) fn count(&self, team: TeamId, kind: &str) -> usize {
        let is_wanted =
            |ship: &Ship| ship.team == team && self.chart.ship_type(ship.kind).name == kind;
        self.ships().filter(|(_, _, ship)| is_wanted(ship)).count()
    }

    pub(crate) fn empires(&self) -> Empires {
        self.sim.tables().get(&self.chart).unwrap()
    }

    pub(crate) fn empire(&self, team: TeamId) -> Empire {
        self.empires().teams.swap_remove(team.index())
    }

    pub(crate) fn wealth(&self, team: TeamId) -> u32 {
        self.empire(team).treasury.into_iter().sum()
    }

    #[track_caller]
    pub(crate) fn buy(&mut self, team: TeamId, purchase: Purchase) {
        self.order(team, Order::Buy(purchase));
    }

    /// The planets with this owner, the nearest to red's home first.
    pub(crate) fn planets_of(&self, owner: Option<TeamId>) -> Vec<PlanetId> {
        let mut planets: Vec<_> =
            self.chart.planet_ids().filter(|&planet| self.owner(planet) == owner).collect();
        planets.sort_by_key(|&planet| self.chart.distance(self.home(RED), planet).to_bits());
        planets
    }

    /// Sends all of red's fighters, and waits for the planet to fall.
    #[track_caller]
    pub(crate) fn storm(&mut self, to: PlanetId) {
        let from = self.planets_of(Some(RED)).into_iter().map(Source::Planet).collect();
        self.order(RED, Order::Send { from, share: Share::All, to, timing: Timing::Together });
        self.run_until(300.0, |game| game.owner(to) == Some(RED));
        self.run(1.5);
    }

    /// What fog lets the team know.
    pub(crate) fn seen_by(&self, team: TeamId) -> Strategic {
        FogFilter::new(&self.sim, self.chart.team(team).alliance).unwrap().view(&self.sim)
    }

    /// Sends all of the team's fighters that are not there already.
    pub(crate) fn mass(&mut self, team: TeamId, to: PlanetId, timing: Timing) -> Vec<FleetId> {
        let from = self.chart.planet_ids().filter(|&it| it != to).map(Source::Planet).collect();
        self.sim
            .order(team, Some(PlayerId(1)), &Order::Send { from, share: Share::All, to, timing })
            .unwrap_or_default()
    }

    /// A planet of `team` and one of `other` that a lane joins.
    pub(crate) fn border(&self, team: TeamId, other: Option<TeamId>) -> [PlanetId; 2] {
        let mut lanes = self.chart.lanes.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let is_home = |planet| planet == self.home(team);
        lanes
            .find(|&[a, b]| self.owner(a) == Some(team) && self.owner(b) == other && !is_home(a))
            .unwrap()
    }
}

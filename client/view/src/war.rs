//! The match as one viewer sees it: the map, the latest figures, and the moment being drawn.

use std::sync::Arc;

use glam::Vec3;
use myriad_protocol::history::{Event, History};
use myriad_protocol::{
    AllianceId, Battles, Catalogue, Chart, Empires, Epoch, Fleet, FleetId, Handbook, Horde,
    Makeups, Might, ModBoard, ModBoards, Moment, PlanetId, Replica, Rewound, Source, Strategic,
    TeamId, Tick,
};

use crate::words::{Named, seconds, title};

/// A copy of a replica's state, with its totals put right. Every number that a client shows comes
/// from here, and none straight from the replica.
pub struct WarView {
    pub epoch: Epoch,
    pub chart: Arc<Chart>,
    pub state: Strategic,
    pub history: Arc<History>,
    /// The tick that `state` describes. It runs on after the end, unlike [`Self::time`].
    pub tick: Tick,
    /// The moment being drawn, a little before `tick`. A client that draws keeps it up.
    pub now: Moment,
    /// The player's team; a spectator has none.
    pub team: Option<TeamId>,
    /// `state` and `tick` before the last step. What differs has just happened.
    pub(crate) previous: Strategic,
    pub(crate) previous_tick: Tick,
    /// Metal, crystal and fuel on all of each team's planets.
    pub team_stocks: Vec<[u32; 3]>,
    /// What the match's mods show.
    pub mods: Vec<ModBoard>,
    /// Empty, and `None`, in a match without treasuries.
    pub empires: Empires,
    pub catalogue: Option<Catalogue>,
    pub(crate) previous_empires: Empires,
    pub handbook: Option<Handbook>,
    pub(crate) makeups: Makeups,
    /// `None` in a match without reports.
    pub(crate) battles: Option<Battles>,
    pub horde: Option<Horde>,
    pub(crate) previous_horde: Option<Horde>,
    /// The server is showing this viewer the replay.
    pub rewound: Option<Rewound>,
    /// The last step went into the replay, within it or out of it.
    pub(crate) has_jumped: bool,
    /// When the planets that it takes to win last changed, if this viewer saw it.
    pub(crate) line_moved: Option<Tick>,
}

impl WarView {
    /// `None` until the replica has had its first snapshot.
    pub fn new(replica: &Replica, team: Option<TeamId>) -> Option<Self> {
        let (chart, state) = (replica.chart()?.clone(), replica.strategic()?.clone());
        let war = Self::at(replica.stamp()?.tick, chart, state, team);
        Some(Self { epoch: replica.epoch()?, history: replica.history(), ..war })
    }

    /// A lobby's map, with each team on its home.
    pub fn before_the_start(chart: Arc<Chart>, team: Option<TeamId>) -> Self {
        let mut state = Strategic::new(&chart);
        chart.seat_ids().for_each(|id| state.planets[chart.team(id).home.index()].owner = Some(id));
        Self::at(Tick(0), chart, state, team)
    }

    fn at(tick: Tick, chart: Arc<Chart>, state: Strategic, team: Option<TeamId>) -> Self {
        let mut war = Self {
            epoch: Epoch::default(),
            chart,
            previous: state.clone(),
            state,
            history: Arc::default(),
            tick,
            now: tick.into(),
            team,
            previous_tick: tick,
            team_stocks: Vec::new(),
            mods: Vec::new(),
            empires: Empires::default(),
            catalogue: None,
            previous_empires: Empires::default(),
            handbook: None,
            makeups: Makeups::default(),
            battles: None,
            horde: None,
            previous_horde: None,
            rewound: None,
            has_jumped: false,
            line_moved: None,
        };
        war.read_tables();
        war.forget_previous();
        war.count_totals();
        war
    }

    /// Takes over the latest snapshot of a replica of the same match. False if it has none.
    pub fn catch_up(&mut self, replica: &Replica) -> bool {
        let Some((state, stamp)) = replica.strategic().zip(replica.stamp()) else { return false };
        self.history = replica.history();
        self.step(stamp.tick, state.clone());
        true
    }

    /// After a seek in a replay, so that nothing in between counts as having just happened.
    pub fn forget_previous(&mut self) {
        (self.previous, self.previous_tick) = (self.state.clone(), self.tick);
        self.previous_empires = self.empires.clone();
        (self.previous_horde, self.line_moved) = (self.horde.clone(), None);
        self.has_jumped = false;
    }

    pub(crate) fn step(&mut self, tick: Tick, state: Strategic) {
        self.previous = std::mem::replace(&mut self.state, state);
        self.previous_tick = std::mem::replace(&mut self.tick, tick);
        let rewound = self.rewound;
        self.read_tables();
        let [from, to] = [rewound, self.rewound].map(|it| it.map(|it| it.to));
        self.has_jumped = from != to || rewound.is_some() && tick < self.previous_tick;
        let lines = self.previous.standing.planets_to_win.zip(self.state.standing.planets_to_win);
        if self.has_jumped {
            self.line_moved = None;
        } else if lines.is_some_and(|(before, now)| before != now) {
            self.line_moved = Some(tick);
        }
        // Ships fight on behind the results, but that no longer counts.
        if self.is_over() && self.previous.standing.outcome.is_some() && self.follows_on() {
            self.state.scores.clone_from(&self.previous.scores);
        } else {
            self.count_totals();
        }
    }

    fn read_tables(&mut self) {
        let (tables, chart) = (&self.state.tables, &self.chart);
        self.mods = tables.get::<ModBoards>(chart).unwrap_or_default().0;
        (self.catalogue, self.handbook) = (tables.get(chart), tables.get(chart));
        (self.makeups, self.battles) = (tables.get(chart).unwrap_or_default(), tables.get(chart));
        self.previous_horde = std::mem::replace(&mut self.horde, tables.get(chart));
        self.rewound = tables.get(chart);
        let empires = tables.get(chart).unwrap_or_default();
        self.previous_empires = std::mem::replace(&mut self.empires, empires);
    }

    /// Scores are sent a few teams at a time, so two of them may both count a planet that has just
    /// changed hands. Owners are sent at once.
    fn count_totals(&mut self) {
        let Strategic { planets, stocks, scores, .. } = &mut self.state;
        scores.iter_mut().for_each(|score| score.planets = 0);
        self.team_stocks = vec![[0; 3]; scores.len()];
        for (planet, stock) in planets.iter().zip(stocks) {
            let Some(owner) = planet.owner else { continue };
            scores[owner.index()].planets += 1;
            let total = &mut self.team_stocks[owner.index()];
            *total = [0, 1, 2].map(|resource| total[resource].saturating_add(stock[resource]));
        }
    }

    /// False if fog, a delay or a rewind came or went in the last step, which is then no news.
    pub fn follows_on(&self) -> bool {
        let limits = |state: &Strategic| (state.limits(), state.is_withheld());
        limits(&self.previous) == limits(&self.state) && !self.has_jumped
    }

    /// The latest first. One who looks back has been told of later ones, which are left out.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.history
            .events()
            .iter()
            .rev()
            .filter(|it| self.rewound.is_none() || it.tick <= self.tick)
    }

    pub fn is_over(&self) -> bool {
        self.state.standing.outcome.is_some()
    }

    /// The time of the match, which stops at its end.
    pub fn time(&self) -> Tick {
        self.state.standing.outcome.as_ref().map_or(self.tick, |outcome| outcome.at)
    }

    pub fn seconds_until(&self, tick: Tick) -> u32 {
        seconds(tick.since(self.tick))
    }

    /// The viewer's own team counts as an ally.
    pub fn is_ally(&self, other: TeamId) -> bool {
        self.team.is_some_and(|team| self.chart.allied(team, other))
    }

    pub fn members(&self, alliance: AllianceId) -> impl Iterator<Item = TeamId> {
        self.chart.team_ids().filter(move |&team| self.chart.team(team).alliance == alliance)
    }

    pub fn is_defeated(&self, team: TeamId) -> bool {
        self.state.teams[team.index()].defeated
    }

    /// The team that the player can give orders to.
    pub fn command(&self) -> Option<TeamId> {
        // Only the beaten are delayed in their seats, perhaps to before their defeat.
        let running = !self.is_over() && self.state.delay.is_none() && self.rewound.is_none();
        self.team.filter(|&team| running && !self.is_defeated(team))
    }

    pub fn owns(&self, planet: PlanetId) -> bool {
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
    pub fn whereabouts(&self, team: TeamId) -> Option<PlanetId> {
        if self.chart.has_seat(team) {
            return Some(self.chart.team(team).home);
        }
        let fighters = |planet: &PlanetId| self.state.force(*planet, team).fighters.ships;
        self.chart.planet_ids().max_by_key(fighters).filter(|planet| fighters(planet) > 0)
    }

    pub fn teams_in_play(&self) -> Vec<TeamId> {
        self.chart.seat_ids().filter(|&team| !self.is_defeated(team)).collect()
    }

    pub fn own_planets(&self) -> impl Iterator<Item = PlanetId> {
        self.chart.planet_ids().filter(|&planet| self.owns(planet))
    }

    pub fn own_fleets(&self) -> impl Iterator<Item = (FleetId, &Fleet)> {
        let fleets = self.state.fleets.iter().map(|(&id, fleet)| (id, fleet));
        fleets.filter(|(_, fleet)| Some(fleet.team) == self.team)
    }

    /// The fleets, of any team, whose next stop is `planet`.
    pub fn inbound(&self, planet: PlanetId) -> impl Iterator<Item = (FleetId, &Fleet)> {
        let fleets = self.state.fleets.iter().map(|(&id, fleet)| (id, fleet));
        fleets.filter(move |(_, fleet)| fleet.next == planet && fleet.stopped_at().is_none())
    }

    /// The fighters of the teams that pass `side`, at a planet. A fleet under way is left out
    /// wherever its ships are, since it counts as inbound to its next stop.
    pub(crate) fn stationed(&self, planet: PlanetId, side: impl Fn(TeamId) -> bool) -> Might {
        let teams = self.state.forces[planet.index()].iter().map(|force| force.team);
        teams.filter(|&team| side(team)).map(|team| self.state.garrison(planet, team)).sum()
    }

    /// "60% interceptors, 40% frigates", by strength. `None` where that is not known.
    pub fn makeup(&self, of: Source, team: TeamId) -> Option<String> {
        let shares = self.makeups.of(of, team)?.shares.iter().map(|&(kind, percent)| {
            format!("{percent}% {}s", self.chart.ship_type(kind).name.replace('_', " "))
        });
        Some(Vec::from_iter(shares).join(", "))
    }

    /// Whether the server tells how battles end, and of each fleet that is lost.
    pub fn has_reports(&self) -> bool {
        self.battles.is_some()
    }

    /// Whether the match is one of the course.
    pub fn is_lesson(&self) -> bool {
        myriad_protocol::lesson_number(&self.chart.preset).is_some()
    }

    pub fn ships(&self) -> u32 {
        self.state.scores.iter().map(|score| score.ships()).fold(0, u32::saturating_add)
    }

    pub fn name(&self, planet: PlanetId) -> &str {
        &self.chart.planet(planet).name
    }

    pub fn place(&self, planet: PlanetId) -> Vec3 {
        self.chart.planet(planet).position
    }

    pub fn nearest_planet(&self, place: Vec3) -> PlanetId {
        let distance = |&planet: &PlanetId| self.place(planet).distance(place).to_bits();
        self.chart.planet_ids().min_by_key(distance).unwrap_or_default()
    }

    /// The zone where the most fighters face the strongest side there. `None` in peacetime.
    pub fn biggest_battle(&self) -> Option<PlanetId> {
        let opposition =
            |planet| Some((self.state.battle(&self.chart, planet)?[1].might.ships, planet));
        self.chart.planet_ids().filter_map(opposition).max().map(|(_, planet)| planet)
    }

    /// `None` for a fleet that is gone.
    pub fn place_of(&self, thing: Source) -> Option<Vec3> {
        match thing {
            Source::Planet(planet) => Some(self.place(planet)),
            Source::Fleet(id) => Some(self.state.fleets.get(&id)?.position(&self.chart, self.now)),
        }
    }

    /// As it is typed, and as JSON has it: "red".
    pub fn team_name(&self, team: TeamId) -> String {
        self.chart.team(team).name.clone()
    }

    /// As a label: "Red".
    pub fn team_title(&self, team: TeamId) -> String {
        title(&self.chart.team(team).name)
    }

    pub(crate) fn named_planet(&self, id: PlanetId) -> Named<PlanetId> {
        Named { id, name: self.name(id).into() }
    }

    pub(crate) fn named_team(&self, id: TeamId) -> Named<TeamId> {
        Named { id, name: self.team_name(id) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::*;

    #[test]
    fn an_outsider_has_no_home_or_last_planet_and_is_found_by_its_ships() {
        let mut war = war();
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
        let war = fogged_war();
        assert!(!war.is_last_stand(ORION));
    }
}

//! Checks what a mod's run has asked for, and carries it out.

use myriad_mod::Effects;
use myriad_protocol::control::Line;
use myriad_protocol::{
    Ending, ModBoard, ModText, Order, Outcome, PlanetId, Share, ShipTypeId, Source, Standing,
    TeamId, Tick, Timing,
};

use super::Scene;
use crate::Command;
use crate::module::Outbox;
use crate::random::Purpose;
use crate::ships::Launch;

/// Each of these is for one run.
const MAX_COMMANDS: usize = 256;
const MAX_NOTICES: usize = 4;
const MAX_REINFORCEMENTS: usize = 2000;
/// Reinforcements appear this far above a planet's surface.
const ARRIVAL_HEIGHT: f32 = 6.0;

/// Effects whose ids are the chart's, and whose sizes are within the limits.
#[derive(Default)]
pub(super) struct Checked {
    commands: Vec<Command>,
    reinforcements: Vec<(TeamId, PlanetId, ShipTypeId)>,
    notices: Vec<ModText>,
    banner: Option<ModText>,
    marks: Vec<(PlanetId, Line<16>)>,
    scores: Vec<u32>,
    goal: Option<u32>,
    ending: Option<(Outcome, ModText)>,
}

impl Checked {
    pub(super) fn new(effects: Effects, scene: &Scene) -> Result<Self, String> {
        let Effects { commands, notices, banner, marks, scores, goal, ending } = effects;
        at_most(commands.len(), MAX_COMMANDS, "commands")?;
        at_most(notices.len(), MAX_NOTICES, "notices")?;
        at_most(marks.len(), ModBoard::MAX_MARKS, "marks")?;
        let teams = scene.constants.chart.teams.len();
        if ![0, teams].contains(&scores.len()) {
            return Err(format!("it has {} scores for {teams} teams", scores.len()));
        }
        let mark = |it: &myriad_mod::Mark| Ok((scene.planet(it.planet)?, Line::lossy(&it.label)));
        let mut checked = Self {
            notices: notices.iter().map(|text| Line::lossy(text)).collect(),
            banner: banner.as_deref().map(Line::lossy),
            marks: marks.iter().map(mark).collect::<Result<_, String>>()?,
            scores,
            goal,
            ending: ending.map(|ending| scene.ending(&ending)).transpose()?,
            ..Self::default()
        };
        commands.into_iter().try_for_each(|command| checked.add(command, scene))?;
        Ok(checked)
    }

    fn add(&mut self, command: myriad_mod::Command, scene: &Scene) -> Result<(), String> {
        let chart = &scene.constants.chart;
        let order = |team, order| Command::Order { team, author: None, order }.without_repeats();
        match command {
            myriad_mod::Command::Send { team, from, to, percent } => {
                let from = from.into_iter().map(|id| scene.planet(id).map(Source::Planet));
                let (from, to) = (from.collect::<Result<_, _>>()?, scene.planet(to)?);
                let share = Share::from_percent(percent).ok_or("a share is 25, 50, 75 or 100")?;
                let send = Order::Send { from, share, to, timing: Timing::Now };
                self.commands.push(order(scene.seat(team)?, send));
            }
            myriad_mod::Command::Defeat { team } => {
                self.commands.push(order(scene.seat(team)?, Order::Surrender));
            }
            myriad_mod::Command::SetLane { between: [a, b], open } => {
                let (a, b) = (scene.planet(a)?, scene.planet(b)?);
                // A mod cannot tell a wormhole from a lane, so naming one is no fault of its.
                let lane = chart.lanes.iter().find(|&&lane| lane == [a, b] || lane == [b, a]);
                self.commands.extend(lane.map(|&between| Command::SetLane { between, open }));
            }
            myriad_mod::Command::Reinforce { team, planet, ship, count } => {
                let kind = chart.ship_types.iter().position(|kind| kind.name == ship);
                let kind = kind.ok_or_else(|| format!("there is no ship `{ship}`"))?;
                let ship = (scene.seat(team)?, scene.planet(planet)?, ShipTypeId(kind as u8));
                let total = self.reinforcements.len() + count as usize;
                at_most(total, MAX_REINFORCEMENTS, "new ships")?;
                self.reinforcements.resize(total, ship);
            }
        }
        Ok(())
    }

    pub(super) fn show(&self, board: &mut ModBoard, now: Tick) {
        board.notices.extend(self.notices.iter().map(|text| (now, text.clone())));
        board.notices.drain(..board.notices.len().saturating_sub(ModBoard::MAX_NOTICES));
        (board.banner, board.marks) = (self.banner.clone(), self.marks.clone());
        (board.scores, board.goal) = (self.scores.clone(), self.goal);
        board.verdict = self.ending.as_ref().map(|(_, reason)| reason.clone());
    }

    pub(super) fn launch(&self, scene: &Scene, launches: &mut Outbox<Launch>) {
        let &Scene { index, now, constants, view, teams } = scene;
        let ships = view.scores.iter().map(|score| score.ships()).sum();
        let mut random = constants.random(index as u32, now, Purpose::ModLaunch);
        let room = constants.figures.limits.ships.saturating_sub(ships) as usize;
        let room = room.saturating_sub(launches.waiting().len());
        let wanted = self.reinforcements.iter().filter(|it| !teams.0[it.0.index()].state.defeated);
        for &(team, near, kind) in wanted.take(room) {
            let planet = constants.chart.planet(near);
            let position = planet.position + random.direction() * (planet.radius + ARRIVAL_HEIGHT);
            launches.send(Launch::new(team, kind, position, near));
        }
    }

    pub(super) fn apply(self, commands: &mut Outbox<Command>, standing: &mut Standing) {
        self.commands.into_iter().for_each(|command| commands.send(command));
        if let Some((outcome, _)) = self.ending {
            (standing.countdown, standing.outcome) = (None, Some(outcome));
        }
    }
}

impl Scene<'_> {
    fn planet(&self, myriad_mod::PlanetId(id): myriad_mod::PlanetId) -> Result<PlanetId, String> {
        let exists = usize::from(id) < self.constants.chart.planets.len();
        exists.then_some(PlanetId(id)).ok_or_else(|| format!("there is no planet {id}"))
    }

    fn team(&self, myriad_mod::TeamId(id): myriad_mod::TeamId) -> Result<TeamId, String> {
        let exists = usize::from(id) < self.constants.chart.teams.len();
        exists.then_some(TeamId(id)).ok_or_else(|| format!("there is no team {id}"))
    }

    fn seat(&self, id: myriad_mod::TeamId) -> Result<TeamId, String> {
        let team = Some(self.team(id)?).filter(|&team| self.constants.chart.has_seat(team));
        team.ok_or_else(|| format!("team {} is played by the rules", id.0))
    }

    fn ending(&self, ending: &myriad_mod::Ending) -> Result<(Outcome, ModText), String> {
        let mut winners = Vec::new();
        for &id in &ending.winners {
            let team = self.seat(id)?;
            winners.extend((!winners.contains(&team)).then_some(team));
        }
        Ok((Outcome { winners, ended_by: Ending::Mod, at: self.now }, Line::lossy(&ending.reason)))
    }
}

fn at_most(count: usize, limit: usize, what: &str) -> Result<(), String> {
    if count <= limit { Ok(()) } else { Err(format!("it has {count} {what}, and {limit} fit")) }
}

//! One match of a league, and what is kept of it.

use std::fmt;
use std::path::PathBuf;

use myriad_lockstep::{LockstepError, Referee};
use myriad_protocol::{Ending, TICKS_PER_SECOND, TeamId, Tick};
use myriad_sim::Simulation;
use serde::Serialize;

use super::forecasts::LikelyWins;
use crate::cli::measure::{self, Holdout, Mishaps};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
/// Rules without a deadline could go on for ever, so such a match is left undecided here.
pub(super) const LONGEST: Tick = Tick(120 * MINUTE);

#[derive(Serialize)]
pub(super) struct PlayedMatch {
    pub seed: u64,
    #[serde(skip)]
    pub end: Tick,
    seconds: f32,
    pub seats: Vec<String>,
    pub winner: Option<TeamId>,
    pub ended_by: Option<Ending>,
    /// By team: 1 for the best, and the same for those that did equally well.
    pub places: Vec<usize>,
    /// By team: when it was defeated, if it was.
    out_at_seconds: Vec<Option<f32>>,
    #[serde(flatten)]
    pub mishaps: Mishaps,
    /// In hexadecimal, because many JSON readers cannot hold 64 bits in a number.
    state_hash: String,
    /// The first of each of these is the start, and so an index is a minute.
    planets_by_minute: Vec<Vec<u32>>,
    ships_by_minute: Vec<u32>,
    likely_wins: LikelyWins,
    /// At each minute, and at the end.
    #[serde(skip)]
    pub samples: Vec<Sample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub onslaught: Option<Holdout>,
}

/// By team.
pub(super) struct Sample {
    pub at: Tick,
    pub planets: Vec<u32>,
    pub ships: Vec<u32>,
}

impl PlayedMatch {
    /// `seats` names who plays each team.
    pub(super) fn play(
        mut referee: Referee,
        seats: Vec<String>,
        until: Tick,
    ) -> Result<Self, LockstepError> {
        let (mut out_at, mut likely_wins) = (vec![None; seats.len()], LikelyWins::default());
        let mut samples = vec![Sample::of(referee.simulation())];
        while !referee.is_over() && referee.simulation().tick() < until {
            referee.hear_bots()?;
            referee.step();
            let simulation = referee.simulation();
            likely_wins.follow(simulation);
            for (out_at, team) in out_at.iter_mut().zip(&simulation.strategic().teams) {
                *out_at = out_at.or(team.defeated.then(|| simulation.tick()));
            }
            if simulation.tick().0.is_multiple_of(MINUTE)
                || referee.is_over()
                || simulation.tick() == until
            {
                samples.push(Sample::of(simulation));
            }
        }
        let (replay, mishaps) = (referee.finish_recording(), Mishaps::of(&referee));
        let (simulation, outcome) = (referee.simulation(), referee.simulation().outcome());
        let minutes = samples.iter().filter(|sample| sample.at.0.is_multiple_of(MINUTE));
        Ok(Self {
            seed: simulation.setup().seed,
            end: simulation.tick(),
            seconds: simulation.tick().seconds(),
            winner: outcome.as_ref().and_then(|outcome| outcome.winners.first().copied()),
            ended_by: outcome.map(|outcome| outcome.ended_by),
            places: places(simulation, &out_at, &mishaps),
            out_at_seconds: out_at.iter().map(|at| at.map(Tick::seconds)).collect(),
            state_hash: format!("{:016x}", simulation.state_hash()),
            planets_by_minute: minutes.clone().map(|sample| sample.planets.clone()).collect(),
            ships_by_minute: minutes.map(|sample| sample.ships.iter().sum()).collect(),
            onslaught: Holdout::of(simulation),
            likely_wins,
            seats,
            mishaps,
            samples,
            replay,
        })
    }

    /// The best place of any of an entrant's teams, if it had one.
    pub(super) fn place_of(&self, name: &str) -> Option<usize> {
        let own = self.seats.iter().zip(&self.places).filter(|(seat, _)| *seat == name);
        own.map(|(_, &place)| place).min()
    }

    /// "12:30, team 1 (hard) won by conquest"
    pub(super) fn result(&self) -> String {
        let winner = self.winner.and_then(|team| Some((team.0, self.seats.get(team.index())?)));
        let how = match (winner.zip(self.ended_by), self.onslaught) {
            (_, Some(holdout)) => holdout.to_string(),
            (Some(((team, ai), ending)), _) => {
                format!("team {team} ({ai}) won by {}", measure::in_words(ending))
            }
            (None, None) => "nobody won".into(),
        };
        format!("{}, {how}", self.end.clock())
    }
}

impl Sample {
    fn of(simulation: &Simulation) -> Self {
        let scores = &simulation.strategic().scores;
        let (planets, ships) = scores.iter().map(|score| (score.planets, score.ships())).unzip();
        Self { at: simulation.tick(), planets, ships }
    }
}

/// Winners come first and forfeits last. Between them, it is who lasted longest, then a mod's
/// points, and then planets.
fn places(simulation: &Simulation, out_at: &[Option<Tick>], mishaps: &Mishaps) -> Vec<usize> {
    let winners = simulation.outcome().map(|outcome| outcome.winners).unwrap_or_default();
    let points = simulation.mod_boards().into_iter().map(|it| it.scores).find(|it| !it.is_empty());
    let merit = |team: TeamId| {
        let has_stayed = mishaps.forfeits.iter().all(|forfeit| forfeit.team != team);
        let lasted = out_at[team.index()].unwrap_or(Tick::NEVER);
        let points = points.as_ref().map(|points| points[team.index()]);
        let planets = simulation.strategic().scores[team.index()].planets;
        (winners.contains(&team), has_stayed, lasted, points, planets)
    };
    let merits: Vec<_> = simulation.chart().seat_ids().map(merit).collect();
    merits.iter().map(|own| 1 + merits.iter().filter(|&other| other > own).count()).collect()
}

impl fmt::Display for PlayedMatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {}: {}", self.seed, self.result())
    }
}

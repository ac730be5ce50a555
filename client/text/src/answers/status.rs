//! The score, the viewer's empire, and what threatens it.

use std::fmt;

use myriad_protocol::{Autopilot, Might, Mix, Score, TeamId};
use myriad_session::SessionCore;
use myriad_view::WarView;
use myriad_view::news::Threat;
use myriad_view::standings::{
    COLUMNS, Figure, ModStanding, NextWave, Tally, Verdict, VictoryCountdown, figures, ranking,
    turning_points,
};
use myriad_view::words::{force, minutes, plain, seconds, switches, word};
use serde::Serialize;

use super::table::{LISTED_TEAMS, resources, table};
use super::{Rights, Treasury};

#[derive(Debug, Serialize)]
pub(crate) struct Status {
    phase: &'static str,
    tick: u32,
    /// Seconds of game time.
    at: u32,
    /// Game time per real time.
    speed: Option<f32>,
    /// How far behind the match a spectator is held.
    delay: Option<Lag>,
    /// The viewer's.
    team: Option<String>,
    mix: Option<Mix>,
    autopilot: Option<Autopilot>,
    treasury: Option<Treasury>,
    planets: usize,
    planets_to_win: Option<u32>,
    /// Until the clock decides the match.
    seconds_left: Option<u32>,
    countdown: Option<VictoryCountdown>,
    next_wave: Option<NextWave>,
    survival: Option<Tally>,
    outcome: Option<Verdict>,
    /// Once it is over.
    turning_points: Vec<String>,
    /// An onslaught's nests and queen, in words.
    horde: Option<String>,
    mods: Vec<ModStanding>,
    /// The best first.
    teams: Vec<TeamRow>,
    threats: Vec<ThreatRow>,
    rights: Rights,
}

#[derive(Debug, Serialize)]
struct Lag {
    seconds: u32,
    /// Until then the view stands still.
    starts_in: u32,
    /// And until then it shows an empty map.
    empty: bool,
}

#[derive(Debug, Serialize)]
struct TeamRow {
    name: String,
    players: Vec<String>,
    /// Who plays while it has no players.
    ai: Option<String>,
    #[serde(skip)]
    stand_in: String,
    ally: bool,
    defeated: bool,
    /// Metal, crystal and fuel on all of its planets.
    stocks: [u32; 3],
    /// If not, fog hides the team, and its score counts only what has been seen.
    known: bool,
    #[serde(flatten)]
    score: Score,
    #[serde(skip)]
    figures: [Figure; COLUMNS.len()],
}

#[derive(Debug, Serialize)]
struct ThreatRow {
    planet: String,
    force: Might,
    defenders: Might,
    /// Until it arrives, or 0 if it is there.
    seconds: u32,
}

impl Status {
    pub(crate) fn of(war: &WarView, session: &SessionCore) -> Self {
        let standing = &war.state.standing;
        let own = war.team.map(|team| war.state.teams[team.index()]);
        let teams = ranking(war).into_iter().map(|id| TeamRow::of(war, session, id)).collect();
        Self {
            phase: session.phase().map_or("", |phase| phase.name()),
            tick: war.time().0,
            at: war.time().seconds() as u32,
            speed: session.status().map(|status| status.speed),
            delay: war.state.delay.map(|delay| Lag {
                seconds: seconds(delay.behind),
                starts_in: seconds(delay.starts_in),
                empty: war.state.is_withheld(),
            }),
            team: war.team.map(|team| war.team_name(team)),
            mix: own.map(|own| own.mix),
            autopilot: own.map(|own| own.autopilot),
            treasury: Treasury::of(war, None).ok(),
            planets: war.chart.planets.len(),
            planets_to_win: standing.planets_to_win,
            seconds_left: standing.deadline.map(|deadline| seconds(deadline.since(war.time()))),
            countdown: VictoryCountdown::of(war),
            next_wave: NextWave::of(war),
            survival: Tally::of(war),
            outcome: Verdict::of(war),
            turning_points: (turning_points(war).iter().filter(|_| war.is_over()))
                .filter_map(|it| Some((it.tick.clock(), it.sentence(&war.chart)?)))
                .map(|(time, words)| format!("{time} {}", plain(words, |team| war.team_name(team))))
                .collect(),
            horde: Tally::goal(war),
            mods: ModStanding::all(war),
            teams,
            threats: war.command().map(|team| threats(war, team)).unwrap_or_default(),
            rights: Rights::of(session),
        }
    }
}

impl TeamRow {
    fn of(war: &WarView, session: &SessionCore, team: TeamId) -> Self {
        let crew = session.members().filter(|member| member.team == Some(team));
        let seat = session.lobby().and_then(|lobby| lobby.seats.get(team.index()));
        Self {
            name: war.team_name(team),
            players: crew.map(|member| member.name.to_string()).collect(),
            ai: seat.map(|seat| seat.ai.to_string()),
            stand_in: seat.map(|seat| seat.stand_in()).unwrap_or_default(),
            ally: war.is_ally(team),
            defeated: war.is_defeated(team),
            stocks: war.team_stocks[team.index()],
            figures: figures(war, team),
            known: war.state.knows(&war.chart, team),
            score: war.state.scores[team.index()],
        }
    }
}

/// However small, and the strongest first.
fn threats(war: &WarView, team: TeamId) -> Vec<ThreatRow> {
    let mut rows = Vec::new();
    for planet in war.own_planets() {
        let Threat { present, inbound, defenders, .. } = Threat::at(war, planet, team);
        let inbound = inbound.iter().map(|(_, it)| (it.might, war.seconds_until(it.arrives)));
        for (force, seconds) in inbound.chain([(present, 0)]).filter(|it| it.0.ships > 0) {
            rows.push(ThreatRow { planet: war.name(planet).into(), force, defenders, seconds });
        }
    }
    rows.sort_by_key(|row| std::cmp::Reverse(row.force.strength));
    rows
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] ", minutes(self.at))?;
        match (&self.outcome, self.planets_to_win) {
            (Some(verdict), _) => write!(f, "{verdict}")?,
            (None, Some(goal)) => write!(f, "Hold {goal} of the {} planets to win.", self.planets)?,
            (None, None) => match &self.survival {
                Some(tally) => {
                    write!(f, "Keep a home from the waves: {} held. {tally}", tally.survival.homes)?
                }
                None => write!(f, "{} planets.", self.planets)?,
            },
        }
        if let Some(left) = self.seconds_left.filter(|_| self.outcome.is_none()) {
            write!(f, " {} left.", minutes(left))?;
        }
        writeln!(f, "{}", if self.phase == "paused" { " Paused." } else { "" })?;
        self.rights.fmt(f)?;
        self.mods.iter().try_for_each(|standing| writeln!(f, "{standing}"))?;
        if let Some(Lag { seconds, starts_in, empty }) = self.delay {
            write!(f, "This view is delayed by {seconds} s while people play.")?;
            match starts_in {
                wait if empty => return writeln!(f, " It is empty for {wait} s more of play."),
                0 => writeln!(f)?,
                wait => writeln!(f, " It starts to move in {wait} s.")?,
            }
        }

        let is_own = |row: &TeamRow| self.team.as_ref() == Some(&row.name);
        let listed = self.teams.iter().enumerate();
        let listed = listed.filter(|(rank, row)| *rank < LISTED_TEAMS || is_own(row));
        let headings = [
            "Team",
            "",
            ">Planets",
            ">Fighters",
            ">Ships",
            ">Buildings",
            ">Income",
            ">Stocks",
            ">Kills",
            ">Losses",
            "Played by",
        ];
        table(f, headings, listed.map(|(_, row)| row.cells(is_own(row), self.team.is_none())))?;
        if let Some(more @ 1..) = self.teams.len().checked_sub(LISTED_TEAMS) {
            writeln!(f, "and {more} teams behind the first {LISTED_TEAMS}")?;
        }
        if self.teams.iter().any(|row| !row.known && !row.defeated) {
            writeln!(f, "Fog hides what is marked ?; those planets are counted as last seen.")?;
        }
        if self.outcome.is_some() {
            return self
                .turning_points
                .iter()
                .try_for_each(|it| writeln!(f, "Turning point: {it}."));
        }
        self.horde.iter().try_for_each(|goal| writeln!(f, "{goal}."))?;

        if let Some((row, (mix, autopilot))) =
            self.teams.iter().find(|row| is_own(row)).zip(self.mix.zip(self.autopilot))
        {
            let Score { supply_used, supply_cap, workers, traders, income, .. } = row.score;
            write!(
                f,
                "Supply {supply_used} of {supply_cap}, {workers} workers, {traders} traders, "
            )?;
            writeln!(f, "income {}, mix {}.", resources(income), word(mix))?;
            writeln!(f, "Autopilot: {}.", switches(autopilot))?;
        }
        self.treasury.iter().try_for_each(|it| writeln!(f, "{}", it.headline()))?;
        self.next_wave.iter().try_for_each(|wave| writeln!(f, "{wave}"))?;
        self.countdown.iter().try_for_each(|countdown| writeln!(f, "{countdown}"))?;
        self.threats.iter().try_for_each(|threat| {
            let (them, us, planet) = (force(threat.force), force(threat.defenders), &threat.planet);
            match threat.seconds {
                0 => writeln!(f, "{them} at {planet}, against your {us}."),
                seconds => {
                    writeln!(f, "{them} inbound to {planet}, {seconds} s, against your {us}.")
                }
            }
        })
    }
}

impl TeamRow {
    /// A player's table leaves the economy out, to fit 80 columns.
    fn cells(&self, own: bool, with_economy: bool) -> [String; 11] {
        let side = match (self.defeated, own, self.ally) {
            (true, ..) => "out",
            (_, true, _) => "you",
            (.., true) => "ally",
            _ => "",
        };
        let played_by = match &self.players[..] {
            [] => self.stand_in.clone(),
            players => players.join(", "),
        };
        let [planets, ships, _, buildings, income, stocks, kills, losses] =
            self.figures.map(|figure| figure.written(|count| count.to_string()));
        let fighters = if self.known { force(self.score.fighters) } else { "?".into() };
        let [ships, buildings, income, stocks] = [ships, buildings, income, stocks]
            .map(|cell| if with_economy { cell } else { String::new() });
        [
            self.name.clone(),
            side.into(),
            planets,
            fighters,
            ships,
            buildings,
            income,
            stocks,
            kills,
            losses,
            played_by,
        ]
    }
}

//! Decides who is out and who has won.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use legion::system;
use myriad_protocol::{
    AllianceId, Countdown, Ending, Outcome, Strategic, TICKS_PER_SECOND, TeamId, Tick, Ticks,
};

use crate::Scenario;
use crate::constants::MatchConstants;
use crate::random::Purpose;
use crate::rules::VictoryRules;
use crate::schedule::Outbox;
use crate::teams::{Defeated, Teams};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Territory {
    planets: u32,
    planet_seconds: u64,
}

#[system]
pub(crate) fn judge(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] view: &mut Strategic,
    #[resource] teams: &mut Teams,
    #[resource] defeats: &mut Outbox<Defeated>,
) {
    if view.standing.outcome.is_some() {
        return;
    }
    let mut alive = BTreeMap::<AllianceId, Territory>::new();
    let mut conquered = false;
    for (team, record) in constants.chart.seat_ids().zip(&mut teams.0) {
        let planets = view.scores[team.index()].planets;
        if now.0.is_multiple_of(TICKS_PER_SECOND) {
            record.planet_seconds = record.planet_seconds.saturating_add(planets);
        }
        if planets == 0 && !record.state.defeated {
            (record.state.defeated, conquered) = (true, true);
            view.teams[team.index()].defeated = true;
            defeats.send(Defeated(team));
        }
        if !record.state.defeated {
            let tally = alive.entry(constants.alliance(team)).or_default();
            tally.planets += planets;
            tally.planet_seconds += u64::from(record.planet_seconds);
        }
    }
    if constants.scenario != Scenario::Fresh || constants.chart.outsider().is_some() {
        return;
    }

    let mut ranking: Vec<_> = alive.into_iter().collect();
    let luck =
        |side: AllianceId| constants.random(side.0.into(), Tick(0), Purpose::VictoryTie).word();
    ranking.sort_by_key(|&(side, tally)| Reverse((tally, luck(side))));
    let rules = &constants.figures.victory;
    let standing = &mut view.standing;
    standing.deadline = (rules.deadline_seconds > 0.0)
        .then(|| Tick(0) + Ticks::from_seconds(rules.deadline_seconds));
    standing.planets_to_win = line(rules, *now, constants.chart.planets.len());
    standing.countdown = match (&ranking[..], standing.planets_to_win) {
        (&[(alliance, first), (_, second), ..], Some(line))
            if first.planets >= line.max(second.planets + 1) =>
        {
            let fresh =
                Countdown { alliance, ends: *now + Ticks::from_seconds(rules.hold_seconds) };
            Some(standing.countdown.filter(|running| running.alliance == alliance).unwrap_or(fresh))
        }
        _ => None,
    };

    let ended_by = if ranking.len() <= 1 {
        if conquered { Ending::Conquest } else { Ending::Surrender }
    } else if standing.countdown.is_some_and(|countdown| *now >= countdown.ends) {
        Ending::Domination
    } else if standing.deadline.is_some_and(|deadline| *now >= deadline) {
        Ending::Clock
    } else {
        return;
    };
    let has_won =
        |team: &TeamId| ranking.first().is_some_and(|&(side, _)| constants.alliance(*team) == side);
    let mut winners: Vec<_> = constants.chart.team_ids().filter(has_won).collect();
    winners.sort_by_key(|team| Reverse(view.scores[team.index()].planets));
    view.standing.countdown = None;
    view.standing.outcome = Some(Outcome { winners, ended_by, at: *now });
}

/// The planets that a leader must hold. The line falls as the match goes on.
fn line(rules: &VictoryRules, now: Tick, planets: usize) -> Option<u32> {
    let minutes = (now.seconds() - rules.falls_from_seconds).max(0.0) / 60.0;
    let share =
        (rules.share - rules.fall_per_minute * minutes).max(rules.lowest_share.min(rules.share));
    // The slack keeps 60% of 50 at 30.
    (rules.share > 0.0).then_some((share * planets as f32 + 0.999) as u32)
}

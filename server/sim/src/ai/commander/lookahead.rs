//! Plays each attack that it could make through to its end, and makes the one that pays best.
//!
//! A fight follows Lanchester's square law: a force of `a` that beats one of `b` keeps the root of
//! `a² - b²`.

use myriad_protocol::{FleetTask, Order, PlanetId, Share, Source, Timing, relief};

use super::{Commander, HANDFUL};
use crate::ai::TeamView;

/// Added to each flight, for comparing a near attack with a far one.
const SIEGE_SECONDS: f32 = 10.0;

/// A planet that could send its fighters.
struct Garrison {
    planet: PlanetId,
    strength: f32,
    distance: f32,
}

/// What stands against an attack.
pub(super) struct Opposition {
    pub there: f32,
    pub relief: f32,
}

impl Commander<'_> {
    pub(super) fn plan_attack(&self) -> Option<Order> {
        let plans = self.team_view.frontier.iter().filter_map(|&to| self.best_attack_on(to));
        plans.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, order)| order)
    }

    /// With what it gains a second, in strength. More sources make the fight cheaper, but later, and
    /// leave more planets open.
    fn best_attack_on(&self, to: PlanetId) -> Option<(f32, Order)> {
        let TeamView { constants, chart, view, team, now, .. } = self.team_view;
        let (traits, is_enemy) = (self.traits, self.team_view.is_enemy(to));
        let Opposition { there, relief } = self.opposition(to);
        // Whoever waits to be sure of a neutral planet leaves it to his neighbour.
        let theirs = if is_enemy {
            there + traits.caution * relief
        } else {
            self.team_view.threat(to).max(there)
        };
        let committed = self.team_view.committed(to);
        let mut around = self.team_view.neighbours(to);
        let is_raced_for = around.clone().any(|it| self.team_view.is_enemy(it));
        // Orders are too few to spend on what the autopilot will get in any case.
        let is_sure = theirs == 0.0 && around.all(|it| self.team_view.is_friendly(it));
        let (is_off_limits, to_beat) = match is_enemy {
            true => (now.seconds() < self.peace_seconds(), there),
            false => (!traits.expands || is_sure, theirs),
        };
        if is_off_limits || committed > traits.margin * to_beat {
            return None;
        }
        let freshness = (1.0 + constants.logistics.fatigue(chart, view, team, to)).sqrt().recip();
        let is_fought_for = is_enemy || is_raced_for || theirs > HANDFUL;
        let share = if is_fought_for { traits.share } else { Share::Quarter };
        // A planet that the enemy loses counts twice, and one that he may get first is urgent too.
        let (urgency, prudence) = match (is_enemy, is_raced_for) {
            (true, _) => (2.0, traits.prudence),
            (false, true) => (3.5, 0.0),
            (false, false) => (1.5, 0.0),
        };
        let prize = self.worth(to) * urgency;

        let (mut from, mut sent, mut stake, mut best) = (Vec::new(), committed, 0.0, None);
        for Garrison { planet, strength, distance } in self.garrisons(to) {
            let part = strength * share.percent() as f32 / 100.0;
            from.push(Source::Planet(planet));
            sent += part;
            stake += prudence * self.stake(planet, to, strength - part);
            let ours = sent * freshness;
            let flight = distance / view.pace(chart);
            if ours < traits.margin * theirs {
                continue;
            }
            let losses = (ours - (ours * ours - theirs * theirs).max(0.0).sqrt()) / freshness;
            let gain = (prize + there - losses - stake) / (flight + SIEGE_SECONDS);
            if gain > best.map_or(0.0, |(gain, _)| gain) {
                best = Some((gain, from.len()));
            }
        }
        let (gain, sources) = best?;
        from.truncate(sources);
        let timing = if traits.together { Timing::Together } else { Timing::Now };
        Some((gain, Order::Send { from, share, to, timing }))
    }

    pub(super) fn opposition(&self, to: PlanetId) -> Opposition {
        let team_view @ TeamView { constants, chart, view, team, .. } = &self.team_view;
        let behind = team_view.neighbours(to).filter(|&other| team_view.is_friendly(other));
        let last_stop = behind.min_by_key(|&other| view.leg_length(chart, other, to).to_bits());
        let way = [last_stop.unwrap_or(to), to];
        let unseen = team_view.neighbours(to).map(|other| team_view.suspected(other)).sum::<f32>();
        Opposition {
            there: team_view.enemies(to) + team_view.turrets(to) + team_view.advice(to).threat,
            relief: relief(chart, view, &constants.logistics, *team, &way).max(unseen),
        }
    }

    /// What holding a planet is worth, in strength: the fleet that an average one keeps up.
    fn worth(&self, planet: PlanetId) -> f32 {
        let team_view @ TeamView { view, team, own, .. } = &self.team_view;
        let usual = own.iter().map(|&it| team_view.richness(it)).sum::<f32>().max(1.0);
        let planets = own.len().max(1) as f32;
        let sides = team_view.neighbours(planet).filter(|&it| team_view.is_friendly(it)).count();
        let is_resented = team_view.is_leaders(planet) || team_view.is_oathbreakers(planet);
        view.scores[team.index()].supply_cap as f32 / planets
            * (team_view.richness(planet) * planets / usual).sqrt()
            * (0.75 + 0.25 * sides as f32)
            * if is_resented { self.traits.leader_bias } else { 1.0 }
    }

    /// What it loses if the enemy takes a planet that is left with only this guard, as he could.
    fn stake(&self, planet: PlanetId, target: PlanetId, guard: f32) -> f32 {
        let team_view = &self.team_view;
        let others =
            team_view.neighbours(planet).filter(|&it| it != target && team_view.is_enemy(it));
        let menace = others.map(|it| team_view.enemies(it)).fold(0.0, f32::max);
        if menace > guard + team_view.turrets(planet) + HANDFUL {
            2.0 * self.worth(planet)
        } else {
            0.0
        }
    }

    /// Those that are not in a fight or waiting for their time to leave, the nearest first.
    fn garrisons(&self, to: PlanetId) -> Vec<Garrison> {
        let team_view @ TeamView { chart, view, own, .. } = &self.team_view;
        let by_gate = |planet| {
            let ways = view.gates().flat_map(|gate| gate.ways_through());
            let open = ways.filter(|[entry, _]| team_view.is_friendly(entry.planet));
            open.map(move |[entry, exit]| {
                chart.distance(planet, entry.planet)
                    + view.leg_length(chart, entry.planet, exit.planet)
                    + chart.distance(exit.planet, to)
            })
        };
        let garrisons = own.iter().map(|&planet| Garrison {
            planet,
            strength: team_view.garrison(planet),
            distance: by_gate(planet).fold(chart.distance(planet, to), f32::min),
        });
        let mut garrisons =
            Vec::from_iter(garrisons.filter(|&Garrison { planet, strength, distance }| {
                let waits =
                    self.fleets().any(|(_, it)| (it.task, it.next) == (FleetTask::Waiting, planet));
                let is_free = !waits && team_view.threat(planet) <= 0.25 * strength;
                is_free && strength >= HANDFUL && distance <= self.traits.reach
            }));
        garrisons.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        garrisons
    }
}

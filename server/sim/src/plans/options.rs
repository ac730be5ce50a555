//! A team's weighted options, and how one ship picks among them.

use std::sync::LazyLock;

use glam::Vec3;
use myriad_protocol::{Chart, Mouth, PlanetId, Tick};
use serde::{Deserialize, Serialize};

use crate::constants::MatchConstants;
use crate::random::Purpose;
use crate::rules::AiRules;
use crate::ships::Goal;

/// 1 / -ln u for u evenly spread over (0, 1).
static RACE: LazyLock<[f32; 1024]> =
    LazyLock::new(|| std::array::from_fn(|step| -1.0 / libm::logf((step as f32 + 0.5) / 1024.0)));

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Options(Vec<Offer>);

#[derive(Clone, Serialize, Deserialize)]
struct Offer {
    goal: Goal,
    position: Vec3,
    /// The planet at the other end of a wormhole, from which the goal is near too.
    back_door: Option<Vec3>,
    importance: f32,
    /// The same for as long as the option is on offer, so that a ship's liking for it is too.
    salt: u32,
    /// It draws no ship, and only keeps those that it has.
    only_keeps: bool,
    /// The zones from which the straight way is unsafe, in order, each with where to go first.
    #[serde(default)]
    detours: Vec<(PlanetId, PlanetId)>,
}

impl Options {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Offering a goal twice keeps the greater importance.
    pub(crate) fn offer(&mut self, constants: &MatchConstants, goal: Goal, importance: f32) {
        self.add(constants, goal, importance, false);
    }

    /// Lets the ships that have this goal stay with it, without drawing others.
    pub(crate) fn allow(&mut self, constants: &MatchConstants, goal: Goal, importance: f32) {
        self.add(constants, goal, importance, true);
    }

    /// Call it once all offers are made.
    pub(crate) fn mind_wormholes(
        &mut self,
        chart: &Chart,
        wormholes: impl Iterator<Item = [Mouth; 2]>,
    ) {
        for [entry, exit] in wormholes {
            for offer in self.0.iter_mut().filter(|offer| offer.goal.planet() == exit.planet) {
                offer.back_door = Some(chart.planet(entry.planet).position);
            }
        }
    }

    /// Call it once all offers are made. `to` gives the detours to a planet.
    pub(crate) fn mind_enemies(&mut self, to: impl Fn(PlanetId) -> Vec<(PlanetId, PlanetId)>) {
        self.0.iter_mut().for_each(|offer| offer.detours = to(offer.goal.planet()));
    }

    /// What a ship in `zone` should make for, to come to `goal` in the end.
    pub(crate) fn first_step(&self, zone: PlanetId, goal: Goal) -> Goal {
        let offer = self.0.iter().find(|offer| !offer.detours.is_empty() && offer.goal == goal);
        let detours = offer.map_or(&[][..], |offer| &offer.detours);
        detours.binary_search_by_key(&zone, |it| it.0).map_or(goal, |it| Goal::Hold(detours[it].1))
    }

    pub(crate) fn total(&self) -> f32 {
        self.0.iter().map(|offer| offer.importance).sum()
    }

    /// Each goal, its importance, and whether it only keeps the ships that it has.
    pub(crate) fn offers(&self) -> impl Iterator<Item = (Goal, f32, bool)> {
        self.0.iter().map(|offer| (offer.goal, offer.importance, offer.only_keeps))
    }

    fn add(&mut self, constants: &MatchConstants, goal: Goal, importance: f32, only_keeps: bool) {
        if let Some(known) = self.0.iter_mut().find(|offer| offer.goal == goal) {
            known.importance = known.importance.max(importance);
        } else if importance > 0.0 {
            let planet = goal.planet();
            let is_job = Tick(u32::from(!matches!(goal, Goal::Hold(_))));
            let salt = constants.random(planet.0.into(), is_job, Purpose::Option).word();
            let position = constants.chart.planet(planet).position;
            let (back_door, detours) = (None, Vec::new());
            self.0.push(Offer { goal, position, back_door, importance, salt, only_keeps, detours });
        }
    }

    /// The goal for a ship at `position`. Unless it `is_free`, it keeps its `present` one for
    /// anything less than a much better one.
    ///
    /// Each option runs a race with a handicap that is fixed for this ship (rendezvous hashing).
    /// Ships split in proportion to the weights, and a change to one weight moves only the ships
    /// that it must. One fixed number against running totals would reshuffle the whole team.
    pub(crate) fn choose(
        &self,
        ai: &AiRules,
        luck: u32,
        position: Vec3,
        present: Goal,
        is_free: bool,
    ) -> Option<Goal> {
        let (race, per_square) = (&*RACE, 1.0 / (ai.near * ai.near));
        let (mut best, mut best_score, mut best_weight) = (None, 0.0, 0.0);
        let mut present_importance = None;
        for offer in &self.0 {
            if offer.goal == present {
                present_importance = Some(offer.importance);
            } else if offer.only_keeps {
                continue;
            }
            let direct = offer.position.distance_squared(position);
            let square =
                offer.back_door.map_or(direct, |door| door.distance_squared(position).min(direct));
            let nearness = (1.0 - square * per_square).max(0.0);
            let weight = offer.importance * (ai.far_weight + (1.0 - ai.far_weight) * nearness);
            let hash = u64::from(luck ^ offer.salt).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let hash = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let score = weight * race[(hash >> 54) as usize];
            if score > best_score {
                (best, best_score, best_weight) = (Some(offer.goal), score, weight);
            }
        }
        match present_importance {
            Some(importance) if !is_free && best_weight <= ai.switch_factor * importance => {
                Some(present)
            }
            _ => best,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::scramble;
    use crate::{MatchSetup, Rules};

    const FAR_AWAY: Vec3 = Vec3::splat(9000.0);
    const ELSEWHERE: Goal = Goal::Hold(PlanetId(40));

    fn constants() -> MatchConstants {
        let setup = MatchSetup::new(Rules::preset("classic").unwrap(), 4, 1).unwrap();
        MatchConstants::new(&setup, setup.chart().unwrap(), 1)
    }

    /// The planet that each of 20,000 ships picks.
    fn picks(
        constants: &MatchConstants,
        importances: &[f32],
        at: Vec3,
        present: Goal,
    ) -> Vec<usize> {
        let mut options = Options::default();
        for (planet, &importance) in (0..).map(PlanetId).zip(importances) {
            options.offer(constants, Goal::Hold(planet), importance);
        }
        let pick =
            |ship| options.choose(&constants.figures.ai, scramble(ship) as u32, at, present, false);
        (0..20_000).map(|ship| pick(ship).unwrap().planet().index()).collect()
    }

    fn share(picks: &[usize], planet: usize) -> f32 {
        picks.iter().filter(|&&pick| pick == planet).count() as f32 / picks.len() as f32
    }

    #[test]
    fn ships_split_in_proportion_to_importance() {
        let picks = picks(&constants(), &[0.1, 0.0, 0.6, 0.3], FAR_AWAY, ELSEWHERE);
        for (planet, expected) in [0.1, 0.0, 0.6, 0.3].into_iter().enumerate() {
            assert!((share(&picks, planet) - expected).abs() < 0.015, "planet {planet}");
        }
    }

    #[test]
    fn an_option_close_by_weighs_ten_times_as_much() {
        let constants = constants();
        let picks = picks(&constants, &[1.0, 1.0], constants.chart.planets[0].position, ELSEWHERE);
        assert!((share(&picks, 0) - 10.0 / 11.0).abs() < 0.015);
    }

    #[test]
    fn raising_one_weight_moves_ships_only_to_that_option() {
        let constants = constants();
        let before = picks(&constants, &[1.0, 1.0, 1.0], FAR_AWAY, ELSEWHERE);
        let after = picks(&constants, &[2.0, 1.0, 1.0], FAR_AWAY, ELSEWHERE);
        assert_ne!(before, after);
        assert!(before.iter().zip(&after).all(|(was, is)| was == is || *is == 0));
    }

    #[test]
    fn a_ship_under_way_switches_only_for_twice_the_importance() {
        let (constants, bound_for) = (constants(), Goal::Hold(PlanetId(0)));
        assert_eq!(share(&picks(&constants, &[1.0, 19.0], FAR_AWAY, bound_for), 1), 0.0);
        assert!(share(&picks(&constants, &[1.0, 21.0], FAR_AWAY, bound_for), 1) > 0.9);
    }
}

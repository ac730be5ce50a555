//! Changes ship and AI figures in the middle of a match.
//!
//! The log is the only record of a change. A restored match finds its figures there again.

use std::sync::Arc;

use legion::IntoQuery;
use myriad_protocol::control::{Figure, FigureKey};
use myriad_protocol::{Course, Strategic};

use super::Simulation;
use crate::constants::MatchConstants;
use crate::random::scramble;
use crate::rules::Units;
use crate::schedule::columns;
use crate::sensors::Grids;
use crate::ships::{Body, Census, Pilot};
use crate::{Command, Rules, TuneError, handbook};

impl Simulation {
    /// What [`Self::tune`] can change.
    pub fn figures(&self) -> Vec<Figure> {
        let constants = self.resource::<MatchConstants>();
        let [now, then] =
            [&constants.rules, &self.setup.rules].map(|it| it.tunable(constants.swarms()));
        let figure = |((key, value), original): ((String, f64), f64)| Figure {
            key: FigureKey::lossy(&key),
            is_whole: Rules::is_whole(&key),
            value,
            original,
        };
        now.into_iter().zip(then.into_values()).map(figure).collect()
    }

    /// Changes one figure, for the ships that fly already as for those to come, and logs it. A
    /// refused change changes nothing.
    pub fn tune(&mut self, key: &str, value: f64) -> Result<(), TuneError> {
        let rules = self.rules_with(key, value)?;
        let before = self.adopt(rules);
        self.refit_ships(&before);
        self.log.push(self.tick(), Command::Tune { key: key.to_owned(), value });
        self.refresh_view();
        Ok(())
    }

    /// For a restored match, whose ships have been refitted already.
    pub(super) fn retune(&mut self) -> Result<(), TuneError> {
        let changes: Vec<_> = self.tunings().map(|(key, value)| (key.to_owned(), value)).collect();
        for (key, value) in changes {
            self.adopt(self.rules_with(&key, value)?);
        }
        Ok(())
    }

    /// Zero for a match that has not been tuned.
    pub(super) fn tuning_hash(&self) -> u64 {
        let words =
            self.tunings().flat_map(|(key, it)| key.bytes().map(u64::from).chain([it.to_bits()]));
        words.fold(0, |hash, word| scramble(hash ^ word))
    }

    fn tunings(&self) -> impl Iterator<Item = (&str, f64)> {
        self.log().iter().filter_map(|(_, command)| match command {
            Command::Tune { key, value } => Some((key.as_str(), *value)),
            _ => None,
        })
    }

    fn rules_with(&self, key: &str, value: f64) -> Result<Rules, TuneError> {
        let constants = self.resource::<MatchConstants>();
        constants.rules.tuned(constants.swarms(), key, value)
    }

    /// Returns the types as they were.
    fn adopt(&mut self, rules: Rules) -> Units {
        let units = Units::new(&rules.figures);
        let pace = units.fleet_speed();
        self.resource_mut::<Strategic>().fleet_speed =
            (pace != self.chart.fleet_speed).then_some(pace);
        let mut constants = self.resource_mut::<MatchConstants>();
        Arc::make_mut(&mut constants.chart).fleet_speed = pace;
        (constants.figures, constants.rules) = (rules.figures.clone(), rules);
        let before = std::mem::replace(&mut constants.units, units);
        let revised = handbook::write(&constants);
        drop(constants);
        self.resources.insert(revised);
        before
    }

    /// A ship has its own copy of the figures that labs improve. It keeps its bonus and its wounds.
    fn refit_ships(&mut self, before: &Units) {
        const THERE: &str = "the simulation made every resource";
        let constants = self.resources.get::<MatchConstants>().expect(THERE);
        let mut census = self.resources.get_mut::<Census>().expect(THERE);
        let (bodies, pilots) = columns!(mut <(&mut Body, &mut Pilot)>::query(), &mut self.world);
        for (body, pilot) in bodies.iter_mut().zip(pilots).filter(|(body, _)| body.is_alive()) {
            let (old, new) = (before.ship(body.ship.kind), constants.units.ship(body.ship.kind));
            let was = *body;
            pilot.top_speed = (pilot.top_speed * (new.speed / old.speed)).min(Course::MAX_SPEED);
            pilot.acceleration *= new.acceleration / old.acceleration;
            body.full_hit_points *= new.health / old.health;
            // Rounding must not kill, since only damage takes a ship off the census.
            body.hit_points = (body.hit_points * (new.health / old.health)).max(f32::MIN_POSITIVE);
            census.recount((&was, before), (body, &constants.units));
        }
        self.resources.get_mut::<Grids>().expect(THERE).fit_weapons(&constants);
    }
}

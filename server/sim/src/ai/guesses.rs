//! What the AI assumes about the enemy where fog hides it.

use myriad_protocol::{PlanetId, Seen, TeamId};

use super::TeamView;

/// After this many seconds, what was last seen at a planet says nothing about it.
const MEMORY: f32 = 90.0;
/// An unseen enemy planet is taken to be guarded by this share of the team's own strength.
const USUAL_GUARD: f32 = 0.08;

impl TeamView<'_> {
    /// The enemy strength to reckon with at a planet, whatever part of it is in sight. The memory
    /// of a planet fades towards what is usual. Without fog, it is 0.
    pub(super) fn suspected(&self, planet: PlanetId) -> f32 {
        let usual = || {
            let own = self.view.scores[self.team.index()].fighters.strength as f32;
            if self.is_enemy(planet) { USUAL_GUARD * own } else { 0.0 }
        };
        match self.view.seen(planet) {
            Seen::Now => 0.0,
            Seen::Never => usual(),
            Seen::Last { at, enemies } => {
                let faded = (self.now.since(at).seconds() / MEMORY).min(1.0);
                enemies.strength as f32 * (1.0 - faded) + usual() * faded
            }
        }
    }

    /// The planets that a hidden team's alliance must have, since its countdown is running.
    pub(super) fn proven_holdings(&self, team: TeamId) -> u32 {
        let standing = &self.view.standing;
        let leads =
            standing.countdown.is_some_and(|it| it.alliance == self.constants.alliance(team));
        let is_hidden = !self.view.knows(self.chart, team);
        standing.planets_to_win.filter(|_| leads && is_hidden).unwrap_or(0)
    }
}

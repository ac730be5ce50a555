//! Who sees what: players their alliance's view, and spectators all of it, late while people play.

use myriad_feed::Visibility;
use myriad_protocol::{AllianceId, TeamId, Tick, Ticks};

use super::{War, viewer};
use crate::roster::{Person, Roster};

/// The beaten get this long to see that they are, before the delay takes them back in time.
const LAST_LOOK: Ticks = Ticks(8 * Ticks::SECOND.0);

impl War {
    pub(crate) fn set_visibilities(&mut self, roster: &Roster) {
        let sides = roster.iter().filter_map(|person| Some(self.side_of(person.played_for?)));
        let (playing, beaten): (Vec<_>, Vec<_>) = sides.partition(|&side| self.is_playing(side));
        let delay = if playing.is_empty() { Ticks(0) } else { self.spectator_delay };
        self.feeds.set_delay(delay);
        for side in beaten {
            let last_look = if delay == Ticks(0) { delay } else { LAST_LOOK };
            self.lifted.entry(side).or_insert(self.simulation.tick() + last_look);
        }
        for person in roster.connected() {
            let visibility = self.visibility(person);
            self.feeds.set_visibility(viewer(person.id), visibility);
        }
    }

    pub(crate) fn visibility(&self, person: &Person) -> Visibility {
        let lifts = |side| self.lifted.get(&side).copied().unwrap_or(Tick::NEVER);
        // Where spectators see the present, getting up must not be a way to look around.
        let team = person.team.or(person.played_for.filter(|_| self.spectator_delay == Ticks(0)));
        let side = team.map(|team| self.side_of(team));
        let side = side.filter(|&side| self.simulation.tick() < lifts(side));
        side.filter(|_| self.simulation.outcome().is_none())
            .map_or(Visibility::Spectator, Visibility::Side)
    }

    fn side_of(&self, team: TeamId) -> AllianceId {
        self.simulation.chart().team(team).alliance
    }

    /// A beaten team stays in the fog for as long as an ally fights on.
    fn is_playing(&self, side: AllianceId) -> bool {
        let chart = self.simulation.chart();
        let mut teams = chart.team_ids().filter(|&team| chart.team(team).alliance == side);
        self.simulation.outcome().is_none() && teams.any(|team| !self.is_defeated(team))
    }
}

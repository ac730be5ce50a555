//! Stops the clock of a match that everybody has left, for as long as it takes them to come back.

use std::time::Duration;

use tracing::info;

use crate::Host;
use crate::stage::{Attendance, TickPace};

/// How long a match goes on without them.
const REST_AFTER: Duration = Duration::from_secs(10);

impl Host {
    pub(crate) fn follow_attendance(&mut self) {
        let (roster, now, is_over) = (&self.roster, self.now, !self.stage.phase().takes_orders());
        let Some(war) = self.stage.war_mut() else { return };
        let mut teams = roster.iter().filter_map(|person| person.team);
        let is_for_players = !is_over && teams.any(|team| !war.is_defeated(team));
        let is_attended = self.options.start.is_unbidden()
            || roster.connected().any(|person| person.team.is_some() || !is_for_players);

        let before = war.attendance;
        let deserted_since = (!is_attended).then(|| before.deserted_since.unwrap_or(now));
        let is_resting =
            deserted_since.is_some_and(|it| before.is_resting || now.since(it) >= REST_AFTER);
        war.attendance = Attendance { deserted_since, is_resting, is_for_players };
        match (before.is_resting, is_resting) {
            (false, true) => info!("everybody has left, so the match stands still"),
            (true, false) => {
                info!("the match goes on");
                war.pace = TickPace::new(self.options.speed, now);
                self.meter.restart(now);
            }
            _ => {}
        }
    }
}

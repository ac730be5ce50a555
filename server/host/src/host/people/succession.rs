//! Passes the rank of host on, where the admin has named nobody.

use std::time::Duration;

use super::seating::SEAT_KEPT;
use crate::Host;

/// A lobby that has been empty for this long is another evening's, and bears no grudges.
const FORGIVEN_AFTER: Duration = Duration::from_secs(10 * 60);

impl Host {
    /// Where nobody is named, the first player is the host, and stays so for the whole of a match.
    /// Between matches it passes from one who has gone to whoever has sat longest.
    pub(crate) fn follow_host(&mut self) {
        let (roster, now, in_match) = (&mut self.roster, self.now, self.stage.war().is_some());
        let is_wanted = self.options.owner.is_none()
            && !self.options.open
            && !self.access.is_tournament()
            && self.access.staff.hosts.is_empty();
        if let Some(id) = roster.register.acting_host {
            let person = &mut roster[id];
            let is_fit = is_wanted && !person.standing.was_kicked;
            if is_fit && (in_match || person.away_for(now) < SEAT_KEPT) {
                return;
            }
            person.standing.was_host = is_fit;
        }
        let heir = roster.players().min_by_key(|person| person.standing.seniority);
        roster.register.acting_host = heir.filter(|_| is_wanted).map(|person| person.id);

        if !in_match && roster.empty_for(now).is_some_and(|time| time >= FORGIVEN_AFTER) {
            for standing in roster.iter_mut().map(|person| &mut person.standing) {
                (standing.was_kicked, standing.was_host) = (false, false);
            }
        }
    }
}

//! Keeps the time for the director, which chooses what a spectator is shown.

use myriad_view::WarView;
use myriad_view::camera::director::{Subject, Viewing, choose, most_important};
use web_time::Instant;

/// The seconds that the camera takes from one subject to the next.
const TRAVEL: f32 = 4.5;
/// A newcomer sees the whole map for only the last seconds of a shot, and then the fighting.
const HEAD_START: f32 = 5.0;

pub(crate) struct Director {
    viewing: Viewing,
    filmed: Instant,
}

impl Director {
    pub(super) fn establishing(now: Instant) -> Self {
        let viewing = Viewing { subject: Subject::Galaxy, held: HEAD_START, since_overview: 0.0 };
        Self { viewing, filmed: now }
    }

    pub(super) fn of_the_action(war: &WarView, now: Instant) -> Self {
        let viewing = Viewing { subject: most_important(war), held: -TRAVEL, since_overview: 0.0 };
        Self { viewing, filmed: now }
    }

    pub(crate) fn subject(&self) -> Subject {
        self.viewing.subject
    }

    pub(super) fn film(&mut self, war: &WarView, now: Instant) {
        let seconds = (now - std::mem::replace(&mut self.filmed, now)).as_secs_f32();
        self.viewing.held += seconds;
        self.viewing.since_overview += seconds;
        if self.subject() == Subject::Galaxy {
            self.viewing.since_overview = 0.0;
        }
        let subject = choose(war, self.viewing);
        if subject != self.subject() {
            self.viewing = Viewing { subject, held: -TRAVEL, ..self.viewing };
        }
    }
}

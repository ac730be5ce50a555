//! The session, and the view of its war.

use std::ops::Deref;

use myriad_protocol::TeamId;
use myriad_session::{Event, Session};
use myriad_view::WarView;

use crate::command::Mistake;

pub(crate) struct Game {
    pub(crate) session: Session,
    /// It outlasts a reconnection, so that what happened meanwhile is news.
    war: Option<WarView>,
}

impl Deref for Game {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl Game {
    pub(crate) fn new(session: Session) -> Self {
        Self { session, war: None }
    }

    /// Call it with each event. True if the war has begun or taken a step.
    pub(crate) fn follow(&mut self, event: &Event) -> bool {
        if !self.has_war() {
            return false;
        }
        let (replica, team) = (self.session.replica(), self.session.team());
        match self.war.as_mut().filter(|war| Some(war.epoch) == replica.epoch()) {
            Some(war) => {
                war.team = team;
                matches!(event, Event::Phase(_) | Event::Snapshot { .. }) && war.catch_up(replica)
            }
            None => {
                self.war = WarView::new(replica, team);
                true
            }
        }
    }

    pub(crate) fn war(&self) -> Result<&WarView, Mistake> {
        self.war.as_ref().filter(|_| self.has_war()).ok_or_else(|| {
            Mistake::new("wrong_phase", "The match has not begun; type ready, then wait playing.")
        })
    }

    fn has_war(&self) -> bool {
        self.chart().is_some() && self.strategic().is_some()
    }
}

/// The viewer's team, which a spectator lacks.
pub(crate) fn seat(team: Option<TeamId>) -> Result<TeamId, Mistake> {
    team.ok_or_else(|| Mistake::new("spectator", "You are watching; type sit to take a team."))
}

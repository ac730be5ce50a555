//! The session, and the view of its war.

use std::ops::Deref;

use myriad_protocol::TeamId;
use myriad_session::{Event, SessionCore};
use myriad_view::WarView;

use crate::command::Mistake;

/// All that a command can look at.
pub(crate) struct Game<'a> {
    session: &'a SessionCore,
    war: Option<&'a WarView>,
}

/// It outlasts a reconnection, so that what happened meanwhile is news.
#[derive(Default)]
pub(crate) struct WarFollower(Option<WarView>);

impl Deref for Game<'_> {
    type Target = SessionCore;

    fn deref(&self) -> &SessionCore {
        self.session
    }
}

impl<'a> Game<'a> {
    pub(crate) fn war(&self) -> Result<&'a WarView, Mistake> {
        self.war.ok_or_else(|| {
            Mistake::new("wrong_phase", "The match has not begun; type ready, then wait playing.")
        })
    }
}

impl WarFollower {
    /// Call it with each event. True if the war has begun or taken a step.
    pub(crate) fn follow(&mut self, session: &SessionCore, event: &Event) -> bool {
        if !has_war(session) {
            return false;
        }
        let (replica, team) = (session.replica(), session.team());
        match self.0.as_mut().filter(|war| Some(war.epoch) == replica.epoch()) {
            Some(war) => {
                war.team = team;
                matches!(event, Event::Phase(_) | Event::Snapshot { .. }) && war.catch_up(replica)
            }
            None => {
                self.0 = WarView::new(replica, team);
                true
            }
        }
    }

    pub(crate) fn game<'a>(&'a self, session: &'a SessionCore) -> Game<'a> {
        Game { session, war: self.0.as_ref().filter(|_| has_war(session)) }
    }
}

fn has_war(session: &SessionCore) -> bool {
    session.chart().is_some() && session.strategic().is_some()
}

/// The viewer's team, which a spectator lacks.
pub(crate) fn seat(team: Option<TeamId>) -> Result<TeamId, Mistake> {
    team.ok_or_else(|| Mistake::new("spectator", "You are watching; type sit to take a team."))
}

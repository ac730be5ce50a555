//! Decides whose secrets each viewer may ask for.

use myriad_feed::Inquiry;
use myriad_protocol::control::{Reason, Refusal, ServerMessage};
use myriad_protocol::insight::Probe;
use myriad_protocol::{PlayerId, TeamId};

use crate::Host;

impl Host {
    pub(crate) fn watch_reasoning(&mut self, id: PlayerId, team: Option<TeamId>) {
        if team.zip(self.roster[id].allegiance()).is_some_and(|(asked, own)| asked != own) {
            let why = "A player can see the reasons of their own team only.";
            self.tell(id, &ServerMessage::Refused(Refusal::new(Reason::OtherTeam, why)));
        }
        self.inquire(id, |inquiry| inquiry.reasoning = team);
    }

    pub(crate) fn watch_probe(&mut self, id: PlayerId, probe: Option<Probe>) {
        self.inquire(id, |inquiry| inquiry.probe = probe);
    }

    /// A question outlasts a change of seat or of match, and is judged again after each.
    pub(crate) fn review_inquiries(&mut self) {
        if let Some(war) = self.stage.war_mut() {
            self.roster.iter().for_each(|person| war.inquire(person));
        }
    }

    fn inquire(&mut self, id: PlayerId, change: impl FnOnce(&mut Inquiry)) {
        let person = &mut self.roster[id];
        person.connection.iter_mut().map(|it| &mut it.inquiry).next().map(change);
        self.stage.war_mut().into_iter().for_each(|war| war.inquire(person));
    }
}

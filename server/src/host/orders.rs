//! Applies each order exactly once, however often it arrives.

use std::collections::VecDeque;

use myriad_protocol::control::{
    ORDER_WINDOW, OrderNumber, Phase, Reason, Refusal, Reply, ServerMessage, Submission,
};
use myriad_protocol::{FleetId, OrderRefusal, PlayerId, Tick};

use super::Host;
use crate::metrics::Refused;

/// The latest answers to one player's orders, oldest first.
#[derive(Default)]
pub(super) struct Ledger(VecDeque<Reply>);

impl From<Vec<Reply>> for Ledger {
    fn from(replies: Vec<Reply>) -> Self {
        Self(replies.into())
    }
}

impl Ledger {
    pub(super) fn replies(&self) -> Vec<Reply> {
        self.0.iter().cloned().collect()
    }

    pub(super) fn last(&self) -> OrderNumber {
        self.0.back().map(|reply| reply.number).unwrap_or_default()
    }

    /// The answer to repeat, unless the order is new.
    fn recall(&self, number: OrderNumber) -> Option<Reply> {
        let forgotten = || {
            let message = "That order was answered long ago, and is not applied again.";
            refused(number, Refusal::new(Reason::Forgotten, message))
        };
        let remembered = || self.0.iter().find(|reply| reply.number == number).cloned();
        (number <= self.last()).then(|| remembered().unwrap_or_else(forgotten))
    }

    fn record(&mut self, reply: Reply) {
        while self.0.len() >= ORDER_WINDOW {
            self.0.pop_front();
        }
        self.0.push_back(reply);
    }
}

impl Host {
    pub(super) fn submit(&mut self, id: PlayerId, submission: &Submission) {
        let number = submission.number;
        let reply = self.people[id].ledger.recall(number).unwrap_or_else(|| {
            self.note_input(id);
            let reply = match self.apply(id, submission) {
                Ok((tick, fleets)) => Reply { number, result: Ok(tick), fleets },
                Err(why) => refused(number, why),
            };
            match &reply.result {
                Ok(_) => drop(self.options.metrics.figures().orders.inc()),
                Err(why) => self.options.metrics.refused(Refused::Order, &why.code),
            }
            self.people[id].ledger.record(reply.clone());
            reply
        });
        self.tell(id, &ServerMessage::Reply(reply));
    }

    fn apply(
        &mut self,
        id: PlayerId,
        submission: &Submission,
    ) -> Result<(Tick, Vec<FleetId>), Refusal> {
        let refuse = |reason, message: &str| Err(Refusal::new(reason, message));
        self.require_seat(id, "give orders")?;
        if !self.continues(submission.epoch) {
            let message = "That order was for a match that is over, or that has since gone back.";
            return refuse(Reason::OtherMatch, message);
        }
        let (person, chart) = (&mut self.people[id], self.settings.preview());
        if let Some(own) = person.team.filter(|&own| own != submission.team) {
            let message = format!("You command {}, and no other team.", chart.team(own).name);
            return refuse(Reason::OtherTeam, &message);
        }
        let Some(war) = &mut self.war else {
            return refuse(Reason::WrongPhase, "The match has not begun; say that you are ready.");
        };
        if !person.orders.spend(self.now) {
            return refuse(Reason::TooFast, "That was too many orders at once; wait a moment.");
        }
        let applied = match submission.order() {
            _ if self.phase == Phase::Ended => Err(OrderRefusal::MatchOver),
            Some(order) => war.simulation.order(submission.team, Some(id), &order),
            None => Err(OrderRefusal::Unsupported),
        };
        let fleets = applied.map_err(|why| Refusal::coded(why.code(), why.explain(chart)))?;
        Ok((war.simulation.tick(), fleets))
    }
}

fn refused(number: OrderNumber, why: Refusal) -> Reply {
    Reply { number, result: Err(why), fleets: Vec::new() }
}

//! Remembers the answers to a player's orders, so that an order that comes twice is applied once.

use std::collections::VecDeque;

use myriad_protocol::control::{ORDER_WINDOW, OrderNumber, Reason, Refusal, Reply};

/// The latest answers, oldest first.
#[derive(Default)]
pub(crate) struct ReplyCache(VecDeque<Reply>);

impl From<Vec<Reply>> for ReplyCache {
    fn from(replies: Vec<Reply>) -> Self {
        Self(replies.into())
    }
}

impl ReplyCache {
    pub(crate) fn replies(&self) -> Vec<Reply> {
        self.0.iter().cloned().collect()
    }

    pub(crate) fn last(&self) -> OrderNumber {
        self.0.back().map(|reply| reply.number).unwrap_or_default()
    }

    /// The answer to repeat, unless the order is new.
    pub(crate) fn recall(&self, number: OrderNumber) -> Option<Reply> {
        let forgotten = || {
            let message = "That order was answered long ago, and is not applied again.";
            let result = Err(Refusal::new(Reason::Forgotten, message));
            Reply { number, result, fleets: Vec::new() }
        };
        let remembered = || self.0.iter().find(|reply| reply.number == number).cloned();
        (number <= self.last()).then(|| remembered().unwrap_or_else(forgotten))
    }

    pub(crate) fn record(&mut self, reply: Reply) {
        while self.0.len() >= ORDER_WINDOW {
            self.0.pop_front();
        }
        self.0.push_back(reply);
    }
}

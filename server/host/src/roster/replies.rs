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
        let age = self.last().0.checked_sub(number.0)?;
        let remembered = self.0.iter().find(|reply| reply.number == number).cloned();
        remembered.or_else(|| {
            // Only a crash leaves a gap among the latest, where a refusal was not journaled.
            let why = if age < ORDER_WINDOW as u64 {
                Refusal::new(Reason::OtherMatch, "That order was not applied, and now is too late.")
            } else {
                let message = "That order was answered long ago, and is not applied again.";
                Refusal::new(Reason::Forgotten, message)
            };
            Some(Reply { number, result: Err(why), fleets: Vec::new() })
        })
    }

    pub(crate) fn record(&mut self, reply: Reply) {
        while self.0.len() >= ORDER_WINDOW {
            self.0.pop_front();
        }
        self.0.push_back(reply);
    }
}

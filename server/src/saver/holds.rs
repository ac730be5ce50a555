//! Keeps what the host says back, in order, until the disk has what it speaks of.

use std::collections::VecDeque;

use myriad_host::admin::Answer;
use myriad_host::{ConnectionId, Hold, Output};
use myriad_protocol::control::Refusal;
use myriad_store::save::SaveError;

use super::Asker;

type Outputs = Vec<(ConnectionId, Output)>;

/// Names one job.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Ticket(pub(super) u64);

/// Oldest first.
#[derive(Default)]
pub(super) struct Holds(VecDeque<HeldOutput>);

/// What waits for one job, and for all before it.
#[derive(Default)]
struct HeldOutput {
    ticket: Ticket,
    hold: Hold,
    outcome: Option<Result<(), SaveError>>,
    output: Outputs,
    answers: Vec<(String, Asker)>,
}

impl Holds {
    pub(super) fn add(&mut self, ticket: Ticket, hold: Hold) {
        self.0.push_back(HeldOutput { ticket, hold, ..HeldOutput::default() });
    }

    /// The answer says what became of the latest job, or goes at once if nothing is held.
    pub(super) fn answer(&mut self, done: String, asker: Asker) {
        match self.0.back_mut() {
            Some(held) => held.answers.push((done, asker)),
            None => drop(asker.send(Ok(Answer::Done(done)))),
        }
    }

    pub(super) fn strongest(&self) -> Hold {
        self.0.iter().map(|held| held.hold).max().unwrap_or_default()
    }

    pub(super) fn settle(&mut self, ticket: Ticket, outcome: Result<(), SaveError>) {
        for held in self.0.iter_mut().filter(|held| held.ticket == ticket) {
            held.outcome = Some(outcome.clone());
        }
    }

    /// A disk that does not answer must not stop the game.
    pub(super) fn give_up(&mut self, why: &SaveError) {
        self.0.iter_mut().for_each(|held| _ = held.outcome.get_or_insert_with(|| Err(why.clone())));
    }

    /// Returns what may now be sent, of `new` and of all before it.
    pub(super) fn pass(&mut self, new: Outputs) -> Outputs {
        let mut free = Vec::new();
        while let Some(held) = self.0.pop_front_if(|held| held.outcome.is_some()) {
            free.extend(held.output);
            let failure = held.outcome.and_then(Result::err);
            for (done, asker) in held.answers {
                asker.send(qualify(done, failure.as_ref())).ok();
            }
        }
        let holds_snapshots = self.strongest() == Hold::Everything;
        let Some(last) = self.0.back_mut() else {
            return if free.is_empty() { new } else { free.into_iter().chain(new).collect() };
        };
        for output in new {
            let waits = holds_snapshots || !matches!(output.1, Output::Snapshot { .. });
            if waits { &mut last.output } else { &mut free }.push(output);
        }
        free
    }
}

fn qualify(done: String, failure: Option<&SaveError>) -> Result<Answer, Refusal> {
    match failure {
        Some(why) => {
            Err(Refusal::coded("not_saved", format!("{done} But a crash would undo that. {why}")))
        }
        None => Ok(Answer::Done(done)),
    }
}

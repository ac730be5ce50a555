//! Why there is no connection, while the session tries to get it back.

use std::time::{Duration, Instant};

use myriad_session::JoinError;

use crate::state::Failure;

/// The session knows only why its latest try failed, which is soon "no reply" whatever the cause.
#[derive(Clone, Copy)]
pub(crate) struct Outage {
    /// The server said that it was stopping. Otherwise the match may be going on without us.
    pub(crate) is_stop: bool,
    gives_up: Instant,
}

impl Outage {
    pub(super) fn new(cause: &JoinError, patience: Duration) -> Self {
        Self { is_stop: cause.is_restart(), gives_up: Instant::now() + patience }
    }

    /// For how much longer the session waits for a server that has stopped.
    pub(crate) fn seconds_left(self) -> Option<u32> {
        self.is_stop
            .then(|| self.gives_up.saturating_duration_since(Instant::now()).as_secs() as u32)
    }

    /// What to tell a player whose session has closed with `error`.
    pub(super) fn explain(outage: Option<Self>, error: JoinError) -> Failure {
        match error {
            JoinError::NoReply { address } | JoinError::Unreachable { address, .. }
                if outage.is_some_and(|it| it.is_stop) =>
            {
                Failure::new(format!(
                    "The server at {address} has stopped, and has not come back; join again once \
                     its host has started it."
                ))
            }
            error => Failure::new(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::control::{Reason, Refusal};

    use super::*;

    #[test]
    fn a_server_that_said_goodbye_is_not_blamed_on_a_firewall() {
        let last_words = |cause: JoinError| {
            let outage = Outage::new(&cause, Duration::ZERO);
            Outage::explain(Some(outage), JoinError::NoReply { address: "a:1".into() }).sentence
        };
        let goodbye = JoinError::Refused(Refusal::new(Reason::Restarting, "Back soon."));
        assert!(last_words(goodbye).starts_with("The server at a:1 has stopped"));
        assert!(last_words(JoinError::lost("timed out")).contains("firewall"));
    }
}

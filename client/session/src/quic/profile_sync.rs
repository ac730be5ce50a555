//! Keeps the profile in step with a session: the server's identity, and the match to rejoin.

use myriad_protocol::control::{Fingerprint, Phase, Reason};
use myriad_transport::Dial;

use crate::{JoinError, JoinOptions, Link, SessionCore};

pub(super) struct ProfileSync {
    /// The only server that this session will talk to, once there is one.
    pub(super) expected: Option<Fingerprint>,
    /// Whether the profile offers this match for Rejoin, once the session has a say in that.
    rejoinable: Option<bool>,
}

impl ProfileSync {
    pub(super) fn new(JoinOptions { invite, profile, .. }: &JoinOptions) -> Self {
        Self { expected: Dial::expected_server(invite, profile.as_ref()), rejoinable: None }
    }

    pub(super) fn met(&mut self, server: Fingerprint, options: &JoinOptions) {
        self.expected = Some(server);
        if let Some(profile) = &options.profile
            && let Err(error) = profile.remember_server(&options.invite, server)
        {
            tracing::warn!("Cannot note the server in {}: {error}", profile.folder().display());
        }
    }

    pub(super) fn update(&mut self, core: &SessionCore) {
        let JoinOptions { invite, name, profile: Some(profile), .. } = core.options() else {
            return;
        };
        let rejoinable = match core.link() {
            Link::Joined => core.team().is_some() && core.phase().is_some_and(Phase::takes_orders),
            Link::Closed(why) if loses_the_seat(why) => false,
            _ => return,
        };
        if self.rejoinable.replace(rejoinable) == Some(rejoinable) {
            return;
        }
        let written = match rejoinable {
            true => profile.remember_match(invite, name),
            false if profile.last_match().as_ref() == Some(invite) => profile.forget_match(),
            // Watching a match elsewhere does not end the one that we have a seat in.
            false => Ok(()),
        };
        if let Err(error) = written {
            tracing::warn!("Cannot note the match in {}: {error}", profile.folder().display());
        }
    }
}

fn loses_the_seat(why: &JoinError) -> bool {
    let final_words = [Reason::Kicked, Reason::Banned, Reason::ServerStopped];
    match why {
        JoinError::Refused(why) => final_words.into_iter().any(|reason| why.is(reason)),
        JoinError::WrongIdentity { .. } => true,
        _ => false,
    }
}

//! Goes where a server sends its spectators, and comes back if that fails.

use myriad_protocol::control::{Invite, Referral};
use web_time::Instant;

use super::{SessionCore, Wire};
use crate::{Event, JoinError, Link};

/// Broadcasts are seldom three deep, and must not be able to send a viewer round in a circle.
const MOST_HOPS: u8 = 6;

#[derive(Default)]
pub(super) struct Detour {
    /// The invite that the session was made with, while it is somewhere else.
    origin: Option<Invite>,
    hops: u8,
}

impl SessionCore {
    pub(super) fn referred(&mut self, referral: Referral, now: Instant) {
        if !self.options.follows_referrals {
            return self.events.push_back(Event::Referred(referral));
        }
        let destination = referral.destination(&self.options.invite, false);
        if let Some(invite) = destination.filter(|_| self.detour.hops < MOST_HOPS) {
            self.detour.hops += 1;
            let from = std::mem::replace(&mut self.options.invite, invite);
            self.detour.origin.get_or_insert(from);
            self.dial_at_once(now);
        }
    }

    /// Returns whether the session has turned back. It then stays with its own server.
    pub(super) fn turn_back(&mut self, error: &JoinError, now: Instant) -> bool {
        let is_joined = self.link == Link::Joined;
        let Some(origin) = self.detour.origin.take_if(|_| !is_joined || !error.may_pass()) else {
            return false;
        };
        (self.options.invite, self.detour.hops) = (origin, MOST_HOPS);
        if is_joined {
            let lost = JoinError::lost("the broadcast has ended");
            (self.dropped_at, self.link) = (Some(now), Link::Reconnecting(lost.clone()));
            self.events.push_back(Event::Dropped(lost));
        }
        self.dial_at_once(now);
        true
    }

    fn dial_at_once(&mut self, now: Instant) {
        self.outgoing.clear();
        self.unsent_syncs += self.syncs_by_ping.drain(..).sum::<usize>();
        self.wire = Wire::Down { dial_at: now };
    }
}

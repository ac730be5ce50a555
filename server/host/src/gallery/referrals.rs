//! The broadcasts that take this feed, and how much room each has.

use std::collections::BTreeMap;

use myriad_protocol::control::{Reason, Referral, Refusal, Vacancy};

use crate::ConnectionId;

const MOST_BROADCASTS: usize = 128;

#[derive(Default)]
pub struct Referrals(BTreeMap<ConnectionId, Option<Vacancy>>);

impl Referrals {
    pub fn require_room(&self) -> Result<(), Refusal> {
        let why = format!("This feed has {MOST_BROADCASTS} broadcasts; take one of theirs.");
        (self.0.len() < MOST_BROADCASTS)
            .then_some(())
            .ok_or_else(|| Refusal::new(Reason::Full, why))
    }

    pub fn attach(&mut self, broadcast: ConnectionId) {
        self.0.insert(broadcast, None);
    }

    pub fn detach(&mut self, broadcast: ConnectionId) {
        self.0.remove(&broadcast);
    }

    pub fn broadcasts(&self) -> usize {
        self.0.len()
    }

    /// Anybody else's word is ignored, or a guest could send every spectator anywhere.
    pub fn hear(&mut self, from: ConnectionId, vacancy: Vacancy) {
        self.0.entry(from).and_modify(|known| *known = Some(vacancy));
    }

    pub fn places(&self) -> u32 {
        self.0.values().flatten().fold(0, |sum, it| sum.saturating_add(it.places))
    }

    /// The broadcast with the most room, which is taken to have one place fewer from now on.
    pub fn take_place(&mut self) -> Option<Referral> {
        let emptiest = self.0.values_mut().flatten().max_by_key(|it| it.places)?;
        emptiest.places = emptiest.places.checked_sub(1)?;
        Some(emptiest.referral.clone())
    }
}

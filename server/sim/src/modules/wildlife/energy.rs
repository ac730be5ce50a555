//! Energy, which is counted in whole numbers so that the books balance exactly.

use serde::{Deserialize, Serialize};

/// A store of energy. It cannot be added to, only moved, so only [`Books`] can make or lose any.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Store(u64);

/// An amount of energy, which nobody holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Energy(pub u64);

/// Where all the wildlife's energy has come from and gone to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Books {
    /// What the first creatures had.
    pub endowment: u64,
    pub sunlight: u64,
    /// Bitten out of traders.
    pub plunder: u64,
    /// Spent on living and moving, or left undigested.
    pub burnt: u64,
}

impl Energy {
    pub(super) fn times(self, share: f32) -> Self {
        Self((self.0 as f64 * f64::from(share)) as u64)
    }
}

impl From<u32> for Energy {
    fn from(amount: u32) -> Self {
        Self(amount.into())
    }
}

impl Store {
    pub(super) fn level(&self) -> Energy {
        Energy(self.0)
    }

    /// Splits off `wanted`, or all that there is.
    #[must_use = "dropping a store loses its energy"]
    pub(super) fn take(&mut self, wanted: Energy) -> Self {
        let taken = wanted.0.min(self.0);
        self.0 -= taken;
        Self(taken)
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Books {
    /// What the living creatures must hold between them.
    pub fn balance(&self) -> u64 {
        self.endowment + self.sunlight + self.plunder - self.burnt
    }

    pub(super) fn endow(&mut self, amount: Energy) -> Store {
        self.endowment += amount.0;
        Store(amount.0)
    }

    pub(super) fn shine(&mut self, amount: Energy) -> Store {
        self.sunlight += amount.0;
        Store(amount.0)
    }

    pub(super) fn plunder(&mut self, amount: Energy) -> Store {
        self.plunder += amount.0;
        Store(amount.0)
    }

    pub(super) fn burn(&mut self, store: Store) {
        self.burnt += store.0;
    }
}

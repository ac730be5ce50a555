//! All that the feeds are told of a match. A simulation can supply it, and so can a relay.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use myriad_protocol::{AllianceId, Chart, PlanetId, Shot, Sighting, Strategic, Tables, Tick};

/// What stays the same all match long.
#[derive(Clone)]
pub struct MatchInfo {
    pub chart: Arc<Chart>,
    pub has_fog: bool,
    pub has_wildlife: bool,
}

/// What the next [`TickData`] must hold, beyond the changes to the whole war.
#[derive(Default)]
pub struct Wanted {
    /// Under fog, the alliances that have viewers.
    pub sides: BTreeSet<AllianceId>,
    pub all_ships: bool,
}

/// The match at one snapshot.
pub struct TickData<'a> {
    pub tick: Tick,
    pub whole: Changes<'a>,
    /// What each of [`Wanted::sides`] sees. One that was not wanted last time gets all its ships.
    pub sides: BTreeMap<AllianceId, Changes<'a>>,
    /// Every living ship, if that is wanted.
    pub all_ships: Vec<Sighting>,
}

/// What has happened since the last snapshot, and where that leaves the war.
pub struct Changes<'a> {
    pub sightings: Cow<'a, [Sighting]>,
    /// Each with its zone.
    pub shots: Cow<'a, [(PlanetId, Shot)]>,
    pub strategic: Cow<'a, Strategic>,
}

impl<'a> Changes<'a> {
    pub fn new(
        sightings: &'a [Sighting],
        shots: &'a [(PlanetId, Shot)],
        strategic: &'a Strategic,
    ) -> Self {
        Self {
            sightings: sightings.into(),
            shots: shots.into(),
            strategic: Cow::Borrowed(strategic),
        }
    }

    /// Copies the strategic state only if there is a table to put in it.
    #[must_use]
    pub fn with_tables(mut self, tables: &Tables) -> Self {
        if !tables.is_empty() {
            self.strategic.to_mut().tables = tables.clone();
        }
        self
    }
}

//! A whole match as data, to save, restore and hash.
//!
//! Its bytes are a run of numbered sections, each a bincode record. A released section never
//! changes: a change of layout takes a new number, and the old one keeps a reader that migrates it.

mod kept;
mod state;

use std::sync::Arc;

use myriad_protocol::codec::Sink;
use myriad_protocol::frame::{self, Kind};
use myriad_protocol::{Chart, DecodeError, Tick, codec};
use serde::de::DeserializeOwned;
pub(crate) use state::State;

use crate::{Command, MatchSetup, SetupError, Totals};

const SETUP: Kind = Kind(1);
/// Stored rather than generated again, so that a later release may generate maps differently.
const CHART: Kind = Kind(2);
const LOG: Kind = Kind(3);
const TOTALS: Kind = Kind(4);
/// One for each resource that a module keeps.
const KEPT: Kind = Kind(5);

/// A copy of a match between two ticks. See [`Simulation::checkpoint`](crate::Simulation::checkpoint).
pub struct Checkpoint {
    pub(crate) setup: MatchSetup,
    pub(crate) chart: Arc<Chart>,
    pub(crate) log: Vec<(Tick, Command)>,
    pub(crate) totals: Totals,
    pub(crate) state: State,
}

/// The bytes are not a whole checkpoint. They carry no checksum, so whoever stores them adds one.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    #[error("the saved match cannot be read: {0}")]
    Unreadable(#[from] DecodeError),
    #[error("the saved match lacks its section {0}")]
    Incomplete(u32),
    #[error("the parts of the saved match do not fit together")]
    Inconsistent,
    #[error("the saved match needs the module that keeps `{0}`, which this program lacks")]
    ModuleMissing(String),
    #[error("the saved match was played without the module that keeps `{0}`")]
    ModuleAdded(String),
    #[error(transparent)]
    Setup(#[from] SetupError),
}

struct Sections<'a>(Vec<frame::Frame<'a>>);

impl Sections<'_> {
    fn get<T: DeserializeOwned>(&self, kind: Kind) -> Result<T, RestoreError> {
        let section = self.0.iter().find(|section| section.kind == kind);
        Ok(codec::decode_stored(section.ok_or(RestoreError::Incomplete(kind.0))?.payload)?)
    }
}

impl Checkpoint {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.write(&mut out);
        out
    }

    /// The same bytes, a few at a time.
    pub fn write(&self, out: &mut impl Sink) {
        frame::stream_message(out, SETUP, &self.setup);
        frame::stream_message(out, CHART, &self.chart);
        frame::stream_message(out, LOG, &self.log);
        frame::stream_message(out, TOTALS, &self.totals);
        self.state.write(out);
    }

    pub(crate) fn from_bytes(mut bytes: &[u8]) -> Result<Self, RestoreError> {
        let mut sections = Sections(Vec::new());
        while !bytes.is_empty() {
            sections.0.push(frame::read(&mut bytes)?);
        }
        let (setup, chart): (MatchSetup, Arc<Chart>) = (sections.get(SETUP)?, sections.get(CHART)?);
        chart.validate()?;
        let state = State::read(&sections)?;
        let (figures, totals) = (&setup.rules.figures, sections.get::<Totals>(TOTALS)?);
        let agree = (setup.seats.len(), figures.ships.len(), figures.buildings.len())
            == (chart.seat_ids().len(), chart.ship_types.len(), chart.building_types.len());
        if !agree || totals.buildings_built.len() != figures.buildings.len() || !state.fits(&chart)
        {
            return Err(RestoreError::Inconsistent);
        }
        Ok(Self { setup, chart, log: sections.get(LOG)?, totals, state })
    }
}

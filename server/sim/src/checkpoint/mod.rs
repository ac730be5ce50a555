//! A whole match as data, to save, restore and hash.
//!
//! Its bytes name their own fields, so the types in it may change as `docs/save-encoding.md` says.

mod archetype;
mod format_1;
mod hasher;
mod kept;
mod state;

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;
pub(crate) use kept::{Copies, Kept};
use myriad_protocol::codec::Sink;
use myriad_protocol::{Chart, DecodeError, Tick};
use serde::{Deserialize, Serialize};
pub(crate) use state::State;

use crate::module::Saved;
use crate::{Command, MatchSetup, SetupError, Totals};

/// Comes before the version. Format 1 has neither, and begins with a length that is never zero.
const MARKER: u8 = 0;
const VERSION: u8 = 2;

/// A copy of a match between two ticks. See [`Simulation::checkpoint`](crate::Simulation::checkpoint).
pub struct Checkpoint {
    pub(crate) core: Core<Arc<State>>,
    pub(crate) modules: Copies,
}

/// All but the state of modules.
#[derive(Serialize, Deserialize)]
pub(crate) struct Core<S = State> {
    pub setup: MatchSetup,
    /// Stored rather than generated again, so that a later release may generate maps differently.
    pub chart: Arc<Chart>,
    pub log: Vec<(Tick, Command)>,
    pub totals: Totals,
    pub state: S,
}

/// A module's types are known only once it is installed, so its state is encoded separately.
#[derive(Serialize, Deserialize)]
struct Stored<C> {
    core: C,
    modules: BTreeMap<String, Bytes>,
}

/// The bytes are not a whole checkpoint. They carry no checksum, so whoever stores them adds one.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RestoreError {
    #[error("the saved match cannot be read: {0}")]
    Unreadable(#[from] DecodeError),
    #[error("the saved match cannot be decoded: {0}")]
    Undecodable(#[from] myriad_schema::Error),
    #[error("the saved match is in format {0}, and this release reads up to {VERSION}; update it")]
    Newer(u8),
    #[error("the saved match lacks its section {0}")]
    Incomplete(u32),
    #[error("the parts of the saved match do not fit together")]
    Inconsistent,
    #[error("the saved match needs the module that keeps `{0}`, which this program lacks")]
    ModuleMissing(String),
    #[error("the saved match was played without the module that keeps `{0}`")]
    ModuleAdded(String),
    #[error("what the saved match keeps as `{name}` cannot be decoded: {problem}")]
    ModuleUndecodable { name: &'static str, problem: String },
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Checkpoint {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.write(&mut out);
        out
    }

    /// The same bytes, a few at a time.
    pub fn write(&self, out: &mut impl Sink) {
        out.put(&[MARKER, VERSION]);
        let stored = Stored { core: &self.core, modules: self.modules.encode() };
        myriad_schema::encode_into(&stored, |bytes| out.put(bytes));
    }
}

/// Reads a checkpoint of this release or of any earlier one.
pub(crate) fn read(bytes: &[u8]) -> Result<(Core, Kept), RestoreError> {
    let (mut core, kept) = match *bytes {
        [MARKER, VERSION, ref rest @ ..] => {
            let Stored { core, modules } = myriad_schema::decode(rest)?;
            let saved = modules.into_iter().map(|(name, bytes)| (name, Saved::WithSchema(bytes)));
            (core, Kept(saved.collect()))
        }
        [MARKER, version, ..] if version > VERSION => return Err(RestoreError::Newer(version)),
        _ => format_1::read(bytes)?,
    };
    core.chart.validate()?;
    core.state.fill_new_columns();
    if core.is_consistent() { Ok((core, kept)) } else { Err(RestoreError::Inconsistent) }
}

impl Core {
    fn is_consistent(&self) -> bool {
        let Self { setup, chart, totals, state, .. } = self;
        let figures = &setup.rules.figures;
        (setup.seats.len(), figures.ships.len(), figures.buildings.len())
            == (chart.seat_ids().len(), chart.ship_types.len(), chart.building_types.len())
            && totals.buildings_built.len() == figures.buildings.len()
            && state.fits(chart)
    }
}

//! Looks inside the simulation: why the AI does what it does, and the structures that it runs on.
//!
//! These frames travel on the snapshot stream, between snapshots, and only to a viewer who asks.
//! A replay has every team's [`Reasoning`].

mod probe;
mod reasoning;
mod vocabulary;

use std::collections::BTreeMap;

pub use probe::{
    GridCell, Intention, Intentions, NearestSlice, Probe, ProbeKind, SliceCell, UnitGrid,
};
pub use reasoning::{Allotment, Choice, Commander, Decision, Reasoning};
pub use vocabulary::{Aim, Reason};

use crate::frame::{self, Frame, Kind};
use crate::{Chart, DecodeError, TeamId};

const REASONING: Kind = Kind(36);
const UNIT_GRID: Kind = Kind(37);
const NEAREST_SLICE: Kind = Kind(38);
const INTENTIONS: Kind = Kind(39);

/// One answer to a viewer's question.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Reasoning(Reasoning),
    UnitGrid(UnitGrid),
    NearestSlice(NearestSlice),
    Intentions(Intentions),
}

/// The latest finding of each kind that a replica has been sent. A reset empties it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Insight {
    pub reasoning: BTreeMap<TeamId, Reasoning>,
    pub unit_grid: Option<UnitGrid>,
    pub nearest_slice: Option<NearestSlice>,
    pub intentions: Option<Intentions>,
}

impl Finding {
    pub fn to_frame(&self) -> Vec<u8> {
        let mut out = Vec::new();
        match self {
            Self::Reasoning(it) => frame::write_message(&mut out, REASONING, it),
            Self::UnitGrid(it) => frame::write_message(&mut out, UNIT_GRID, it),
            Self::NearestSlice(it) => frame::write_message(&mut out, NEAREST_SLICE, it),
            Self::Intentions(it) => frame::write_message(&mut out, INTENTIONS, it),
        }
        out
    }
}

impl Insight {
    /// Frames of other kinds are ignored.
    pub(crate) fn apply(&mut self, chart: &Chart, frame: Frame) -> Result<(), DecodeError> {
        match frame.kind {
            REASONING => {
                let reasoning = checked(frame, chart, Reasoning::fits)?;
                self.reasoning.insert(reasoning.team, reasoning);
            }
            UNIT_GRID => self.unit_grid = Some(checked(frame, chart, UnitGrid::fits)?),
            NEAREST_SLICE => self.nearest_slice = Some(checked(frame, chart, NearestSlice::fits)?),
            INTENTIONS => self.intentions = Some(checked(frame, chart, Intentions::fits)?),
            _ => {}
        }
        Ok(())
    }
}

fn checked<T: serde::de::DeserializeOwned>(
    frame: Frame,
    chart: &Chart,
    fits: fn(&T, &Chart) -> bool,
) -> Result<T, DecodeError> {
    Some(frame.decode()?)
        .filter(|finding| fits(finding, chart))
        .ok_or_else(|| DecodeError::malformed("a finding does not fit the chart"))
}

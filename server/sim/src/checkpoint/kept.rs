//! The state of modules, which a checkpoint knows only by name.

use legion::Resources;
use myriad_protocol::{DecodeError, codec};

use super::RestoreError;
use crate::module::{Encode, Keeper};

/// A copy of one resource, or the bytes of one.
pub(crate) struct Kept {
    name: String,
    state: Box<dyn Encode>,
}

impl Encode for Vec<u8> {
    fn encode(&self) -> Vec<u8> {
        self.clone()
    }
}

impl Kept {
    pub(super) fn copy_of(keeper: &Keeper, resources: &Resources) -> Self {
        Self { name: keeper.name.to_owned(), state: (keeper.copy)(resources) }
    }

    pub(super) fn record(&self) -> (&str, Vec<u8>) {
        (&self.name, self.state.encode())
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let (name, state): (String, Vec<u8>) = codec::decode_stored(bytes)?;
        Ok(Self { name, state: Box::new(state) })
    }
}

/// The saved match and this one must have the same modules.
pub(super) fn restore(
    kept: &[Kept],
    keepers: &[Keeper],
    resources: &mut Resources,
) -> Result<(), RestoreError> {
    if let Some(stray) = kept.iter().find(|it| keepers.iter().all(|known| known.name != it.name)) {
        return Err(RestoreError::ModuleMissing(stray.name.clone()));
    }
    for keeper in keepers {
        let saved = kept.iter().find(|it| it.name == keeper.name);
        let saved = saved.ok_or_else(|| RestoreError::ModuleAdded(keeper.name.to_owned()))?;
        (keeper.restore)(&saved.state.encode(), resources)?;
    }
    Ok(())
}

//! The state of modules, which a checkpoint knows only by name.

use legion::Resources;
use myriad_protocol::{DecodeError, codec};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::RestoreError;

/// Copies and restores one resource.
pub(crate) struct Keeper {
    pub name: &'static str,
    copy: fn(&Resources) -> Box<dyn Encode>,
    restore: fn(&[u8], &mut Resources) -> Result<(), DecodeError>,
}

/// A copy of one resource, or the bytes of one.
pub(crate) struct Kept {
    name: String,
    state: Box<dyn Encode>,
}

trait Encode: Send {
    fn encode(&self) -> Vec<u8>;
}

struct Copied<State>(State);

impl<State: Serialize + Send> Encode for Copied<State> {
    fn encode(&self) -> Vec<u8> {
        codec::encode(&self.0)
    }
}

impl Encode for Vec<u8> {
    fn encode(&self) -> Vec<u8> {
        self.clone()
    }
}

impl Keeper {
    pub(crate) fn of<State>(name: &'static str) -> Self
    where
        State: Clone + Serialize + DeserializeOwned + Send + 'static,
    {
        Self {
            name,
            copy: |resources| {
                Box::new(Copied(resources.get::<State>().expect("`keep` inserted it").clone()))
            },
            restore: |bytes, resources| {
                codec::decode_stored::<State>(bytes).map(|state| resources.insert(state))
            },
        }
    }

    pub(super) fn copy(&self, resources: &Resources) -> Kept {
        Kept { name: self.name.to_owned(), state: (self.copy)(resources) }
    }
}

impl Kept {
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

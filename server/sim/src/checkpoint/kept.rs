//! The state of modules, which a checkpoint knows only by name.

use std::collections::BTreeMap;

use bytes::Bytes;
use legion::Resources;

use super::RestoreError;
use super::hasher::Hasher;
use crate::module::{Encode, Keeper, Saved};

/// Of each kept resource, in the order of their installation.
pub(crate) struct Copies(Vec<(&'static str, Box<dyn Encode>)>);

/// What was read, until the modules that know its types are installed.
pub(crate) struct Kept(pub(super) BTreeMap<String, Saved>);

impl Copies {
    pub(crate) fn of(keepers: &[Keeper], resources: &Resources) -> Self {
        Self(keepers.iter().map(|keeper| (keeper.name, (keeper.copy)(resources))).collect())
    }

    pub(super) fn encode(&self) -> BTreeMap<String, Bytes> {
        self.0.iter().map(|(name, copy)| (name.to_string(), copy.with_schema().into())).collect()
    }

    pub(super) fn hash(&self, hasher: &mut Hasher) {
        self.0.iter().for_each(|(name, copy)| hasher.add(&(name, copy.bare())));
    }
}

impl Kept {
    /// The saved match and this one must have the same modules.
    pub(crate) fn install(
        self,
        keepers: &[Keeper],
        resources: &mut Resources,
    ) -> Result<(), RestoreError> {
        if let Some(stray) = self.0.keys().find(|name| keepers.iter().all(|it| it.name != *name)) {
            return Err(RestoreError::ModuleMissing(stray.clone()));
        }
        for &Keeper { name, restore, is_optional, .. } in keepers {
            match self.0.get(name) {
                Some(saved) => restore(saved, resources)
                    .map_err(|problem| RestoreError::ModuleUndecodable { name, problem })?,
                None if is_optional => {}
                None => return Err(RestoreError::ModuleAdded(name.to_owned())),
            }
        }
        Ok(())
    }
}

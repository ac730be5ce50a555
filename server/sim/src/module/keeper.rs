//! Copies and restores a resource that a module keeps, without knowing its type.

use legion::Resources;
use myriad_protocol::{DecodeError, codec};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) struct Keeper {
    pub name: &'static str,
    pub copy: fn(&Resources) -> Box<dyn Encode>,
    pub restore: fn(&[u8], &mut Resources) -> Result<(), DecodeError>,
}

/// A copy that another thread can encode.
pub(crate) trait Encode: Send {
    fn encode(&self) -> Vec<u8>;
}

struct Copied<State>(State);

impl<State: Serialize + Send> Encode for Copied<State> {
    fn encode(&self) -> Vec<u8> {
        codec::encode(&self.0)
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
}

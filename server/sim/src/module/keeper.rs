//! Copies and restores a resource that a module keeps, without knowing its type.

use bytes::Bytes;
use legion::Resources;
use myriad_protocol::codec;
use myriad_schema::Schema;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) struct Keeper {
    pub name: &'static str,
    /// A checkpoint may lack it.
    pub is_optional: bool,
    pub copy: fn(&Resources) -> Box<dyn Encode>,
    pub restore: fn(&Saved, &mut Resources) -> Result<(), String>,
}

/// A copy that another thread can encode.
pub(crate) trait Encode: Send {
    fn with_schema(&self) -> Vec<u8>;
    fn bare(&self) -> Vec<u8>;
}

/// A resource as a checkpoint holds it.
pub(crate) enum Saved {
    WithSchema(Bytes),
    /// Bare bincode, with the schema that it is known to have.
    Described(Schema, Bytes),
    /// Bare bincode, which only the type that wrote it can read.
    Bare(Bytes),
}

impl<State: Serialize + Send> Encode for State {
    fn with_schema(&self) -> Vec<u8> {
        myriad_schema::encode(self)
    }

    fn bare(&self) -> Vec<u8> {
        codec::encode(self)
    }
}

impl Saved {
    fn decode<State: DeserializeOwned>(&self) -> Result<State, String> {
        match self {
            Self::WithSchema(bytes) => myriad_schema::decode(bytes).map_err(|it| it.to_string()),
            Self::Described(schema, bytes) => {
                myriad_schema::decode_with(schema, bytes).map_err(|it| it.to_string())
            }
            Self::Bare(bytes) => codec::decode_stored(bytes).map_err(|it| it.to_string()),
        }
    }
}

impl Keeper {
    pub(crate) fn of<State>(name: &'static str) -> Self
    where
        State: Clone + Serialize + DeserializeOwned + Send + 'static,
    {
        Self {
            name,
            is_optional: false,
            copy: |resources| Box::new(resources.get::<State>().expect("`keep` added it").clone()),
            restore: |saved, resources| saved.decode::<State>().map(|it| resources.insert(it)),
        }
    }
}

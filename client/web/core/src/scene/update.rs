//! What the worker sends to the renderer.

use bytemuck::Pod;
use serde::{Deserialize, Serialize, Serializer};
use tsify::Tsify;

/// The renderer keeps records in textures, whose texels are this long.
const TEXEL_BYTES: usize = 16;

/// What has changed in the picture.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SceneUpdate {
    /// With a map, everything that was sent before is forgotten.
    pub(super) map: Option<SceneMap>,
    /// The ships that were sent before are forgotten.
    pub(super) clears_ships: bool,
    pub(super) time: SceneTime,
    pub(super) batches: Vec<Batch>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(super) struct SceneMap {
    pub(super) flat: bool,
    pub(super) places: Vec<[f32; 3]>,
    pub(super) home: Option<[f32; 3]>,
    pub(super) ship_models: Vec<ModelRange>,
    pub(super) building_models: Vec<ModelRange>,
}

/// A model's first vertex among the [`BatchKind::Models`], and how many it has at each level.
#[derive(Serialize, Tsify)]
pub(super) struct ModelRange {
    pub(super) first: u32,
    pub(super) coarse: usize,
    pub(super) whole: usize,
}

/// The moment to draw, from which the renderer counts on until the next update. In ticks.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(super) struct SceneTime {
    pub(super) now: f64,
    /// When that was, as `Date.now()`, which both threads share.
    pub(super) at_ms: f64,
    /// Ticks a second.
    pub(super) pace: f64,
    /// The latest snapshot.
    pub(super) latest: f64,
    /// The picture waits here if nothing more comes.
    pub(super) limit: f64,
}

/// Records of one kind, each padded to whole texels.
#[derive(Serialize, Tsify)]
pub(super) struct Batch {
    pub(super) kind: BatchKind,
    #[serde(serialize_with = "as_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub(super) bytes: Vec<u8>,
}

/// Ships and effects add to those sent before. Any other batch replaces the last of its kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(super) enum BatchKind {
    Models,
    Globes,
    Wedges,
    Rocks,
    Clouds,
    Planets,
    Crowds,
    Lanes,
    Buildings,
    Vortices,
    Fog,
    Creatures,
    Ships,
    Beams,
    Fireballs,
    Shocks,
    Sparks,
}

impl Batch {
    pub(super) fn of<R: Pod>(kind: BatchKind, records: impl IntoIterator<Item = R>) -> Self {
        let mut batch = Self { kind, bytes: Vec::new() };
        records.into_iter().for_each(|record| batch.push(record));
        batch
    }

    pub(super) fn push(&mut self, record: impl Pod) {
        self.bytes.extend_from_slice(bytemuck::bytes_of(&record));
        self.bytes.resize(self.bytes.len().next_multiple_of(TEXEL_BYTES), 0);
    }
}

pub(crate) fn as_bytes<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// One of the director's shots, for `Camera.film`.
#[derive(Serialize, Tsify)]
pub(crate) struct Shot {
    /// It changes when the director cuts.
    pub(super) subject: String,
    /// `None` for the whole map.
    pub(super) framing: Option<Framing>,
    pub(super) moves: bool,
}

/// Where a camera looks, and from how far.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct Framing {
    pub(crate) focus: [f32; 3],
    pub(crate) distance: f32,
}

impl From<myriad_protocol::Camera> for Framing {
    fn from(camera: myriad_protocol::Camera) -> Self {
        Self { focus: camera.focus.into(), distance: camera.distance }
    }
}

impl From<Framing> for myriad_protocol::Camera {
    fn from(Framing { focus, distance }: Framing) -> Self {
        Self { focus: focus.into(), distance }
    }
}

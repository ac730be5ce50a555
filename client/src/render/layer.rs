//! What a layer is: one shader, which draws all the records of one type at once.
//!
//! The shader follows `shaders/scene.wgsl`. Its entry points are `<name>_vertex` and
//! `<name>_fragment`, and it finds its records at `@group(1) @binding(0) var<storage>`.

use std::any::TypeId;

use bytemuck::Pod;

use super::mesh::Model;
use super::ships::Specks;

/// The vertices of a square; see `quad_corner` in `scene.wgsl`.
pub(super) const QUAD: u32 = 6;

/// One thing for a layer to draw. It mirrors a struct in the shader, where a `vec3` starts at a
/// multiple of 16 bytes, and a struct that has one ends at one.
pub(crate) trait Record: Pod + Send + Sync {
    /// Which of its layer's [`Form::Models`] it is.
    fn model(&self) -> usize {
        0
    }
}

pub(super) struct Layer {
    pub(super) name: &'static str,
    /// In WGSL.
    pub(super) shader: &'static str,
    pub(super) form: Form,
    pub(super) surface: Surface,
}

/// Where a layer's vertices come from.
pub(super) enum Form {
    /// So many for each record, in triangles. The shader makes them from `vertex_index`.
    Triangles(TypeId, u32),
    /// A mesh for each record, which is number `instance_index`. The shader also gets
    /// `shaders/hull.wgsl`, and there is one draw call for each model.
    Models(TypeId, &'static [Model]),
    /// `view.sky_cells` squared quads, and no records.
    Grid,
    /// The ships that the GPU has given a hull.
    Hulls,
    /// Vertices that the GPU has made for ships.
    Specks(Specks),
}

impl Form {
    pub(super) fn triangles<R: Record>(vertices: u32) -> Self {
        Self::Triangles(TypeId::of::<R>(), vertices)
    }

    pub(super) fn models<R: Record>(models: &'static [Model]) -> Self {
        Self::Models(TypeId::of::<R>(), models)
    }

    pub(super) fn has_meshes(&self) -> bool {
        matches!(self, Self::Models(..) | Self::Hulls)
    }

    pub(super) fn records(&self) -> Option<TypeId> {
        match *self {
            Self::Triangles(records, _) | Self::Models(records, _) => Some(records),
            Self::Grid | Self::Hulls | Self::Specks(_) => None,
        }
    }
}

/// How a layer meets those drawn before it. Blending is premultiplied, which covers both paint
/// (alpha 1) and pure light (alpha 0).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Surface {
    /// Replaces them, and hides nothing that comes later.
    Sky,
    /// Blends with them all, however near they are.
    Wash,
    /// Hides what is behind it. Its back faces are not drawn.
    Solid,
    /// Hides what is behind it, and blends at its edges.
    Cutout,
    /// Blends, except where something solid is in front of it.
    Light,
}

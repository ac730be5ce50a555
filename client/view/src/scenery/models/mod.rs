//! The meshes of ships and buildings, which are generated at run time.

pub mod buildings;
pub mod mesh;
pub mod ships;

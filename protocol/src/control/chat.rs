//! What people say and point out to each other.

use serde::{Deserialize, Serialize};

use super::{Name, Text};
use crate::PlayerId;

/// Who hears a chat message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Channel {
    All,
    /// The sender's team and its allies or, from a spectator, the other spectators.
    Allies,
}

/// A chat message as it is delivered, to its sender too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chat {
    pub from: PlayerId,
    /// The sender's name at the time, since they may have left when this is read.
    pub name: Name,
    pub channel: Channel,
    pub text: Text,
}

/// A point in the galaxy, in whole units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapPoint(pub [i16; 3]);

impl From<glam::Vec3> for MapPoint {
    fn from(point: glam::Vec3) -> Self {
        Self(point.round().as_i16vec3().to_array())
    }
}

impl From<MapPoint> for glam::Vec3 {
    fn from(point: MapPoint) -> Self {
        glam::I16Vec3::from_array(point.0).as_vec3()
    }
}

/// A "look here" on the map. It reaches the same people as [`Channel::Allies`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapPing {
    pub from: PlayerId,
    pub at: MapPoint,
}

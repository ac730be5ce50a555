//! Keeps the camera where a caster's is, until the viewer moves it.

use bevy::prelude::*;
use myriad_protocol::{Camera, PlayerId};

use crate::camera::{ActiveMode, Rig};
use crate::link::Link;

#[derive(Resource, Default)]
pub(super) struct FollowedCaster {
    id: Option<PlayerId>,
    /// Where this last sent the camera.
    sent_to: Option<Camera>,
}

impl FollowedCaster {
    pub(super) fn new(id: Option<PlayerId>) -> Self {
        Self { id, sent_to: None }
    }

    pub(super) fn id(&self) -> Option<PlayerId> {
        self.id
    }
}

pub(super) fn follow(
    mut followed: ResMut<FollowedCaster>,
    mut link: ResMut<Link>,
    mut active: ResMut<ActiveMode>,
    mut rig: ResMut<Rig>,
) {
    let is_wrested = followed.sent_to.is_some_and(|it| it != rig.destination());
    let caster = link.casters().iter().find(|it| Some(it.id) == followed.id && !is_wrested);
    match caster.map(|caster| caster.camera) {
        None => *followed = FollowedCaster::default(),
        Some(None) => {}
        Some(Some(Camera { focus, distance })) => {
            *active = ActiveMode::Map;
            rig.look_at(focus, distance);
            followed.sent_to = Some(rig.destination());
        }
    }
    link.watch_casters(followed.id.is_some());
}

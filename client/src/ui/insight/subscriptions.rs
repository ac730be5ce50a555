//! Asks the server for what the open overlays need, and for nothing while they are closed.

use bevy::prelude::*;
use myriad_protocol::insight::Probe;

use super::Overlays;
use super::debug::View;
use crate::camera::Rig;
use crate::link::Link;
use crate::state::ShownWar;
use crate::ui::watch::Panels;

pub(super) fn ask(
    mut link: ResMut<Link>,
    overlays: Res<Overlays>,
    war: Res<ShownWar>,
    rig: Res<Rig>,
    panels: Res<Panels>,
) {
    let why = overlays.shows_why();
    link.watch_reasoning((why && !panels.hidden).then(|| overlays.subject(&war)));
    let kind = overlays.view.filter(|_| !why && !panels.hidden).and_then(View::probe);
    link.watch_probe(kind.map(|kind| {
        // In steps, so that a moving camera seldom changes the question.
        let reach = ((rig.destination().distance * 0.5) as u32).next_power_of_two();
        let reach = reach.clamp(64, u16::MAX.into()) as u16;
        Probe { kind, team: overlays.team, around: war.nearest_planet(rig.focus()), reach }
    }));
}

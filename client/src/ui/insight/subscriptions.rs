//! Asks the server for what the open overlays need, and for nothing while they are closed.

use bevy::prelude::*;
use myriad_protocol::insight::{Probe, Reasoning};
use myriad_view::WarView;

use crate::camera::Rig;
use crate::link::{Link, MatchSource};
use crate::state::ShownWar;
use crate::ui::open::{Overlays, Panels};

pub(super) fn ask(
    mut link: ResMut<Link>,
    overlays: Res<Overlays>,
    war: Res<ShownWar>,
    rig: Res<Rig>,
    panels: Res<Panels>,
) {
    let why = overlays.shows_why();
    link.watch_reasoning((why && !panels.hidden).then(|| overlays.subject(&war)));
    let kind = overlays.view.filter(|_| !why && !panels.hidden).and_then(|(.., probe)| probe);
    link.watch_probe(kind.map(|kind| {
        // In steps, so that a moving camera seldom changes the question.
        let reach = ((rig.destination().distance * 0.5) as u32).next_power_of_two();
        let reach = reach.clamp(64, u16::MAX.into()) as u16;
        Probe { kind, team: overlays.team, around: war.nearest_planet(rig.focus()), reach }
    }));
}

/// The answer, if it has come.
pub(super) fn reasoning<'a>(
    source: &'a MatchSource,
    war: &WarView,
    of: &Overlays,
) -> Option<&'a Reasoning> {
    source.replica_of(war)?.insight()?.reasoning.get(&of.subject(war))
}

//! Pauses the game for the key and, for a solo player, for as long as a dialog is open.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use myriad_view::rewind::Timeline;
use myriad_view::seats;

use crate::link::{Link, SendRequest};
use crate::settings::Action;
use crate::state::{ShownWar, reset};
use crate::ui::kit::UiLayer;
use crate::ui::open::Dialog;

#[derive(Resource, Default, Deref, DerefMut)]
struct Pauser(seats::Pauser);

pub(super) fn plugin(app: &mut App) {
    let at_war = resource_exists::<Link>.and_then(resource_exists::<ShownWar>);
    app.init_resource::<Pauser>()
        .add_systems(Update, reset::<Pauser>.run_if(resource_removed::<ShownWar>))
        .add_systems(EguiPrimaryContextPass, follow.run_if(at_war).after(UiLayer::Dialogs));
}

fn follow(
    mut actions: MessageReader<Action>,
    (link, war): (Res<Link>, Res<ShownWar>),
    dialog: Res<Dialog>,
    mut pauser: ResMut<Pauser>,
    mut requests: MessageWriter<SendRequest>,
) {
    let Some((phase, me)) = link.phase().zip(link.me()) else { return };
    let is_free = link.rights().pauses_freely && war.command().is_some() && link.outage.is_none();
    // A spectator's key pauses only their own picture.
    for _ in actions.read().filter(|&&it| it == Action::Pause && Timeline::of(&war).is_none()) {
        requests.write(SendRequest(pauser.press_key(phase, is_free)));
    }
    let request = match *dialog {
        Dialog::None => pauser.without_menu(phase, me.id),
        _ => pauser.with_menu(phase, is_free),
    };
    requests.write_batch(request.map(SendRequest));
}

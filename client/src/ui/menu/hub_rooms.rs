//! The rooms that the player's hub lists, in the Join dialog.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui};
use myriad_protocol::control::{Invite, Site};
use myriad_session::{ListedRoom, Network, RoomKind, RoomList};
use myriad_view::words::title;

use crate::settings::Settings;
use crate::ui::kit::{caption, for_display, label, row, scrolling, theme, write};
use crate::ui::parts::invite::hub_field;

/// It follows the list while the dialog is open.
#[derive(Resource, Default)]
pub(super) struct HubRooms(Option<RoomList>);

impl HubRooms {
    /// Gives the link of the room that was clicked. `typed` is the invite in the dialog's field.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        flag: Option<&Site>,
        typed: Option<&Invite>,
    ) -> Option<Invite> {
        ui.horizontal(|ui| {
            ui.label(caption("At a hub"));
            match flag {
                Some(hub) => _ = label(ui, hub.to_string(), 13.0, theme::MUTED),
                None => _ = ui.vertical(|ui| hub_field(ui, settings)),
            }
        });
        let hub = flag.or(settings.hub.as_ref());
        if hub != self.0.as_ref().map(RoomList::hub) {
            self.0 = hub
                .and_then(|hub| Some(RoomList::follow(Network::background().ok()?, hub.clone())));
        }
        let (list, mut chosen) = (self.0.as_ref()?, None);
        match list.latest() {
            None => _ = label(ui, "Asking the hub…", 13.0, theme::MUTED),
            Some(Err(why)) => _ = label(ui, why.to_string(), 13.0, theme::BAD),
            Some(Ok(rooms)) if rooms.is_empty() => {
                label(ui, "It lists no rooms just now.", 13.0, theme::MUTED);
            }
            Some(Ok(rooms)) => {
                scrolling(rooms.len().min(4) as f32 * 30.0).id_salt("hub").show(ui, |ui| {
                    for room in rooms {
                        let link = list.link(&room);
                        if entry(ui, &room, Some(&link) == typed) {
                            chosen = Some(link);
                        }
                    }
                });
            }
        }
        chosen
    }
}

/// True if it is clicked.
fn entry(ui: &mut Ui, room: &ListedRoom, is_chosen: bool) -> bool {
    let (rect, response) = row(ui, 24.0, is_chosen);
    let it = &room.listing;
    let stage = match it.starts_in_seconds {
        Some(seconds) => format!("starts in {seconds} s"),
        None => it.phase.to_string(),
    };
    let owner = if room.kind == RoomKind::Hosted { " · a player's server" } else { "" };
    let detail = format!("{} · {} of {} · {stage}{owner}", title(&it.preset), it.players, it.teams);
    let (painter, detail) = (ui.painter_at(rect), for_display(&detail));
    let taken =
        write(&painter, rect.right_center(), Align2::RIGHT_CENTER, detail, 12.0, theme::MUTED);
    let painter = ui.painter_at(rect.with_max_x(taken.left() - 8.0));
    write(
        &painter,
        rect.left_center(),
        Align2::LEFT_CENTER,
        for_display(&it.name),
        14.0,
        theme::TEXT,
    );
    response.clicked()
}

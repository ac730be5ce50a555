//! The games on the local network, in the Join dialog.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, RichText, Spinner, Ui};
use myriad_lan::{LanError, Listing, Search};
use myriad_protocol::control::Invite;

use crate::ui::kit::{caption, for_display, label, row, scrolling, secondary, theme, write};

/// A search, from when the player asks for one until the dialog closes.
#[derive(Resource, Default)]
pub(super) struct Nearby(Option<Result<Search, LanError>>);

impl Nearby {
    /// Gives the way into the game that was clicked. `typed` is the invite in the dialog's field.
    pub(super) fn show(&mut self, ui: &mut Ui, typed: Option<&Invite>) -> Option<Invite> {
        let mut chosen = None;
        match &mut self.0 {
            None => {
                if ui.add(secondary("Look for games on this network")).clicked() {
                    self.0 = Some(Search::start());
                }
            }
            Some(Err(why)) => _ = ui.label(RichText::new(why.to_string()).color(theme::BAD)),
            Some(Ok(search)) => {
                ui.horizontal(|ui| {
                    ui.label(caption("On this network"));
                    ui.add(Spinner::new().size(10.0).color(theme::MUTED));
                });
                let listings: Vec<_> = search.listings().collect();
                if listings.is_empty() {
                    let hint = "None yet. A host lists a game under Invite, in the lobby.";
                    label(ui, hint, 13.0, theme::MUTED);
                }
                let height = listings.len().min(5) as f32 * 30.0;
                scrolling(height).show(ui, |ui| {
                    for listing in listings {
                        chosen = entry(ui, listing, typed).or(chosen.take());
                    }
                });
            }
        }
        ui.add_space(8.0);
        chosen
    }
}

fn entry(ui: &mut Ui, listing: &Listing, typed: Option<&Invite>) -> Option<Invite> {
    let invite = listing.invite(typed);
    let (rect, response) = row(ui, 24.0, invite.is_some() && invite.as_ref() == typed);
    let (terms, colour) = match invite {
        Some(_) => ("click to choose", theme::GOOD),
        None => ("paste its invite above", theme::MUTED),
    };
    let detail = format!("{} · {terms}", listing.address);
    let taken =
        write(ui.painter(), rect.right_center(), Align2::RIGHT_CENTER, detail, 12.0, colour);
    let painter = ui.painter_at(rect.with_max_x(taken.left() - 8.0));
    let name = for_display(listing.name.as_str());
    write(&painter, rect.left_center(), Align2::LEFT_CENTER, name, 14.0, theme::TEXT);
    invite.filter(|_| response.clicked())
}

//! The menu's list of saved matches.

use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Key, Label, RichText, Ui};
use myriad_local::{SaveKind, SaveListing, Saving};
use myriad_protocol::Tick;
use myriad_view::words::{ago, title};

use crate::link::{LaunchContext, LaunchPlan, SaveFolder, SavedMatch};
use crate::ui::kit::{
    Canvas, Fonts, dialog, for_display, from_the_right, label, muted, scrolling, secondary, theme,
};
use crate::ui::open::Dialog;

/// What the dialog takes besides the list.
const TRIM: f32 = 250.0;
const BUTTONS_WIDTH: f32 = 200.0;

/// Exists while the list is open, so that the folders are read anew each time.
#[derive(Resource)]
pub(super) struct List {
    matches: Vec<SavedMatch>,
    /// The one whose deletion is being asked about.
    deleting: Option<usize>,
    problem: Option<String>,
}

enum Choice {
    GoOn,
    Delete,
}

pub(super) fn read(context: Res<LaunchContext>, mut fonts: ResMut<Fonts>, mut commands: Commands) {
    let profile = context.profile.folder();
    let (matches, problem) = match SavedMatch::list(profile) {
        Ok(matches) => (matches, None),
        Err(cause) => {
            (Vec::new(), Some(format!("Cannot read the saves in {}: {cause}.", profile.display())))
        }
    };
    matches.iter().flat_map(|it| &it.listing.players).for_each(|name| fonts.need(name.as_str()));
    commands.insert_resource(List { matches, deleting: None, problem });
}

pub(super) fn show(
    canvas: Res<Canvas>,
    context: Res<LaunchContext>,
    mut list: ResMut<List>,
    mut open: ResMut<Dialog>,
    mut plans: MessageWriter<LaunchPlan>,
) {
    let (mut close, mut chosen) = (canvas.input(|input| input.key_pressed(Key::Escape)), None);
    let outside = dialog(&canvas, "Saved matches", 660.0, |ui| {
        let about = "A new match shelves the unfinished one here. Each stays until you delete it.";
        label(ui, about, 13.0, theme::MUTED);
        let height = (canvas.content_rect().height() - TRIM).min(420.0);
        scrolling(height).show(ui, |ui| {
            for (index, saved) in list.matches.iter().enumerate() {
                ui.separator();
                chosen = chosen.take().or(line(ui, saved).map(|choice| (index, choice)));
            }
        });
        ui.separator();
        if let Some(problem) = &list.problem {
            label(ui, problem, 13.0, theme::BAD);
        }
        close |= ui.add(secondary("Close")).clicked();
    });
    match chosen {
        Some((index, Choice::GoOn)) => {
            plans.write(plan(&list.matches[index]));
            close = true;
        }
        Some((index, Choice::Delete)) => list.deleting = Some(index),
        None => confirm_deletion(&canvas, &context, &mut list),
    }
    if close || outside {
        *open = Dialog::None;
    }
}

fn plan(saved: &SavedMatch) -> LaunchPlan {
    let name = saved.listing.name.clone();
    let saving = if saved.is_latest { Saving::Resume } else { Saving::Load(name) };
    match saved.folder {
        SaveFolder::Solo => LaunchPlan::Play(saving),
        SaveFolder::Hosted => LaunchPlan::Host(saving),
    }
}

fn confirm_deletion(canvas: &Canvas, context: &LaunchContext, list: &mut List) {
    let Some(index) = list.deleting else { return };
    let (saved, mut is_sure, mut keeps) = (&list.matches[index], false, false);
    let outside = dialog(canvas, "Delete", 420.0, |ui| {
        describe(ui, saved);
        ui.add_space(4.0);
        ui.label("This deletes the save for good.");
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            is_sure = ui.add(secondary("Delete").stroke((1.0, theme::BAD))).clicked();
            keeps = ui.add(secondary("Keep")).clicked();
        });
    });
    if is_sure {
        let deleted = saved.folder.saves(context.profile.folder()).delete(&saved.listing);
        let explain = |cause| format!("Cannot delete {}.save: {cause}.", saved.listing.name);
        list.problem = deleted.err().map(explain);
        if list.problem.is_none() {
            list.matches.remove(index);
        }
    }
    if is_sure || keeps || outside {
        list.deleting = None;
    }
}

fn line(ui: &mut Ui, saved: &SavedMatch) -> Option<Choice> {
    let mut choice = None;
    ui.horizontal(|ui| {
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - BUTTONS_WIDTH);
            describe(ui, saved);
        });
        from_the_right(ui, |ui| {
            ui.add_space(8.0);
            if ui.add(secondary("Delete")).clicked() {
                choice = Some(Choice::Delete);
            }
            let label = if saved.folder == SaveFolder::Solo { "Continue" } else { "Host again" };
            if saved.listing.is_unfinished() && ui.add(secondary(label)).clicked() {
                choice = Some(Choice::GoOn);
            }
        });
    });
    choice
}

fn describe(ui: &mut Ui, SavedMatch { folder, listing, .. }: &SavedMatch) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let heading = RichText::new(heading(listing)).size(15.0).color(Color32::WHITE);
        ui.add(Label::new(heading).truncate());
        let mut details =
            vec![if *folder == SaveFolder::Solo { "Solo" } else { "Hosted" }.to_owned()];
        details.extend(listing.saved_at.map(|seconds| {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            format!("saved {}", ago(now.saturating_sub(Duration::from_secs(seconds))))
        }));
        details.extend((listing.kind == SaveKind::Kept).then(|| format!("{}.save", listing.name)));
        let players: Vec<_> = listing.players.iter().map(|it| for_display(it.as_str())).collect();
        details.extend((!players.is_empty()).then(|| players.join(", ")));
        let details = muted(details.join(" · ")).size(12.0);
        ui.add(Label::new(details).truncate());
        if let Some(problem) = &listing.problem {
            ui.add(Label::new(RichText::new(title(problem)).size(12.0).color(theme::BAD)).wrap());
        }
    });
}

fn heading(listing: &SaveListing) -> String {
    let Some(preset) = listing.preset.as_deref().map(title) else { return "Cannot be read".into() };
    match listing.tick.map(Tick::clock) {
        None => format!("{preset} · not begun"),
        Some(time) if listing.has_ended => format!("{preset} · over at {time}"),
        Some(time) => format!("{preset} · {time}"),
    }
}

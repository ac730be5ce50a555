//! The main menu, and the dialogs between it and a match.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Key, Rect, RichText, Sense, Ui, vec2};
use myriad_local::{SaveListing, Saving};
use myriad_protocol::LESSONS;
use myriad_protocol::control::Invite;

use crate::link::{
    Activity, Disconnect, LaunchContext, LaunchPlan, MenuError, SaveFolder, SavedMatch,
};
use crate::settings::{Settings, SoloMatch};
use crate::ui::kit::{Canvas, Cell, caption, corner, dialog, primary, secondary, theme, write};
use crate::ui::open::Dialog;

/// What there is to go back to.
pub(super) struct Unfinished {
    joined: Option<Invite>,
    solo: Option<SaveListing>,
    hosted: Option<SaveListing>,
    has_others: bool,
}

/// A frame, its dialog, and what was found in the profile then.
type Remembered = Option<(u64, Dialog, Unfinished)>;

/// What an entry of the menu leads to.
enum Way {
    Start(LaunchPlan),
    Open(Dialog),
    Quit,
}

impl Unfinished {
    fn read(context: &LaunchContext) -> Self {
        let profile = context.profile.folder();
        Self {
            joined: context.profile.last_match(),
            solo: SaveFolder::Solo.saves(profile).unfinished_match(),
            hosted: SaveFolder::Hosted.saves(profile).unfinished_match(),
            // The list says why, if it cannot be read.
            has_others: !SavedMatch::list(profile).is_ok_and(|matches| matches.is_empty()),
        }
    }

    /// Each with its title and what it means.
    fn entries(&self, settings: &Settings) -> Vec<(&'static str, String, Way)> {
        use Way::{Open, Quit, Start};
        let yours = |save: &SaveListing| {
            let time = save.tick.unwrap_or_default().clock();
            format!("Your {} match, from {time}", save.preset.as_deref().unwrap_or_default())
        };
        let mut entries = Vec::new();
        if let Some(invite) = &self.joined {
            let seat = format!("Your seat at {}", invite.address());
            entries.push(("Rejoin", seat, Start(LaunchPlan::Join(invite.clone()))));
        }
        if let Some(save) = &self.solo {
            entries.push(("Continue", yours(save), Start(LaunchPlan::Play(Saving::Resume))));
        }
        if let Some(save) = &self.hosted {
            entries.push(("Host again", yours(save), Start(LaunchPlan::Host(Saving::Resume))));
        }
        let (play, survive) = match self.solo {
            Some(_) => ("A new match; yours goes to Saved", "The waves; your match goes to Saved"),
            None => ("In one click, as chosen on the right", "With AI allies, against the waves"),
        };
        let passed = settings.career.lessons.len().min(LESSONS.len());
        let (learn, daily) = (
            format!("{passed} of {} short lessons passed", LESSONS.len()),
            settings.career.daily_line(),
        );
        let host = match self.hosted {
            Some(_) => "A new lobby; your match goes to Saved",
            None => "Choose the map and invite friends",
        };
        let others = [
            ("Play", play, Start(LaunchPlan::Solo(settings.solo.clone()))),
            ("Survive", survive, Start(LaunchPlan::Solo(SoloMatch::of("onslaught")))),
            ("Daily", &daily, Start(LaunchPlan::Solo(SoloMatch::daily()))),
            ("Learn", &learn, Open(Dialog::Course)),
            ("Join", "With a link from a friend, or at a hub", Open(Dialog::Join)),
            ("Host", host, Start(LaunchPlan::Host(Saving::Fresh))),
            ("Watch", "A war between AIs", Start(LaunchPlan::WatchLocal)),
            ("Saved", "Matches that you have put aside", Open(Dialog::Saves)),
            ("Replays", "Your matches, once more", Open(Dialog::Replays)),
            ("Settings", "Name, sound, colours and keys", Open(Dialog::Settings)),
            ("Quit", "", Quit),
        ];
        let others =
            others.into_iter().filter(|it| self.has_others || !matches!(it.2, Open(Dialog::Saves)));
        entries.extend(others.map(|(title, meaning, way)| (title, meaning.into(), way)));
        entries
    }
}

pub(super) fn show(
    canvas: Res<Canvas>,
    (context, settings): (Res<LaunchContext>, Res<Settings>),
    mut open: ResMut<Dialog>,
    mut plans: MessageWriter<LaunchPlan>,
    mut exit: MessageWriter<AppExit>,
    mut remembered: Local<Remembered>,
) {
    // The profile is read each time that the menu comes back, and not on every frame.
    let frame = canvas.cumulative_frame_nr();
    let unfinished = match remembered.take() {
        Some((known, dialog, found)) if frame <= known + 1 && dialog == *open => found,
        _ => Unfinished::read(&context),
    };
    let (entries, can_rejoin) = (unfinished.entries(&settings), unfinished.joined.is_some());
    *remembered = Some((frame, *open, unfinished));

    let inset = canvas.content_rect().width() * 0.07;
    corner("menu", Align2::LEFT_CENTER, vec2(inset, 0.0)).show(&canvas, |ui| {
        ui.set_width(400.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(
            RichText::new("MYRIAD").size(66.0).extra_letter_spacing(17.0).color(Color32::WHITE),
        );
        let motto = caption("A war of many thousand ships").size(12.0).extra_letter_spacing(4.2);
        ui.label(motto.color(theme::ACCENT));
        ui.add_space(34.0);
        // There are up to fourteen, and a low window must hold them.
        let height = ((canvas.content_rect().height() - 200.0) / entries.len() as f32).min(46.0);
        for (index, (title, meaning, way)) in entries.into_iter().enumerate() {
            match entry(ui, height, title, &meaning, index == 0).then_some(way) {
                Some(Way::Start(plan)) => _ = plans.write(plan),
                Some(Way::Open(dialog)) => *open = dialog,
                Some(Way::Quit) => _ = exit.write(AppExit::Success),
                None => {}
            }
        }
        ui.add_space(8.0);
        if can_rejoin && ui.small_button("Forget the match to rejoin").clicked() {
            *remembered = None;
            if let Err(error) = context.profile.forget_match() {
                warn!("cannot forget the last match: {error}");
            }
        }
    });
    let (painter, version) = (canvas.map_painter(), env!("CARGO_PKG_VERSION"));
    let window = Cell(&painter, canvas.content_rect());
    window.write(Align2::LEFT_BOTTOM, [inset, 18.0], version, 11.0, theme::MUTED);
}

fn entry(ui: &mut Ui, height: f32, title: &str, meaning: &str, first: bool) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let lit = ui.ctx().animate_bool(response.id, response.hovered() || response.has_focus());
    let painter = ui.painter();
    painter.rect_filled(rect, 2, theme::RAISED.gamma_multiply(lit * 0.85));
    let bar = Rect::from_min_size(rect.left_center() - vec2(0.0, 13.0), vec2(2.0, 26.0));
    let glow = if first { 1.0 } else { lit };
    painter.rect_filled(bar, 0, theme::LINE.lerp_to_gamma(theme::ACCENT, glow));
    let colour = if first { theme::ACCENT } else { Color32::WHITE };
    Cell(painter, rect).write(
        Align2::LEFT_CENTER,
        [16.0 + lit * 5.0, 0.0],
        title,
        height.min(22.0),
        colour,
    );
    let beside = rect.left_center() + vec2(142.0, 2.0);
    write(painter, beside, Align2::LEFT_CENTER, meaning, 13.0, theme::MUTED);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

pub(super) fn explain_error(canvas: Res<Canvas>, mut menu_error: ResMut<MenuError>) {
    let Some((heading, sentence)) = &menu_error.0 else { return };
    let mut read = canvas.input(|input| input.key_pressed(Key::Escape));
    // A click outside does not close it: that may be the second half of a double click.
    dialog(&canvas, heading, 460.0, |ui| {
        ui.label(RichText::new(sentence).size(15.0));
        ui.add_space(10.0);
        read |= ui.add(primary("OK")).clicked();
    });
    if read {
        menu_error.0 = None;
    }
}

pub(super) fn wait(
    canvas: Res<Canvas>,
    activity: Activity,
    mut disconnects: MessageWriter<Disconnect>,
) {
    let Some(reason) = activity.waiting_for() else { return };
    let inset = canvas.content_rect().width() * 0.07;
    corner("waiting", Align2::LEFT_CENTER, vec2(inset, 0.0)).show(&canvas, |ui| {
        ui.horizontal(|ui| {
            ui.add(egui::Spinner::new().size(20.0).color(theme::ACCENT));
            ui.add(egui::Label::new(RichText::new(reason).size(22.0)).extend());
        });
        ui.add_space(12.0);
        if ui.add(secondary("Cancel")).clicked() {
            disconnects.write(Disconnect::Left);
        }
    });
}

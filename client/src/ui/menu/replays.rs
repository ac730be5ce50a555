//! The menu's list of replays.

use std::time::SystemTime;

use bevy::prelude::*;
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Key, Painter, Rect, TextEdit, Ui, vec2,
};
use myriad_replay::Summary;
use myriad_view::words::{ago, counted, title};

use crate::link::{LaunchContext, ListedReplay, Playback, ReplayList, ReplayRequest};
use crate::ui::kit::{
    Canvas, Fonts, caption, dialog, label, paint_emblem, row, scrolling, secondary, theme, write,
};
use crate::ui::open::Dialog;
use crate::ui::parts::commanders;

const ROW: f32 = 44.0;
/// What the dialog takes besides the list.
const TRIM: f32 = 270.0;
const RIGHT_COLUMN: f32 = 170.0;

/// Exists while the list is open, so that the folders are read anew each time.
#[derive(Resource)]
pub(super) struct List {
    listed: ReplayList,
    typed: String,
    problem: Option<String>,
}

pub(super) fn read(context: Res<LaunchContext>, mut fonts: ResMut<Fonts>, mut commands: Commands) {
    let listed = ReplayList::read(context.profile.folder());
    let summaries = listed.0.iter().filter_map(|entry| entry.contents.as_ref().ok());
    summaries.flat_map(|it| &it.players).for_each(|player| fonts.need(player.name.as_str()));
    commands.insert_resource(List { listed, typed: String::new(), problem: None });
}

pub(super) fn show(
    canvas: Res<Canvas>,
    context: Res<LaunchContext>,
    mut list: ResMut<List>,
    mut open: ResMut<Dialog>,
    mut requests: MessageWriter<ReplayRequest>,
) {
    let (mut close, mut chosen) = (canvas.input(|input| input.key_pressed(Key::Escape)), None);
    let List { listed, typed, problem } = &mut *list;
    let outside = dialog(&canvas, "Replays", 660.0, |ui| {
        if listed.0.is_empty() {
            ui.label("None yet. Every match that you play, host or watch here leaves one.");
        }
        let height = (listed.0.len() as f32 * (ROW + 2.0))
            .min((canvas.content_rect().height() - TRIM).min(460.0));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            scrolling(height).show_rows(ui, ROW, listed.0.len(), |ui, rows| {
                for entry in &listed.0[rows] {
                    chosen = chosen.take().or(line(ui, entry).then(|| entry.file.clone()));
                }
            });
        });
        ui.add_space(6.0);
        let kept = context.profile.folder().join(ReplayList::KEPT);
        ui.label(caption("Another file")).on_hover_text(format!(
            "Files in {} are listed too, and never deleted to make room",
            kept.display()
        ));
        ui.horizontal(|ui| {
            let edit = TextEdit::singleline(typed).hint_text("The path of a .myriad-replay file");
            let field =
                ui.add(edit.desired_width(ui.available_width() - 174.0).margin(vec2(6.0, 7.0)));
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let path = Some(typed.trim().trim_matches(['"', '\''])).filter(|it| !it.is_empty());
            if ui.add_enabled(path.is_some(), secondary("Open")).clicked() || entered {
                chosen = path.map(Into::into);
            }
            close |= ui.add(secondary("Close")).clicked();
        });
        if let Some(problem) = problem {
            label(ui, &*problem, 13.0, theme::BAD);
        }
    });
    if let Some(request) = chosen.map(ReplayRequest::of) {
        *problem = Playback::open(&request).err().map(|error| error.to_string());
        close |= problem.is_none();
        requests.write_batch(problem.is_none().then_some(request));
    }
    if close || outside {
        *open = Dialog::None;
    }
}

fn line(ui: &mut Ui, entry: &ListedReplay) -> bool {
    let (rect, response) = row(ui, ROW, false);
    let (painter, rect) = (ui.painter(), rect.shrink2(vec2(2.0, 4.0)));
    let name = entry.file.file_name().unwrap_or_default().to_string_lossy();
    match &entry.contents {
        Ok(summary) => describe(painter, rect, summary, entry.origin),
        Err(error) => {
            let why = error.to_string().replace(&*entry.file.to_string_lossy(), "It");
            clipped(painter, rect, Align2::LEFT_TOP, name.to_string(), 15.0, theme::MUTED);
            clipped(painter, rect, Align2::LEFT_BOTTOM, why, 12.0, theme::BAD);
        }
    }
    let response = response.on_hover_text(entry.file.to_string_lossy());
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

fn describe(painter: &Painter, rect: Rect, summary: &Summary, origin: &str) {
    let (chart, length) = (&summary.chart, summary.end.clock());
    let teams = counted(chart.seat_ids().len() as u32, "team");
    let heading = format!("{} · {teams} · {length}", title(&chart.preset));
    let left = rect.with_max_x(rect.right() - RIGHT_COLUMN);
    clipped(painter, left, Align2::LEFT_TOP, heading, 15.0, Color32::WHITE);

    let age = SystemTime::now().duration_since(summary.started).unwrap_or_default();
    let mut details = vec![format!("{origin} {}", ago(age))];
    let mut manned: Vec<_> = summary.players.iter().map(|player| player.team).collect();
    manned.dedup();
    let names: Vec<_> = manned.iter().map(|&team| commanders::recorded(summary, team)).collect();
    details.extend((!names.is_empty()).then(|| names.join(", ")));
    details
        .extend([format!("seed {}", chart.seed), format!("{:.1} MB", summary.bytes as f64 / 1e6)]);
    clipped(painter, left, Align2::LEFT_BOTTOM, details.join(" · "), 12.0, theme::MUTED);

    let say = |text: String, colour| {
        write(painter, rect.right_top(), Align2::RIGHT_TOP, text, 14.0, colour)
    };
    match summary.outcome.as_ref().map(|outcome| &outcome.winners[..]) {
        Some(&[winner, ref allies @ ..]) => {
            let allies = if allies.is_empty() { "" } else { " and allies" };
            let name = title(&chart.team(winner).name);
            let text = say(format!("{name}{allies} won"), theme::team_text(chart, winner));
            paint_emblem(painter, text.left_center() - vec2(10.0, 0.0), 5.0, chart, winner);
        }
        Some([]) if chart.outsider().is_some() => {
            _ = say(format!("Held out for {length}"), theme::TEXT)
        }
        Some([]) => _ = say("A draw".into(), theme::TEXT),
        None => _ = say("Undecided".into(), theme::MUTED),
    }
    if let Some(flaw) = summary.flaws().first() {
        let note = title(flaw.heading());
        write(painter, rect.right_bottom(), Align2::RIGHT_BOTTOM, note, 12.0, theme::ACCENT);
    }
}

/// One line in a corner of `rect`, which ends in an ellipsis if it is too long.
fn clipped(
    painter: &Painter,
    rect: Rect,
    corner: Align2,
    text: String,
    size: f32,
    colour: Color32,
) {
    let mut job = LayoutJob::simple_singleline(text, FontId::proportional(size), colour);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let line = painter.layout_job(job);
    painter.galley(corner.align_size_within_rect(line.size(), rect).min, line, colour);
}

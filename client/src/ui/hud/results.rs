//! The end screen: who won and how, the turning points, the final figures, the graphs, and the rematch.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, RichText, Ui, vec2};
use myriad_protocol::Epoch;
use myriad_protocol::control::Request;
use myriad_view::standings::{Verdict, turning_points};

use crate::link::{KeepReplay, Link, MatchSource, Revisit};
use crate::state::ShownWar;
use crate::ui::kit::{
    BAR_HEIGHT, Canvas, EDGE, caption, corner, heading, label, primary, secondary, sheet, theme,
};
use crate::ui::open::{Dialog, Panels};
use crate::ui::parts::{events, graphs, scores};

/// The height of all but the table and the graphs.
const WORDS_AND_BUTTONS: f32 = 116.0;

pub(super) fn show(
    (canvas, war): (Res<Canvas>, Res<ShownWar>),
    source: MatchSource,
    panels: Res<Panels>,
    mut dialog: ResMut<Dialog>,
    mut keep: MessageWriter<KeepReplay>,
    mut revisit: Revisit,
    mut put_away: Local<Option<Epoch>>,
) {
    let Some(verdict) = Verdict::of(&war).filter(|_| panels.report.is_none()) else {
        return;
    };
    if *put_away == Some(war.epoch) {
        let lift = if source.playback.is_some() { BAR_HEIGHT + EDGE } else { 0.0 };
        let area = corner("results button", Align2::CENTER_BOTTOM, vec2(0.0, EDGE + lift));
        if area.show(&canvas, |ui| ui.add(primary("Results"))).inner.clicked() {
            *put_away = None;
        }
        return;
    }
    sheet(&canvas, "results", |ui, height| {
        let (text, tone) = verdict.heading();
        heading(ui, &text, theme::tone(&war.chart, tone));
        ui.label(RichText::new(verdict.story(&war)).size(15.0));
        let (height, top) = (height - WORDS_AND_BUTTONS, ui.cursor().top());
        let points = turning_points(&war);
        if !points.is_empty() {
            ui.label(caption("Turning points: click one to see it again"));
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (event, words) in
                points.iter().filter_map(|it| Some((it, it.sentence(&war.chart)?)))
            {
                if let Some(planet) = events::line(ui, &war, (event, words), 12.5) {
                    revisit.go(&war, &source, event.tick, planet);
                }
            }
        });
        scores::table(ui, &war, &source, height * 0.4);
        let left = height - (ui.cursor().top() - top);
        graphs::row(ui, &war, war.history.graphs(), left.min(260.0));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let asked = source.link.as_ref().and_then(|link| link.me()).is_some_and(|me| me.ready);
            if war.team.is_some() && ui.add_enabled(!asked, primary(verdict.encore(&war))).clicked()
            {
                revisit.ask(Request::Rematch);
            }
            if ui.add(secondary("See the map")).clicked() {
                *put_away = Some(war.epoch);
            }
            if let Some(link) = &source.link {
                if link.rights().pauses_freely && ui.add(secondary("Take back a minute")).clicked()
                {
                    revisit.ask(Request::TakeBack);
                }
                keep.write_batch(keep_button(ui, link));
            }
            if ui.add(secondary("Leave")).clicked() {
                *dialog = Dialog::Leave;
            }
            let next =
                source.link.as_ref().and_then(|link| link.next_start()).map(|(text, _)| text);
            label(ui, next.unwrap_or_default(), 12.5, theme::MUTED);
        });
    });
}

/// A server in this process has recorded into the profile already.
fn keep_button(ui: &mut Ui, link: &Link) -> Option<KeepReplay> {
    link.recorded().filter(|_| !link.is_local())?;
    let progress = link.download_progress().map(|share| format!("Fetching, {:.0}%", share * 100.0));
    let button = secondary(progress.as_deref().unwrap_or("Keep the replay"));
    ui.add_enabled(progress.is_none(), button).clicked().then_some(KeepReplay)
}

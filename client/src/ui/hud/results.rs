//! The end screen: who won and how, the final figures, the graphs, and the rematch.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, RichText, vec2};
use myriad_protocol::control::Request;
use myriad_protocol::{Ending, Epoch, Outcome};

use crate::link::{Link, MatchSource, SendRequest};
use crate::state::ShownWar;
use crate::ui::kit::{BAR_HEIGHT, Canvas, EDGE, corner, heading, primary, secondary, sheet, theme};
use crate::ui::open::{Dialog, Panels};
use crate::ui::parts::{graphs, scores};
use crate::words::minutes;

/// The height of all but the table and the graphs.
const WORDS_AND_BUTTONS: f32 = 116.0;

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    source: MatchSource,
    panels: Res<Panels>,
    mut dialog: ResMut<Dialog>,
    mut requests: MessageWriter<SendRequest>,
    mut put_away: Local<Option<Epoch>>,
) {
    let Some(outcome) = war.state.standing.outcome.as_ref().filter(|_| panels.report.is_none())
    else {
        return;
    };
    if *put_away == Some(war.epoch) {
        let lift = if source.playback.is_some() { BAR_HEIGHT + EDGE } else { 0.0 };
        corner("results button", Align2::CENTER_BOTTOM, vec2(0.0, EDGE + lift)).show(
            &canvas,
            |ui| {
                if ui.add(primary("Results")).clicked() {
                    *put_away = None;
                }
            },
        );
        return;
    }
    sheet(&canvas, "results", |ui, height| {
        let (verdict, colour) = verdict(&war, outcome);
        heading(ui, &verdict, colour);
        ui.label(RichText::new(story(&war, outcome)).size(15.0));
        let (height, top) = (height - WORDS_AND_BUTTONS, ui.cursor().top());
        scores::table(ui, &war, &source, height * 0.55);
        let left = height - (ui.cursor().top() - top);
        graphs::row(ui, &war, war.history.graphs(), left.min(260.0));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let asked = source.link.as_ref().and_then(|link| link.me()).is_some_and(|me| me.ready);
            if war.team.is_some() && ui.add_enabled(!asked, primary("Rematch")).clicked() {
                requests.write(SendRequest(Request::Rematch));
            }
            if ui.add(secondary("See the map")).clicked() {
                *put_away = Some(war.epoch);
            }
            if ui.add(secondary("Leave")).clicked() {
                *dialog = Dialog::Leave;
            }
            let next = source.link.as_deref().map(what_next).unwrap_or_default();
            ui.label(RichText::new(next).size(12.5).color(theme::MUTED));
        });
    });
}

fn verdict(war: &ShownWar, outcome: &Outcome) -> (String, Color32) {
    if let Some(survival) = &war.state.survival {
        return (super::onslaught::verdict(survival), theme::ACCENT);
    }
    match (outcome.winners.first(), war.team) {
        (None, _) => ("Draw".into(), theme::TEXT),
        (_, Some(own)) if outcome.winners.contains(&own) => ("Victory".into(), theme::GOOD),
        (_, Some(_)) => ("Defeat".into(), theme::BAD),
        (Some(&winner), None) => {
            (format!("{} wins", war.team_name(winner)), theme::team_text(&war.chart, winner))
        }
    }
}

fn story(war: &ShownWar, outcome: &Outcome) -> String {
    if let Some(survival) = &war.state.survival {
        return super::onslaught::story(survival);
    }
    let time = minutes(outcome.at.seconds() as u32);
    let names: Vec<String> = outcome.winners.iter().map(|&team| war.team_name(team)).collect();
    let who = match &names[..] {
        [] => return format!("Nobody was ahead at {time}."),
        [one] => one.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    };
    match outcome.ended_by {
        Ending::Conquest => format!("{who} took the last rival planet at {time}."),
        Ending::Surrender => format!("{who} won at {time}, when the last rival gave up."),
        Ending::Domination => {
            format!("{who} held the galaxy through the countdown, and won at {time}.")
        }
        Ending::Clock => format!("{who} had the most planets when time ran out at {time}."),
        _ => format!("{who} won at {time}."),
    }
}

fn what_next(link: &Link) -> String {
    let players = link.members().filter(|member| member.team.is_some());
    let (willing, all) = (players.clone().filter(|member| member.ready).count(), players.count());
    match link.lobby().and_then(|lobby| lobby.deadline) {
        Some(deadline) => format!("Next match in {} s", link.seconds_until(deadline)),
        None if willing > 0 => format!("{willing} of {all} want a rematch"),
        None => String::new(),
    }
}

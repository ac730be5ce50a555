//! What cannot wait, at the top of the map: the link, a pause, the victory countdown and alerts.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Color32, Response, RichText, Stroke, vec2};
use myriad_protocol::control::Phase;

use super::top_bar;
use crate::{
    camera::Rig,
    command::{
        Alerts, Tool,
        alerts::{Concern, MOST_SHOWN},
    },
    controls::Action,
    link::Link,
    settings::Settings,
    ui::{Canvas, theme, widgets::corner, words::minutes},
    war::War,
};

/// The deadline is announced from this many seconds before it.
const LAST_MINUTES: u32 = 120;

pub(super) fn show(
    canvas: Res<Canvas>,
    (war, link): (Res<War>, Res<Link>),
    (alerts, tool, settings): (Res<Alerts>, Res<Tool>, Res<Settings>),
    mut rig: ResMut<Rig>,
) {
    let mut notices = link_notices(&link);
    notices.extend(match_notice(&war));
    if *tool == Tool::Ping {
        notices.push(("Click the map to ping it for your allies.".into(), theme::ACCENT));
    }
    // One area each, so that the map can be clicked beside and between them.
    let mut top = top_bar::HEIGHT + 8.0;
    let mut banner = |text: RichText, key: String, colour: Color32| -> Response {
        let area = corner(&format!("banner at {top:.0}"), Align2::CENTER_TOP, vec2(0.0, top));
        let shown = area.show(&canvas, |ui| {
            let button = if key.is_empty() {
                Button::new(text)
            } else {
                Button::new((text, RichText::new(key).size(10.0).color(theme::MUTED)))
            };
            ui.add(
                button
                    .fill(theme::GLASS)
                    .stroke(Stroke::new(1.0, colour))
                    .wrap_mode(bevy_egui::egui::TextWrapMode::Extend),
            )
        });
        top += shown.inner.rect.height() + 3.0;
        shown.inner
    };
    for (text, colour) in notices {
        banner(RichText::new(text).size(16.0).color(colour), String::new(), colour);
    }
    for (index, alert) in alerts.current.iter().take(MOST_SHOWN).enumerate() {
        let colour = match alert.concern {
            Concern::Won => theme::GOOD,
            Concern::Inbound => theme::ACCENT,
            Concern::Attacked | Concern::BeingCaptured | Concern::Lost => theme::BAD,
        };
        let key = if index == 0 { settings.keys.label(Action::LatestAlert) } else { String::new() };
        if banner(RichText::new(&alert.text).size(13.5).color(colour), key, theme::LINE).clicked() {
            rig.visit(war.place(alert.planet));
        }
    }
}

fn link_notices(link: &Link) -> Vec<(String, Color32)> {
    if matches!(link.link(), myriad_session::Link::Reconnecting(_)) {
        let cover = if link.team().is_some() { " The autopilot is covering for you." } else { "" };
        return vec![(format!("Connection lost. Reconnecting…{cover}"), theme::BAD)];
    }
    let mut notices = Vec::new();
    if let Some(Phase::Paused { by, until }) = link.phase() {
        let who = link.member(by).map(|member| format!(" by {}", member.name)).unwrap_or_default();
        notices.push((
            format!("Paused{who}. Resumes in {} s.", link.seconds_until(until)),
            Color32::WHITE,
        ));
    }
    if let Some(status) = link.status().filter(|status| status.overloaded) {
        notices.push((
            format!(
                "The server cannot keep up: the game runs at {:.0}% speed.",
                status.speed * 100.0
            ),
            theme::ACCENT,
        ));
    }
    notices
}

fn match_notice(war: &War) -> Option<(String, Color32)> {
    let standing = Some(&war.state.standing).filter(|standing| standing.outcome.is_none())?;
    if let Some(countdown) = standing.countdown {
        let time = minutes(war.seconds_until(countdown.ends));
        let leaders: Vec<_> = war
            .chart
            .team_ids()
            .filter(|&team| war.chart.team(team).alliance == countdown.alliance)
            .collect();
        return Some(match (war.team, &leaders[..]) {
            (Some(own), _) if leaders.contains(&own) => {
                (format!("Hold your planets: you win in {time}"), theme::GOOD)
            }
            (_, &[team]) => (
                format!("{} wins in {time}", war.chart.team(team).name),
                theme::team_text(&war.chart, team),
            ),
            _ => (
                format!("{} and allies win in {time}", war.chart.team(*leaders.first()?).name),
                theme::ACCENT,
            ),
        });
    }
    if war.team.is_some() && war.command().is_none() {
        return Some((
            "Your team is out. Stay and watch, or take over an AI's team.".into(),
            theme::BAD,
        ));
    }
    let left = war.seconds_until(standing.deadline?);
    (left <= LAST_MINUTES)
        .then(|| (format!("Most planets wins in {}", minutes(left)), theme::ACCENT))
}

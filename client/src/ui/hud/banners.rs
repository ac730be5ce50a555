//! What cannot wait, at the top of the map: the link, a pause and the victory countdown.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Label, RichText, Stroke, vec2};
use myriad_protocol::{
    Delay, Ticks,
    control::{Phase, Presence},
};

use super::top_bar;
use crate::{
    command::Tool,
    link::Link,
    stage::Clock,
    ui::{Canvas, theme, widgets::corner},
    war::War,
    words::minutes,
};

/// The deadline is announced from this many seconds before it.
const LAST_MINUTES: u32 = 120;

/// A shorter gap in the snapshots is flown through without a word.
const STALL_MS: f64 = 1500.0;

/// How far down the banners reach.
#[derive(Resource, Default)]
pub(super) struct Ceiling(pub(super) f32);

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<War>,
    link: Option<Res<Link>>,
    tool: Res<Tool>,
    clock: Res<Clock>,
    mut ceiling: ResMut<Ceiling>,
) {
    let mut notices = link.as_ref().map(|link| link_notices(link, &clock)).unwrap_or_default();
    if war.command().is_some_and(|team| war.state.teams[team.index()].unattended)
        && link.as_ref().and_then(|link| link.me()).is_some_and(|me| me.presence == Presence::Idle)
    {
        notices.push((
            "You seem to be away, so the autopilot is in full command. Click to take over.".into(),
            theme::TEXT,
        ));
    }
    notices.extend(war.state.delay.map(delay_notice));
    notices.extend(match_notice(&war));
    notices.extend(super::onslaught::announcement(&war));
    if *tool == Tool::Ping {
        notices.push(("Click the map to ping it for your allies.".into(), theme::ACCENT));
    }
    ceiling.0 = top_bar::HEIGHT + 4.0;
    for (index, (text, colour)) in notices.into_iter().enumerate() {
        let area = corner(&format!("banner {index}"), Align2::CENTER_TOP, vec2(0.0, ceiling.0));
        let shown = area.interactable(false).show(&canvas, |ui| {
            let frame =
                theme::glass().stroke(Stroke::new(1.0, colour)).inner_margin(vec2(12.0, 4.0));
            frame.show(ui, |ui| {
                ui.add(Label::new(RichText::new(text).size(16.0).color(colour)).extend())
            })
        });
        ceiling.0 += shown.response.rect.height() + 3.0;
    }
}

fn link_notices(link: &Link, clock: &Clock) -> Vec<(String, Color32)> {
    if let myriad_session::Link::Reconnecting(why) = link.link() {
        if why.is_restart() {
            return vec![("The server has stopped for now. Waiting for it…".into(), theme::ACCENT)];
        }
        let cover = if link.team().is_some() { " The autopilot is covering for you." } else { "" };
        return vec![(format!("Connection lost. Reconnecting…{cover}"), theme::BAD)];
    }
    let mut notices = Vec::new();
    if clock.delay_ms() < -STALL_MS {
        notices.push(("Waiting for the server…".into(), theme::ACCENT));
    }

    if link.phase() == Some(Phase::HELD) {
        notices.push(("Paused by the server's admin.".into(), Color32::WHITE));
    } else if let Some(Phase::Paused { by, until }) = link.phase() {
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

fn delay_notice(Delay { behind, starts_in }: Delay) -> (String, Color32) {
    let time = |span: Ticks| minutes(span.seconds().ceil() as u32);
    let notice = format!("Delayed by {} while people play", time(behind));
    match starts_in {
        Ticks(0) => (notice, theme::MUTED),
        wait => (format!("{notice}. The picture starts in {}", time(wait)), theme::ACCENT),
    }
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
                format!("{} wins in {time}", war.team_name(team)),
                theme::team_text(&war.chart, team),
            ),
            _ => (
                format!("{} and allies win in {time}", war.team_name(*leaders.first()?)),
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

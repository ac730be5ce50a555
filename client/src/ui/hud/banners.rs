//! What cannot wait, at the top of the map: the link, a pause, an applicant, the victory countdown.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Color32, Label, RichText, Sense, Stroke, pos2, vec2};
use myriad_protocol::control::{Phase, Presence, Request};
use myriad_protocol::{Delay, Ticks};

use crate::command::Tool;
use crate::keyboard::Keyboard;
use crate::link::{Disconnect, Link, Outage, SendRequest};
use crate::settings::{Action, Settings};
use crate::stage::Clock;
use crate::state::ShownWar;
use crate::ui::kit::{Canvas, Ceiling, TOP_BAR_HEIGHT, corner, theme};
use crate::ui::parts::consent::Cards;
use crate::words::minutes;

/// The deadline is announced from this many seconds before it.
const LAST_MINUTES: u32 = 120;

/// A shorter gap in the snapshots is flown through without a word.
const STALL_MS: f64 = 1500.0;

const CARD_WIDTH: f32 = 440.0;

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    link: Option<Res<Link>>,
    (tool, clock): (Res<Tool>, Res<Clock>),
    (settings, keyboard): (Res<Settings>, Res<Keyboard>),
    mut ceiling: ResMut<Ceiling>,
    mut requests: MessageWriter<SendRequest>,
    mut disconnects: MessageWriter<Disconnect>,
) {
    ceiling.0 = TOP_BAR_HEIGHT + 4.0;
    let mut notices = Vec::new();
    if let Some(link) = &link {
        if let Some(outage) = link.outage {
            let offer = outage.is_stop.then_some("Leave");
            if ceiling.hang(&canvas, "outage", outage_notice(link, outage), offer) {
                disconnects.write(Disconnect::Left);
            }
            return;
        }
        if link.rights().is_waiting {
            let notice = ("This match waits for its players.".into(), theme::ACCENT);
            let offer = link.rights().starts_anew.then_some("Shelve it and start a new one");
            if ceiling.hang(&canvas, "waiting match", notice, offer) {
                requests.write(SendRequest(Request::Rematch));
            }
        }
        let resumes = war.command().filter(|_| !keyboard.in_dialog);
        notices = link_notices(link, &clock, resumes.map(|_| settings.keys.label(Action::Pause)));
    }
    if war.command().is_some_and(|team| war.state.teams[team.index()].unattended)
        && link.as_ref().and_then(|link| link.me()).is_some_and(|me| me.presence == Presence::Idle)
    {
        notices.push((
            "You seem to be away, so the autopilot is in full command. Click to take over.".into(),
            theme::TEXT,
        ));
    }
    notices.extend(war.state.delay.map(|delay| delay_notice(delay, war.state.is_withheld())));
    notices.extend(match_notice(&war));
    notices.extend(super::onslaught::announcement(&war));
    if *tool == Tool::Ping {
        notices.push(("Click the map to ping it for your allies.".into(), theme::ACCENT));
    }
    for (index, notice) in notices.into_iter().enumerate() {
        ceiling.hang(&canvas, &format!("banner {index}"), notice, None);
    }
}

pub(super) fn ask_for_consent(
    canvas: Res<Canvas>,
    link: Res<Link>,
    mut cards: Cards,
    mut ceiling: ResMut<Ceiling>,
    mut requests: MessageWriter<SendRequest>,
) {
    let top = pos2(canvas.content_rect().center().x, ceiling.0);
    ceiling.0 += cards.show(&canvas, &link, (top, CARD_WIDTH), &mut requests);
}

impl Ceiling {
    /// Adds a banner below the others. True if its button was clicked.
    fn hang(
        &mut self,
        canvas: &Canvas,
        name: &str,
        (text, colour): (String, Color32),
        button: Option<&str>,
    ) -> bool {
        let area = corner(name, Align2::CENTER_TOP, vec2(0.0, self.0));
        let shown = area.interactable(button.is_some()).show(canvas, |ui| {
            let frame =
                theme::glass().stroke(Stroke::new(1.0, colour)).inner_margin(vec2(12.0, 4.0));
            let label = Label::new(RichText::new(text).size(16.0).color(colour)).extend();
            let contents = frame.show(ui, |ui| match button {
                None => ui.add(label).clicked(),
                Some(button) => {
                    let row = ui.horizontal(|ui| {
                        ui.add(label);
                        ui.add(Button::new(button).sense(Sense::CLICK)).clicked()
                    });
                    row.inner
                }
            });
            contents.inner
        });
        self.0 += shown.response.rect.height() + 3.0;
        shown.inner
    }
}

fn outage_notice(link: &Link, outage: Outage) -> (String, Color32) {
    if outage.is_stop {
        let left = minutes(outage.seconds_left());
        return (
            format!("The server has stopped. You rejoin if it is back within {left}."),
            theme::ACCENT,
        );
    }
    let cover = if link.team().is_some() { " The autopilot is covering for you." } else { "" };
    (format!("Connection lost. Reconnecting…{cover}"), theme::BAD)
}

fn link_notices(link: &Link, clock: &Clock, pause_key: Option<String>) -> Vec<(String, Color32)> {
    let mut notices = Vec::new();
    if clock.delay_ms() < -STALL_MS {
        notices.push(("Waiting for the server…".into(), theme::ACCENT));
    }

    notices.extend(pause_notice(link, pause_key).map(|notice| (notice, Color32::WHITE)));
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

/// `key` is the one that would end the pause now, if any would.
fn pause_notice(link: &Link, key: Option<String>) -> Option<String> {
    let phase @ Phase::Paused { by, until } = link.phase()? else { return None };
    let who = link.member(by).map(|member| format!(" by {}", member.name)).unwrap_or_default();
    Some(match phase {
        Phase::HELD => "Paused by the server's admin.".into(),
        _ if !phase.is_open_ended() => {
            format!("Paused{who}. Resumes in {} s.", link.seconds_until(until))
        }
        _ => key.map_or(format!("Paused{who}."), |key| format!("Paused. Press {key} to go on.")),
    })
}

fn delay_notice(Delay { behind, starts_in }: Delay, is_withheld: bool) -> (String, Color32) {
    let [behind, wait] = [behind, starts_in].map(|span| minutes(span.seconds().ceil() as u32));
    let notice = format!("Delayed by {behind} while people play");
    match starts_in {
        _ if is_withheld => (
            format!("Spectators are {behind} behind, so the map is empty for {wait} more of play"),
            theme::ACCENT,
        ),
        Ticks(0) => (notice, theme::MUTED),
        _ => (format!("{notice}. The picture starts in {wait}"), theme::ACCENT),
    }
}

fn match_notice(war: &ShownWar) -> Option<(String, Color32)> {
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
        return Some(("Your team is out. You can stay and watch.".into(), theme::BAD));
    }
    let left = war.seconds_until(standing.deadline?);
    (left <= LAST_MINUTES)
        .then(|| (format!("Most planets wins in {}", minutes(left)), theme::ACCENT))
}

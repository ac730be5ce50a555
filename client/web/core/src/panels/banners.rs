//! What is said unasked: banners, questions of consent, alerts, and a newcomer's hint.

use std::time::Duration;

use myriad_protocol::control::{Applicant, Phase, Presence};
use myriad_protocol::{PlanetId, PlayerId};
use myriad_view::notices::banners;
use myriad_view::notices::hints::{HintKeys, touch_wording, wording};
use myriad_view::seats::consent_question;
use serde::Serialize;
use tsify::Tsify;
use web_time::Instant;

use crate::command::{Act, Ask, Preferences};
use crate::parts::{Choice, Phrase, Tone};
use crate::viewer::{Play, Viewer};

/// A shorter gap in the snapshots is flown through without a word.
const STALL: Duration = Duration::from_millis(1500);
/// Of questions, and of alerts. More would bury the map.
const MOST_SHOWN: usize = 3;

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Notices {
    banners: Vec<Banner>,
    questions: Vec<Question>,
    alerts: Vec<Alert>,
    hint: Option<String>,
    are_hints_over: bool,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Banner {
    phrase: Phrase,
    offer: Option<Choice>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Question {
    player: PlayerId,
    text: String,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Alert {
    planet: PlanetId,
    phrase: Phrase,
}

impl Notices {
    pub(super) fn of(viewer: &Viewer, now: Instant) -> Self {
        let play = viewer.play.as_ref();
        let alerts = play.iter().flat_map(|play| &play.alerts.current).map(|alert| Alert {
            planet: alert.planet,
            phrase: Phrase::new(&alert.text, alert.concern.tone().into()),
        });
        let applicants = viewer.session.rights().applicants.iter();
        let questions = applicants.filter_map(|&applicant| question(viewer, applicant));
        Self {
            banners: all_banners(viewer, now),
            questions: questions.take(MOST_SHOWN).collect(),
            alerts: alerts.take(MOST_SHOWN).collect(),
            hint: (play.filter(|_| viewer.outage.is_none()))
                .and_then(|it| hint(it, viewer.preferences)),
            are_hints_over: play.is_some_and(|play| play.tutorial.is_over()),
        }
    }
}

impl Banner {
    fn new(phrase: impl Into<Phrase>, offer: Option<Choice>) -> Self {
        Self { phrase: phrase.into(), offer }
    }
}

fn all_banners(viewer: &Viewer, now: Instant) -> Vec<Banner> {
    let session = &viewer.session;
    if let Some(outage) = &viewer.outage {
        let waits = outage.waits_until.map(|it| it.saturating_duration_since(now).as_secs() as u32);
        let is_playing = viewer.play.as_ref().is_some_and(|play| play.war.command().is_some());
        return vec![Banner::new(banners::outage(waits, is_playing), None)];
    }
    let mut shown = Vec::new();
    if let Some(application) = &viewer.application {
        // To ask for the place that one has takes the wish back.
        let stay = session.team().map_or(Ask::Spectate, |own| Ask::Sit(Some(own)));
        let phrase = Phrase::new(&application.said, Tone::Warning);
        shown.push(Banner::new(phrase, Some(Choice::new("Cancel", stay))));
    }
    if session.rights().is_waiting {
        let offer = session.rights().starts_anew.then(|| Choice::new("Start anew", Ask::Rematch));
        shown.push(Banner::new(Phrase::new(banners::WAITS_FOR_PLAYERS, Tone::Warning), offer));
    }
    shown.extend(viewer.play.iter().flat_map(|play| war_banners(viewer, play, now)));
    shown
}

fn war_banners(viewer: &Viewer, play: &Play, now: Instant) -> Vec<Banner> {
    let (session, war, mut shown) = (&viewer.session, &play.war, Vec::new());
    let mut tell = |phrase: Phrase, offer| shown.push(Banner::new(phrase, offer));
    match session.phase() {
        Some(phase @ Phase::Paused { by, until }) => {
            let by = session.member(by).map(|member| &member.name);
            let phrase = banners::pause(phase, by, viewer.seconds_until(until, now), None);
            let may_resume = war.command().is_some() && phase != Phase::HELD;
            tell(phrase.into(), may_resume.then(|| Choice::new("Resume", Act::Pause)));
        }
        Some(Phase::Playing) if now - play.stepped > STALL && !session.rights().is_waiting => {
            tell(Phrase::new(banners::WAITS_FOR_SERVER, Tone::Warning), None);
        }
        _ => {}
    }
    if let Some(status) = session.status().filter(|status| status.overloaded) {
        tell(banners::overload(status.speed).into(), None);
    }
    if war.command().is_some_and(|team| war.state.teams[team.index()].unattended)
        && session.me().is_some_and(|me| me.presence == Presence::Idle)
    {
        tell(Phrase::new(banners::IDLE, Tone::Normal), None);
    }
    banners::of_war(war).for_each(|phrase| tell(phrase.into(), None));
    shown
}

fn question(viewer: &Viewer, Applicant { player, wish }: Applicant) -> Option<Question> {
    let session = viewer.outage.is_none().then_some(&viewer.session)?;
    // Isolated, so that a right-to-left name cannot reorder the sentence.
    let name = format!("\u{2068}{}\u{2069}", session.member(player)?.name);
    Some(Question {
        player,
        text: consent_question(session.chart()?, session.team(), &name, wish)?,
    })
}

fn hint(play: &Play, preferences: Preferences) -> Option<String> {
    let is_wanted = preferences.shows_hints && play.war.command().is_some();
    let lesson = play.tutorial.lesson().filter(|_| is_wanted)?;
    let keys = HintKeys { role: "C".into(), rally: "R".into(), select_all: "Ctrl+A".into() };
    Some(match preferences.uses_touch {
        true => touch_wording(lesson, &play.war),
        false => wording(lesson, &play.war, &keys),
    })
}

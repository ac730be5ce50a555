//! One war on screen, with what the player has selected and been warned of in it.

use glam::Vec3;
use myriad_protocol::{Order, OrderRefusal, Replica, Source, TeamId};
use myriad_view::WarView;
use myriad_view::news::{Alerts, NewsTracker};
use myriad_view::notices::hints::Tutorial;
use myriad_view::orders::Selection;
use myriad_view::seats::Pauser;
use myriad_view::sound::{self, Alarm};
use web_time::Instant;

use super::director::Director;
use super::speaker::Speaker;
use crate::command::{Act, Target, Tool};

pub(crate) struct Play {
    pub(crate) war: WarView,
    /// When its latest snapshot came.
    pub(crate) stepped: Instant,
    pub(crate) selection: Selection,
    pub(crate) tool: Option<Tool>,
    pub(crate) aim: Option<Target>,
    pub(crate) alerts: Alerts,
    pub(crate) tutorial: Tutorial,
    /// While it has the camera.
    pub(crate) director: Option<Director>,
    pub(super) pauser: Pauser,
    news: NewsTracker,
    alarm: Alarm,
    began: Instant,
}

/// What an act needs of the session or the page.
pub(super) enum Effect {
    Order(Order),
    Refusal(String),
    Visit(Vec3),
    Pause,
}

impl Play {
    pub(super) fn new(war: WarView, now: Instant) -> Self {
        Self {
            director: war.team.is_none().then(|| Director::establishing(now)),
            war,
            stepped: now,
            selection: Selection::default(),
            tool: None,
            aim: None,
            alerts: Alerts::default(),
            tutorial: Tutorial::default(),
            pauser: Pauser::default(),
            news: NewsTracker::default(),
            alarm: Alarm::default(),
            began: now,
        }
    }

    pub(super) fn step(&mut self, replica: &Replica, now: Instant, speaker: &mut Speaker) {
        self.war.catch_up(replica);
        (self.war.now, self.stepped) = (self.war.tick.into(), now);
        self.selection.follow(&self.war);
        if !self.war.follows_on() {
            (self.alerts, self.news) = Default::default();
        }
        let news = self.news.review(&self.war);
        self.alerts.review(&self.war, &news);
        let alarm = self.alarm.review(&self.alerts, (now - self.began).as_secs_f64());
        let sound = sound::of_news(&self.war, news.iter().map(|it| &it.what));
        sound.into_iter().chain(alarm).for_each(|sound| speaker.play(sound));
        if self.war.command().is_some() {
            self.tutorial.follow(&self.war, std::iter::empty());
        }
        self.director.iter_mut().for_each(|director| director.film(&self.war, now));
    }

    pub(super) fn reseat(&mut self, team: Option<TeamId>) {
        self.war.team = team;
        self.selection.things.clear();
        (self.tool, self.director) = (None, None);
    }

    pub(super) fn act(&mut self, act: Act, now: Instant) -> Option<Effect> {
        let Self { war, selection, .. } = self;
        match act {
            Act::Select(thing) => {
                selection.pick(thing, false);
                // With no order to give, one picks a planet only to learn of it.
                if war.command().is_none() && matches!(thing, Source::Planet(_)) {
                    self.tool = Some(Tool::Inspect);
                }
            }
            Act::Toggle(thing) => selection.pick(thing, true),
            Act::SelectBox { things, adds } => selection.pick_own(war, things.into_iter(), adds),
            Act::SelectAll => selection.things = war.own_planets().map(Source::Planet).collect(),
            Act::Deselect => {
                selection.things.clear();
                self.tool
                    .take_if(|tool| !matches!(tool, Tool::Autopilot | Tool::Buy | Tool::Truces));
            }
            Act::NextFleet => {
                return Some(Effect::Visit(
                    selection.next_fleet(war)?.position(&war.chart, war.now),
                ));
            }
            Act::Share(share) => selection.share = share,
            Act::Timing(timing) => selection.timing = timing,
            Act::Tool(tool) => self.tool = Some(tool).filter(|&tool| Some(tool) != self.tool),
            Act::CloseTool => self.tool = None,
            Act::Aim(target) => self.aim = target,
            Act::SkipHint => self.tutorial.skip(self.tutorial.lesson()?),
            Act::Direct(is_on) => self.director = is_on.then(|| Director::of_the_action(war, now)),
            _ if war.command().is_none() => {}
            Act::Target(Target { planet, timing }) => {
                let order = match self.tool {
                    Some(Tool::Rally) => selection.rally(war, Some(planet)),
                    _ => selection.send(war, planet, timing.unwrap_or(selection.timing)),
                };
                return Some(self.conclude(order));
            }
            Act::StopRally => return Some(self.conclude(self.selection.rally(&self.war, None))),
            Act::Recall => return Some(self.conclude(self.selection.recall(&self.war))),
            Act::Release => return Some(self.conclude(self.selection.release(&self.war))),
            Act::Give(order) => return Some(Effect::Order(order)),
            Act::Pause => return Some(Effect::Pause),
        }
        None
    }

    /// An order that can be given closes the tool that led to it.
    fn conclude(&mut self, order: Result<Order, OrderRefusal>) -> Effect {
        match order {
            Ok(order) => {
                self.tool.take_if(|tool| matches!(tool, Tool::Send | Tool::Rally));
                self.aim = None;
                Effect::Order(order)
            }
            Err(why) => Effect::Refusal(why.explain(&self.war.chart)),
        }
    }
}

//! Answers viewers' questions about the simulation: once for all who ask the same, and not at all
//! while nobody asks.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::time::Duration;

use bytes::Bytes;
use myriad_protocol::insight::{Finding, Probe};
use myriad_protocol::{TICKS_PER_SECOND, TeamId, Tick, Ticks};

/// How often an answer is renewed, in real time.
const PERIOD: Duration = Duration::from_millis(450);
/// The most answers that one snapshot works out. Further questions wait their turn.
const ANSWERS_PER_SNAPSHOT: usize = 3;
/// How often every team's reasoning is noted for a replay, in game time.
const STANDING_PERIOD: Ticks = Ticks(2 * TICKS_PER_SECOND);
/// The most of a viewer's rate that answers take, and of a replay's.
const VIEWERS_SHARE: f32 = 0.2;
const REPLAYS_SHARE: f32 = 0.03;

/// What a viewer wants to know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inquiry {
    pub reasoning: Option<TeamId>,
    pub probe: Option<Probe>,
}

/// What only the simulation can answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    Reasoning(TeamId),
    /// With the team of whoever asks.
    Probe(Probe, Option<TeamId>),
}

#[derive(Default)]
pub(crate) struct Findings(BTreeMap<Question, Answers>);

#[derive(Default)]
struct Answers {
    /// A new question is due at once, but not before those that have been waiting.
    due: Duration,
    /// Oldest first. Those who watch with a delay get the answers of their own time.
    frames: VecDeque<(Tick, Bytes)>,
}

/// One viewer's or one replay's questions, each with the answer that it last got.
pub(crate) struct Subscription {
    asked: Vec<(Question, Option<Bytes>)>,
    share: f32,
    /// In bytes. An answer cannot be split, so it is sent on credit and paid off afterwards.
    debt: f32,
    /// Recent bytes per snapshot.
    pub cost: f32,
}

impl Findings {
    /// Call it once a snapshot. The reasoning of `teams` is kept up, asked for or not. Viewers are
    /// at the `shown` ticks, whose end is the present.
    pub(crate) fn renew<'a>(
        &mut self,
        subscriptions: impl Iterator<Item = &'a Subscription>,
        teams: impl Iterator<Item = TeamId>,
        shown: Range<Tick>,
        now: Duration,
        answer: impl Fn(Question) -> Option<Finding>,
    ) {
        let asked: BTreeSet<_> = subscriptions.flat_map(|it| &it.asked).map(|it| it.0).collect();
        let standing: BTreeSet<_> = teams.map(Question::Reasoning).collect();
        let Range { start: hindmost, end: tick } = shown;
        self.0.retain(|question, _| asked.contains(question) || standing.contains(question));
        for &question in asked.union(&standing) {
            let new = || Answers { due: now, ..Answers::default() };
            let frames = &mut self.0.entry(question).or_insert_with(new).frames;
            while frames.get(1).is_some_and(|next| next.0 <= hindmost) {
                frames.pop_front();
            }
        }

        let is_due = |it: &Question| now >= self.0[it].due;
        let mut due: Vec<_> = asked.into_iter().filter(is_due).collect();
        due.sort_by_key(|question| self.0[question].due);
        due.truncate(ANSWERS_PER_SNAPSHOT);
        let noted = |question: &Question| self.0[question].frames.back().map(|it| it.0);
        let is_stale = |it: &Question| noted(it).is_none_or(|at| tick.since(at) >= STANDING_PERIOD);
        due.extend(standing.into_iter().min_by_key(noted).filter(is_stale));
        for question in due {
            let shelf = self.0.entry(question).or_default();
            shelf.due = now + PERIOD;
            shelf.frames.pop_back_if(|last| last.0 == tick);
            shelf.frames.extend(answer(question).map(|finding| (tick, finding.to_frame().into())));
        }
    }

    fn answer(&self, question: Question, until: Tick) -> Option<&Bytes> {
        let frames = &self.0.get(&question)?.frames;
        frames.iter().rfind(|(tick, _)| *tick <= until).map(|(_, frame)| frame)
    }
}

impl Subscription {
    pub(crate) fn for_viewer() -> Self {
        Self { asked: Vec::new(), share: VIEWERS_SHARE, debt: 0.0, cost: 0.0 }
    }

    pub(crate) fn for_replay(teams: impl Iterator<Item = TeamId>) -> Self {
        let asked = teams.map(|team| (Question::Reasoning(team), None)).collect();
        Self { asked, share: REPLAYS_SHARE, ..Self::for_viewer() }
    }

    /// `own` is the team that the viewer plays for. It then learns of no other.
    pub(crate) fn ask(&mut self, inquiry: Inquiry, own: Option<TeamId>) {
        let team = inquiry.reasoning.filter(|&team| own.is_none_or(|own| own == team));
        let probe = inquiry.probe.map(|probe| Probe { team: own.or(probe.team), ..probe });
        let questions = [team.map(Question::Reasoning), probe.map(|it| Question::Probe(it, own))];
        let had = |question| self.asked.iter().find(|it| it.0 == question).cloned();
        self.asked =
            questions.into_iter().flatten().map(|it| had(it).unwrap_or((it, None))).collect();
    }

    /// The frames of the answers that are news, as far as its share of `rate` allows. Call it once
    /// a snapshot, with the bytes that a snapshot may take on average.
    pub(crate) fn news(&mut self, findings: &Findings, until: Tick, rate: f32) -> Vec<u8> {
        let (mut frames, mut served) = (Vec::new(), 0);
        self.debt = (self.debt - rate * self.share).max(0.0);
        if self.debt == 0.0 {
            for (question, had) in &mut self.asked {
                served += 1;
                if let Some(new) =
                    findings.answer(*question, until).filter(|&it| Some(it) != had.as_ref())
                {
                    frames.extend_from_slice(had.insert(new.clone()));
                    break;
                }
            }
            // So that on a thin link, one question cannot starve the others.
            self.asked.rotate_left(served);
            self.debt = frames.len() as f32;
        }
        self.cost += (frames.len() as f32 - self.cost) * 0.1;
        frames
    }

    /// The replica has been reset, and has lost its answers.
    pub(crate) fn forget(&mut self) {
        self.asked.iter_mut().for_each(|(_, had)| *had = None);
    }

    /// All the answers that it has had, for a full state.
    pub(crate) fn recall(&self) -> impl Iterator<Item = u8> {
        self.asked.iter().flat_map(|(_, had)| had.iter().flat_map(|frame| frame.iter().copied()))
    }
}

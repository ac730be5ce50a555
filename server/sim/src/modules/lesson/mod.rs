//! The lesson module: leads the first team through a list of steps, and gives it the match after the
//! last. It speaks through a mod's board, which every client shows already.

mod goal;
mod places;

use legion::system;
use myriad_protocol::control::Name;
use myriad_protocol::text::Line;
use myriad_protocol::{
    Autopilot, Empires, Ending, ModBoard, ModBoards, ModText, Order, Outcome, Share, Source,
    Strategic, TeamId, Tick, Ticks, Timing,
};
use serde::{Deserialize, Serialize};

use self::goal::Goal;
use self::places::Places;
use crate::Command;
use crate::constants::MatchConstants;
use crate::module::{Draft, Installer, Module, Outbox, Stage};
use crate::random::Purpose;
use crate::scenario::near;
use crate::ships::Launch;
use crate::toml_file::{Fault, require, within};

const PUPIL: TeamId = TeamId(0);
/// A step stays up for long enough to be read, even if it is done already.
const READING: Ticks = Ticks(3 * Ticks::SECOND.0);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LessonRules {
    title: String,
    steps: Vec<Step>,
    moral: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    say: String,
    until: Goal,
    raid: Option<Raid>,
}

/// Ships that the nearest rival is given when a step begins, and that attack after a while.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Raid {
    ship: String,
    count: u16,
    after_seconds: u16,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Progress {
    step: usize,
    /// When the step began, and the places that it names. `None` until it has.
    begun: Option<(Tick, Places)>,
}

impl Module for LessonRules {
    fn is_on(&self) -> bool {
        !self.steps.is_empty()
    }

    fn install(&self, installer: &mut Installer) {
        installer.insert(self.clone());
        installer.keep("lesson.progress", Progress::default());
        installer.keep("lesson.board", ModBoards(vec![ModBoard::new(Name::lossy(&self.title))]));
        installer.publish::<ModBoards>();
        installer.add(Stage::Aftermath, teach_system()).every(Ticks::SECOND).after("judge");
    }

    fn check(&self) -> Result<(), Fault> {
        let mut raids = self.steps.iter().filter_map(|step| step.raid.as_ref());
        raids.try_for_each(|raid| within(raid.count, 1.0, 10_000.0, "lesson.steps"))?;
        require(self.steps.len() <= 32, "lesson.steps", "has over 32 entries")
    }

    fn draft(&self, draft: &mut Draft) -> Result<(), String> {
        let is_known = |name: &String| draft.chart.ship_types.iter().any(|it| it.name == *name);
        let mut ships = self.steps.iter().filter_map(|step| Some(&step.raid.as_ref()?.ship));
        let stranger = ships.find(|name| !is_known(name));
        stranger.map_or(Ok(()), |name| {
            Err(format!("a raid of `lesson.steps` names {name:?}, which is no ship"))
        })
    }
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
fn teach(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] rules: &LessonRules,
    #[resource] empires: &Empires,
    #[resource] view: &mut Strategic,
    #[resource] progress: &mut Progress,
    #[resource] boards: &mut ModBoards,
    #[resource] launches: &mut Outbox<Launch>,
    #[resource] commands: &mut Outbox<Command>,
) {
    let (chart, board) = (&*constants.chart, &mut boards.0[0]);
    let mut order = |team, order| commands.send(Command::Order { team, author: None, order });
    if *now == Tick(0) {
        // Or an autopilot would do what the pupil is asked to, or spoil it.
        let switches = |team| Autopilot { economy: team == PUPIL, ..Autopilot::OFF };
        chart.seat_ids().for_each(|team| order(team, Order::Autopilot(switches(team))));
    }
    if view.standing.outcome.is_some() {
        return;
    }
    let Some(step) = rules.steps.get(progress.step) else {
        board.verdict = Some(ModText::lossy(&rules.moral));
        let outcome = Outcome { winners: vec![PUPIL], ended_by: Ending::Mod, at: *now };
        return view.standing.outcome = Some(outcome);
    };
    let Some((began, places)) = progress.begun else {
        let places = Places::of(constants, view);
        let text = places.fill_in(&step.say, chart, view);
        let text = format!("{} of {}. {text}", progress.step + 1, rules.steps.len());
        board.banner = Some(ModText::lossy(&text));
        board.marks = places.named_in(&step.say).map(|it| (it, Line::lossy("here"))).collect();
        if let Some((raid, team)) = step.raid.as_ref().zip(view.owner(places.rival)) {
            let kind = constants.figures.ship_named(&raid.ship).expect("the draft has checked it");
            let mut random = constants.random(0, *now, Purpose::Muster);
            let positions = (0..raid.count).map(|_| near(constants, places.rival, &mut random));
            positions.for_each(|at| launches.send(Launch::new(team, kind, at, places.rival)));
        }
        return progress.begun = Some((*now, places));
    };
    let delay = step.raid.as_ref().map(|raid| u32::from(raid.after_seconds).max(1));
    let strikes = began + Ticks(delay.unwrap_or(0) * Ticks::SECOND.0);
    if let Some(team) = view.owner(places.rival).filter(|&it| *now == strikes && it != PUPIL) {
        let (from, to) = (vec![Source::Planet(places.rival)], places.front);
        order(team, Order::Send { from, share: Share::All, to, timing: Timing::Now });
    }
    if *now >= strikes + READING && step.until.is_met(constants, view, empires, places) {
        *progress = Progress { step: progress.step + 1, begun: None };
    }
}

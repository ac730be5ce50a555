//! Ends offers and truces when their time is up, and turns fleets back from a closed border.
//!
//! Making them is an order, and is in `orders`. They are kept in the strategic view.

use legion::system;
use myriad_protocol::{
    Diplomacy, Fleet, FleetTask, Order, Relation, Source, Stance, Strategic, Tick, Ticks,
};

use crate::constants::MatchConstants;
use crate::module::{Installer, Stage};
use crate::schedule::Outbox;
use crate::{Command, Scenario};

/// `None` in a match without diplomacy.
pub(crate) fn at_the_start(constants: &MatchConstants) -> Option<Diplomacy> {
    let rules = &constants.figures.diplomacy;
    (rules.enabled && constants.scenario == Scenario::Fresh).then(|| Diplomacy {
        term: Ticks::from_seconds(rules.truce_seconds),
        warning: Ticks::from_seconds(rules.warning_seconds),
        ..Diplomacy::default()
    })
}

pub(crate) fn install(installer: &mut Installer, constants: &MatchConstants) {
    if at_the_start(constants).is_some() {
        installer.schedule.next_module();
        installer.add(Stage::Aftermath, keep_truces_system()).every(Ticks::SECOND).after("judge");
    }
}

#[system]
fn keep_truces(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] view: &mut Strategic,
    #[resource] commands: &mut Outbox<Command>,
) {
    let Strategic { diplomacy: Some(diplomacy), teams, .. } = view else { return };
    let until = *now + Ticks::from_seconds(constants.figures.diplomacy.answer_seconds);
    diplomacy.relations.retain_mut(|relation| {
        if relation.stance == Stance::Offered && relation.until <= *now {
            *relation = Relation { stance: Stance::Refused, since: *now, until, ..*relation };
        }
        *now < relation.until
            && [relation.from, relation.to].iter().all(|it| !teams[it.index()].defeated)
    });
    // A planet on a fleet's way may have gone to a partner since the truce was made.
    let trespasses = |it: &Fleet| {
        it.task != FleetTask::Retreating && view.truce_over(it.next, it.team).is_some()
    };
    for (&id, &Fleet { team, author, .. }) in view.fleets.iter().filter(|(_, it)| trespasses(it)) {
        commands.send(Command::Order {
            team,
            author,
            order: Order::Recall { from: vec![Source::Fleet(id)] },
        });
    }
}

//! Decides whether a test passed, failed, or proves nothing.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::text::counted;
use super::{AllFigures, Check, RunLog, load};
use crate::Plan;
use crate::figures::Counts;
use crate::shared::{LAST_WORD_TIMEOUT, SETTLE_TIMEOUT};
use crate::tally::{Mishap, Tally};

/// A thread that is busier than this holds its bots back, and the server then sends them less.
const MAX_BUSY: f64 = 0.9;
/// A war may stand still for less than this in all, so that one hiccup only lowers its speed.
const MAX_STANDSTILL_S: f64 = 2.0;
/// A bot that goes this long without a snapshot of a running war is not being served.
const MAX_SNAPSHOT_GAP_S: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Pass,
    Fail,
    /// The figures say nothing about the server.
    Invalid,
}

/// What kept a test from passing, and so what bounds a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Limit {
    /// Nothing did.
    Ceiling,
    /// The server refused a bot, stalled, or missed a requirement.
    Server,
    /// The server could not be reached, or stopped.
    Outage,
    Generator,
    /// The asked load was not put on a running war of the asked size.
    Load,
    NoSamples,
    Interrupt,
}

pub(super) struct Judgement {
    pub(super) limit: Limit,
    pub(super) reasons: Vec<String>,
    pub(super) checks: Vec<Check>,
}

/// Faults that no generator can cause come first. Then comes whatever makes the figures worthless,
/// and only then are the figures judged.
pub(super) fn judge(
    plan: &Plan,
    figures: &AllFigures,
    tally: &Tally,
    course: &RunLog,
) -> Judgement {
    let (values, mishaps) = (figures.to_value(), &tally.mishaps);
    let (mut checks, mut unsampled, mut missed) = (Vec::new(), Vec::new(), Vec::new());
    for requirement in &plan.requirements {
        let (path, value) = (&requirement.path, requirement.figure(&values));
        let met = value.is_some_and(|value| requirement.admits(value));
        match value {
            None => unsampled.push(format!("{path} has no samples to check {requirement} on.")),
            Some(value) if !met => missed.push(format!("Missed {requirement}: it was {value}.")),
            Some(_) => {}
        }
        checks.push(Check { require: requirement.to_string(), value, met });
    }

    let lost = mishaps.iter().filter(|(mishap, _)| !matches!(mishap, Mishap::NoSeat(_)));
    let everybody_lost = lost.map(|(_, bots)| bots).sum::<u32>() >= plan.healthy();
    let (measured, planned) = (course.measured.as_secs_f64(), plan.duration.as_secs_f64());
    let interruption = format!("Interrupted after {measured:.1} s of a {planned} s measurement.");
    let at_fault = if everybody_lost { Limit::Outage } else { Limit::Server };
    let findings = [
        (at_fault, faults(plan, figures, mishaps, course)),
        (Limit::Interrupt, Vec::from_iter(course.interrupted.then_some(interruption))),
        (Limit::Generator, Vec::from_iter(saturation(plan, figures))),
        (Limit::Server, losses(&figures.healthy.counts)),
        (Limit::Server, losses(&figures.light.counts)),
        (Limit::Load, load::shortfalls(plan, tally, course.completed)),
        (Limit::Server, Vec::from_iter(stall(figures))),
        (Limit::NoSamples, Vec::from_iter(emptiness(plan, figures))),
        (Limit::NoSamples, unsampled),
        (Limit::Server, missed),
    ];
    let first = findings.iter().find(|(_, reasons)| !reasons.is_empty());
    let limit = first.map_or(Limit::Ceiling, |&(limit, _)| limit);
    // Whatever else went wrong, a second run would be wasted on the wrong load too.
    let told = findings.into_iter().filter(|&(kind, _)| kind == limit || kind == Limit::Load);
    let reasons = told.flat_map(|(_, reasons)| reasons).collect();
    Judgement { limit, reasons, checks }
}

fn faults(
    plan: &Plan,
    figures: &AllFigures,
    mishaps: &BTreeMap<Mishap, u32>,
    course: &RunLog,
) -> Vec<String> {
    let describe = |(mishap, &bots): (&Mishap, &u32)| {
        let bots = counted(bots.into(), "bot");
        match mishap {
            Mishap::NotAdmitted(why) => format!("{bots} could not join: {why}"),
            // Twice the bots, because a connection may still count while its successor is made.
            Mishap::TurnedAway => format!(
                "The server turned {bots} away as too many connections. All bots come from one \
                 address, so start it with --max-per-address {}; --max-connections may need \
                 raising too.",
                plan.bots() * 2
            ),
            Mishap::NoSeat(why) => format!("{bots} got no seat: {why}"),
            Mishap::CutOff(why) => format!("{bots} lost the server: {why}"),
            Mishap::Silence => format!(
                "The server stopped answering: {bots} still waited for it {} s after the test.",
                LAST_WORD_TIMEOUT.as_secs()
            ),
        }
    };
    let groups = [&figures.healthy, &figures.light, &figures.slow, &figures.stalled];
    let total = |count: fn(&Counts) -> u64| groups.iter().map(|group| count(&group.counts)).sum();
    let too_late = format!(
        "had no war to measure {} s after the ramp; start the match, or use --autostart",
        SETTLE_TIMEOUT.as_secs()
    );
    let counted_faults = [
        (course.never_settled.into(), "bot", too_late.as_str()),
        (total(|counts| counts.decode_errors), "message", "could not be decoded"),
        (total(|counts| counts.checksum_mismatches), "page", "differed from the server's"),
    ];
    mishaps.iter().map(describe).chain(sentences(counted_faults)).collect()
}

fn losses(counts: &Counts) -> Vec<String> {
    let codes = Vec::from_iter(counts.drops_by_code.keys().map(String::as_str)).join(", ");
    sentences([
        (counts.unexpected_drops, "connection", &format!("broke ({codes})")),
        (counts.orders_unanswered, "order", "went unanswered"),
    ])
    .collect()
}

fn stood_still(figures: &AllFigures) -> bool {
    figures.stood_still_s > 0.0
        && figures.stood_still_s >= MAX_STANDSTILL_S.min(figures.measured_s / 2.0)
}

fn stall(figures: &AllFigures) -> Option<String> {
    let AllFigures { stood_still_s, measured_s, .. } = *figures;
    if stood_still(figures) {
        return Some(format!(
            "The server stalled: the war stood still for {stood_still_s:.1} s of {measured_s:.1} s."
        ));
    }
    let gap_s = [&figures.healthy, &figures.light]
        .iter()
        .filter_map(|it| it.snapshot_gap_ms.max)
        .reduce(f64::max)?
        / 1000.0;
    (gap_s >= measured_s.clamp(MAX_STANDSTILL_S, MAX_SNAPSHOT_GAP_S))
        .then(|| format!("A bot went without a snapshot for {gap_s:.1} s."))
}

fn sentences<const N: usize>(counts: [(u64, &str, &str); N]) -> impl Iterator<Item = String> {
    let occurred = counts.into_iter().filter(|&(count, ..)| count > 0);
    occurred.map(|(count, noun, what)| format!("{} {what}.", counted(count, noun)))
}

fn saturation(plan: &Plan, figures: &AllFigures) -> Option<String> {
    let (lag, limit) = (figures.generator_lag_ms, plan.max_lag.as_secs_f64() * 1000.0);
    let late = |ms: f64, at| format!("its timers ran {ms:.0} ms late at the {at}");
    let busy = |share: f64| format!("one of its threads was {:.0}% busy", share * 100.0);
    // To bots that were held up themselves, any war seems to have stood still.
    let explains_standstill =
        |ms: f64| stood_still(figures) && ms / 1000.0 > figures.stood_still_s / 2.0;
    // A packet waits its turn several times on its way to a bot, so a steady lag counts for more.
    let symptom = (lag.p99.filter(|&ms| ms > limit).map(|ms| late(ms, "99th percentile")))
        .or(lag.p50.filter(|&ms| ms > limit / 10.0).map(|ms| late(ms, "median")))
        .or(figures.generator_busy.filter(|&share| share > MAX_BUSY).map(busy))
        .or(lag.max.filter(|&ms| explains_standstill(ms)).map(|ms| late(ms, "worst")))?;
    Some(format!(
        "The load generator was saturated ({symptom}); use fewer bots, or a bigger or quieter \
         computer."
    ))
}

fn emptiness(plan: &Plan, figures: &AllFigures) -> Option<String> {
    let gave_no_order = plan.players > 0 && figures.healthy.order_ack_ms.count == 0;
    let causes = [
        (figures.healthy.snapshot_age_ms.count == 0, "No snapshot arrived"),
        (figures.server_speed.is_none_or(|speed| speed == 0.0), "No game time passed"),
        (figures.server_tick_ms.count == 0, "The server reported no tick"),
        (gave_no_order, "The players gave no order"),
    ];
    let (_, cause) = causes.into_iter().find(|&(holds, _)| holds)?;
    Some(format!("{cause}, so there are no samples; measure a running match for longer."))
}

impl Limit {
    pub(super) fn verdict(self) -> Verdict {
        match self {
            Self::Ceiling => Verdict::Pass,
            Self::Server | Self::Outage => Verdict::Fail,
            Self::Generator | Self::Load | Self::NoSamples | Self::Interrupt => Verdict::Invalid,
        }
    }
}

impl Verdict {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Pass => 0,
            Self::Fail => 1,
            Self::Invalid => 3,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Invalid => "invalid",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdict on a sound run that was to keep real time, after `spoil` has had its way.
    fn verdict(spoil: impl FnOnce(&mut AllFigures)) -> Verdict {
        let requirements = vec!["server_speed>=0.99".parse().unwrap()];
        let plan = Plan { spectators: 1, requirements, ..Plan::default() };
        let mut figures =
            AllFigures { server_speed: Some(1.0), measured_s: 30.0, ..AllFigures::default() };
        (figures.healthy.snapshot_age_ms.count, figures.server_tick_ms.count) = (1, 1);
        spoil(&mut figures);
        judge(&plan, &figures, &Tally::default(), &RunLog::default()).limit.verdict()
    }

    #[test]
    fn only_a_sound_run_passes() {
        assert_eq!(verdict(|_| ()), Verdict::Pass);
        assert_eq!(verdict(|f| f.stalled.counts.unexpected_drops = 1), Verdict::Pass);
        assert_eq!(verdict(|f| f.server_speed = Some(0.9)), Verdict::Fail);
        assert_eq!(verdict(|f| f.healthy.counts.unexpected_drops = 1), Verdict::Fail);
        assert_eq!(verdict(|f| f.light.counts.unexpected_drops = 1), Verdict::Fail);
        assert_eq!(verdict(|f| f.light.snapshot_gap_ms.max = Some(10_000.0)), Verdict::Fail);
        assert_eq!(verdict(|f| f.healthy.counts.orders_unanswered = 1), Verdict::Fail);
        assert_eq!(verdict(|f| f.healthy.counts.decode_errors = 1), Verdict::Fail);
        assert_eq!(verdict(|f| f.slow.counts.checksum_mismatches = 1), Verdict::Fail);
        assert_eq!(verdict(|f| f.stood_still_s = 1.5), Verdict::Pass);
        assert_eq!(verdict(|f| f.stood_still_s = 2.0), Verdict::Fail);
        assert_eq!(verdict(|f| (f.stood_still_s, f.measured_s) = (1.5, 2.0)), Verdict::Fail);
        assert_eq!(verdict(|f| f.healthy.snapshot_gap_ms.max = Some(10_000.0)), Verdict::Fail);
        assert_eq!(verdict(|f| f.server_speed = Some(0.0)), Verdict::Invalid);
        assert_eq!(verdict(|f| f.server_speed = None), Verdict::Invalid);
        assert_eq!(verdict(|f| f.generator_lag_ms.p50 = Some(11.0)), Verdict::Invalid);
        assert_eq!(verdict(|f| f.generator_busy = Some(0.95)), Verdict::Invalid);
    }

    #[test]
    fn bots_that_were_held_up_do_not_blame_the_server() {
        let held_up = |ms| verdict(|f| (f.stood_still_s, f.generator_lag_ms.max) = (5.0, Some(ms)));
        assert_eq!([held_up(4900.0), held_up(200.0)], [Verdict::Invalid, Verdict::Fail]);
    }

    #[test]
    fn a_saturated_generator_excuses_slowness_but_not_a_wrong_replica() {
        let saturated = |spoil: fn(&mut AllFigures)| {
            verdict(|figures| {
                figures.generator_lag_ms.p99 = Some(101.0);
                spoil(figures);
            })
        };
        assert_eq!(saturated(|f| f.server_speed = Some(0.5)), Verdict::Invalid);
        assert_eq!(saturated(|f| f.healthy.counts.checksum_mismatches = 1), Verdict::Fail);
    }
}

//! Finds the most spectators with which a test still passes.

use std::io;

use crate::report::{Limit, MaxSearch, Trial};
use crate::{Observer, Plan, Report, TestedServer, Verdict, run};

/// What a trial must meet when the plan sets no requirements of its own.
const DEFAULT_REQUIREMENTS: [&str; 2] = ["server_speed>=0.98", "snapshot_age_ms.p99<500"];

/// Repeats `plan`, doubling its spectators up to `ceiling` and then bisecting to within 5%.
///
/// The report is that of the largest trial that passed or, if none did, of the last. A search that
/// an invalid trial has ended is [`Verdict::Invalid`] too: it found only a lower bound.
pub fn find_max(
    plan: &Plan,
    ceiling: u16,
    target: &TestedServer,
    observer: &mut impl Observer,
) -> io::Result<Report> {
    let mut plan = Plan { spectators: plan.spectators.min(ceiling).max(1), ..plan.clone() };
    if plan.requirements.is_empty() {
        let parse = |text: &str| text.parse().expect("the defaults name real figures");
        plan.requirements = DEFAULT_REQUIREMENTS.map(parse).into();
    }
    let (mut bounds, mut trials, mut best) = (Bounds::default(), Vec::new(), None);
    let (mut limit, mut why) = (Limit::Ceiling, Vec::new());
    let last = loop {
        let report = run(&plan, target, observer)?;
        observer.tried(&report);
        trials.push(Trial::of(&report));
        if report.verdict == Verdict::Pass {
            bounds.passed = plan.spectators;
            best = Some(report.clone());
        } else {
            bounds.failed = Some(plan.spectators);
            (limit, why) = (report.limit, report.reasons.clone());
        }
        // Fewer bots do not bring back a server that has gone, or a war that has.
        let is_over = matches!(limit, Limit::Interrupt | Limit::Outage | Limit::Load);
        match bounds.next(ceiling).filter(|_| !is_over) {
            Some(spectators) => plan.spectators = spectators,
            None => break report,
        }
    };
    let search = MaxSearch { spectators: bounds.passed, limited_by: limit, trials };
    Ok(best.unwrap_or(last).concluding(search, why))
}

/// The most spectators that have passed, and the fewest that have not.
#[derive(Default)]
struct Bounds {
    passed: u16,
    failed: Option<u16>,
}

impl Bounds {
    fn next(&self, ceiling: u16) -> Option<u16> {
        match self.failed {
            None => (self.passed < ceiling).then(|| self.passed.saturating_mul(2).min(ceiling)),
            Some(failed) => {
                let close_enough = failed - self.passed <= (self.passed / 20).max(1);
                (!close_enough).then(|| self.passed.midpoint(failed))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_ends_within_a_twentieth_of_any_capacity() {
        for capacity in 0..=1100 {
            let (mut bounds, mut trials, mut next) = (Bounds::default(), 0, Some(16));
            while let Some(spectators) = next {
                match spectators <= capacity {
                    true => bounds.passed = spectators,
                    false => bounds.failed = Some(spectators),
                }
                (next, trials) = (bounds.next(1000), trials + 1);
            }
            let best = capacity.min(1000);
            assert!((best - best / 20..=best).contains(&bounds.passed), "{capacity}");
            assert!(trials <= 12, "{trials} trials for {capacity}");
        }
    }
}

//! Says in what ways a test did not put the asked load on a running war of the asked size.

use super::text::counted;
use crate::Plan;
use crate::figures::Counts;
use crate::tally::{Lapse, Tally};

/// A sentence for each way.
pub(super) fn shortfalls(plan: &Plan, tally: &Tally, was_measured: bool) -> Vec<String> {
    let lapses = tally.lapses.iter().map(|&lapse| explain(lapse).to_owned());
    lapses.chain(size(plan, tally, was_measured)).chain(orders(&tally.healthy.counts)).collect()
}

fn explain(lapse: Lapse) -> &'static str {
    match lapse {
        Lapse::Left => {
            "The match waits for players who have left, and bots do not play in it. Test a server \
             with a --data-dir of its own."
        }
        Lapse::Lobby => {
            "The server was in its lobby during the measurement; start it with --autostart, or add \
             --players."
        }
        Lapse::Paused => "The match was paused during the measurement.",
        Lapse::Ended => {
            "The server showed its end screen during the measurement; a war with --ships never ends."
        }
        Lapse::Replaced => "The match went back or gave way to another during the measurement.",
        Lapse::Delayed => {
            "Spectators were on a delayed feed; start the server with --spectator-delay 0."
        }
        Lapse::Unseated => "A player had no seat during the measurement, and so gave no orders.",
        Lapse::Defeated => {
            "A player's team was out of the match, and so took no orders; no team loses a war with \
             --ships."
        }
    }
}

fn size(plan: &Plan, tally: &Tally, was_measured: bool) -> Option<String> {
    let asked = plan.ships?;
    match tally.server.ships_min.into_iter().chain(tally.ships_before_sitting).min() {
        Some(ships) if plan.is_too_small(ships) => Some(format!(
            "The war had only {}, and --ships asked for {asked}.",
            counted(ships.into(), "ship")
        )),
        None if was_measured => Some(
            "No bot saw the whole war, so --ships cannot be checked; under fog, that takes a \
             spectator and --spectator-delay 0."
                .into(),
        ),
        _ => None,
    }
}

/// Some orders are always overtaken by events, and a bot that is rejoining gives none.
fn orders(counts: &Counts) -> Option<String> {
    let Counts { orders_applied: applied, orders_refused: refused, .. } = *counts;
    let Counts { orders_unanswered: unanswered, orders_skipped: skipped, .. } = *counts;
    let due = counts.orders_sent + skipped;
    let commonest = counts.refusals_by_code.iter().max_by_key(|&(_, count)| count);
    let commonest = commonest.map(|(code, _)| format!(" (most often as {code})"));
    (2 * applied < due).then(|| {
        format!(
            "Only {applied} of {} took effect: {refused} refused{}, {unanswered} unanswered, \
             {skipped} skipped.",
            counted(due, "order"),
            commonest.unwrap_or_default()
        )
    })
}

//! With whom a commander wants a truce, and for how long.

use myriad_protocol::insight::Reason;
use myriad_protocol::{Funds, Gift, Order, Overture, Stance, TeamId, Ticks, Tribute};

use super::Commander;
use crate::ai::TeamView;

/// A tribute wins its favour for this long, if it is of this much.
const GRATITUDE: Ticks = Ticks(120 * Ticks::SECOND.0);
const WORTHY_TRIBUTE: u64 = 3000;
const WORTHY_FLEET: u32 = 200;
/// With more than this in its treasury, it has some to spare.
const RICHES: u64 = 60_000;
/// A side leads with this many planets more than any other.
const LEAD: u32 = 2;

fn sum(funds: Funds) -> u64 {
    funds.into_iter().map(u64::from).sum()
}

impl Commander<'_> {
    /// An answer does not wait for the commander's turn, or the offer might lapse first.
    pub(super) fn answer(&self) -> Option<Order> {
        let TeamView { view, team, now, .. } = self.team_view;
        let mut offers =
            view.relations().iter().filter(|it| (it.to, it.stance) == (team, Stance::Offered));
        // A moment's thought, so that the offer is seen before its answer.
        let other = offers.find(|it| now.since(it.since) > Ticks::SECOND)?.from;
        let overture = if self.weigh(other).is_ok() { Overture::Truce } else { Overture::Refuse };
        Some(Order::Treat(other, overture))
    }

    /// It breaks with a partner that it has cause to, or asks a neighbour to join it against a leader.
    pub(super) fn treat(&self) -> Option<Order> {
        let TeamView { chart, view, team, now, .. } = self.team_view;
        view.diplomacy.as_ref()?;
        let may = |other, overture| view.allows(chart, now, [team, other], overture).is_ok();
        let betrays =
            |&other: &TeamId| self.cause_to_break(other).is_some() && may(other, Overture::Break);
        let courts = |&other: &TeamId| {
            may(other, Overture::Truce)
                && matches!(self.weigh(other), Ok(Reason::COMMON_FOE | Reason::THEY_ARE_STRONG))
        };
        let pays = |&other: &TeamId| self.would_pay(other) && may(other, Overture::Tribute);
        let refusals = view.relations().iter().filter(|it| it.stance == Stance::Refused);
        let refusers = Vec::from_iter(refusals.filter(|it| it.from == team).map(|it| it.to));
        let mut payees =
            chart.seat_ids().filter(|it| chart.allied(*it, team) || refusers.contains(it));
        let treat = |overture| move |other| Order::Treat(other, overture);
        (chart.seat_ids().find(betrays).map(treat(Overture::Break)))
            .or_else(|| self.rivals_next_door().find(courts).map(treat(Overture::Truce)))
            .or_else(|| payees.find(pays).map(treat(Overture::Tribute)))
    }

    /// It buys off a far stronger neighbour that has refused it, and helps an ally with what it
    /// cannot spend. It does either at most once while the last is remembered.
    fn would_pay(&self, other: TeamId) -> bool {
        let TeamView { chart, view, team, now, .. } = self.team_view;
        let wealth = |team| self.empires.of(team).map_or(0, |it| sum(it.treasury));
        let mut tributes = view.diplomacy.iter().flat_map(|it| &it.tributes);
        if tributes.any(|it| it.from == team && now.since(it.at) < GRATITUDE) {
            return false;
        }
        if chart.allied(team, other) {
            return wealth(team) > RICHES.max(5 * wealth(other));
        }
        wealth(team) >= 2 * WORTHY_TRIBUTE && self.weigh(other) == Ok(Reason::THEY_ARE_STRONG)
    }

    /// Why it would have a truce with `other`, or why not.
    pub(super) fn weigh(&self, other: TeamId) -> Result<Reason, Reason> {
        let TeamView { chart, view, team, now, .. } = self.team_view;
        let diplomacy =
            view.diplomacy.as_ref().filter(|_| self.traits.makes_truces).ok_or(Reason::HABIT)?;
        let has_paid = diplomacy.tributes.iter().any(|&Tribute { from, to, gift, at }| {
            let is_worthy = match gift {
                Gift::Funds(funds) => sum(funds) >= WORTHY_TRIBUTE,
                Gift::Fleet(might) => might.strength >= WORTHY_FLEET,
                Gift::Planet(_) => true,
            };
            (from, to) == (other, team) && now.since(at) < GRATITUDE && is_worthy
        });
        let strength = |team: TeamId| view.scores[team.index()].fighters.strength;
        let leader = self.leader();
        if diplomacy.faithless.contains(&other) {
            Err(Reason::FAITHLESS)
        } else if self.is_about_to_win(other) {
            Err(Reason::THEY_LEAD)
        } else if self.is_only_rival(other) {
            Err(Reason::ONLY_RIVAL)
        } else if has_paid {
            Ok(Reason::TRIBUTE)
        } else if leader.is_some_and(|leader| chart.allied(leader, other)) {
            Err(Reason::THEY_LEAD)
        } else if leader.is_some_and(|leader| !chart.allied(leader, team)) {
            Ok(Reason::COMMON_FOE)
        } else if strength(other) > strength(team) / 2 * 3 {
            Ok(Reason::THEY_ARE_STRONG)
        } else {
            Ok(Reason::TWO_FRONTS)
        }
    }

    pub(super) fn cause_to_break(&self, partner: TeamId) -> Option<Reason> {
        let TeamView { view, team, .. } = self.team_view;
        let strength = |team: TeamId| view.scores[team.index()].fighters.strength;
        let is_prey = !self.traits.keeps_its_word && strength(partner) < strength(team) / 2;
        let danger = self.is_about_to_win(partner).then_some(Reason::THEY_LEAD);
        danger.or(is_prey.then_some(Reason::THEY_ARE_WEAK))
    }

    /// Of those next door or, before any is, of all that play.
    fn is_only_rival(&self, other: TeamId) -> bool {
        let TeamView { chart, view, team, .. } = self.team_view;
        let mut rivals: Vec<_> = self.rivals_next_door().collect();
        if rivals.is_empty() {
            let plays = |it: &TeamId| !view.teams[it.index()].defeated && !chart.allied(*it, team);
            rivals.extend(chart.seat_ids().filter(plays));
        }
        rivals.into_iter().all(|rival| chart.allied(rival, other))
    }

    fn is_about_to_win(&self, other: TeamId) -> bool {
        let TeamView { constants, view, .. } = self.team_view;
        view.standing.countdown.is_some_and(|it| it.alliance == constants.alliance(other))
    }

    /// A team of the side that is well ahead of every other.
    fn leader(&self) -> Option<TeamId> {
        let (chart, holdings) = (self.team_view.chart, |team| self.team_view.holdings_of(team));
        let first = chart.seat_ids().max_by_key(|&team| holdings(team))?;
        let mut others = chart.seat_ids().filter(|&team| !chart.allied(team, first));
        others.all(|team| holdings(team) + LEAD <= holdings(first)).then_some(first)
    }

    /// The owners of the planets that it could attack, with repeats.
    fn rivals_next_door(&self) -> impl Iterator<Item = TeamId> {
        self.team_view.frontier.iter().filter_map(|&planet| self.team_view.view.owner(planet))
    }
}

//! Puts a commander's orders into reasons.

use myriad_protocol::control::Name;
use myriad_protocol::insight::{self, Aim, Decision, Reason};
use myriad_protocol::{Empires, Order, Overture, PlanetId, PlanetRole, Share, Source, Tick, Ticks};

use super::Commander;
use crate::ai::TeamView;
use crate::ai::motives::those_that_hold;
use crate::ai::spending::Buyer;
use crate::teams::TeamRecord;

const REMEMBERED: usize = 3;

/// `None` for a team whose commander gives no orders.
pub(in crate::ai) fn explain(
    team_view: TeamView,
    empires: &Empires,
    record: &TeamRecord,
) -> Option<insight::Commander> {
    let personality = record.commander.as_ref().filter(|it| it.traits.orders_per_minute > 0.0)?;
    let is_playing = !record.state.defeated && team_view.view.standing.outcome.is_none();
    let traits = &*personality.traits;
    let now = team_view.now;
    let mut team_view = team_view;
    team_view.now = now.max(record.next_order);
    let commander = Commander { team_view, empires, traits };
    let peace = Tick(0) + Ticks::from_seconds(commander.peace_seconds());
    let next = is_playing.then(|| commander.decide()).flatten();
    Some(insight::Commander {
        personality: Name::lossy(personality.name()),
        given: record.decisions.clone(),
        next: next.and_then(|order| commander.account_for(&order)),
        peace_until: (peace > now).then_some(peace),
    })
}

impl Commander<'_> {
    /// Keeps the reasons for an order as they stand when it is given.
    pub(super) fn remember(&self, order: &Order, decisions: &mut Vec<Decision>) {
        decisions.splice(..0, self.account_for(order));
        decisions.truncate(REMEMBERED);
    }

    fn account_for(&self, order: &Order) -> Option<Decision> {
        let team_view = &self.team_view;
        let at = team_view.now;
        let plain = |aim, planet, why| Decision { at, aim, planet, odds: None, reasons: vec![why] };
        Some(match *order {
            Order::Send { ref from, share, to, .. } => self.account_for_send(from, share, to),
            Order::Recall { ref from } => {
                let &Source::Planet(planet) = from.first()? else { return None };
                let odds = [
                    self.team_view.committed(planet),
                    team_view.enemies(planet) + team_view.turrets(planet),
                ];
                let odds = Some(odds.map(|strength| strength as u32));
                Decision { odds, ..plain(Aim::RETREAT, Some(planet), Reason::OUTNUMBERED) }
            }
            Order::Release { .. } => plain(Aim::RELEASE, None, Reason::NOTHING_TO_DO),
            Order::Mix(mix) if mix == self.traits.mix => plain(Aim::MIX, None, Reason::HABIT),
            Order::Mix(_) => plain(Aim::MIX, None, Reason::COUNTERS),
            Order::Role { ref planets, role } => {
                let is_fort = role == PlanetRole::Fortress;
                let reason = match is_fort {
                    _ if role == self.traits.role => Reason::HABIT,
                    true => Reason::ENEMY_BORDER,
                    false => Reason::FREE_MOON,
                };
                plain(Aim::ROLE, planets.first().copied(), reason)
            }
            Order::Surrender => plain(Aim::CONCEDE, None, Reason::HOPELESS),
            Order::Buy(purchase) => {
                let (aim, reason) = Buyer::account_for(purchase);
                plain(aim, purchase.planet(), reason)
            }
            Order::Treat(other, overture) => {
                let (aim, reason) = match (overture, self.weigh(other)) {
                    (Overture::Break, _) => (Aim::BREAK, self.cause_to_break(other)?),
                    (Overture::Tribute, _) if team_view.chart.allied(other, team_view.team) => {
                        (Aim::GIFT, Reason::ALLY_IN_NEED)
                    }
                    (Overture::Tribute, _) => (Aim::GIFT, Reason::THEY_ARE_STRONG),
                    (_, Ok(reason)) => (Aim::TRUCE, reason),
                    (_, Err(reason)) => (Aim::REFUSE, reason),
                };
                let theirs = |&planet: &PlanetId| team_view.view.owner(planet) == Some(other);
                plain(aim, team_view.chart.planet_ids().find(theirs), reason)
            }
            // A commander gives no other orders.
            _ => return None,
        })
    }

    fn account_for_send(&self, from: &[Source], share: Share, to: PlanetId) -> Decision {
        let team_view = &self.team_view;
        let sent = from.iter().map(|source| match *source {
            Source::Planet(planet) => {
                share.of(team_view.view.garrison(planet, team_view.team).strength)
            }
            Source::Fleet(_) => 0,
        });
        let mut odds =
            [sent.sum::<u32>() as f32 + self.team_view.committed(to), team_view.threat(to)];
        let is_own = team_view.is_friendly(to);
        odds[usize::from(!is_own)] += team_view.turrets(to);
        let foreseen = (self.traits.looks_ahead && !is_own).then(|| self.opposition(to));
        let relief = foreseen.map(|it| it.relief);
        odds[1] += relief.unwrap_or(0.0);
        let (aim, reasons) = if is_own {
            let enemies = team_view.enemies(to);
            let facts = [
                (Reason::ENEMIES_THERE, enemies > 0.0),
                (Reason::FLEET_INBOUND, team_view.threat(to) > enemies || enemies == 0.0),
            ];
            (Aim::REINFORCE, those_that_hold(facts))
        } else {
            let [bare, light] = team_view.softness(to);
            let sides =
                team_view.neighbours(to).filter(|&other| team_view.is_friendly(other)).count();
            let facts = [
                (Reason::LANDMARK, team_view.constants.landmarks[to.index()].is_some()),
                (Reason::NEST, team_view.is_nest(to)),
                (
                    Reason::RELIEF_TOO_LATE,
                    relief.is_some_and(|it| it < team_view.looming(to) / 2.0),
                ),
                (Reason::FAITHLESS, team_view.is_oathbreakers(to)),
                (Reason::RICH, team_view.is_rich(to)),
                bare,
                light,
                (Reason::SHORTENS_FRONT, sides > 1),
                (Reason::LEADERS, team_view.is_leaders(to) && self.traits.leader_bias > 1.0),
            ];
            (if team_view.is_enemy(to) { Aim::ATTACK } else { Aim::EXPAND }, those_that_hold(facts))
        };
        let odds = (odds[1] > 0.0).then_some(odds.map(|strength| strength as u32));
        Decision { at: self.team_view.now, aim, planet: Some(to), odds, reasons }
    }
}

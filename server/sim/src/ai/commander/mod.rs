//! An AI seat's commander: it gives a player's orders, at a player's pace.

mod envoy;
mod explain;
mod lookahead;

pub(super) use explain::explain;
use legion::system;
use myriad_protocol::{
    Empires, Fleet, FleetId, FleetTask, Mix, Order, PlanetId, PlanetRole, Share, Source, Stance,
    Strategic, TeamId, Tick, Ticks, Timing,
};
use serde::{Deserialize, Serialize};

use crate::ai::TeamView;
use crate::ai::spending::Buyer;
use crate::constants::MatchConstants;
use crate::planets::can_capture;
use crate::random::Purpose;
use crate::rules::personality::Traits;
use crate::scenario::OPENING_PAUSE;
use crate::schedule::Outbox;
use crate::teams::{Teams, Views};

/// A garrison below this strength is not worth an order.
const HANDFUL: f32 = 25.0;
/// It gathers up to this multiple of what it needs, since a lopsided fight is a cheap one.
const OVERKILL: f32 = 1.6;
/// A fleet that has held this long goes back to the autopilot, which spreads it along the border.
const IDLE: Ticks = Ticks(20 * Ticks::SECOND.0);
const EARLIEST_CONCESSION: Tick = Tick(10 * 60 * Ticks::SECOND.0);

/// Event: a commander's order. It goes through the same checks as a player's.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct AiOrder {
    pub team: TeamId,
    pub order: Order,
}

struct Commander<'a> {
    team_view: TeamView<'a>,
    empires: &'a Empires,
    traits: &'a Traits,
}

#[system]
pub(super) fn command_teams(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] truth: &Strategic,
    #[resource] views: &Views,
    #[resource] empires: &Empires,
    #[resource] teams: &mut Teams,
    #[resource] orders: &mut Outbox<AiOrder>,
) {
    for (team, record) in constants.chart.team_ids().zip(&mut teams.0) {
        let view = views.of(team, truth);
        let is_asked =
            view.relations().iter().any(|it| (it.to, it.stance) == (team, Stance::Offered));
        let is_due = *now >= record.next_order;
        if record.state.defeated || view.standing.outcome.is_some() || !(is_due || is_asked) {
            continue;
        }
        let traits = record.commander.as_ref().map(|personality| &*personality.traits);
        let Some(traits) = traits.filter(|traits| traits.orders_per_minute > 0.0) else {
            let has_waited = *now >= Tick(0) + OPENING_PAUSE;
            let may_buy = has_waited && constants.figures.treasury.autopilot_buys;
            if may_buy && empires.of(team).is_some() && constants.chart.has_seat(team) {
                let team_view = TeamView::new(constants, view, team, *now);
                let is_attended = traits.is_none() && !record.state.unattended;
                let purchase =
                    Buyer { team_view: &team_view, empires }.choose_for_autopilot(is_attended);
                let order = purchase.filter(|_| team_view.autopilot.economy).map(Order::Buy);
                order.into_iter().for_each(|order| orders.send(AiOrder { team, order }));
            }
            continue;
        };
        let team_view = TeamView::new(constants, view, team, *now);
        let commander = Commander { team_view, empires, traits };
        let click = traits.click_effort * 60.0 / traits.orders_per_minute;
        if let Some(order) = commander.answer() {
            commander.remember(&order, &mut record.decisions);
            orders.send(AiOrder { team, order });
            record.next_order = record.next_order.max(*now) + Ticks::from_seconds(click);
            continue;
        } else if !is_due {
            continue;
        }
        let pause = match commander.decide() {
            Some(order) => {
                commander.remember(&order, &mut record.decisions);
                let is_click = matches!(order, Order::Buy(_) | Order::Treat(..));
                orders.send(AiOrder { team, order });
                if is_click { click } else { 60.0 / traits.orders_per_minute }
            }
            // Uneven pauses keep equal commanders on a symmetric map from mirroring each other.
            None => constants.random(team.0.into(), *now, Purpose::Command).between([0.5, 3.0]),
        };
        record.next_order = *now + Ticks::from_seconds(pause);
    }
}

impl Commander<'_> {
    /// The most urgent order, if any is worth giving.
    fn decide(&self) -> Option<Order> {
        (self.concede())
            .or_else(|| self.take_boon())
            .or_else(|| self.retreat())
            .or_else(|| self.defend())
            .or_else(|| self.treat())
            .or_else(|| self.give_usual_role())
            .or_else(|| self.buy())
            .or_else(|| if self.traits.looks_ahead { self.plan_attack() } else { self.attack() })
            .or_else(|| self.release())
            .or_else(|| self.choose_mix())
            .or_else(|| self.give_roles())
    }

    fn fleets(&self) -> impl Iterator<Item = (FleetId, &Fleet)> {
        self.team_view.fleets.iter().copied()
    }

    fn concede(&self) -> Option<Order> {
        let TeamView { chart, team, .. } = self.team_view;
        let most = chart.team_ids().map(|other| self.team_view.holdings_of(other)).max()?;
        // Against an outsider every second counts, however hopeless.
        let is_hopeless =
            self.team_view.holdings_of(team) * 8 <= most && chart.outsider().is_none();
        (self.traits.concedes && self.team_view.now >= EARLIEST_CONCESSION && is_hopeless)
            .then_some(Order::Surrender)
    }

    fn retreat(&self) -> Option<Order> {
        let team_view = &self.team_view;
        let is_losing = |fleet: &Fleet| {
            let defence = team_view.enemies(fleet.next) + team_view.turrets(fleet.next);
            fleet.task == FleetTask::Attacking
                && fleet.might.strength as f32 > 3.0 * HANDFUL
                && self.team_view.committed(fleet.next) < self.traits.retreat_below * defence
        };
        let (_, fleet) = self.fleets().find(|(_, fleet)| is_losing(fleet))?;
        Some(Order::Recall { from: vec![Source::Planet(fleet.next)] })
    }

    /// The planets that it defends. Against an outsider an ally's is as good as its own.
    fn charges(&self) -> impl Iterator<Item = PlanetId> {
        let team_view = &self.team_view;
        team_view.chart.planet_ids().filter(|planet| match team_view.chart.outsider() {
            Some(_) => team_view.is_friendly(*planet),
            None => team_view.own.contains(planet),
        })
    }

    fn defend(&self) -> Option<Order> {
        let team_view = &self.team_view;
        let shortfall = |planet| {
            team_view.threat(planet) - self.team_view.committed(planet) - team_view.turrets(planet)
        };
        let mut pressed = Vec::from_iter(self.charges().map(|planet| (planet, shortfall(planet))));
        pressed.retain(|&(_, shortfall)| self.traits.defends && shortfall > 2.0 * HANDFUL);
        pressed.sort_by(|a, b| b.1.total_cmp(&a.1));
        pressed.into_iter().find_map(|(to, shortfall)| {
            let (from, _) = self.gather(to, shortfall, Share::All)?;
            Some(Order::Send { from, share: Share::All, to, timing: Timing::Now })
        })
    }

    fn take_boon(&self) -> Option<Order> {
        let buyer = Buyer { team_view: &self.team_view, empires: self.empires };
        buyer.boon(&self.traits.boons).map(Order::Buy)
    }

    fn buy(&self) -> Option<Order> {
        let buyer = Buyer { team_view: &self.team_view, empires: self.empires };
        buyer.choose(&self.traits.buys, &self.traits.doctrines).map(Order::Buy)
    }

    /// Until then it leaves other teams alone.
    fn peace_seconds(&self) -> f32 {
        self.traits.peace_seconds * self.team_view.constants.figures.teams.peace
    }

    fn attack(&self) -> Option<Order> {
        let (team_view, traits) = (&self.team_view, self.traits);
        let is_at_peace = self.team_view.now.seconds() < self.peace_seconds();
        let plans = team_view.frontier.iter().filter_map(|&to| {
            let is_enemy = team_view.is_enemy(to);
            if (is_at_peace && (is_enemy || self.is_nearer_to_an_enemy(to)))
                || (!is_enemy && !traits.expands)
            {
                return None;
            }
            let defence = team_view.threat(to) + team_view.turrets(to);
            let help = if is_enemy { traits.caution * team_view.looming(to) } else { 0.0 };
            let committed = self.team_view.committed(to);
            if committed > traits.margin * defence {
                return None;
            }
            let share = if is_enemy || defence > HANDFUL { traits.share } else { Share::Half };
            let need = (traits.margin * (defence + help) - committed).max(HANDFUL / 2.0);
            let (from, farthest) = self.gather(to, need, share)?;
            // Planets that shorten the front are worth more than those that stick out of it.
            let snugness =
                team_view.neighbours(to).filter(|&other| team_view.is_friendly(other)).count();
            let is_resented = team_view.is_leaders(to) || team_view.is_oathbreakers(to);
            let grudge = if is_resented { traits.leader_bias } else { 1.0 };
            let worth = team_view.richness(to).sqrt() * (1 + snugness) as f32 * grudge;
            let appeal = worth / ((need + 150.0) * (farthest + 200.0));
            let timing = if traits.together { Timing::Together } else { Timing::Now };
            Some((appeal, Order::Send { from, share, to, timing }))
        });
        plans.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, order)| order)
    }

    /// Measured from the homes. Racing for a neighbour's half would decide a duel before it began.
    fn is_nearer_to_an_enemy(&self, planet: PlanetId) -> bool {
        let TeamView { chart, team, .. } = self.team_view;
        let from_home = |team| chart.distance(chart.team(team).home, planet);
        chart
            .seat_ids()
            .any(|other| !chart.allied(other, team) && from_home(other) < from_home(team))
    }

    /// The nearest planets that can spare the strength between them, and how far the last is.
    fn gather(&self, to: PlanetId, need: f32, share: Share) -> Option<(Vec<Source>, f32)> {
        let chart = self.team_view.chart;
        let mut sources: Vec<_> = (self.team_view.own.iter())
            .map(|&planet| (planet, self.team_view.garrison(planet), chart.distance(planet, to)))
            .filter(|&(planet, garrison, distance)| {
                let waits_there = |(_, fleet): (_, &Fleet)| {
                    fleet.task == FleetTask::Waiting && fleet.next == planet
                };
                let is_busy = self.team_view.threat(planet) > 0.25 * garrison
                    || self.fleets().any(waits_there);
                planet != to
                    && garrison >= HANDFUL.max(need / 12.0)
                    && distance <= self.traits.reach
                    && !is_busy
            })
            .collect();
        sources.sort_by(|a, b| a.2.total_cmp(&b.2));
        let (mut from, mut strength, mut farthest) = (Vec::new(), 0.0, 0.0);
        for (planet, garrison, distance) in sources {
            if strength < need * OVERKILL {
                from.push(Source::Planet(planet));
                (strength, farthest) =
                    (strength + garrison * share.percent() as f32 / 100.0, distance);
            }
        }
        (strength >= need).then_some((from, farthest))
    }

    fn release(&self) -> Option<Order> {
        let TeamView { constants, view, team, .. } = self.team_view;
        let is_idle = |fleet: &Fleet| match fleet.task {
            FleetTask::Holding => self.team_view.threat(fleet.next) == 0.0,
            FleetTask::Attacking => !can_capture(constants, view, fleet.next, team),
            _ => false,
        };
        let idle: Vec<_> = self.fleets().filter(|(_, fleet)| is_idle(fleet)).collect();
        let is_overdue =
            idle.iter().any(|(_, fleet)| self.team_view.now.since(fleet.arrives) > IDLE);
        is_overdue.then(|| Order::Release {
            from: idle.iter().map(|&(id, _)| Source::Fleet(id)).collect(),
        })
    }

    /// The average strength of a neighbour's fighters gives its mix away.
    fn choose_mix(&self) -> Option<Order> {
        let TeamView { constants, view, team, .. } = self.team_view;
        let neighbours = self.team_view.frontier.iter().filter_map(|&planet| view.owner(planet));
        let rival = neighbours
            .map(|other| view.scores[other.index()].fighters)
            .max_by_key(|might| might.strength);
        let wanted = match rival
            .filter(|_| self.traits.counters)
            .map(|it| it.strength as f32 / it.ships as f32)
        {
            Some(..1.3) if constants.units.light_beats_heavy() => Mix::Balanced,
            Some(..1.3) => Mix::Heavy,
            Some(3.0..) => Mix::Swarm,
            _ => self.traits.mix,
        };
        (wanted != view.teams[team.index()].mix).then_some(Order::Mix(wanted))
    }

    /// Only a planet with empty moons is given a role, since rebuilding is slow.
    fn wants_role(&self, planet: PlanetId) -> bool {
        let view = self.team_view.view;
        let has_room = view.moons[planet.index()].iter().any(|it| it.holds.standing().is_none());
        has_room && view.planets[planet.index()].role == PlanetRole::Auto
    }

    /// It comes before most orders, or the workers would have filled the moons.
    fn give_usual_role(&self) -> Option<Order> {
        let (role, own) = (self.traits.role, self.team_view.own.iter().copied());
        let planets =
            Vec::from_iter(own.filter(|&it| role != PlanetRole::Auto && self.wants_role(it)));
        // Where every order counts, one planet can wait for the next.
        let fewest = if self.traits.looks_ahead { 2 } else { 1 };
        (planets.len() >= fewest).then_some(Order::Role { planets, role })
    }

    fn give_roles(&self) -> Option<Order> {
        let team_view = &self.team_view;
        let is_open = |&planet: &PlanetId| self.traits.gives_roles && self.wants_role(planet);
        let fronts =
            |planet| team_view.neighbours(planet).filter(|&it| team_view.is_enemy(it)).count();
        let role_for = |planet| match fronts(planet) {
            2.. => PlanetRole::Fortress,
            _ => PlanetRole::Forge,
        };
        let mut open = team_view.own.iter().copied().filter(is_open).peekable();
        let role = role_for(*open.peek()?);
        let planets = open.filter(|&planet| role_for(planet) == role).collect();
        Some(Order::Role { planets, role })
    }
}

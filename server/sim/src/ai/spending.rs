//! What a team should buy next, and whether to save for it.

use myriad_protocol::insight::{Aim, Reason};
use myriad_protocol::{Boon, Doctrine, Empire, Empires, Funds, PlanetId, Purchase, Tick};

use super::TeamView;
use crate::random::Purpose;
use crate::rules::personality::Ware;

/// It saves for what it wants most, unless that would take longer than this.
const PATIENCE_SECONDS: u32 = 45;
/// From this share of its supply, more ships need more supply.
const CRAMPED: f32 = 0.8;
/// An age multiplies the supply that development adds, so it waits for this many levels for each.
const LEVELS_PER_AGE: u32 = 3;

/// A team's view of the war, with its treasury.
pub(super) struct Buyer<'a> {
    pub team_view: &'a TeamView<'a>,
    pub empires: &'a Empires,
}

impl Buyer<'_> {
    /// A commander's purchase, if it can pay for what it wants.
    pub(super) fn choose(&self, wares: &[Ware], liked: &[Doctrine]) -> Option<Purchase> {
        let empire = self.empires.of(self.team_view.team)?;
        let wishes = [
            (Ware::Starbase, self.starbase()),
            (Ware::Age, self.age(empire, liked)),
            (
                Ware::Titan,
                (empire.age() > 1 || !wares.contains(&Ware::Age)).then_some(Purchase::Titan),
            ),
            (Ware::Gate, self.gate(empire)),
            (Ware::Develop, self.development()),
            (Ware::Levy, Some(Purchase::Levy)),
        ];
        let wishes =
            wishes.into_iter().filter_map(|(ware, wish)| wish.filter(|_| wares.contains(&ware)));
        let mut waits =
            wishes.filter_map(|it| Some((it, empire.seconds_to_afford(self.price(it)?)?)));
        let (purchase, wait) = waits.find(|&(_, wait)| wait <= PATIENCE_SECONDS)?;
        (wait == 0).then_some(purchase)
    }

    /// The first on offer of those that it likes, or else any.
    pub(super) fn boon(&self, liked: &[Boon]) -> Option<Purchase> {
        let TeamView { constants, team, now, .. } = *self.team_view;
        let offered = Vec::from_iter(self.empires.of(team)?.boons_on_offer());
        let whim = constants.random(team.0.into(), now, Purpose::Doctrine).below(offered.len());
        let choice = liked.iter().find(|it| offered.contains(it)).or(offered.get(whim));
        choice.map(|&boon| Purchase::Boon(boon)).filter(|&it| self.price(it).is_some())
    }

    /// The autopilot only grows. While people play, it leaves them enough for anything on offer.
    pub(super) fn choose_for_autopilot(&self, is_attended: bool) -> Option<Purchase> {
        if !is_attended {
            return self.choose(&[Ware::Age, Ware::Develop], &[]);
        }
        let (empire, purchase) = (self.empires.of(self.team_view.team)?, self.development()?);
        let catalogue = self.team_view.constants.catalogue.as_ref()?;
        let kept = [catalogue.titan, catalogue.ages[empire.doctrines.len().min(2)]];
        let price = self.price(purchase)?;
        let has_spare = |it: usize| {
            empire.treasury[it] >= price[it].saturating_add(kept[0][it].max(kept[1][it]))
        };
        (0..3).all(has_spare).then_some(purchase)
    }

    /// Its aim and its reason.
    pub(super) fn account_for(purchase: Purchase) -> (Aim, Reason) {
        match purchase {
            Purchase::Develop(_) => (Aim::DEVELOP, Reason::SHELTERED),
            Purchase::Starbase(_) => (Aim::STARBASE, Reason::ENEMIES_NEXT_DOOR),
            Purchase::Gate(_) => (Aim::GATE, Reason::REMOTE),
            Purchase::Titan => (Aim::TITAN, Reason::BREAKS_FRONTS),
            Purchase::Age(_) => (Aim::AGE, Reason::SUPPLY_FULL),
            Purchase::Levy => (Aim::LEVY, Reason::FUNDS_TO_SPARE),
            Purchase::Boon(_) => (Aim::BOON, Reason::EARNED),
        }
    }

    fn price(&self, purchase: Purchase) -> Option<Funds> {
        let TeamView { constants, chart, view, team, .. } = *self.team_view;
        constants.catalogue.as_ref()?.quote((chart, view, self.empires), team, purchase).ok()
    }

    /// The own planet with the highest merit, among those where `buy` is on offer.
    fn best(
        &self,
        buy: fn(PlanetId) -> Purchase,
        merit: impl Fn(PlanetId) -> Option<f32>,
    ) -> Option<Purchase> {
        let open = self.team_view.own.iter().filter(|&&planet| self.price(buy(planet)).is_some());
        let merits = open.filter_map(|&planet| Some((planet, merit(planet)?)));
        merits.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(planet, _)| buy(planet))
    }

    fn is_border(&self, planet: PlanetId) -> bool {
        self.team_view.neighbours(planet).any(|other| self.team_view.is_enemy(other))
    }

    /// Where far more looms than stands, but is not there yet, since a site is lost with its planet.
    fn starbase(&self) -> Option<Purchase> {
        let team_view = self.team_view;
        let starbase =
            team_view.chart.building_type(team_view.constants.units.starbase?).strength as f32;
        self.best(Purchase::Starbase, |planet| {
            let guard = team_view.friends(planet) + team_view.turrets(planet);
            let excess = team_view.looming(planet).max(team_view.threat(planet)) - 2.0 * guard;
            (excess > starbase && team_view.enemies(planet) <= guard).then_some(excess)
        })
    }

    fn age(&self, empire: &Empire, liked: &[Doctrine]) -> Option<Purchase> {
        let TeamView { constants, view, team, .. } = *self.team_view;
        let (score, choices) = (view.scores[team.index()], empire.next_doctrines());
        let is_developed = empire.development >= LEVELS_PER_AGE * empire.age() as u32;
        let is_due = score.supply_used as f32 >= CRAMPED * score.supply_cap as f32
            && (is_developed || self.development().is_none());
        let mut whim =
            constants.random(team.0.into(), Tick(empire.age() as u32), Purpose::Doctrine);
        let choice = choices.iter().find(|it| liked.contains(it)).or(choices.get(whim.below(3)));
        choice.filter(|_| is_due).map(|&doctrine| Purchase::Age(doctrine))
    }

    /// One, on the farthest border that it holds firmly: a gate that falls leads to the capital.
    fn gate(&self, empire: &Empire) -> Option<Purchase> {
        let (team_view, capital) = (self.team_view, empire.capital?);
        let has_one = team_view.view.gates().any(|gate| gate.planets().contains(&capital));
        let far = 1.5 * team_view.constants.catalogue.as_ref()?.shortest_gate;
        self.best(Purchase::Gate, |planet| {
            let distance = team_view.chart.distance(planet, capital);
            let is_firm =
                team_view.friends(planet) + team_view.turrets(planet) > team_view.looming(planet);
            (!has_one && empire.age() > 1 && self.is_border(planet) && is_firm && distance > far)
                .then_some(distance)
        })
    }

    /// The most income for the price, and by far rather where no enemy is near.
    fn development(&self) -> Option<Purchase> {
        self.best(Purchase::Develop, |planet| {
            let price: u32 = self.price(Purchase::Develop(planet))?.into_iter().sum();
            let shelter = if self.is_border(planet) { 0.4 } else { 1.0 };
            let is_quiet = self.team_view.threat(planet) <= self.team_view.friends(planet);
            let income: f32 = self.team_view.chart.planet(planet).income.iter().sum();
            is_quiet.then(|| income * shelter / price.max(1) as f32)
        })
    }
}

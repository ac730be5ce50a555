//! What the player's treasury can buy now, each with its price and its effect.

use myriad_protocol::words::funds;
use myriad_protocol::{Boon, Catalogue, Doctrine, Empire, Funds, PlanetId, Purchase, TeamId};

use crate::WarView;
use crate::words::{Phrase, Tone, brief, grouped, minutes, roman, word};

pub struct Offer {
    /// `None` until a planet is selected.
    pub purchase: Option<Purchase>,
    pub label: String,
    pub effect: String,
    pub price: Option<Funds>,
    /// Why it cannot be bought now, or when it can. `None` if it can.
    pub obstacle: Option<String>,
}

/// The player's treasury and its offers.
pub struct Shop<'a> {
    war: &'a WarView,
    team: TeamId,
    catalogue: &'a Catalogue,
    pub empire: &'a Empire,
}

impl<'a> Shop<'a> {
    /// `None` in a match without treasuries, and for somebody with no team.
    pub fn of(war: &'a WarView) -> Option<Self> {
        let (team, catalogue) = war.team.zip(war.catalogue.as_ref())?;
        Some(Self { war, team, catalogue, empire: war.empires.of(team)? })
    }

    /// "4.2k metal", "900 crystal" and "0 fuel", each in its colour.
    pub fn balance(&self) -> [Phrase; 3] {
        let name = myriad_protocol::words::RESOURCES;
        [0, 1, 2].map(|it| {
            (format!("{} {}", brief(self.empire.treasury[it]), name[it]), Tone::Resource(it))
        })
    }

    /// "Age II, with tithe. Revenue at Mira: 310 metal, 95 crystal a second."
    pub fn summary(&self) -> String {
        let Empire { doctrines, revenue, capital, .. } = self.empire;
        let doctrines = crate::words::listed(doctrines.iter().map(word));
        let with = if doctrines.is_empty() { doctrines } else { format!(", with {doctrines}") };
        let capital = capital.map_or("no capital", |planet| self.war.name(planet));
        let revenue = match revenue {
            [0, 0, 0] => "none".into(),
            _ => format!("{} a second", funds(*revenue)),
        };
        format!("Age {}{with}. Revenue at {capital}: {revenue}.", roman(self.empire.age()))
    }

    /// `selection` is planets of the player's. Of those, or of all, it proposes to develop the richest
    /// of the least developed.
    pub fn offers(&self, selection: &[PlanetId]) -> Vec<Offer> {
        let Self { war, catalogue, .. } = *self;
        let merit = |&planet: &PlanetId| {
            let income = war.chart.planet(planet).income.iter().sum::<f32>() as u32;
            (std::cmp::Reverse(war.empires.province(planet).level), income)
        };
        let (selected, best) =
            (selection.last().copied(), selection.iter().copied().max_by_key(merit));
        let to_develop = best.or_else(|| war.own_planets().max_by_key(merit));
        let starbase = war.chart.building_type(catalogue.starbase_type).strength;
        let at =
            |what: &str| selected.map_or(what.into(), |it| format!("{what} at {}", war.name(it)));
        let Catalogue { income_percent: income, production_percent: speed, supply, .. } = catalogue;
        let mut offers = vec![
            self.offer(
                to_develop.map(Purchase::Develop),
                format!("Develop {}", to_develop.map_or("a planet", |it| war.name(it))),
                format!("+{income}% income, +{speed}% factory speed, +{supply} supply"),
            ),
            self.offer(
                selected.map(Purchase::Starbase),
                at("Starbase"),
                format!(
                    "Fights as {} interceptors, on one moon. Capital ships outrange it",
                    grouped(starbase)
                ),
            ),
            self.offer(
                selected.map(Purchase::Gate),
                at("Jump gate"),
                "No flight time to your capital, and fleets near it do not tire. It serves whoever holds it".into(),
            ),
            self.offer(
                Some(Purchase::Titan),
                "Titan".into(),
                format!(
                    "A ship worth {} interceptors, in {} s. Everybody is told",
                    grouped(catalogue.titan_strength),
                    catalogue.titan_seconds
                ),
            ),
        ];
        // Before a planet is selected there is no quote.
        for (offer, price) in offers[1..].iter_mut().zip([catalogue.starbase, catalogue.gate]) {
            offer.price.get_or_insert(price);
        }
        offers.extend(self.empire.next_doctrines().iter().map(|&doctrine| {
            let label = format!("Age {}: {doctrine:?}", roman(self.empire.age() + 1));
            let effect =
                format!("+{}% supply. {}", catalogue.age_supply_percent, meaning(doctrine));
            self.offer(Some(Purchase::Age(doctrine)), label, effect)
        }));
        let levy = format!(
            "Fighters at your capital, {} strong, at once",
            grouped(catalogue.levy_strength)
        );
        offers.push(self.offer(Some(Purchase::Levy), "Levy".into(), levy));
        let boons = self.empire.boons_on_offer().map(|boon| {
            let offer = self.offer(
                Some(Purchase::Boon(boon)),
                format!("Boon: {boon:?}"),
                self.effect_of(boon),
            );
            Offer { price: None, ..offer }
        });
        boons.chain(offers).collect()
    }

    fn effect_of(&self, boon: Boon) -> String {
        let Catalogue {
            reserves_percent, plating_percent, quarters_percent, industry_percent, ..
        } = *self.catalogue;
        match boon {
            Boon::Reserves => {
                let cap = self.war.state.scores[self.team.index()].supply_cap;
                let strength = grouped(cap.saturating_mul(reserves_percent) / 100);
                format!("Fighters at your capital, {strength} strong, at once")
            }
            Boon::Plating => format!("New ships get {plating_percent}% more health and damage"),
            Boon::Windfall => format!("{}, at once", funds(self.catalogue.windfall)),
            Boon::Quarters => format!("+{quarters_percent}% supply"),
            Boon::Industry => format!("+{industry_percent}% income and factory speed"),
        }
    }

    fn offer(&self, purchase: Option<Purchase>, label: String, effect: String) -> Offer {
        let WarView { chart, state, empires, .. } = self.war;
        let quote = purchase.map(|it| self.catalogue.quote((chart, state, empires), self.team, it));
        let obstacle = match quote {
            None => Some("Select a planet of yours.".into()),
            Some(Err(why)) => Some(why.explain(chart)),
            Some(Ok(price)) => match self.empire.seconds_to_afford(price) {
                Some(0) => None,
                Some(seconds) => Some(format!("In about {}", minutes(seconds))),
                None => Some("The treasury cannot pay yet.".into()),
            },
        };
        Offer { purchase, label, effect, price: quote.and_then(Result::ok), obstacle }
    }
}

impl Offer {
    /// "4,000 metal, 2,000 crystal · In about 0:20"
    pub fn terms(&self) -> String {
        Vec::from_iter(self.price.map(funds).into_iter().chain(self.obstacle.clone())).join(" · ")
    }
}

/// "2 on offer", counting those that can be bought now, or nothing.
pub fn affordable(offers: &[Offer]) -> String {
    match offers.iter().filter(|offer| offer.obstacle.is_none()).count() {
        0 => String::new(),
        count => format!("{count} on offer"),
    }
}

fn meaning(doctrine: Doctrine) -> &'static str {
    match doctrine {
        Doctrine::Salvage => "Every ship that you destroy pays the treasury",
        Doctrine::Tithe => "Every planet pays the treasury without traders, even if cut off",
        Doctrine::Colonists => "A planet that you take gains a level, and loses none",
        Doctrine::Drydocks => "Your ships mend at your planets, even under fire",
        Doctrine::Raiders => "You capture faster, and a planet's stock goes to the treasury",
        Doctrine::Militia => "A planet that is outmatched raises fighters for nothing",
        Doctrine::Armada => "Three titans at a time, at half the price",
        Doctrine::Bastions => "Two starbases to a planet, at half the price",
        Doctrine::Mobilisation => "Far more ships, built faster, and no surplus for the treasury",
    }
}

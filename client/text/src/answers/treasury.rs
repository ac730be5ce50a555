//! The viewer's treasury, and what it can buy.

use std::fmt;

use myriad_protocol::words::funds;
use myriad_protocol::{Doctrine, Funds, OrderRefusal, Purchase, PurchaseRefusal};
use myriad_view::WarView;
use myriad_view::orders::{Offer, Shop};
use myriad_view::words::word;
use serde::Serialize;

use crate::command::{Mistake, names};
use crate::game::seat;

#[derive(Debug, Serialize)]
pub(crate) struct Treasury {
    funds: Funds,
    /// A second's.
    revenue: Funds,
    capital: Option<String>,
    age: usize,
    doctrines: Vec<Doctrine>,
    titans: u8,
    offers: Vec<OfferRow>,
    #[serde(skip)]
    summary: String,
}

/// `what` and `planet` are those of the `buy` that takes it.
#[derive(Debug, Serialize)]
struct OfferRow {
    what: String,
    planet: Option<String>,
    price: Option<Funds>,
    affordable: bool,
    effect: String,
    #[serde(skip)]
    terms: String,
}

impl Treasury {
    pub(crate) fn of(war: &WarView, planet: Option<&str>) -> Result<Self, Mistake> {
        let refuse = |why: OrderRefusal| Mistake::new(why.code(), why.explain(&war.chart));
        seat(war.team)?;
        let shop = Shop::of(war)
            .ok_or_else(|| refuse(OrderRefusal::Purchase(PurchaseRefusal::NoTreasury)))?;
        let planet = planet.map(|typed| names::planet(&war.chart, typed)).transpose()?;
        if let Some(planet) = planet.filter(|&planet| !war.owns(planet)) {
            return Err(refuse(OrderRefusal::NotYourPlanet(planet)));
        }
        let empire = shop.empire;
        Ok(Self {
            funds: empire.treasury,
            revenue: empire.revenue,
            capital: empire.capital.map(|planet| war.name(planet).into()),
            age: empire.age(),
            doctrines: empire.doctrines.clone(),
            titans: empire.titans,
            offers: shop
                .offers(planet.as_slice())
                .into_iter()
                .filter_map(|it| OfferRow::of(war, it))
                .collect(),
            summary: shop.summary(),
        })
    }

    /// One line for the status.
    pub(super) fn headline(&self) -> String {
        format!("Treasury: {}. {}", funds(self.funds), self.summary)
    }
}

impl OfferRow {
    fn of(war: &WarView, offer: Offer) -> Option<Self> {
        let purchase = offer.purchase?;
        let what = match purchase {
            Purchase::Develop(_) => "develop".into(),
            Purchase::Starbase(_) => "starbase".into(),
            Purchase::Gate(_) => "gate".into(),
            Purchase::Levy => "levy".into(),
            Purchase::Titan => "titan".into(),
            Purchase::Age(doctrine) => word(doctrine),
            Purchase::Boon(boon) => word(boon),
        };
        let (planet, terms) = (purchase.planet().map(|it| war.name(it).into()), offer.terms());
        let Offer { price, obstacle, effect, .. } = offer;
        Some(Self { what, planet, price, affordable: obstacle.is_none(), effect, terms })
    }
}

impl fmt::Display for Treasury {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        for OfferRow { what, planet, effect, terms, .. } in &self.offers {
            let planet = planet.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
            writeln!(f, "buy {what}{planet}: {terms}\n    {effect}.")?;
        }
        match self.offers.iter().any(|offer| offer.what == "gate") {
            true => Ok(()),
            false => write!(f, "Name a planet to see its starbase and its gate."),
        }
    }
}

//! What a treasury can buy, at what price, and why not. The server, its AIs and the clients all ask here.

use serde::{Deserialize, Serialize};

use crate::frame::Kind;
use crate::{
    BuildingTypeId, Chart, Doctrine, Empires, Funds, Landmark, MoonUse, PlanetId, Purchase,
    PurchaseRefusal, Strategic, Table, TeamId,
};

/// A match's prices, and the figures that say what each purchase does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    /// By the level that is bought.
    pub develop: [Funds; 3],
    /// What each level adds.
    pub income_percent: u32,
    pub production_percent: u32,
    pub supply: u32,
    pub starbase: Funds,
    pub starbase_type: BuildingTypeId,
    pub gate: Funds,
    /// The least distance from the capital.
    pub shortest_gate: f32,
    pub titan: Funds,
    pub titan_strength: u32,
    pub titan_seconds: u32,
    pub ages: [Funds; 3],
    /// What each age adds to the supply cap.
    pub age_supply_percent: u32,
    /// What the landmarks give: funds a second, supply, and the speed of factories.
    pub motherlode: Funds,
    pub depot_percent: u32,
    pub foundry_percent: u32,
    /// What the boons give: ships as a share of the supply cap, better new ships, funds, supply, and
    /// income with faster factories.
    pub reserves_percent: u32,
    pub plating_percent: u32,
    pub windfall: Funds,
    pub quarters_percent: u32,
    pub industry_percent: u32,
    pub levy: Funds,
    /// It needs as much supply free.
    pub levy_strength: u32,
}

impl Catalogue {
    /// At one capital.
    pub const MOST_GATES: usize = 3;
    /// With [`Doctrine::Armada`], and otherwise one.
    pub const ARMADA: u8 = 3;

    /// The price, unless something other than money stands in the way. The purchase's planet must
    /// be the team's.
    pub fn quote(
        &self,
        (chart, state, empires): (&Chart, &Strategic, &Empires),
        team: TeamId,
        purchase: Purchase,
    ) -> Result<Funds, PurchaseRefusal> {
        use PurchaseRefusal as No;
        let empire = empires.of(team).ok_or(No::NoTreasury)?;
        let halved_by = |doctrine, price: Funds| {
            price.map(|it| it >> u8::from(empires.follows(team, doctrine)))
        };
        match purchase {
            Purchase::Develop(planet) => {
                let level = usize::from(empires.province(planet).level);
                self.develop.get(level).copied().ok_or(No::FullyDeveloped(planet))
            }
            Purchase::Starbase(planet) => {
                let most = 1 + usize::from(empires.follows(team, Doctrine::Bastions));
                match self.starbases(state, planet) {
                    have if have >= most => Err(No::HasStarbase(planet)),
                    have if have == state.moons[planet.index()].len() => Err(No::NoMoon(planet)),
                    _ => Ok(halved_by(Doctrine::Bastions, self.starbase)),
                }
            }
            Purchase::Gate(planet) => {
                let capital = empire.capital.ok_or(No::NoCapital)?;
                let gates = |at| state.gates().filter(|gate| gate.planets().contains(&at)).count();
                let is_near = chart.distance(planet, capital) < self.shortest_gate
                    || state.lanes[planet.index()].contains(&capital);
                // Capitals move, so the limit on each does not bound them all.
                let is_full = state.gates().count() >= Self::MOST_GATES * chart.teams.len();
                if planet != capital && gates(planet) > 0 {
                    Err(No::HasGate(planet))
                } else if is_near {
                    Err(No::TooNearForGate(planet))
                } else if is_full || gates(capital) >= Self::MOST_GATES {
                    Err(No::TooManyGates)
                } else {
                    Ok(self.gate)
                }
            }
            Purchase::Titan => {
                let most = if empires.follows(team, Doctrine::Armada) { Self::ARMADA } else { 1 };
                match empire.capital {
                    None => Err(No::NoCapital),
                    Some(_) if empire.keel.is_some() => Err(No::TitanUnderWay),
                    Some(_) if empire.titans >= most => Err(No::TooManyTitans),
                    Some(_) => Ok(halved_by(Doctrine::Armada, self.titan)),
                }
            }
            Purchase::Age(doctrine) if empire.next_doctrines().contains(&doctrine) => {
                let halves = u8::from(empires.holds(team, Landmark::Archive));
                Ok(self.ages[empire.doctrines.len()].map(|it| it >> halves))
            }
            Purchase::Age(_) => Err(No::NotThisAge),
            Purchase::Levy => {
                let score = &state.scores[team.index()];
                match empire.capital {
                    None => Err(No::NoCapital),
                    Some(_)
                        if score.supply_cap.saturating_sub(score.supply_used)
                            < self.levy_strength =>
                    {
                        Err(No::NoSupply)
                    }
                    Some(_) => Ok(self.levy),
                }
            }
            Purchase::Boon(boon) => match empire.capital {
                None => Err(No::NoCapital),
                Some(_) if empire.boons_on_offer().any(|it| it == boon) => Ok([0; 3]),
                Some(_) => Err(No::NoSuchBoon),
            },
        }
    }

    /// Finished or not.
    pub fn starbases(&self, state: &Strategic, planet: PlanetId) -> usize {
        let kinds = state.moons[planet.index()].iter().filter_map(|moon| match moon.holds {
            MoonUse::Empty => None,
            MoonUse::Site { kind, .. } | MoonUse::Building { kind, .. } => Some(kind),
        });
        kinds.filter(|&kind| kind == self.starbase_type).count()
    }
}

impl Table for Catalogue {
    const KIND: Kind = Kind(66);

    fn fits(&self, chart: &Chart) -> bool {
        self.starbase_type.index() < chart.building_types.len()
    }
}

//! Truces, offers and gifts. Fog hides the gifts from all but their two parties.

use serde::{Deserialize, Serialize};

use super::changes::check;
use super::{Might, Strategic};
use crate::frame::{Frame, Kind};
use crate::{
    Chart, DecodeError, FleetId, Funds, Overture, OvertureRefusal, PlanetId, TeamId, Tick, Ticks,
};

pub(super) const DIPLOMACY: Kind = Kind(41);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diplomacy {
    /// How long a truce lasts.
    pub term: Ticks,
    /// How long a broken one still holds.
    pub warning: Ticks,
    /// At most one for any two teams.
    pub relations: Vec<Relation>,
    /// The teams that have broken a truce in this match.
    pub faithless: Vec<TeamId>,
    /// The latest of each team that has paid any.
    pub tributes: Vec<Tribute>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relation {
    /// The team that made the offer or, once the truce is broken, the one that broke it.
    pub from: TeamId,
    pub to: TeamId,
    pub stance: Stance,
    pub since: Tick,
    pub until: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Offered,
    /// Or left unanswered. Until this ends, the same team cannot ask again.
    Refused,
    Truce,
    /// The truce holds until the warning ends.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tribute {
    pub from: TeamId,
    pub to: TeamId,
    pub gift: Gift,
    pub at: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gift {
    Funds(Funds),
    Planet(PlanetId),
    Fleet(Might),
}

impl Diplomacy {
    /// That one team has made and that are open or were lately refused.
    pub const MOST_OFFERS: usize = 3;
    /// Between two tributes of one team, since each is news to everybody.
    pub const TRIBUTE_REST: Ticks = Ticks(10 * Ticks::SECOND.0);

    pub fn between(&self, a: TeamId, b: TeamId) -> Option<&Relation> {
        self.relations.iter().find(|it| it.joins(a, b))
    }
}

impl Relation {
    pub fn joins(&self, a: TeamId, b: TeamId) -> bool {
        [(a, b), (b, a)].contains(&(self.from, self.to))
    }

    /// `None` for a team that is no party to it.
    pub fn partner_of(&self, team: TeamId) -> Option<TeamId> {
        [self.from, self.to].into_iter().find(|&other| self.joins(team, other))
    }

    pub fn closes_borders(&self) -> bool {
        matches!(self.stance, Stance::Truce | Stance::Broken)
    }
}

impl Strategic {
    pub fn relations(&self) -> &[Relation] {
        self.diplomacy.as_ref().map_or(&[], |it| &it.relations)
    }

    pub fn truces_of(&self, team: TeamId) -> impl Iterator<Item = &Relation> {
        self.relations()
            .iter()
            .filter(move |it| it.closes_borders() && it.partner_of(team).is_some())
    }

    /// The truce that keeps `team` away from the planet.
    pub fn truce_over(&self, planet: PlanetId, team: TeamId) -> Option<&Relation> {
        let relation = self.diplomacy.as_ref()?.between(team, self.owner(planet)?)?;
        relation.closes_borders().then_some(relation)
    }

    /// Whether `team` may do this now, as far as anybody can tell: its treasury is not looked at.
    pub fn allows(
        &self,
        chart: &Chart,
        now: Tick,
        [team, other]: [TeamId; 2],
        overture: Overture,
    ) -> Result<(), OvertureRefusal> {
        use OvertureRefusal as No;
        let diplomacy = self.diplomacy.as_ref().ok_or(No::NoDiplomacy)?;
        let is_playing = other != team && !self.teams[other.index()].defeated;
        let is_ally = chart.allied(team, other) && !overture.is_gift();
        if !is_playing || is_ally || !chart.has_seat(other) {
            return Err(No::NoRival(other));
        }
        let relation = diplomacy.between(team, other).map(|it| (it.stance, it.from == team));
        let offers =
            diplomacy.relations.iter().filter(|it| it.from == team && !it.closes_borders());
        let is_recent =
            |it: &Tribute| it.from == team && now.since(it.at) < Diplomacy::TRIBUTE_REST;
        match (overture, relation) {
            (Overture::Truce | Overture::Refuse, Some((Stance::Offered, false))) => Ok(()),
            (Overture::Truce, Some((Stance::Truce | Stance::Broken, _))) => {
                Err(No::TruceHolds(other))
            }
            (Overture::Truce, Some((_, true))) => Err(No::AlreadyAsked(other)),
            (Overture::Truce, _) if offers.count() >= Diplomacy::MOST_OFFERS => {
                Err(No::TooManyOffers)
            }
            (Overture::Refuse, _) => Err(No::NoOffer(other)),
            (Overture::Truce, _) | (Overture::Break, Some((Stance::Truce, _))) => Ok(()),
            (Overture::Break, _) => Err(No::NoTruce(other)),
            _ if diplomacy.tributes.iter().any(is_recent) => Err(No::PaidJustNow),
            (Overture::Tribute, _) => Ok(()),
            (Overture::GivePlanet(planet), _) => self.may_cede(chart, [team, other], planet),
            (Overture::GiveFleet(fleet), _) => self.may_hand_over(chart, [team, other], fleet),
        }
    }

    fn may_cede(
        &self,
        chart: &Chart,
        [team, other]: [TeamId; 2],
        planet: PlanetId,
    ) -> Result<(), OvertureRefusal> {
        let is_theirs = |&beside: &PlanetId| self.owner(beside) == Some(other);
        if self.planets.get(planet.index()).is_none_or(|it| it.owner != Some(team)) {
            Err(OvertureRefusal::NotYours)
        } else if planet == chart.team(team).home || self.scores[team.index()].planets <= 1 {
            Err(OvertureRefusal::Inalienable(planet))
        } else if !self.lanes[planet.index()].iter().any(is_theirs) {
            Err(OvertureRefusal::NoBorder(planet, other))
        } else {
            Ok(())
        }
    }

    fn may_hand_over(
        &self,
        chart: &Chart,
        [team, other]: [TeamId; 2],
        fleet: FleetId,
    ) -> Result<(), OvertureRefusal> {
        let fleet = self.fleets.get(&fleet).filter(|it| it.team == team);
        let fleet = fleet.ok_or(OvertureRefusal::NotYours)?;
        let is_abroad = fleet.stopped_at().is_some_and(|at| !self.is_friendly(chart, at, team));
        // Otherwise two allies could pile up ships without end, one building and the other keeping.
        let theirs = self.scores[other.index()];
        let is_full = self.knows(chart, other) && theirs.supply_used > theirs.supply_cap / 4 * 5;
        if !is_abroad && !chart.allied(team, other) {
            Err(OvertureRefusal::TooNearHome)
        } else if is_full {
            Err(OvertureRefusal::NoRoom(other))
        } else {
            Ok(())
        }
    }
}

pub(super) fn read(frame: Frame, chart: &Chart) -> Result<Option<Diplomacy>, DecodeError> {
    let diplomacy: Option<Diplomacy> = frame.decode()?;
    if let Some(Diplomacy { relations, faithless, tributes, .. }) = &diplomacy {
        let teams = chart.teams.len();
        check(
            relations.len() <= teams * teams / 2 && faithless.len().max(tributes.len()) <= teams,
        )?;
        let exists = |planet: PlanetId| planet.index() < chart.planets.len();
        check(
            !tributes.iter().any(|it| matches!(it.gift, Gift::Planet(planet) if !exists(planet))),
        )?;
        let pairs = relations.iter().map(|it| [it.from, it.to]);
        let named = pairs.chain(tributes.iter().map(|it| [it.from, it.to])).flatten();
        check(named.chain(faithless.iter().copied()).all(|team| team.index() < teams))?;
    }
    Ok(diplomacy)
}

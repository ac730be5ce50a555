//! Where the player stands with each other team, and what they can do about it.

use myriad_protocol::{Fleet, FleetId, Order, Overture, Relation, Source, Stance, TeamId};

use crate::WarView;
use crate::words::{Phrase, Tone, minutes, seconds};

pub struct Counterpart {
    pub team: TeamId,
    pub standing: Phrase,
    /// Only those that are open now, each with its label.
    pub orders: Vec<(String, Order)>,
}

/// What a truce and a tribute are. `pick` is the client's verb for choosing a gift. `None` in a
/// match without diplomacy.
pub fn truce_terms(war: &WarView, pick: &str) -> Option<String> {
    let diplomacy = war.state.diplomacy.as_ref()?;
    let (term, warning) = (minutes(seconds(diplomacy.term)), seconds(diplomacy.warning));
    Some(format!(
        "A truce keeps each of you off the other's planets for {term}. Breaking it takes {warning} s, \
         and no AI will trust you again. Tribute is half of your treasury. {pick} a planet or a fleet to give that."
    ))
}

/// Whether another team waits for the player's answer.
pub fn is_asked(war: &WarView) -> bool {
    war.state.relations().iter().any(|it| Some(it.to) == war.team && it.stance == Stance::Offered)
}

/// In the order of the teams, so that no button moves from under a finger. `selected` can be given away.
pub fn counterparts(war: &WarView, selected: &[Source]) -> Vec<Counterpart> {
    let gifts = match *selected {
        [Source::Planet(planet)] => {
            let fleets = war.own_fleets().filter(|(_, it)| it.stopped_at() == Some(planet));
            let planet = (format!("Give {}", war.name(planet)), Overture::GivePlanet(planet));
            [planet].into_iter().chain(fleets.map(|(id, it)| give_fleet(id, it))).collect()
        }
        [Source::Fleet(id)] => {
            Vec::from_iter(war.state.fleets.get(&id).map(|it| give_fleet(id, it)))
        }
        _ => Vec::new(),
    };
    let Some((own, diplomacy)) = war.team.zip(war.state.diplomacy.as_ref()) else {
        return Vec::new();
    };
    let counterpart = |team| {
        let relation = diplomacy.between(own, team);
        let is_offered = relation.is_some_and(|it| it.stance == Stance::Offered);
        let overtures = [
            (if is_offered { "Accept" } else { "Offer a truce" }, Overture::Truce),
            ("Refuse", Overture::Refuse),
            ("Break it", Overture::Break),
            ("Pay tribute", Overture::Tribute),
        ];
        let overtures = overtures.map(|(label, overture)| (label.to_owned(), overture));
        let open = overtures.into_iter().chain(gifts.clone()).filter(|&(_, overture)| {
            let is_possible = overture != Overture::Tribute || war.catalogue.is_some();
            is_possible && war.state.allows(&war.chart, war.tick, [own, team], overture).is_ok()
        });
        let (mut words, tone) = match relation {
            Some(relation) => standing(war, relation),
            None if war.is_ally(team) => ("Allied".into(), Tone::Good),
            None => ("At war".into(), Tone::Quiet),
        };
        if diplomacy.faithless.contains(&team) {
            words += ", an oathbreaker";
        }
        let orders = open.map(|(label, overture)| (label, Order::Treat(team, overture))).collect();
        Counterpart { team, standing: (words, tone), orders }
    };
    war.teams_in_play().into_iter().filter(|&team| team != own).map(counterpart).collect()
}

fn give_fleet(id: FleetId, fleet: &Fleet) -> (String, Overture) {
    (format!("Give {}", fleet.name()), Overture::GiveFleet(id))
}

fn standing(war: &WarView, relation: &Relation) -> Phrase {
    let left = minutes(war.seconds_until(relation.until));
    match (relation.stance, Some(relation.from) == war.team) {
        (Stance::Offered, true) => (format!("Has {left} to answer"), Tone::Normal),
        (Stance::Offered, false) => (format!("Offers a truce: {left} to answer"), Tone::Warning),
        (Stance::Refused, true) => (format!("Refused: ask again in {left}"), Tone::Quiet),
        (Stance::Refused, false) => ("At war".into(), Tone::Quiet),
        (Stance::Truce, _) => (format!("Truce for {left}"), Tone::Good),
        (Stance::Broken, _) => (format!("War in {left}"), Tone::Bad),
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Diplomacy, Tick};

    use super::*;
    use crate::fixture::*;

    #[test]
    fn the_buttons_follow_the_relation() {
        let mut war = war();
        assert!(counterparts(&war, &[]).is_empty());
        let mut shown = |relation: Option<(TeamId, TeamId, Stance)>| {
            let (since, until) = (Tick(0), Tick(900));
            let relations = Vec::from_iter(relation.map(|(from, to, stance)| Relation {
                from,
                to,
                stance,
                since,
                until,
            }));
            war.state.diplomacy = Some(Diplomacy { relations, ..Diplomacy::default() });
            let Counterpart { standing, orders, .. } = counterparts(&war, &[]).remove(0);
            format!("{}: {:?}", standing.0, Vec::from_iter(orders.iter().map(|it| &it.0)))
        };
        assert_eq!(shown(None), r#"At war: ["Offer a truce"]"#);
        assert_eq!(shown(Some((US, THEM, Stance::Offered))), "Has 0:30 to answer: []");
        assert_eq!(
            shown(Some((THEM, US, Stance::Offered))),
            r#"Offers a truce: 0:30 to answer: ["Accept", "Refuse"]"#
        );
        assert_eq!(shown(Some((THEM, US, Stance::Truce))), r#"Truce for 0:30: ["Break it"]"#);
        assert_eq!(shown(Some((THEM, US, Stance::Broken))), "War in 0:30: []");
    }
}

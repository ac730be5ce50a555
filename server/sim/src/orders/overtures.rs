//! Offers, answers and breaks truces.

use myriad_protocol::{Diplomacy, OrderRefusal, Overture, Relation, Source, Stance, TeamId, Ticks};

use super::CommandContext;

impl CommandContext<'_> {
    pub(super) fn treat(
        &mut self,
        team: TeamId,
        other: TeamId,
        overture: Overture,
    ) -> Result<(), OrderRefusal> {
        self.check_team(other)?;
        let Self { now, constants, .. } = *self;
        self.views
            .of(team, self.view)
            .allows(&constants.chart, now, [team, other], overture)
            .map_err(OrderRefusal::Overture)?;
        let answer = now + Ticks::from_seconds(constants.figures.diplomacy.answer_seconds);
        let diplomacy = self.diplomacy();
        let standing = diplomacy.between(team, other).copied();
        let (from, stance, until) = match (overture, standing) {
            (Overture::Tribute, _) => return self.pay_tribute(team, other),
            (Overture::GivePlanet(planet), _) => return self.cede(team, other, planet),
            (Overture::GiveFleet(fleet), _) => return self.hand_over(team, other, fleet),
            (Overture::Truce, Some(Relation { stance: Stance::Offered, .. })) => {
                (other, Stance::Truce, now + diplomacy.term)
            }
            (Overture::Truce, _) => (team, Stance::Offered, answer),
            (Overture::Refuse, _) => (other, Stance::Refused, answer),
            (Overture::Break, truce) => {
                if !diplomacy.faithless.contains(&team) {
                    diplomacy.faithless.push(team);
                }
                (
                    team,
                    Stance::Broken,
                    truce.map_or(now, |it| it.until).min(now + diplomacy.warning),
                )
            }
        };
        let to = if from == team { other } else { team };
        diplomacy.relations.retain(|it| !it.joins(team, other));
        diplomacy.relations.push(Relation { from, to, stance, since: now, until });
        if stance == Stance::Truce {
            self.withdraw(team, other);
            self.withdraw(other, team);
        }
        Ok(())
    }

    pub(super) fn diplomacy(&mut self) -> &mut Diplomacy {
        self.view.diplomacy.as_mut().expect("the overture was allowed")
    }

    /// Takes the team's fighters and rally points off the planets of `partner`.
    fn withdraw(&mut self, team: TeamId, partner: TeamId) {
        let theirs: Vec<_> = self
            .constants
            .chart
            .planet_ids()
            .filter(|&it| self.view.owner(it) == Some(partner))
            .collect();
        for holding in self.holdings.iter_mut().filter(|it| it.owner == Some(team)) {
            holding.rally.take_if(|point| theirs.contains(point));
        }
        // One at a time, since a planet without its fighters is refused.
        theirs
            .into_iter()
            .for_each(|planet| _ = self.recall(team, None, &[Source::Planet(planet)]));
    }
}

//! Fleets as the eye has them. One send makes a fleet for each source, and they are shown as one.

use std::collections::BTreeMap;

use myriad_protocol::{Fleet, FleetId, FleetTask, Might, PlanetId, TeamId};

use crate::WarView;

/// A team's fleets that are bound for one planet, or that flee to one.
pub struct Convoy<'a> {
    /// The oldest speaks for all, so that the name stays. It comes first, and there is always one.
    pub fleets: Vec<(FleetId, &'a Fleet)>,
}

/// For whoever asks about every fleet. A galaxy has too many to search for each one's fellows.
pub struct Convoys<'a>(BTreeMap<Errand, Convoy<'a>>);

/// What the fleets of a convoy share.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Errand {
    team: TeamId,
    target: PlanetId,
    is_retreating: bool,
    is_holding: bool,
}

/// Whether it only holds at its team's own planet, and so is shown as part of the garrison.
pub fn is_garrison(war: &WarView, fleet: &Fleet) -> bool {
    fleet.task == FleetTask::Holding && war.state.owner(fleet.next) == Some(fleet.team)
}

impl Errand {
    fn of(fleet: &Fleet) -> Self {
        Self {
            team: fleet.team,
            target: fleet.target(),
            is_retreating: fleet.task == FleetTask::Retreating,
            is_holding: fleet.task == FleetTask::Holding,
        }
    }
}

impl<'a> Convoys<'a> {
    pub fn of(war: &'a WarView) -> Self {
        let mut convoys = BTreeMap::new();
        for (&id, fleet) in &war.state.fleets {
            let convoy = convoys.entry(Errand::of(fleet)).or_insert(Convoy { fleets: Vec::new() });
            convoy.fleets.push((id, fleet));
        }
        Self(convoys)
    }

    pub fn with(&self, fleet: &Fleet) -> Option<&Convoy<'a>> {
        self.0.get(&Errand::of(fleet))
    }
}

impl<'a> Convoy<'a> {
    /// `None` for a fleet that is gone.
    pub fn of(war: &'a WarView, id: FleetId) -> Option<Self> {
        let own = Errand::of(war.state.fleets.get(&id)?);
        let fleets = war.state.fleets.iter().filter(|(_, it)| Errand::of(it) == own);
        Some(Self { fleets: fleets.map(|(&id, fleet)| (id, fleet)).collect() })
    }

    pub fn leader(&self) -> (FleetId, &'a Fleet) {
        self.fleets[0]
    }

    pub fn might(&self) -> Might {
        self.fleets.iter().map(|(_, fleet)| fleet.might).sum()
    }

    /// The count for this fleet's marker. The oldest that is under way has that of all that are,
    /// since a plate counts the others.
    pub fn count_on(&self, id: FleetId) -> Option<u32> {
        let flying = self.fleets.iter().filter(|(_, fleet)| fleet.stopped_at().is_none());
        let (first, _) = flying.clone().next()?;
        (*first == id).then(|| flying.map(|(_, fleet)| fleet.might).sum::<Might>().strength)
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::Source;

    use super::*;
    use crate::fixture::{MIRA, ORION, US, fleet, war};
    use crate::orders::{Selection, roster};

    #[test]
    fn one_send_is_one_row_one_count_and_one_selection_and_a_garrison_is_no_row() {
        let mut war = war();
        let holding = Fleet { task: FleetTask::Holding, ..fleet(US, 7, MIRA) };
        let fleets = [fleet(US, 30, ORION), fleet(US, 50, ORION), holding];
        war.state.fleets = (1..).map(FleetId).zip(fleets).collect();

        let sections = roster::sections(&war, US);
        let rows = sections.iter().flat_map(|it| &it.1).map(|it| (it.thing, it.strength));
        assert_eq!(
            Vec::from_iter(rows),
            [(Source::Fleet(FleetId(1)), 80), (Source::Planet(MIRA), 107)]
        );
        let convoy = Convoy::of(&war, FleetId(2)).unwrap();
        assert_eq!([1, 2].map(|id| convoy.count_on(FleetId(id))), [Some(80), None]);
        let convoys = Convoys::of(&war);
        for (&id, fleet) in &war.state.fleets {
            assert_eq!(convoys.with(fleet).unwrap().fleets, Convoy::of(&war, id).unwrap().fleets);
        }
        let mut selection = Selection::default();
        selection.pick(Source::Fleet(FleetId(2)), false);
        assert_eq!(selection.sources(&war), [1, 2].map(|id| Source::Fleet(FleetId(id))));
    }
}

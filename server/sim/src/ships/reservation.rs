//! Sets memory aside for ships to come.
//!
//! legion grows a column by just what is added, so each new batch of slots would copy every ship.
//! Memory that is reserved and not yet written costs nothing.

use legion::Entity;
use legion::storage::{
    ArchetypeSource, ArchetypeWriter, ComponentSource, EntityLayout, IntoComponentSource,
};

use super::{Body, Pilot, Wake};

type Rows = Vec<(Body, Pilot, Wake)>;

/// For [`legion::World::extend`]. It adds no entity.
pub(super) struct Reservation {
    pub more_slots: usize,
}

fn no_rows() -> <Rows as IntoComponentSource>::Source {
    IntoComponentSource::into(Rows::new())
}

impl ArchetypeSource for Reservation {
    type Filter = <<Rows as IntoComponentSource>::Source as ArchetypeSource>::Filter;

    fn filter(&self) -> Self::Filter {
        ArchetypeSource::filter(&no_rows())
    }

    fn layout(&mut self) -> EntityLayout {
        no_rows().layout()
    }
}

impl ComponentSource for Reservation {
    fn push_components(&mut self, writer: &mut ArchetypeWriter, _: impl Iterator<Item = Entity>) {
        writer.claim_components::<Body>().ensure_capacity(self.more_slots);
        writer.claim_components::<Pilot>().ensure_capacity(self.more_slots);
        writer.claim_components::<Wake>().ensure_capacity(self.more_slots);
    }
}

impl IntoComponentSource for Reservation {
    type Source = Self;

    fn into(self) -> Self {
        self
    }
}

#[cfg(test)]
mod tests {
    use legion::{IntoQuery, World};

    use crate::constants::MatchConstants;
    use crate::schedule::columns;
    use crate::ships::{Body, SlotAllocator, grow};
    use crate::{MatchSetup, Rules};

    #[test]
    fn ships_stay_where_they_are_while_a_war_grows_to_its_limit() {
        let setup = MatchSetup::new(Rules::preset("classic").unwrap(), 2, 1).unwrap();
        let constants = MatchConstants::new(&setup, setup.chart().unwrap(), 1);
        let (mut world, mut allocator) = (World::default(), SlotAllocator::new(&constants));
        let places = [1, 50_000, 200_000].map(|launches| {
            grow(&mut world, &mut allocator, launches, &constants);
            columns!(<&Body>::query(), &world).as_ptr()
        });
        assert_eq!(places, [places[0]; 3]);
    }
}

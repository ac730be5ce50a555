//! What a batch of waking pilots see: where each is, and whom its gun would go for.
//!
//! Most of that is waiting for memory, so it is done in steps, each for the whole batch.

use arrayvec::ArrayVec;
use myriad_protocol::{Fix, PlanetId};

use crate::random::Purpose;
use crate::rules::Weapon;
use crate::sensors::{Contact, Searcher, Sensors};
use crate::ships::{BATCH, Body, Fixes, Pilot};

/// By a pilot's place in the batch.
pub(super) struct Lookout {
    own: Fixes,
    theirs: Fixes,
    zones: [PlanetId; BATCH],
    prey: [Option<Contact>; BATCH],
}

/// A pilot with a gun, in a zone with enemies.
struct Gunner<'a> {
    place: usize,
    searcher: Searcher,
    gun: &'a Weapon,
    pilot: &'a Pilot,
}

impl Lookout {
    pub(super) fn new() -> Self {
        Self {
            own: Fixes::default(),
            theirs: Fixes::default(),
            zones: [PlanetId(0); BATCH],
            prey: [None; BATCH],
        }
    }

    #[inline]
    pub(super) fn fix(&self, place: usize) -> Fix {
        self.own.get(place)
    }

    #[inline]
    pub(super) fn zone(&self, place: usize) -> PlanetId {
        self.zones[place]
    }

    #[inline]
    pub(super) fn prey(&self, place: usize) -> Option<Contact> {
        self.prey[place]
    }

    /// A gunner keeps a target that is in range. Otherwise it takes the nearer of that and a new one.
    pub(super) fn look<'a>(
        &mut self,
        sensors: &Sensors<'a>,
        batch: impl Iterator<Item = (&'a Body, &'a Pilot)> + Clone,
    ) {
        let Sensors { now, constants, .. } = *sensors;
        self.own.take(batch.clone().map(|(body, _)| body.ship.course), now);
        let mut gunners = ArrayVec::<_, BATCH>::new();
        for (place, (body, pilot)) in batch.enumerate() {
            let from = self.own.get(place).position;
            let zone = constants.nearest.zone_of(from, body.zone);
            (self.zones[place], self.prey[place]) = (zone, None);
            let gun = constants.units.ship(body.ship.kind).gun.as_ref();
            if let Some(gun) = gun.filter(|_| sensors.grids.is_contested(body.zone)) {
                let reach = gun.search_reach();
                let searcher =
                    Searcher { zone, side: body.alliance, from, reach, chunk: pilot.chunk };
                gunners.push(Gunner { place, searcher, gun, pilot });
            }
        }
        self.find_held(sensors, &gunners);

        let (mut searches, mut places) = (ArrayVec::<_, BATCH>::new(), ArrayVec::<_, BATCH>::new());
        for &Gunner { place, searcher, gun, pilot } in &gunners {
            let range = self.prey[place].map_or(f32::MAX, |it| it.position.distance(searcher.from));
            if range <= gun.range {
                continue;
            }
            self.prey[place].take_if(|_| range > searcher.reach);
            let random = || constants.random(pilot.luck, now, Purpose::Search);
            if let Some(search) = sensors.begin_search(searcher, random) {
                searches.push(search);
                places.push((place, searcher.from, range));
            }
        }
        sensors.search_all(&mut searches, &mut self.theirs, |index, found| {
            let (place, from, range) = places[index];
            if self.prey[place].is_none() || found.position.distance(from) < range {
                self.prey[place] = Some(found);
            }
        });
    }

    /// Notes the targets that the gunners have, and can still see.
    fn find_held(&mut self, sensors: &Sensors, gunners: &[Gunner]) {
        let held = gunners.iter().filter_map(|gunner| Some((gunner, gunner.pilot.target?)));
        self.theirs.take(held.clone().map(|(_, target)| sensors.course_of(target)), sensors.now);
        for (lane, (gunner, target)) in held.enumerate() {
            let Searcher { zone, side, from, chunk, .. } = gunner.searcher;
            let contact = sensors.identify(target, zone, side, || self.theirs.get(lane).position);
            self.prey[gunner.place] =
                contact.filter(|it| sensors.near(chunk).has_line_to(from, it));
        }
    }
}

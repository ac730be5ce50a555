//! Ways round the rock. There is one for each pair of planets that ships have flown between, which
//! every fleet and ship on that trip shares.

mod search;

use std::collections::{BTreeMap, BTreeSet};

use myriad_protocol::PlanetId;
use myriad_protocol::terrain::Tile;
use search::Search;
use serde::{Deserialize, Serialize};

use crate::tiles::Cursor;

/// A post can be seen from the one before with this much room beside the line.
const POST_MARGIN: f32 = 3.0;
const MOST_STEPS_BETWEEN_POSTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Trip {
    pub from: PlanetId,
    pub to: PlanetId,
}

/// Asks for a path from `start` to the end of the trip. The first starts at the trip's own start.
/// A ship that strays out of sight of that adds a branch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WayRequest {
    pub trip: Trip,
    pub start: Tile,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ways {
    ways: BTreeMap<Trip, Way>,
    /// For the request at the head of the queue.
    search: Option<Search>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Way {
    /// Empty until the first request is answered.
    pub posts: Vec<Post>,
    starts: BTreeSet<Tile>,
}

/// From the centre of its tile, a post that is nearer to the end is in sight.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Post {
    pub tile: Tile,
    /// The length of the rest of the way.
    pub remaining: f32,
}

impl Ways {
    pub(crate) fn get(&self, trip: Trip) -> Option<&Way> {
        self.ways.get(&trip)
    }

    pub(crate) fn was_asked(&self, request: WayRequest) -> bool {
        self.get(request.trip).is_some_and(|way| way.starts.contains(&request.start))
    }

    /// True the first time. Rock does not move, so no request is ever answered twice.
    pub(crate) fn ask(&mut self, request: WayRequest) -> bool {
        self.ways.entry(request.trip).or_default().starts.insert(request.start)
    }

    /// Works on the request until it is answered, and then returns true, or until `budget` is spent.
    /// The next call must then be for the same request.
    pub(super) fn work_on(
        &mut self,
        request: WayRequest,
        end: Tile,
        mut tiles: Cursor,
        budget: &mut u32,
    ) -> bool {
        let search = self.search.get_or_insert_with(|| Search::new(request.start, end));
        let Some(path) = search.advance(&mut tiles, budget) else { return false };
        self.search = None;
        self.ways.entry(request.trip).or_default().posts.extend(posts_along(&path, tiles));
        true
    }
}

/// `path` runs backwards, from the end.
fn posts_along(path: &[Tile], tiles: Cursor) -> Vec<Post> {
    let mut posts: Vec<_> =
        path.first().map(|&tile| Post { tile, remaining: 0.0 }).into_iter().collect();
    let mut rest = path.get(1..).unwrap_or_default();
    while let (Some(&last), [_, ..]) = (posts.last(), rest) {
        let near = &rest[..rest.len().min(MOST_STEPS_BETWEEN_POSTS)];
        let is_in_sight = |tile: &Tile| {
            tiles.is_clear(last.tile.at_height(0.0), tile.at_height(0.0), POST_MARGIN)
        };
        // A path cuts no corners, so its next tile is always in sight.
        let furthest = near.iter().rposition(is_in_sight).unwrap_or(0);
        let tile = near[furthest];
        posts.push(Post {
            tile,
            remaining: last.remaining + tile.centre().distance(last.tile.centre()),
        });
        rest = &rest[furthest + 1..];
    }
    posts
}

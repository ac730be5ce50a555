//! What the page shows, ready to be laid out. Each panel is sent whole, when it has changed.

mod atlas;
mod banners;
mod gallery;
mod marks;
mod orders;
mod people;
mod report;
mod room;
mod standings;
mod stats;
mod tools;
mod watching;

use serde::Serialize;
use tsify::Tsify;
use web_time::Instant;

use self::atlas::Atlas;
use self::banners::Notices;
use self::gallery::{Gallery, Timeline};
use self::marks::Marks;
use self::orders::{Orders, Preview, Roster};
use self::people::People;
use self::report::{Report, Results};
use self::room::Room;
use self::standings::Standings;
use self::stats::SessionStats;
use self::tools::ToolPanel;
use self::watching::{ShotCaption, Ticker};
use crate::viewer::Viewer;

/// `None` takes a panel off the page.
#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "name", content = "value", rename_all = "camelCase")]
pub(crate) enum Panel {
    Atlas(Option<Atlas>),
    Room(Option<Room>),
    People(Option<People>),
    Notices(Option<Notices>),
    Marks(Option<Marks>),
    Standings(Option<Standings>),
    Orders(Option<Orders>),
    Preview(Option<Preview>),
    Roster(Option<Roster>),
    Tool(Option<ToolPanel>),
    Caption(Option<ShotCaption>),
    Ticker(Option<Ticker>),
    Report(Option<Report>),
    Results(Option<Results>),
    Timeline(Option<Timeline>),
    Gallery(Option<Gallery>),
    Stats(Option<SessionStats>),
}

/// The panels as the page has them.
#[derive(Default)]
pub(crate) struct Shown(Vec<Panel>);

impl Shown {
    pub(crate) fn changes(&mut self, viewer: &Viewer, now: Instant) -> Vec<Panel> {
        let before = std::mem::replace(&mut self.0, all(viewer, now));
        let changed = self.0.iter().enumerate().filter(|&(at, it)| before.get(at) != Some(it));
        changed.map(|(_, panel)| panel.clone()).collect()
    }
}

fn all(viewer: &Viewer, now: Instant) -> Vec<Panel> {
    let play = viewer.play.as_ref();
    vec![
        Panel::Atlas(Atlas::of(viewer)),
        Panel::Room(Room::of(viewer, now)),
        Panel::People(People::of(viewer)),
        Panel::Notices(Some(Notices::of(viewer, now))),
        Panel::Marks(play.or(viewer.preview.as_ref()).map(|play| Marks::of(play, viewer.look))),
        Panel::Standings(play.and_then(|play| Standings::of(viewer, &play.war))),
        Panel::Orders(play.and_then(|play| Orders::of(viewer, play))),
        Panel::Preview(play.and_then(Preview::of)),
        Panel::Roster(play.and_then(Roster::of)),
        Panel::Tool(play.and_then(|play| ToolPanel::of(play, viewer.look))),
        Panel::Caption(play.and_then(ShotCaption::of)),
        Panel::Ticker(play.and_then(|play| Ticker::of(&play.war))),
        Panel::Report(play.and_then(|play| Report::of(viewer, &play.war))),
        Panel::Results(play.and_then(|play| Results::of(&play.war))),
        Panel::Timeline(play.and_then(|play| Timeline::of(&play.war))),
        Panel::Gallery(Gallery::of(&viewer.session)),
        Panel::Stats(Some(SessionStats::of(viewer))),
    ]
}

//! Keeps the selection, the news and the alerts in step with the war.

use bevy::prelude::*;
use myriad_view::news::{self, NewsTracker};
use myriad_view::orders;

use super::frame_step::FrameStep;
use super::reset;
use super::war::{ShownWar, WarChange, in_match};

#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Selection(orders::Selection);

#[derive(Resource, Default, Deref)]
pub(crate) struct Alerts(news::Alerts);

#[derive(Message, Deref)]
pub(crate) struct News(news::News);

#[derive(Resource, Default)]
struct Tracker(NewsTracker);

pub(super) fn plugin(app: &mut App) {
    let systems = (
        (reset::<Selection>, reset::<Alerts>, reset::<Tracker>)
            .run_if(WarChange::Reseated.happened()),
        keep_up.run_if(WarChange::Advanced.happened()),
    );
    app.add_message::<News>()
        .init_resource::<Selection>()
        .init_resource::<Alerts>()
        .init_resource::<Tracker>()
        .add_systems(Update, systems.chain().run_if(in_match).in_set(FrameStep::Review));
}

fn keep_up(
    war: Res<ShownWar>,
    mut selection: ResMut<Selection>,
    mut alerts: ResMut<Alerts>,
    mut tracker: ResMut<Tracker>,
    mut told: MessageWriter<News>,
) {
    let news = tracker.0.review(&war);
    selection.follow(&war);
    alerts.0.review(&war, &news);
    told.write_batch(news.into_iter().map(News));
}

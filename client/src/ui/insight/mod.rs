//! The AI's reasons, the debug views, and the owner's controls.

mod debug;
mod debug_draw;
mod subscriptions;
mod team_picker;
mod tuning;
mod why_map;
mod why_panel;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use self::debug_draw::Legend;
use super::kit::UiLayer;
use super::open::{DEBUG_VIEWS, Overlay, Overlays};
use crate::keyboard::Keyboard;
use crate::link::Link;
use crate::settings::Action;
use crate::state::{ShownWar, WarChange};

pub(crate) fn plugin(opening: Vec<Overlay>) -> impl Plugin {
    move |app: &mut App| {
        let mut overlays = Overlays::default();
        for &overlay in &opening {
            match overlay {
                Overlay::Why => overlays.why_pinned = true,
                Overlay::Stats => overlays.stats = true,
                Overlay::Tuning => overlays.tuning = true,
                view => overlays.view = DEBUG_VIEWS.into_iter().find(|it| it.0 == view),
            }
        }
        let linked = resource_exists::<Link>;
        let why = |overlays: Res<Overlays>| overlays.shows_why();
        let input = (
            (|mut overlays: ResMut<Overlays>| overlays.team = None)
                .run_if(WarChange::Began.happened()),
            follow_keys,
            (subscriptions::ask, tuning::change_speed).run_if(linked),
        );
        let on_the_map = (why_map::paint.run_if(why), debug::paint.run_if(not(why)));
        let panels = (
            why_panel::show.run_if(why),
            debug::show.run_if(not(why)),
            tuning::show.run_if(linked),
        );
        app.insert_resource(overlays).init_resource::<Legend>().add_systems(
            EguiPrimaryContextPass,
            (
                input.chain().in_set(UiLayer::Pointer),
                on_the_map.in_set(UiLayer::Map),
                panels.chain().in_set(UiLayer::Hud),
            ),
        );
    }
}

fn follow_keys(
    mut actions: MessageReader<Action>,
    keyboard: Res<Keyboard>,
    war: Res<ShownWar>,
    mut overlays: ResMut<Overlays>,
) {
    overlays.why_held = keyboard.holds(Action::Why);
    // The lead changes hands, and the subject should not change with it.
    if overlays.shows_why() && war.team.is_none() {
        overlays.team = Some(overlays.subject(&war));
    }
    for action in actions.read() {
        match action {
            Action::Why => overlays.why_pinned = false,
            Action::NextTeam => {
                let teams = war.teams_in_play();
                let next = teams.iter().copied().find(|&team| Some(team) > overlays.team);
                overlays.team = next.or(teams.first().copied().filter(|_| overlays.shows_why()));
            }
            Action::DebugView => {
                // The last is followed by none.
                let shown = DEBUG_VIEWS.iter().position(|&it| Some(it) == overlays.view);
                overlays.view = DEBUG_VIEWS.get(shown.map_or(0, |index| index + 1)).copied();
            }
            Action::Tuning => overlays.tuning ^= true,
            _ => {}
        }
    }
}

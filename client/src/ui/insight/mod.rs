//! Looks under the bonnet: the AI's reasons, the debug views, and the owner's controls.

mod debug;
mod debug_draw;
mod subscriptions;
mod team_picker;
mod tuning;
mod why_map;
mod why_panel;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use myriad_protocol::TeamId;

use self::debug::View;
use super::UiLayer;
use super::hud::StatsShown;
use super::kit::{Buttons, theme};
use crate::keyboard::Keyboard;
use crate::link::Link;
use crate::settings::Action;
use crate::state::{ShownWar, WarChange};

/// What `--overlay` opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Overlay {
    Why,
    Stats,
    Tuning,
    UnitGrid,
    NearestGrid,
    Network,
    Census,
    Fighters,
    Workers,
    Traders,
}

/// What is open.
#[derive(Resource, Default)]
pub(super) struct Overlays {
    /// By its key, for as long as that is down, and by its button.
    why_held: bool,
    why_pinned: bool,
    view: Option<View>,
    tuning: bool,
    /// A spectator's choice. Without one, the reasons are the leader's and the intentions everybody's.
    team: Option<TeamId>,
}

pub(crate) fn plugin(opening: Vec<Overlay>) -> impl Plugin {
    move |app: &mut App| {
        let mut overlays = Overlays::default();
        for &overlay in &opening {
            match overlay {
                Overlay::Why => overlays.why_pinned = true,
                Overlay::Stats => _ = app.insert_resource(StatsShown(true)),
                Overlay::Tuning => overlays.tuning = true,
                view => overlays.view = View::of(view),
            }
        }
        let linked = resource_exists::<Link>;
        let why = |overlays: Res<Overlays>| overlays.shows_why();
        let input = (
            forget_team.run_if(WarChange::Began.happened()),
            follow_keys,
            (subscriptions::ask, tuning::change_speed).run_if(linked),
        );
        let on_the_map = (why_map::paint.run_if(why), debug::paint.run_if(not(why)));
        let panels = (
            why_panel::show.run_if(why),
            debug::show.run_if(not(why)),
            tuning::show.run_if(linked),
        );
        app.insert_resource(overlays).init_resource::<debug::Legend>().add_systems(
            EguiPrimaryContextPass,
            (
                input.chain().in_set(UiLayer::Pointer),
                on_the_map.in_set(UiLayer::Map),
                panels.chain().in_set(UiLayer::Hud),
            ),
        );
    }
}

impl Overlays {
    pub(super) fn shows_why(&self) -> bool {
        self.why_held || self.why_pinned
    }

    /// Whether the map is given over to an overlay, which writes its own labels.
    pub(super) fn cover_the_map(&self) -> bool {
        self.shows_why() || self.view.is_some()
    }

    /// Whose reasons are shown.
    fn subject(&self, war: &ShownWar) -> TeamId {
        let planets = |team: &TeamId| war.state.scores[team.index()].planets;
        let leader = || team_picker::in_play(war).into_iter().rev().max_by_key(planets);
        war.team.or(self.team).or_else(leader).unwrap_or_default()
    }

    /// For the top bar. A key opens the reasons while it is down, and the button until the next click.
    pub(super) fn buttons(
        &mut self,
        ui: &mut egui::Ui,
        link: Option<&Link>,
        buttons: &mut Buttons,
    ) {
        let key = buttons.settings.keys.label(Action::Why);
        let label = ("Why", egui::RichText::new(&key).size(10.0).color(theme::MUTED));
        let why = ui.add(egui::Button::new(label).selected(self.shows_why()));
        self.why_pinned ^= why.on_hover_text(format!("The AI's reasons. Or hold {key}")).clicked();
        if let Some(controls) = link.and_then(|link| link.controls()) {
            let speed = format!("{}×", controls.speed);
            buttons.show(ui, &speed, Action::Tuning, self.tuning).on_hover_text("Speed and tuning");
        }
    }
}

fn forget_team(mut overlays: ResMut<Overlays>) {
    overlays.team = None;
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
                let teams = team_picker::in_play(&war);
                let next = teams.iter().copied().find(|&team| Some(team) > overlays.team);
                overlays.team = next.or(teams.first().copied().filter(|_| overlays.shows_why()));
            }
            Action::DebugView => overlays.view = View::after(overlays.view),
            Action::Tuning => overlays.tuning ^= true,
            _ => {}
        }
    }
}

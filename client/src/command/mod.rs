//! Turns what the player asks for into orders. It decides nothing: the server checks them all.

mod alerts;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use myriad_protocol::{FleetId, Order, OrderRefusal, PlanetId, Share, Source, Timing};

use crate::camera::Rig;
use crate::settings::Action;
use crate::state::{Feedback, FrameStep, Selection, ShownWar, WarChange, in_match};

pub(crate) use self::alerts::{Alerts, Concern};

/// An order on its way to the server.
#[derive(Message)]
pub(crate) struct SendOrder(pub(crate) Order);

/// The fleets that the server formed or moved for an order.
#[derive(Message)]
pub(crate) struct Commanded(pub(crate) Vec<FleetId>);

/// The panel that is open under the sidebar. Rally and Ping also change what the mouse does.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    None,
    Send,
    Rally,
    Role,
    Autopilot,
    Ping,
}

impl Tool {
    pub(crate) fn toggle(&mut self, tool: Self) {
        *self = if *self == tool { Self::None } else { tool };
    }
}

/// Gives orders, with feedback that does not wait for the server.
#[derive(SystemParam)]
pub(crate) struct Commander<'w> {
    pub(crate) war: Res<'w, ShownWar>,
    pub(crate) selection: ResMut<'w, Selection>,
    pub(crate) tool: ResMut<'w, Tool>,
    orders: MessageWriter<'w, SendOrder>,
    feedback: MessageWriter<'w, Feedback>,
}

impl Commander<'_> {
    pub(crate) fn give(&mut self, order: Order) {
        self.orders.write(SendOrder(order));
    }

    pub(crate) fn send(&mut self, to: PlanetId, timing: Timing) {
        match self.selection.plan(&self.war, to, timing) {
            Ok((order, foreseen)) => {
                let verb = if timing == Timing::Queued { "queued for" } else { "sent to" };
                let ships = crate::words::counted(foreseen.sent.ships, "ship");
                self.confirm(order, format!("{ships} {verb} {}.", self.war.name(to)));
                if timing != Timing::Queued {
                    self.selection.note_send();
                }
            }
            Err(refusal) => self.refuse(refusal),
        }
    }

    pub(crate) fn rally(&mut self, to: Option<PlanetId>) {
        let mut from = self.selection.own_planets(&self.war);
        from.retain(|&planet| Some(planet) != to);
        if from.is_empty() {
            return self.refuse(OrderRefusal::NothingSelected);
        }
        let words = to.map_or("Rally stopped.".into(), |to| {
            format!("New fighters will fly to {}.", self.war.name(to))
        });
        self.confirm(Order::Rally { from, to }, words);
    }

    fn order_selection(&mut self, order: impl Fn(Vec<Source>) -> Order, words: &str) {
        match self.selection.sources(&self.war) {
            from if from.is_empty() => self.refuse(OrderRefusal::NothingSelected),
            from => self.confirm(order(from), words.into()),
        }
    }

    fn confirm(&mut self, order: Order, words: String) {
        self.give(order);
        self.feedback.write(Feedback::Done(words));
        *self.tool = Tool::None;
    }

    fn refuse(&mut self, refusal: OrderRefusal) {
        self.feedback.write(Feedback::Refused(refusal.explain(&self.war.chart)));
    }
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        start_afresh.run_if(WarChange::Reseated.happened()),
        keep_up.run_if(on_message::<WarChange>),
        note_fleets,
        obey,
    );
    app.add_message::<SendOrder>()
        .add_message::<Commanded>()
        .add_message::<Feedback>()
        .init_resource::<Selection>()
        .init_resource::<Tool>()
        .init_resource::<Alerts>()
        .add_systems(Update, systems.chain().run_if(in_match).in_set(FrameStep::Act));
}

fn start_afresh(
    mut selection: ResMut<Selection>,
    mut tool: ResMut<Tool>,
    mut alerts: ResMut<Alerts>,
) {
    (*selection, *tool, *alerts) = default();
}

fn keep_up(war: Res<ShownWar>, mut selection: ResMut<Selection>, mut alerts: ResMut<Alerts>) {
    selection
        .things
        .retain(|thing| !matches!(thing, Source::Fleet(id) if !war.state.fleets.contains_key(id)));
    if war.command().is_some() {
        alerts.review(&war);
    } else {
        *alerts = default();
    }
}

fn note_fleets(mut answers: MessageReader<Commanded>, mut selection: ResMut<Selection>) {
    answers.read().for_each(|Commanded(fleets)| selection.note_fleets(fleets));
}

/// One loop for all of them, so that keys pressed within one frame are obeyed in their order.
fn obey(
    mut actions: MessageReader<Action>,
    alerts: Res<Alerts>,
    mut commander: Commander,
    mut rig: ResMut<Rig>,
) {
    for action in actions.read() {
        let Commander { war, selection, tool, .. } = &mut commander;
        match action {
            Action::LatestAlert => {
                if let Some(alert) = alerts.current.first() {
                    rig.visit(war.place(alert.planet));
                }
            }
            Action::NextFleet => {
                if let Some(fleet) = selection.next_fleet(war) {
                    rig.visit(fleet.position(&war.chart, war.now));
                }
            }
            _ if war.command().is_none() => {}
            Action::SelectAll => selection.things = war.own_planets().map(Source::Planet).collect(),
            Action::ShareQuarter => selection.share = Share::Quarter,
            Action::ShareHalf => selection.share = Share::Half,
            Action::ShareThreeQuarters => selection.share = Share::ThreeQuarters,
            Action::ShareAll => selection.share = Share::All,
            Action::Send => tool.toggle(Tool::Send),
            Action::Rally => tool.toggle(Tool::Rally),
            Action::Role => tool.toggle(Tool::Role),
            Action::Autopilot => tool.toggle(Tool::Autopilot),
            Action::Recall => {
                commander.order_selection(|from| Order::Recall { from }, "Breaking off.")
            }
            Action::Release => commander
                .order_selection(|from| Order::Release { from }, "Handed back to the autopilot."),
            _ => {}
        }
    }
}

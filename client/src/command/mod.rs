//! Turns what the player asks for into orders. It decides nothing: the server checks them all.

pub(crate) mod alerts;
mod selection;

use bevy::{ecs::system::SystemParam, prelude::*};
use myriad_protocol::{Order, OrderRefusal, PlanetId, Share, Source, Timing};

pub(crate) use self::{
    alerts::Alerts,
    selection::{Selection, commands},
};
use crate::{
    camera::Rig,
    controls::Action,
    phase::Phase,
    war::{Progress, War},
};

/// An order on its way to the server.
#[derive(Message)]
pub(crate) struct Give(pub(crate) Order);

/// One line of feedback on something that the player did.
#[derive(Message, Clone)]
pub(crate) enum Remark {
    Done(String),
    Refused(String),
}

/// The panel that is open above the command bar. Rally and Ping also change what the mouse does.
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
    pub(crate) war: Res<'w, War>,
    pub(crate) selection: ResMut<'w, Selection>,
    pub(crate) tool: ResMut<'w, Tool>,
    orders: MessageWriter<'w, Give>,
    remarks: MessageWriter<'w, Remark>,
}

impl Commander<'_> {
    pub(crate) fn give(&mut self, order: Order) {
        self.orders.write(Give(order));
    }

    pub(crate) fn send(&mut self, to: PlanetId, timing: Timing) {
        match self.selection.plan(&self.war, to, timing) {
            Ok((order, foreseen)) => {
                let verb = if timing == Timing::Queued { "queued for" } else { "sent to" };
                let ships = crate::ui::words::counted(foreseen.sent.ships, "ship");
                self.confirm(order, format!("{ships} {verb} {}.", self.war.name(to)));
                if timing != Timing::Queued {
                    self.selection.remember_send(&self.war);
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
        let remark = to.map_or("Rally stopped.".into(), |to| {
            format!("New fighters will fly to {}.", self.war.name(to))
        });
        self.confirm(Order::Rally { from, to }, remark);
    }

    fn order_selection(&mut self, order: impl Fn(Vec<Source>) -> Order, remark: &str) {
        match self.selection.sources(&self.war) {
            from if from.is_empty() => self.refuse(OrderRefusal::NothingSelected),
            from => self.confirm(order(from), remark.into()),
        }
    }

    fn confirm(&mut self, order: Order, remark: String) {
        self.give(order);
        self.remarks.write(Remark::Done(remark));
        *self.tool = Tool::None;
    }

    fn refuse(&mut self, refusal: OrderRefusal) {
        self.remarks.write(Remark::Refused(refusal.explain(&self.war.chart)));
    }
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        start_afresh.run_if(Progress::Reseated.happened()),
        keep_up.run_if(on_message::<Progress>),
        obey,
        look_around,
    );
    app.add_message::<Give>()
        .add_message::<Remark>()
        .init_resource::<Selection>()
        .init_resource::<Tool>()
        .init_resource::<Alerts>()
        .add_systems(Update, systems.chain().run_if(resource_exists::<War>).in_set(Phase::Act));
}

fn start_afresh(
    mut selection: ResMut<Selection>,
    mut tool: ResMut<Tool>,
    mut alerts: ResMut<Alerts>,
) {
    (*selection, *tool, *alerts) = default();
}

fn keep_up(war: Res<War>, mut selection: ResMut<Selection>, mut alerts: ResMut<Alerts>) {
    selection
        .things
        .retain(|thing| !matches!(thing, Source::Fleet(id) if !war.state.fleets.contains_key(id)));
    if war.command().is_some() {
        alerts.review(&war);
    } else {
        *alerts = default();
    }
}

fn obey(mut actions: MessageReader<Action>, mut commander: Commander) {
    let in_command = commander.war.command().is_some();
    for action in actions.read().filter(|_| in_command) {
        match action {
            Action::SelectAll => {
                commander.selection.things =
                    commander.war.own_planets().map(Source::Planet).collect();
            }
            Action::ShareQuarter => commander.selection.share = Share::Quarter,
            Action::ShareHalf => commander.selection.share = Share::Half,
            Action::ShareThreeQuarters => commander.selection.share = Share::ThreeQuarters,
            Action::ShareAll => commander.selection.share = Share::All,
            Action::Recall => {
                commander.order_selection(|from| Order::Recall { from }, "Breaking off.")
            }
            Action::Release => commander
                .order_selection(|from| Order::Release { from }, "Handed back to the autopilot."),
            Action::Send => commander.tool.toggle(Tool::Send),
            Action::Rally => commander.tool.toggle(Tool::Rally),
            Action::Role => commander.tool.toggle(Tool::Role),
            Action::Autopilot => commander.tool.toggle(Tool::Autopilot),
            _ => {}
        }
    }
}

fn look_around(
    mut actions: MessageReader<Action>,
    war: Res<War>,
    alerts: Res<Alerts>,
    mut selection: ResMut<Selection>,
    mut rig: ResMut<Rig>,
) {
    for action in actions.read() {
        match action {
            Action::LatestAlert => {
                if let Some(alert) = alerts.current.first() {
                    rig.visit(war.place(alert.planet));
                }
            }
            Action::NextFleet => {
                // A spectator goes through everybody's.
                let fleets = || {
                    war.state
                        .fleets
                        .iter()
                        .filter(|(_, fleet)| war.team.is_none_or(|team| team == fleet.team))
                };
                let next =
                    fleets().skip_while(|(id, _)| !selection.has(Source::Fleet(**id))).nth(1);
                if let Some((&id, fleet)) = next.or(fleets().next()) {
                    selection.pick(Source::Fleet(id), false);
                    rig.visit(fleet.position(&war.chart, war.now));
                }
            }
            _ => {}
        }
    }
}

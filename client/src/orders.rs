//! Turns what the player asks for into orders. It decides nothing: the server checks them all.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use myriad_protocol::{Order, OrderRefusal, PlanetId, Share, Source, Timing};
use myriad_view::orders::confirmation;

use crate::camera::Rig;
use crate::settings::Action;
use crate::state::{Alerts, Feedback, FrameStep, Selection, ShownWar, WarChange, in_match, reset};

/// An order on its way to the server.
#[derive(Message)]
pub(crate) struct SendOrder(pub(crate) Order);

/// The panel that is open under the sidebar. Rally and Ping also change what the mouse does.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    None,
    Send,
    Rally,
    Role,
    Autopilot,
    Buy,
    Truces,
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
        let order = self.selection.send(&self.war, to, timing);
        self.confirm(order);
    }

    /// A right click, or the end of a drag: a rally while that tool is open, and otherwise a send.
    pub(crate) fn target(&mut self, planet: PlanetId, timing: Timing) {
        match *self.tool {
            Tool::Rally => self.rally(Some(planet)),
            _ => self.send(planet, timing),
        }
    }

    pub(crate) fn rally(&mut self, to: Option<PlanetId>) {
        self.confirm(self.selection.rally(&self.war, to));
    }

    fn confirm(&mut self, order: Result<Order, OrderRefusal>) {
        match order {
            Ok(order) => {
                self.feedback.write(Feedback::Done(confirmation(&self.war, &order)));
                self.give(order);
                *self.tool = Tool::None;
            }
            Err(why) => _ = self.feedback.write(Feedback::Refused(why.explain(&self.war.chart))),
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (reset::<Tool>.run_if(WarChange::Reseated.happened()), obey);
    app.add_message::<SendOrder>()
        .init_resource::<Tool>()
        .add_systems(Update, systems.chain().run_if(in_match).in_set(FrameStep::Act));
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
            Action::Buy => tool.toggle(Tool::Buy),
            Action::Truces => tool.toggle(Tool::Truces),
            Action::Recall => commander.confirm(commander.selection.recall(&commander.war)),
            Action::Release => commander.confirm(commander.selection.release(&commander.war)),
            _ => {}
        }
    }
}

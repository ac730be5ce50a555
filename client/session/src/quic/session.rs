//! A session over QUIC, for frame loops and async tasks.

use std::future::poll_fn;
use std::ops::Deref;
use std::path::Path;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use myriad_protocol::control::{
    CloseCode, Invite, OrderNumber, Refusal, ReplayName, Request, SessionId, Text, Vacancy,
};
use myriad_protocol::insight::Probe;
use myriad_protocol::{Camera, Change, Order, TeamId};
use myriad_transport::{Dial, Way};
use tokio::task::JoinHandle;
use tokio::time::Sleep;

use super::Network;
use super::connection::QuicConnection;
use super::profile_sync::ProfileSync;
use super::replay_file::ReplayFile;
use crate::{Event, JoinError, JoinOptions, Link, SessionCore};

const LEAVE_TIMEOUT: Duration = Duration::from_secs(2);

/// A place on a server, kept through drops. Its getters are those of [`SessionCore`].
///
/// It makes progress only while [`Self::poll`] or [`Self::next`] is being called. Dropping it
/// leaves the server; a seat in a running match is kept for the same key.
pub struct Session {
    core: SessionCore,
    profile_sync: ProfileSync,
    /// The invite that `profile_sync` is about. A referral changes the core's.
    dialled: Invite,
    keeping: Option<ReplayFile>,
    dialling: Option<JoinHandle<Result<QuicConnection, JoinError>>>,
    connection: Option<QuicConnection>,
    timer: Option<Pin<Box<Sleep>>>,
    reading: bool,
    /// Received on connections that have ended.
    earlier_wire_bytes: u64,
    /// Last, so that its thread outlives the connection and can deliver the close.
    network: Network,
}

impl Session {
    pub(super) fn new(network: Network, options: JoinOptions, id: SessionId) -> Self {
        Self {
            profile_sync: ProfileSync::new(&options),
            dialled: options.invite.clone(),
            keeping: None,
            core: SessionCore::new(options, id, now()),
            dialling: None,
            connection: None,
            timer: None,
            reading: true,
            earlier_wire_bytes: 0,
            network,
        }
    }

    /// The next event, if there is one now. It never blocks, and needs no runtime.
    pub fn poll(&mut self) -> Option<Event> {
        self.advance(&mut Context::from_waker(Waker::noop()))
    }

    /// Waits for the next event; `None` follows [`Event::Closed`]. Cancelling it loses nothing.
    pub async fn next(&mut self) -> Option<Event> {
        poll_fn(|cx| self.poll_next(cx)).await
    }

    /// See [`SessionCore::order`].
    pub fn order(&mut self, order: &Order) -> Result<OrderNumber, Refusal> {
        self.at_once(|core| core.order(order))
    }

    /// See [`SessionCore::order_for`].
    pub fn order_for(&mut self, team: TeamId, order: &Order) -> Result<OrderNumber, Refusal> {
        self.at_once(|core| core.order_for(team, order))
    }

    /// See [`SessionCore::request`].
    pub fn request(&mut self, request: Request) {
        self.at_once(|core| core.request(request));
    }

    /// See [`SessionCore::sync`].
    pub fn sync(&mut self) {
        self.at_once(SessionCore::sync);
    }

    /// See [`SessionCore::set_camera`].
    pub fn set_camera(&mut self, camera: Camera) {
        self.core.set_camera(camera);
    }

    /// See [`SessionCore::note_input`].
    pub fn note_input(&mut self) {
        self.core.note_input(now());
    }

    /// See [`SessionCore::watch_timings`].
    pub fn watch_timings(&mut self, on: bool) {
        self.core.watch_timings(on);
    }

    /// See [`SessionCore::watch_reasoning`].
    pub fn watch_reasoning(&mut self, team: Option<TeamId>) {
        self.core.watch_reasoning(team);
    }

    /// See [`SessionCore::watch_casters`].
    pub fn watch_casters(&mut self, on: bool) {
        self.core.watch_casters(on);
    }

    /// See [`SessionCore::offer_places`].
    pub fn offer_places(&mut self, vacancy: Vacancy) {
        self.core.offer_places(vacancy);
    }

    /// Fetches a replay into `folder`. An [`Event::ReplayKept`] follows, or a refusal.
    pub fn keep_replay(&mut self, name: ReplayName, folder: &Path) -> std::io::Result<()> {
        self.keeping = Some(ReplayFile::create(folder, &name)?);
        self.at_once(|core| core.fetch_replay(name));
        Ok(())
    }

    /// See [`SessionCore::watch_probe`].
    pub fn watch_probe(&mut self, probe: Option<Probe>) {
        self.core.watch_probe(probe);
    }

    /// See [`SessionCore::drain_changes`].
    pub fn drain_changes(&mut self) -> impl Iterator<Item = Change> {
        self.core.drain_changes()
    }

    /// UDP payload bytes received over all connections, QUIC's overhead and repeats included.
    pub fn wire_bytes(&self) -> u64 {
        self.earlier_wire_bytes + self.connection.as_ref().map_or(0, QuicConnection::wire_bytes)
    }

    /// What carries the present connection.
    pub fn way(&self) -> Option<Way> {
        self.connection.as_ref().map(|connection| connection.way)
    }

    /// Stops or resumes reading snapshots and shots, as a stalled client would.
    pub fn set_reading(&mut self, reading: bool) {
        self.reading = reading;
    }

    /// Breaks the connection, losing whatever is under way. The session then reconnects.
    pub fn drop_connection(&mut self) {
        if self.core.is_connected() {
            self.core.disconnected(JoinError::lost("dropped on purpose"), now());
            self.hang_up();
        }
    }

    /// Leaves once the server has everything that was sent, or has had two seconds to get it.
    pub async fn leave(mut self) {
        self.at_once(|_| ());
        if let Some(connection) = &mut self.connection {
            let finished = {
                let _runtime = self.network.runtime.enter();
                tokio::time::timeout(LEAVE_TIMEOUT, connection.finish())
            };
            finished.await.ok();
        }
    }

    /// Sends what `command` gives rise to now, and not a frame later.
    fn at_once<T>(&mut self, command: impl FnOnce(&mut SessionCore) -> T) -> T {
        let result = command(&mut self.core);
        // Only once joined: until then a timeout must not be judged before the input is read.
        if let Some(connection) =
            self.connection.as_mut().filter(|_| *self.core.link() == Link::Joined)
        {
            connection.write(&mut self.core, &mut Context::from_waker(Waker::noop()), now());
        }
        result
    }

    fn poll_next(&mut self, cx: &mut Context) -> Poll<Option<Event>> {
        loop {
            let event = self.advance(cx);
            if event.is_some() || matches!(self.core.link(), Link::Closed(_)) {
                return Poll::Ready(event);
            }
            let Some(due) = self.core.next_timer().map(Into::into) else { return Poll::Pending };
            let timer = self.timer.get_or_insert_with(|| {
                let _runtime = self.network.runtime.enter();
                Box::pin(tokio::time::sleep_until(due))
            });
            if timer.deadline() != due {
                timer.as_mut().reset(due);
            }
            std::task::ready!(timer.as_mut().poll(cx));
        }
    }

    /// Reads only when all events have been taken, so that they cannot pile up.
    fn advance(&mut self, cx: &mut Context) -> Option<Event> {
        let event = self.core.next_event().or_else(|| {
            let now = now();
            self.dial(cx, now);
            self.exchange(cx, now);
            self.profile_sync.update(&self.core);
            self.core.next_event()
        });
        event.map(|event| self.keep(event))
    }

    fn keep(&mut self, event: Event) -> Event {
        let Event::ReplayPart(part) = &event else { return event };
        let Some(mut file) = self.keeping.take() else { return event };
        let kept = match file.write(part) {
            Ok(()) if part.is_last() => file.finish(),
            Ok(()) => {
                self.keeping = Some(file);
                return event;
            }
            Err(cause) => Err(cause),
        };
        let explain = |cause| Text::lossy(&format!("The replay cannot be written: {cause}."));
        Event::ReplayKept(kept.map_err(explain))
    }

    fn dial(&mut self, cx: &mut Context, now: Instant) {
        if self.core.should_dial(now) {
            self.hang_up();
            if self.dialled != self.core.options().invite {
                self.dialled = self.core.options().invite.clone();
                self.profile_sync = ProfileSync::new(self.core.options());
            }
            let &JoinOptions { ref invite, protocol, timeout, .. } = self.core.options();
            let (sockets, expected) = (self.network.sockets.clone(), self.profile_sync.expected);
            let dial = Dial { sockets, invite: invite.clone(), expected, protocol, timeout };
            self.dialling = Some(self.network.runtime.spawn(QuicConnection::open(dial)));
        }
        let Some(Poll::Ready(result)) = self.dialling.as_mut().map(|task| Pin::new(task).poll(cx))
        else {
            return;
        };
        self.dialling = None;
        match result.unwrap_or_else(|cause| Err(JoinError::lost(cause))) {
            Ok(connection) => {
                self.profile_sync.met(connection.server, self.core.options());
                self.core.connected(&connection.binding(), now);
                self.connection = Some(connection);
            }
            Err(error) => self.core.disconnected(error, now),
        }
    }

    fn exchange(&mut self, cx: &mut Context, now: Instant) {
        let Some(connection) = &mut self.connection else { return };
        let mut read = connection.read_control(&mut self.core, cx, now);
        if read.is_ok() && self.reading {
            read = connection.read_war(&mut self.core, cx, now);
        }
        match read {
            Ok(()) => connection.write(&mut self.core, cx, now),
            Err(error) => self.core.disconnected(error, now),
        }
        if !self.core.is_connected() {
            self.hang_up();
        }
    }

    fn hang_up(&mut self) {
        if let Some(connection) = self.connection.take() {
            let over = matches!(self.core.link(), Link::Closed(_));
            connection.close(if over { CloseCode::Done } else { CloseCode::Retry });
            self.earlier_wire_bytes += connection.wire_bytes();
        }
    }
}

/// tokio's clock, as the timers and QUIC go by: on a paused runtime it is the simulated one.
fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}

impl Deref for Session {
    type Target = SessionCore;

    fn deref(&self) -> &SessionCore {
        &self.core
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.dialling.iter().for_each(JoinHandle::abort);
        self.connection.iter().for_each(|connection| connection.close(CloseCode::Done));
    }
}

/// Bevy keeps a session as a resource.
const _: () = {
    const fn shareable<T: Send + Sync>() {}
    shareable::<Session>();
};

//! What the worker calls.

use js_sys::Uint8Array;
use myriad_protocol::Camera;
use myriad_protocol::control::{Invite, Name};
use myriad_session::{Event, Identity, JoinOptions, TunnelAction, TunnelSession};
use myriad_view::WarView;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::scene::{SceneUpdate, Stage};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ open(): void; send(packet: Uint8Array): void; close(): void }")]
    pub type Tunnel;
    #[wasm_bindgen(method)]
    fn open(this: &Tunnel);
    #[wasm_bindgen(method)]
    fn send(this: &Tunnel, packet: Uint8Array);
    #[wasm_bindgen(method)]
    fn close(this: &Tunnel);
}

#[wasm_bindgen]
pub struct Client {
    session: TunnelSession,
    war: Option<WarView>,
    stage: Stage,
    has_news: bool,
}

#[wasm_bindgen]
impl Client {
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str, watches: bool) -> Result<Self, JsError> {
        let options = JoinOptions::new(Invite::exact(link)?, Identity::throwaway(), Name::lossy("Guest"));
        let options = if watches { options.spectating() } else { options };
        let session = TunnelSession::new(JoinOptions { change_log: true, ..options }, Instant::now());
        Ok(Self { session, war: None, stage: Stage::default(), has_news: false })
    }

    pub fn opened(&mut self) {
        self.session.opened(Instant::now());
    }

    pub fn receive(&mut self, packet: &[u8]) {
        self.session.receive(packet, Instant::now());
    }

    pub fn closed(&mut self, code: u16) {
        self.session.closed(code, Instant::now());
    }

    pub fn look(&mut self, x: f32, y: f32, z: f32, distance: f32) {
        self.session.set_camera(Camera { focus: [x, y, z].into(), distance });
    }

    /// Gives the milliseconds until it is due again.
    pub fn advance(&mut self, tunnel: &Tunnel) -> Option<f64> {
        let now = Instant::now();
        self.session.advance(now);
        while let Some(action) = self.session.next_action() {
            match action {
                TunnelAction::Open => tunnel.open(),
                TunnelAction::Send(packet) => tunnel.send(packet[..].into()),
                TunnelAction::Close => tunnel.close(),
            }
        }
        while let Some(event) = self.session.next_event() {
            match event {
                Event::Snapshot { .. } => self.has_news = true,
                Event::Shots(volley) => self.stage.note_shots(volley),
                Event::Joined { .. } => self.stage.resend_all(),
                _ => {}
            }
        }
        Some(self.session.next_timer()?.saturating_duration_since(now).as_secs_f64() * 1000.0)
    }

    pub fn take_scene(&mut self) -> Result<Option<Ts<SceneUpdate>>, JsError> {
        if !std::mem::take(&mut self.has_news) || self.session.strategic().is_none() {
            return Ok(None);
        }
        let (replica, team) = (self.session.replica(), self.session.team());
        match &mut self.war {
            Some(war) if Some(war.epoch) == replica.epoch() => _ = war.catch_up(replica),
            war => *war = WarView::new(replica, team),
        }
        let Some(war) = &self.war else { return Ok(None) };
        Ok(Some(self.stage.update(war, &mut self.session).into_ts()?))
    }
}

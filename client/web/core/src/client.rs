//! What the worker calls.
#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

use js_sys::Uint8Array;
use myriad_session::TunnelAction;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::command::Command;
use crate::join::Join;
use crate::panels::{Panel, Shown};
use crate::refresh::{LastRefresh, REFRESH};
use crate::scene::{SceneUpdate, Shot};
use crate::viewer::{Cue, Playback, Viewer};

#[wasm_bindgen]
extern "C" {
    /// Carries QUIC packets to the server.
    #[wasm_bindgen(
        typescript_type = "{ open(): void; send(packet: Uint8Array): void; close(): void }"
    )]
    pub type Tunnel;
    #[wasm_bindgen(method)]
    fn open(this: &Tunnel);
    #[wasm_bindgen(method)]
    fn send(this: &Tunnel, packet: Uint8Array);
    #[wasm_bindgen(method)]
    fn close(this: &Tunnel);
}

/// The panels that have changed, what has happened once, what to play, and what the director films.
#[derive(Serialize, Tsify)]
pub(crate) struct Update {
    panels: Vec<Panel>,
    cues: Vec<Cue>,
    sounds: Vec<Playback>,
    shot: Option<Shot>,
}

/// One session. After any other call, and when it says, the worker calls [`Self::advance`].
#[wasm_bindgen]
pub(crate) struct Client {
    viewer: Viewer,
    tunnel: Tunnel,
    shown: Shown,
    last_refresh: LastRefresh,
}

#[wasm_bindgen]
impl Client {
    /// Throws a `Failure` if the link is no good.
    #[wasm_bindgen(constructor)]
    pub fn new(join: Ts<Join>, tunnel: Tunnel) -> Result<Client, JsValue> {
        let options = match join.to_rust().map_err(JsError::from)?.options() {
            Ok(options) => options,
            Err(failure) => return Err(failure.into_ts().map_err(JsError::from)?.into()),
        };
        let now = Instant::now();
        let viewer = Viewer::new(options, now);
        let last_refresh = LastRefresh { began: now, ended: now };
        Ok(Self { viewer, tunnel, shown: Shown::default(), last_refresh })
    }

    pub fn opened(&mut self) {
        self.viewer.session.opened(Instant::now());
    }

    pub fn receive(&mut self, packet: &[u8]) {
        self.viewer.session.receive(packet, Instant::now());
    }

    pub fn closed(&mut self, code: u16) {
        self.viewer.session.closed(code, Instant::now());
    }

    pub fn obey(&mut self, command: Ts<Command>) -> Result<(), JsError> {
        self.viewer.obey(command.to_rust()?, Instant::now());
        Ok(())
    }

    /// Gives the milliseconds until it is due again.
    pub fn advance(&mut self) -> f64 {
        let now = Instant::now();
        self.viewer.session.advance(now);
        while let Some(action) = self.viewer.session.next_action() {
            self.tunnel.carry_out(action);
        }
        self.viewer.catch_up(now);
        let due = self.viewer.session.next_timer();
        let wait = due.map_or(REFRESH, |due| due.saturating_duration_since(now).min(REFRESH));
        wait.as_secs_f64() * 1000.0
    }

    #[wasm_bindgen(js_name = takeUpdate)]
    pub fn take_update(&mut self, is_visible: bool) -> Result<Option<Ts<Update>>, JsError> {
        let now = Instant::now();
        // What the player does is shown at once.
        if !std::mem::take(&mut self.viewer.has_changed)
            && !self.last_refresh.is_stale(is_visible, now)
        {
            return Ok(None);
        }
        let panels = self.shown.changes(&self.viewer, now);
        let sounds = self.viewer.speaker.take(self.viewer.preferences.plays_sound);
        let update =
            Update { panels, cues: self.viewer.take_cues(), sounds, shot: self.viewer.shot() };
        let update = update.into_ts()?;
        self.last_refresh = LastRefresh { began: now, ended: Instant::now() };
        Ok(Some(update))
    }

    #[wasm_bindgen(js_name = takeScene)]
    pub fn take_scene(&mut self) -> Result<Option<Ts<SceneUpdate>>, JsError> {
        Ok(self.viewer.take_scene().map(|scene| scene.into_ts()).transpose()?)
    }

    /// In place of [`Self::take_scene`], while the page is not drawing.
    #[wasm_bindgen(js_name = skipScene)]
    pub fn skip_scene(&mut self) {
        self.viewer.skip_scene();
    }

    pub fn leave(self) {
        let Self { viewer, tunnel, .. } = self;
        viewer.session.leave(Instant::now()).for_each(|action| tunnel.carry_out(action));
    }
}

impl Tunnel {
    fn carry_out(&self, action: TunnelAction) {
        match action {
            TunnelAction::Open => self.open(),
            TunnelAction::Send(packet) => self.send(packet[..].into()),
            TunnelAction::Close => self.close(),
        }
    }
}

//! Drives one QUIC connection by hand, and moves bytes between it and the core.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use bytes::Bytes;
use myriad_protocol::control::{Binding, CloseCode, Fingerprint, Version};
use myriad_transport::{Pin, handshake, settings};
use quinn_proto::{ConnectionHandle, DatagramEvent, Dir, Endpoint, Event, ReadError, StreamId};
use web_time::Instant;

use crate::core::MAX_UNSENT_BYTES;
use crate::{JoinError, SessionCore};

/// QUIC wants an address, and a tunnel leads to only one place.
const FAR_END: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 1);

pub(super) struct Connection {
    endpoint: Endpoint,
    handle: ConnectionHandle,
    quic: quinn_proto::Connection,
    pin: Arc<Pin>,
    stage: Stage,
    /// The one stream that the server opens.
    from_server: Option<StreamId>,
}

enum Stage {
    Handshake,
    /// It holds what the server has said of its versions so far.
    OtherVersion(Vec<u8>),
    Up {
        control: StreamId,
        unsent: Vec<u8>,
    },
}

impl Connection {
    pub(super) fn new(expected: Option<Fingerprint>, protocol: Version, now: Instant) -> Self {
        let pin = Pin::new(expected);
        // What a client sends is small, so it does not search for a larger packet size.
        let mut endpoint = Endpoint::new(Arc::default(), None, false, None);
        let (handle, quic) = endpoint
            .connect(now, settings::client(pin.clone(), protocol), FAR_END, "myriad")
            .expect("a new endpoint has room, and the name and the address are valid");
        Self { endpoint, handle, quic, pin, stage: Stage::Handshake, from_server: None }
    }

    /// Whom the handshake has shown the server to be, once the core has been connected.
    pub(super) fn server(&self) -> Option<Fingerprint> {
        self.pin.seen().filter(|_| matches!(self.stage, Stage::Up { .. }))
    }

    pub(super) fn receive(&mut self, packet: &[u8], now: Instant) {
        let event = self.endpoint.handle(now, FAR_END, None, None, packet.into(), &mut Vec::new());
        if let Some(DatagramEvent::ConnectionEvent(_, event)) = event {
            self.quic.handle_event(event);
        }
    }

    pub(super) fn next_timer(&mut self) -> Option<Instant> {
        self.quic.poll_timeout()
    }

    pub(super) fn packets(&mut self, now: Instant) -> impl Iterator<Item = Vec<u8>> {
        std::iter::from_fn(move || {
            let mut packet = Vec::new();
            self.quic.poll_transmit(now, 1, &mut packet).map(|_| packet)
        })
    }

    pub(super) fn close(&mut self, code: CloseCode, now: Instant) {
        self.quic.close(now, (code as u32).into(), Bytes::new());
    }

    /// Hands the core what has arrived, and takes what it has to say.
    pub(super) fn exchange(
        &mut self,
        core: &mut SessionCore,
        now: Instant,
    ) -> Result<(), JoinError> {
        self.quic.handle_timeout(now);
        while let Some(event) = self.quic.poll_endpoint_events() {
            if let Some(answer) = self.endpoint.handle_event(self.handle, event) {
                self.quic.handle_event(answer);
            }
        }
        let mut loss = None;
        while let Some(event) = self.quic.poll() {
            match event {
                Event::Connected => self.begin(core, now)?,
                Event::ConnectionLost { reason } => loss = Some(reason),
                _ => {}
            }
        }
        // What was said before a close counts.
        self.read(core, now)?;
        match (loss, &self.stage) {
            (None, _) => self.write(core, now),
            (Some(reason), Stage::Up { .. }) => Err(JoinError::lost(reason)),
            (Some(reason), _) => Err(handshake::failure(reason, &self.pin, &core.options().invite)),
        }
    }

    fn begin(&mut self, core: &mut SessionCore, now: Instant) -> Result<(), JoinError> {
        let tls = self.quic.crypto_session();
        if !handshake::agreed_on(tls.handshake_data(), core.options().protocol) {
            self.stage = Stage::OtherVersion(Vec::new());
            return Ok(());
        }
        let mut binding = Binding::default();
        tls.export_keying_material(&mut binding.0, Binding::LABEL, &[])
            .expect("an established connection can export 32 bytes");
        let control = self.quic.streams().open(Dir::Bi);
        let control = control.ok_or_else(|| JoinError::lost("the server takes no stream"))?;
        self.stage = Stage::Up { control, unsent: Vec::new() };
        core.connected(&binding, now);
        Ok(())
    }

    fn read(&mut self, core: &mut SessionCore, now: Instant) -> Result<(), JoinError> {
        let quic = &mut self.quic;
        self.from_server = self.from_server.or_else(|| quic.streams().accept(Dir::Uni));
        match &mut self.stage {
            Stage::Handshake => {}
            Stage::OtherVersion(said) => {
                let Some(stream) = self.from_server else { return Ok(()) };
                let has_ended = read(quic, stream, |bytes| said.extend(bytes)).is_err();
                if has_ended || said.len() > handshake::MAX_VERSIONS_BYTES {
                    let options = core.options();
                    return Err(handshake::disagreement(said, options.protocol, &options.invite));
                }
            }
            Stage::Up { control, .. } => {
                read(quic, *control, |bytes| core.receive_control(bytes, now))?;
                if let Some(snapshots) = self.from_server {
                    read(quic, snapshots, |bytes| core.receive_snapshots(bytes, now))?;
                }
                while let Some(datagram) = quic.datagrams().recv() {
                    core.receive_datagram(&datagram, now);
                }
            }
        }
        Ok(())
    }

    fn write(&mut self, core: &mut SessionCore, now: Instant) -> Result<(), JoinError> {
        let Stage::Up { control, unsent } = &mut self.stage else { return Ok(()) };
        core.observe(&self.quic.stats(), now);
        unsent.append(&mut core.take_control(now));
        if !unsent.is_empty() {
            // If the stream has failed, the next read tells why.
            unsent.drain(..self.quic.send_stream(*control).write(unsent).unwrap_or(0));
        }
        if unsent.len() > MAX_UNSENT_BYTES {
            return Err(JoinError::lost("the server stopped reading"));
        }
        if let Some(datagram) = core.take_datagram(now) {
            self.quic.datagrams().send(datagram.into(), true).ok();
        }
        Ok(())
    }
}

/// Takes all that `stream` has. Its end is an error.
fn read(
    quic: &mut quinn_proto::Connection,
    stream: StreamId,
    mut take: impl FnMut(&[u8]),
) -> Result<(), JoinError> {
    let mut stream = quic.recv_stream(stream);
    let mut chunks = stream.read(true).map_err(JoinError::lost)?;
    loop {
        match chunks.next(usize::MAX) {
            Ok(Some(chunk)) => take(&chunk.bytes),
            Ok(None) => return Err(JoinError::lost("the server ended it")),
            Err(ReadError::Blocked) => return Ok(()),
            Err(cause) => return Err(JoinError::lost(cause)),
        }
    }
}

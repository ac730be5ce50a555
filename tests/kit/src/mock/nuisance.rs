//! The ways in which a client can overdo what the protocol lets it do.

use std::time::Duration;

use glam::Vec3;
use myriad_protocol::control::{
    Channel, ClientDatagram, ClientMessage, Lobby, MAX_CLIENT_FRAME_BYTES, MapPoint, Micros, Name,
    OrderNumber, Ping, Request, Submission, Text,
};
use myriad_protocol::insight::{Probe, ProbeKind};
use myriad_protocol::pages::PageKey;
use myriad_protocol::{Camera, Order, PlanetId, ReplicaReport, Share, Source, TeamId, Timing};
use tokio::time::{sleep, timeout};

use super::Target;

/// Every map has this many.
const PLANETS: u16 = 6;

/// Each goes on as fast as the server lets it, and joins again if it is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nuisance {
    /// Sends all its ships to and fro.
    Orders,
    /// Sits down and gets up.
    Seats,
    /// Chat, map pings, renames, and all that is for the leader, the host or the owner.
    Requests,
    Pings,
    /// Claims to have everything, and asks for every page again in the longest frame allowed.
    Reports,
    /// Asks for ever new reasons, probes and timings.
    Questions,
    /// A thousand a second.
    Cameras,
    /// Joins as somebody new, sits, and leaves.
    Joins,
    /// Opens every connection that it can, and says nothing on any.
    Handshakes,
    /// Pings, claims to have everything, and reads nothing.
    Deafness,
}

impl Nuisance {
    pub const ALL: [Self; 10] = [
        Self::Orders,
        Self::Seats,
        Self::Requests,
        Self::Pings,
        Self::Reports,
        Self::Questions,
        Self::Cameras,
        Self::Joins,
        Self::Handshakes,
        Self::Deafness,
    ];

    /// Returns how often it got in.
    pub async fn commit(self, target: &Target, span: Duration) -> u32 {
        let (mut joins, mut silent) = (0, Vec::new());
        let again_and_again = async {
            loop {
                if self == Self::Handshakes {
                    silent.extend(target.connect().await.inspect(|_| joins += 1));
                } else if let Some((client, lobby)) = target.join().await {
                    joins += 1;
                    self.stay(client, &lobby).await;
                }
                sleep(Duration::from_millis(2)).await;
            }
        };
        timeout(span, again_and_again).await.ok();
        joins
    }

    async fn stay(self, mut client: super::BareClient, lobby: &Lobby) {
        if self == Self::Deafness {
            while client.say(&ping()).await && client.say(&report(lobby, PLANETS.into())).await {}
            return;
        }
        let (quic, mut send) = client.ignore_answers();
        // The task that reads must not keep the connection open after this one has been stopped.
        let _hang_up = HangUp(quic.clone());
        if matches!(self, Self::Orders | Self::Joins) {
            let sit = ClientMessage::Request(Request::Sit(Some(TeamId(0))));
            send.write_all(&sit.to_frame()).await.ok();
        }
        if self == Self::Joins {
            send.finish().ok();
            return drop(quic.closed().await);
        }
        for turn in 1.. {
            if self == Self::Cameras {
                let focus = Vec3::X * [-500.0, 500.0, f32::NAN][turn as usize % 3];
                let camera = ClientDatagram::Camera(Camera { focus, distance: 50.0 });
                quic.send_datagram(camera.to_frame().into()).ok();
                sleep(Duration::from_millis(1)).await;
            }
            // It keeps its snapshots coming, whatever else it does.
            let message =
                if turn % 10 == 0 { Some(report(lobby, 0)) } else { self.say(turn, lobby) };
            let bytes = message.map(|message| message.to_frame()).unwrap_or_default();
            if send.write_all(&bytes).await.is_err() {
                return;
            }
        }
    }

    fn say(self, turn: u32, lobby: &Lobby) -> Option<ClientMessage> {
        let planet = PlanetId((turn / 7) as u16 % PLANETS);
        let team = TeamId((turn as usize % lobby.seats.len()) as u8);
        Some(match self {
            Self::Orders => {
                let from = (0..PLANETS).map(|planet| Source::Planet(PlanetId(planet))).collect();
                let order = match turn % 3 {
                    0 => Order::Release { from },
                    _ => Order::Send { from, share: Share::All, to: planet, timing: Timing::Now },
                };
                let order =
                    Submission::new(OrderNumber(turn.into()), lobby.epoch, TeamId(0), &order);
                ClientMessage::Order(order)
            }
            Self::Seats if turn.is_multiple_of(2) => ClientMessage::Request(Request::Spectate),
            Self::Seats => ClientMessage::Request(Request::Sit(None)),
            Self::Requests => ClientMessage::Request(request(turn)),
            Self::Pings => ping(),
            Self::Reports => report(lobby, MAX_CLIENT_FRAME_BYTES / 2 - 16),
            Self::Questions => match turn % 3 {
                0 => ClientMessage::WatchTimings(true),
                1 => ClientMessage::WatchReasoning(Some(team)),
                _ => {
                    let (kind, reach) =
                        (ProbeKind((turn / 3 % 5) as u8), u16::MAX - turn as u8 as u16);
                    ClientMessage::WatchProbe(Some(Probe {
                        kind,
                        team: None,
                        around: planet,
                        reach,
                    }))
                }
            },
            _ => return None,
        })
    }
}

struct HangUp(quinn::Connection);

impl Drop for HangUp {
    fn drop(&mut self) {
        self.0.close(0_u8.into(), &[]);
    }
}

fn ping() -> ClientMessage {
    ClientMessage::Ping(Ping { stamp: u64::MAX, round_trip: Micros(u32::MAX) })
}

fn report(lobby: &Lobby, pages: usize) -> ClientMessage {
    let damaged = (0..pages).map(|zone| (PlanetId(zone as u16 % 250), PageKey::FIRST)).collect();
    ClientMessage::Report(ReplicaReport { epoch: lobby.epoch, applied: u64::MAX, damaged })
}

fn request(turn: u32) -> Request {
    let requests = [
        Request::Say(Channel::All, Text::lossy(&"ä".repeat(Text::MAX_CHARS))),
        Request::PingMap(MapPoint([i16::MAX; 3])),
        Request::Rename(Name::lossy(&format!("Mallory {turn}"))),
        Request::Ready(turn.is_multiple_of(2)),
        Request::SetSeed(turn.into()),
        Request::SetTeams(turn as u8),
        Request::Start,
        Request::Rematch,
        Request::Ban(myriad_protocol::PlayerId(1)),
        Request::Pause,
        Request::Resume,
        Request::SetSpeed(f32::NAN),
        Request::Tune("ai.near".parse().unwrap(), f64::INFINITY),
    ];
    requests[turn as usize % requests.len()].clone()
}

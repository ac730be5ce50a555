//! Starts a hub's parts, and stops them in order.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, UdpSocket};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use myriad_platform::{log, stop_signal};
use myriad_protocol::control::{Invite, Site};
use myriad_web::{
    ConnectionLimits, HOW_TO_GET_THE_PAGE, HttpListener, Page, Places, Proxies, bind,
};
use tokio::sync::mpsc;
use tracing::{info, warn};

use crate::cli::{HTTPS_PORT, Serve};
use crate::data_folder::DataFolder;
use crate::error::HubError;
use crate::matches::Matches;
use crate::metrics::Metrics;
use crate::relay::Relay;
use crate::web::{self, Hub, https};
use crate::web_transport::{SharedSocket, WebTransport};

const HEALTH_TIMEOUT: Duration = Duration::from_secs(5);
/// With port 0, how many TCP ports are tried for one whose UDP twin is free.
const PORT_TRIES: usize = 16;
/// Packets that may wait for WebTransport.
const LEFTOVERS: usize = 4096;
const FEW: ConnectionLimits = ConnectionLimits { in_all: 256, per_address: 16 };

pub(crate) async fn run(flags: Serve) -> Result<(), HubError> {
    let asked_to_stop = stop_signal()?;
    let page = Page::new(flags.page_dir.clone())?;
    // The hub's own matches register here, whatever stands in front of the public address.
    let loopback = bind::tcp((Ipv4Addr::LOCALHOST, 0).into())?;
    let folder = DataFolder::open(&flags.data_dir, loopback.local_addr()?)?;
    let (public, udp) = bind_public(&flags)?;
    let scraped = flags.metrics.map(|address| bind_tcp(address, "--metrics")).transpose()?;
    let url = own_url(&flags, public.local_addr()?);

    let metrics = Arc::new(Metrics::default());
    let (leftover, leftovers) = mpsc::channel(LEFTOVERS);
    let relay = Relay::start(udp, flags.limits, metrics.clone(), leftover)?;
    let handshakes = Places::new(flags.limits.max_guests, flags.limits.max_guests_per_address);
    let web_transport = WebTransport::start(SharedSocket::new(&relay, leftovers), handshakes)?;
    let (options, agones) = (flags.matches.clone(), &flags.agones);
    let inside = plain_url(loopback.local_addr()?);
    let matches =
        Matches::start(options, agones, folder.folder("matches")?, inside, relay.clone()).await?;
    if !page.exists() {
        warn!("{HOW_TO_GET_THE_PAGE}");
    }
    let has_fixed_url = flags.domain.is_some() || flags.public_url.is_some();
    let url_for_links = has_fixed_url.then(|| url.clone());
    let hub = Arc::new(Hub { relay, web_transport, matches, metrics, url: url_for_links });

    let own = flags.matches.max_matches.saturating_add(flags.matches.public_matches);
    let limits = ConnectionLimits::for_guests(own, own);
    let listener = HttpListener::new(loopback, limits, Proxies::default())?;
    tokio::spawn(listener.serve(web::loopback_routes(hub.clone())));
    if let Some(scraped) = scraped {
        info!(address = %scraped.local_addr()?, "serving metrics");
        let listener = HttpListener::new(scraped, FEW, Proxies::default())?;
        tokio::spawn(listener.serve(web::metrics_routes(hub.clone())));
    }
    serve_public(public, &flags, &folder, web::public_routes(hub.clone(), &page))?;

    log::announce(format_args!("hub: {url}"));
    asked_to_stop.await;
    info!("stopping");
    // The relay runs on meanwhile, and carries their goodbyes.
    hub.matches.stop().await;
    Ok(())
}

fn serve_public(
    public: TcpListener,
    flags: &Serve,
    folder: &DataFolder,
    routes: axum::Router,
) -> Result<(), HubError> {
    let (address, limits) = (public.local_addr()?, flags.limits);
    let connections = ConnectionLimits::for_guests(
        limits.max_guests.saturating_add(limits.max_rooms),
        limits.max_guests_per_address.saturating_add(limits.max_rooms_per_address),
    );
    let listener = HttpListener::new(public, connections, Proxies::new(&flags.trusted_proxy))?;
    let Some(domain) = &flags.domain else {
        tokio::spawn(listener.serve(routes));
        return Ok(());
    };
    let acceptor = https::Acceptor::start(domain, &flags.acme_directory, folder.folder("acme")?)?;
    tokio::spawn(listener.serve_with(routes, move |stream| acceptor.clone().accept(stream)));
    if address.port() == HTTPS_PORT {
        match bind::tcp((address.ip(), 80).into()) {
            Ok(plain) => {
                let listener = HttpListener::new(plain, FEW, Proxies::default())?;
                tokio::spawn(listener.serve(https::redirect(domain)));
            }
            Err(cause) => info!("TCP port 80 is not free ({cause}), so only https:// links work"),
        }
    }
    Ok(())
}

pub(crate) async fn check_health(data_dir: &Path) -> Result<(), HubError> {
    let failed = |cause: String| HubError::NotRunning { path: data_dir.into(), cause };
    let hub = plain_url(DataFolder::loopback(data_dir).map_err(|why| failed(why.to_string()))?);
    let answer = tokio::time::timeout(HEALTH_TIMEOUT, myriad_transport::web::rooms(&hub)).await;
    let rooms = answer.ok().and_then(Result::ok).ok_or_else(|| failed("no reply".into()))?;
    println!("ok, with {} listed", myriad_protocol::words::counted(rooms.len() as u32, "room"));
    Ok(())
}

fn bind_public(flags: &Serve) -> Result<(TcpListener, UdpSocket), HubError> {
    let is_any_port = flags.listen().port() == 0 && flags.relay_listen.is_none();
    let mut tries_left = if is_any_port { PORT_TRIES } else { 1 };
    loop {
        let tcp = bind_tcp(flags.listen(), "--listen")?;
        let address = flags.relay_listen.unwrap_or(tcp.local_addr()?);
        tries_left -= 1;
        match bind::udp(address) {
            Ok(udp) => return Ok((tcp, udp)),
            Err(cause) if cause.kind() == io::ErrorKind::AddrInUse && tries_left > 0 => {}
            Err(cause) => {
                let flag = "--relay-listen";
                return Err(HubError::Listen { protocol: "UDP", address, flag, cause });
            }
        }
    }
}

fn bind_tcp(address: SocketAddr, flag: &'static str) -> Result<TcpListener, HubError> {
    bind::tcp(address).map_err(|cause| HubError::Listen { protocol: "TCP", address, flag, cause })
}

fn own_url(flags: &Serve, bound: SocketAddr) -> Site {
    let by_name = |name| format!("https://{name}:{}", bound.port()).parse().expect("it is a name");
    let named = flags.public_url.clone().or_else(|| flags.domain.as_ref().map(by_name));
    named.unwrap_or_else(|| plain_url(myriad_web::public_address(bound)))
}

fn plain_url(address: SocketAddr) -> Site {
    Invite::new(address, None).own_page(address.port()).site().expect("a page is a site").clone()
}

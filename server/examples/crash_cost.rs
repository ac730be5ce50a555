//! Measures what the journal costs an order, and how soon clients are back after `kill -9`.
//!
//! ```sh
//! cargo run --release --example crash_cost -- target/release/myriad-server --clients 256
//! ```

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use myriad_protocol::control::{Invite, Name, Request};
use myriad_protocol::{Mix, Order};
use myriad_test_kit::patience::PATIENCE;
use myriad_test_kit::process::Process;
use myriad_test_kit::session::{Event, Identity, JoinOptions, Network, Session};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

/// Under a player's rate limit, and no multiple of a tick.
const ORDER_INTERVAL: Duration = Duration::from_millis(107);

#[derive(Parser)]
struct Args {
    /// The `myriad-server` to measure
    server: PathBuf,
    /// Spectators who come back after each crash
    #[arg(long, default_value_t = 256)]
    clients: usize,
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    orders: u32,
    #[arg(long, default_value_t = 5)]
    crashes: u32,
}

fn serve(program: &Path, data: &Path) -> Result<(Process, Invite), Box<dyn Error>> {
    let mut command = Command::new(program);
    command
        .args("serve --autostart --seed 1 --listen 127.0.0.1:0 --max-per-address 1000".split(' '));
    command.arg("--data-dir").arg(data).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = Process::spawn(&mut command);
    let invite = server.first_line().parse()?;
    Ok((server, invite))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let (args, data) = (Args::parse(), tempfile::tempdir()?);
    let (mut server, invite) = serve(&args.server, data.path())?;
    let network = Network::background()?;
    let options =
        |name: &str| JoinOptions::new(invite.clone(), Identity::throwaway(), Name::lossy(name));

    let mut waits = time_orders(network.join(options("Ada")), args.orders).await?;
    waits.sort();
    let [p50, p99] = [50, 99].map(|percent| waits[(waits.len() - 1) * percent / 100]);
    println!("{} orders were acknowledged in {p50:.2?} (median) and {p99:.2?} (p99)", waits.len());

    let (joined, mut joins) = mpsc::unbounded_channel();
    for number in 0..args.clients {
        let (mut session, joined) =
            (network.join(options(&format!("Watcher {number}")).spectating()), joined.clone());
        tokio::spawn(async move {
            while let Some(event) = session.next().await {
                matches!(event, Event::Joined { .. }).then(|| joined.send(()));
            }
        });
    }
    let mut all_join = async || {
        for _ in 0..args.clients {
            timeout(PATIENCE, joins.recv()).await?;
        }
        Ok::<_, Box<dyn Error>>(())
    };
    all_join().await?;
    for _ in 0..args.crashes {
        sleep(Duration::from_secs(8)).await;
        let killed = Instant::now();
        drop(server);
        (server, _) = serve(&args.server, data.path())?;
        let listening = killed.elapsed();
        all_join().await?;
        println!(
            "{} clients were back {:.2?} after the kill; the server, {listening:.2?}",
            args.clients,
            killed.elapsed()
        );
    }
    Ok(())
}

async fn time_orders(mut session: Session, orders: u32) -> Result<Vec<Duration>, Box<dyn Error>> {
    session.request(Request::Sit(None));
    while session.team().is_none() || session.strategic().is_none() {
        session.next().await.ok_or("the session has closed")?;
    }
    let mut waits = Vec::new();
    for mix in [Mix::Heavy, Mix::Swarm].into_iter().cycle().take(orders as usize) {
        timeout(ORDER_INTERVAL, async { while session.next().await.is_some() {} }).await.ok();
        let start = Instant::now();
        session.order(&Order::Mix(mix))?;
        loop {
            if let Event::Reply(reply) = session.next().await.ok_or("the session has closed")? {
                reply.result?;
                break waits.push(start.elapsed());
            }
        }
    }
    Ok(waits)
}

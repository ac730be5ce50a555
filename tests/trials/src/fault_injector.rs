//! Draws faults and inflicts them.

use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;
use myriad_host::admin::Directive;
use myriad_protocol::control::Role;
use tokio::time::Instant;
use tracing::info;

use crate::guest::Conduct;
use crate::net::Harm;
use crate::world::World;

#[derive(Clone, Copy, Debug)]
enum Fault {
    /// By name. It strikes one guest's line or, one time in four, all of them.
    Line(&'static str, Harm, Duration),
    ShrinkMtu(usize),
    NewPort,
    NewAddress,
    /// The client gets no frames, as in a minimised window.
    Freeze(Duration),
    /// These five say how long it takes to come back.
    Kill(Duration),
    Quit(Duration),
    Restart(Duration),
    Crash(Duration),
    PowerCut(Duration),
    /// The host's thread is stuck, and the network's runs on.
    HostStall(Duration),
    NextMatch,
    /// A save takes this long. The journal's syncs are as quick as ever.
    SlowSave(Duration),
    FullDisk(Duration),
    /// After so many writes, so many fail. An append that fails is torn.
    FailedWrites(u32, u32),
    ManualSave,
    /// These two strike the guest who makes mischief.
    AdminKicks,
    AdminBans,
}

/// Inflicts faults for `span`, and runs on until the last has passed.
pub(crate) async fn blow(world: &mut World, span: Duration) {
    let (end, mut phase) = (Instant::now() + span, String::new());
    while Instant::now() < end {
        world.run(Duration::from_millis(150)).await;
        let now = world.vitals().map_or("downtime".into(), |vitals| vitals.phase);
        // Most phases are short, so faults are also aimed at their beginnings.
        if now != std::mem::replace(&mut phase, now.clone()) && world.rng.u8(..5) < 2 {
            let fault = Fault::ending(&mut world.rng);
            inflict(world, fault, &phase);
        }
        if world.rng.u8(..12) == 0 {
            let fault = Fault::any(&mut world.rng);
            inflict(world, fault, &phase);
        }
    }
    let is_calm = |world: &World| {
        let absences = world.guests.iter().map(|guest| guest.absent_until);
        world.net.is_harmless()
            && absences
                .chain([world.host_absent_until, world.saves_stuck_until, world.disk_full_until])
                .all(|until| until < Instant::now())
    };
    while !is_calm(world) {
        world.step().await;
    }
    world.fixture.disk.iter().for_each(|disk| disk.fail(0, 0));
}

impl Fault {
    fn any(rng: &mut Rng) -> Self {
        let span = seconds(rng, 1..12);
        let line = |name, harm| Self::Line(name, harm, span);
        // Mostly a few packets in a hundred, and now and then all.
        let share = (rng.f32().powi(3) * 1.2 + 0.02).min(1.0);
        match rng.u8(..116) {
            0..10 => line("loss to the server", Harm::Loss { up: share, down: 0.0 }),
            10..20 => line("loss from the server", Harm::Loss { up: 0.0, down: share }),
            20..28 => line("duplication", Harm::Duplication(rng.f32())),
            28..36 => line("reordering", Harm::Reordering(seconds(rng, 0..1) / 2)),
            36..40 => line("MTU below QUIC's least", Harm::Mtu(rng.usize(300..1200))),
            40..46 => Self::ShrinkMtu(rng.usize(1200..1400)),
            46..53 => line("link stall", Harm::Stall),
            53..59 => Self::Line("blackout of 3 s", Harm::BLACKOUT, Duration::from_secs(3)),
            59 => Self::Line("blackout of 60 s", Harm::BLACKOUT, Duration::from_secs(60)),
            60..66 => Self::NewPort,
            66..72 => Self::NewAddress,
            72..78 => Self::Freeze(span),
            78..82 => Self::HostStall(span / 2),
            82..84 => Self::NextMatch,
            84..88 => Self::SlowSave(span / 2),
            88..91 => Self::FullDisk(span),
            91..96 => Self::FailedWrites(rng.u32(..20), 1 + rng.u32(..2) * rng.u32(..8)),
            96..98 => Self::ManualSave,
            98 => Self::AdminKicks,
            99 => Self::AdminBans,
            _ => Self::ending(rng),
        }
    }

    /// The end of a process.
    fn ending(rng: &mut Rng) -> Self {
        let pause = if rng.u8(..4) == 0 { seconds(rng, 2..14) } else { seconds(rng, 0..2) };
        match rng.u8(..12) {
            0..5 => Self::Kill(pause),
            5 => Self::Quit(pause),
            6..9 => Self::Restart(pause),
            9..11 => Self::Crash(pause),
            _ => Self::PowerCut(pause),
        }
    }
}

fn inflict(world: &mut World, fault: Fault, phase: &str) {
    let World { rng, net, guests, audit, .. } = world;
    let lines: Vec<_> = guests.iter().map(|guest| guest.line).collect();
    let guest = rng.choice(guests).expect("there are guests");
    let strikes_all = rng.u8(..4) == 0;
    info!(guest = %guest.name, strikes_all, "{fault:?}");
    let during = |what| format!("{what}: {phase}");
    let name = match fault {
        Fault::Line(name, harm, span) => {
            let struck = lines.into_iter().filter(|&line| strikes_all || line == guest.line);
            struck.for_each(|line| net.harm(line, harm, span));
            name.into()
        }
        Fault::ShrinkMtu(bytes) => {
            net.narrow(guest.line, bytes);
            "MTU shrunk for good".into()
        }
        Fault::NewPort => {
            net.change_address(guest.line, true);
            "new port".into()
        }
        Fault::NewAddress => {
            net.change_address(guest.line, false);
            "new address".into()
        }
        Fault::Freeze(span) => {
            guest.absent_until = Instant::now() + span;
            "client stall".into()
        }
        Fault::Kill(_) | Fault::Quit(_) if guest.session().is_none() => return,
        Fault::Kill(pause) => {
            let phase = if guest.joined().is_some() { phase } else { "connecting" };
            guest.kill(pause, audit);
            if guest.role == Role::Spectator || guest.conduct == Conduct::Mischievous {
                guest.become_a_stranger();
            }
            format!("client killed: {phase}")
        }
        Fault::Quit(pause) => {
            guest.quit(pause, audit);
            "client quit".into()
        }
        _ if world.server().is_none() => return,
        Fault::Restart(pause) => {
            world.stop_server(pause);
            during("server restarted")
        }
        Fault::Crash(pause) => {
            world.crash_server(pause, false);
            during("server killed")
        }
        Fault::PowerCut(pause) => {
            world.crash_server(pause, true);
            during("power cut")
        }
        Fault::HostStall(span) => {
            world.host_absent_until = Instant::now() + span;
            "host stall".into()
        }
        Fault::NextMatch => {
            world.host_absent_until = Instant::now();
            world.administer(Directive::Next);
            "match given up".into()
        }
        Fault::SlowSave(span) => {
            world.saves_stuck_until = Instant::now() + span;
            "slow save".into()
        }
        Fault::FullDisk(span) => {
            (world.disk_full_until, world.audit.disk_has_failed) = (Instant::now() + span, true);
            "full disk".into()
        }
        Fault::FailedWrites(good, bad) => {
            world.fixture.disk.iter().for_each(|disk| disk.fail(good, bad));
            world.audit.disk_has_failed = true;
            "torn and failed writes".into()
        }
        Fault::ManualSave => {
            world.administer(Directive::Save { name: None });
            "manual save".into()
        }
        Fault::AdminKicks => {
            world.administer(Directive::Kick { who: rogue_s_key(world) });
            "kick by the admin".into()
        }
        Fault::AdminBans => {
            world.ban(rogue_s_key(world));
            "ban by the admin".into()
        }
    };
    world.audit.tally.add(&name, 1);
}

fn rogue_s_key(world: &World) -> String {
    let rogue = world.guests.iter().find(|guest| guest.conduct == Conduct::Mischievous);
    rogue.expect("a storm has one").identity.key().to_string()
}

/// Any whole number of milliseconds in the range.
pub(crate) fn seconds(rng: &mut Rng, range: Range<u64>) -> Duration {
    Duration::from_millis(rng.u64(range.start * 1000..range.end * 1000))
}

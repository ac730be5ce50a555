//! The tick's side of recording a match: it hands chunks to the writer, and never waits for it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender, SyncSender, TrySendError};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use myriad_feed::Feeds;
use myriad_protocol::control::{Name, ReplayName};
use myriad_protocol::{Chart, Epoch, Outcome, Tick};
use myriad_replay::chunk::Chunk;
use myriad_replay::file::{Block, ReplayFile};
use myriad_replay::sections::{About, Opening, Player};
use myriad_sim::{Checkpoint, Command, Simulation};
use tracing::warn;

use super::checkpoints::CheckpointTimer;
use super::folder::{DiskLimits, Folder};
use super::writer::{Instalment, Writer};

/// With this many chunks waiting for the disk, further ones are dropped.
const QUEUE_CHUNKS: usize = 4;
/// How long a recording that is dropped goes on compressing, before it only writes.
const PATIENCE: Duration = Duration::from_millis(300);
/// The bytes that are left free before the size of a save is known.
const LEAST_RESERVE: u64 = 1 << 20;

/// How much a server records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayOptions {
    /// The most that the server's own replays together take on disk. With 0, nothing is recorded.
    pub quota_bytes: u64,
    /// Per second of game time, before compression. Above it, fine tiers are dropped.
    pub bytes_per_second: u32,
}

/// One match being recorded. Dropping it waits until what was handed over is on disk.
pub struct Recording {
    path: PathBuf,
    /// `None` once it is closed.
    queue: Option<SyncSender<WriterJob>>,
    /// The last instalment goes by itself, so that a full queue cannot lose it.
    farewell: Option<Sender<Instalment>>,
    /// How much of the simulation's log has been handed over.
    commands: usize,
    checkpoints: CheckpointTimer,
    /// The last tick that the timer has heard of.
    tick: Tick,
    /// The bytes that it leaves free on the disk.
    reserve: u64,
    deadline: Arc<OnceLock<Instant>>,
    thread: Option<JoinHandle<()>>,
}

/// What has been recorded of a match before.
pub struct Earlier {
    /// Its file, if the save says.
    pub name: Option<String>,
    /// Up to here, the match is about to repeat itself. What the file has beyond is another story.
    pub holds_until: Tick,
}

enum WriterJob {
    Write(Instalment),
    Checkpoint(Tick, Box<Checkpoint>),
    Answer(Sender<()>),
}

/// How a match stands when its recording begins.
struct Beginning {
    opening: Opening,
    tick: Tick,
    log: Vec<(Tick, Command)>,
}

impl Beginning {
    fn of(simulation: &Simulation, id: Epoch) -> Self {
        let setup = simulation.setup();
        let ais = setup.seats.iter().map(|it| it.ai.as_ref().filter(|_| setup.has_commanders()));
        let about = about(ais.map(|ai| ai.map(|ai| Name::lossy(ai.name()))).collect());
        let opening = Opening::new(&about, id, simulation.chart(), setup);
        Self { opening, tick: simulation.tick(), log: simulation.log().to_vec() }
    }
}

impl ReplayOptions {
    pub const DEFAULT: Self = Self { quota_bytes: 2_000_000_000, bytes_per_second: 4_000_000 / 8 };
}

impl Recording {
    /// Records from now on, into `folder`. `feeds` must be up to date with `simulation`, as new
    /// ones are. If the folder has a replay of the match `id`, that is continued or, if it goes
    /// further than `simulation`, a copy of its beginning is.
    pub fn start(
        folder: &Path,
        id: Epoch,
        options: ReplayOptions,
        simulation: &Simulation,
        feeds: &mut Feeds,
    ) -> io::Result<Self> {
        let earlier = Earlier { name: None, holds_until: simulation.tick() };
        Self::resume(Folder { path: folder.into(), game: id }, &earlier, options, simulation, feeds)
    }

    /// Records from now on into a new file in `folder`, which is never deleted to make room. It is
    /// called `stem`, with a number if that is taken.
    pub fn named(
        folder: &Path,
        stem: &str,
        simulation: &Simulation,
        feeds: &mut Feeds,
    ) -> io::Result<Self> {
        let folder = Folder { path: folder.into(), game: Epoch::default() };
        let options = ReplayOptions { quota_bytes: u64::MAX, ..ReplayOptions::DEFAULT };
        let path = folder.free_path(stem);
        let beginning = Beginning::of(simulation, folder.game);
        Self::write_to(folder, path, None, options, beginning, feeds)
    }

    pub fn resume(
        folder: Folder,
        earlier: &Earlier,
        options: ReplayOptions,
        simulation: &Simulation,
        feeds: &mut Feeds,
    ) -> io::Result<Self> {
        let source = folder.find(earlier.name.as_deref());
        let goes_further = |path: &PathBuf| {
            let is_later = |block: &Block| block.header.span.last > earlier.holds_until;
            ReplayFile::open(path).is_ok_and(|file| file.blocks.iter().any(is_later))
        };
        let path = source.clone().filter(|it| !goes_further(it));
        let path = path.unwrap_or_else(|| folder.new_path(SystemTime::now()));
        let beginning = Beginning::of(simulation, folder.game);
        Self::write_to(folder, path, source, options, beginning, feeds)
    }

    /// Records a feed that is simulated elsewhere, from `tick`. Follow it with [`Self::relay`].
    pub fn relayed(
        folder: Folder,
        options: ReplayOptions,
        (chart, ais): (&Chart, Vec<Option<Name>>),
        tick: Tick,
        feeds: &mut Feeds,
    ) -> io::Result<Self> {
        let opening = Opening::new(&about(ais), folder.game, chart, &());
        let path = folder.new_path(SystemTime::now());
        Self::write_to(
            folder,
            path,
            None,
            options,
            Beginning { opening, tick, log: Vec::new() },
            feeds,
        )
    }

    /// `source` is the replay that it carries on from.
    fn write_to(
        folder: Folder,
        path: PathBuf,
        source: Option<PathBuf>,
        options: ReplayOptions,
        Beginning { opening, tick, log }: Beginning,
        feeds: &mut Feeds,
    ) -> io::Result<Self> {
        let begins_late = tick > Tick(0) && source.is_none();
        let limits = DiskLimits { quota: options.quota_bytes, reserve: LEAST_RESERVE };
        let (commands, past) = (log.len(), (tick, log));
        let ((queue, jobs), (farewell, last)) = (mpsc::sync_channel(QUEUE_CHUNKS), mpsc::channel());
        let deadline = Arc::<OnceLock<Instant>>::default();

        let (own_path, own_deadline) = (path.clone(), deadline.clone());
        let thread = thread::Builder::new().name("myriad-replay".into()).spawn(move || {
            let mut writer =
                Writer::new(folder, own_path, limits, source, opening, past, own_deadline);
            for job in jobs {
                match job {
                    WriterJob::Write(instalment) => writer.write(instalment),
                    WriterJob::Checkpoint(tick, it) => writer.write_checkpoint(tick, *it),
                    WriterJob::Answer(asker) => drop(asker),
                }
            }
            last.into_iter().for_each(|instalment| writer.write(instalment));
        })?;
        feeds.start_recorder(options.bytes_per_second);
        Ok(Self {
            path,
            queue: Some(queue),
            farewell: Some(farewell),
            commands,
            checkpoints: CheckpointTimer::new(options.bytes_per_second, begins_late),
            tick,
            reserve: limits.reserve,
            deadline,
            thread: Some(thread),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What others may ask for it by, once it is closed and on the disk.
    pub fn finished_as(&self) -> Option<ReplayName> {
        let is_written = self.thread.as_ref().is_none_or(JoinHandle::is_finished);
        self.path.file_stem().filter(|_| is_written)?.to_str()?.parse().ok()
    }

    /// From now on, it leaves this much of the disk free.
    pub fn leave_free(&mut self, bytes: u64) {
        self.reserve = bytes.max(LEAST_RESERVE);
    }

    /// Call it after each [`Feeds::publish`]. It closes the recording once that shows the outcome.
    pub fn follow(
        &mut self,
        simulation: &Simulation,
        feeds: &mut Feeds,
        players: impl Fn() -> Vec<Player>,
    ) {
        let (tick, log) = (simulation.tick(), simulation.log());
        if self.hand_over(feeds, log, || (simulation.outcome(), players())) {
            self.close(simulation, feeds, players());
        }
        if std::mem::replace(&mut self.tick, tick) < tick
            && let Some(queue) = &self.queue
            && self.checkpoints.tick(simulation.ships())
        {
            queue.try_send(WriterJob::Checkpoint(tick, simulation.checkpoint().into())).ok();
        }
    }

    /// [`Self::follow`], for a recording that is [`Self::relayed`].
    pub fn relay(&mut self, feeds: &mut Feeds, notes: impl Fn() -> (Option<Outcome>, Vec<Player>)) {
        if self.hand_over(feeds, &[], &notes) {
            self.finish(feeds, |this, chunk| this.instalment(chunk, &[], notes()));
        }
    }

    /// Returns whether the recorder has seen the end.
    fn hand_over(
        &mut self,
        feeds: &mut Feeds,
        log: &[(Tick, Command)],
        notes: impl Fn() -> (Option<Outcome>, Vec<Player>),
    ) -> bool {
        let (Some(queue), Some(recorder)) = (&self.queue, feeds.recorder()) else { return false };
        for chunk in recorder.take_finished() {
            match queue.try_send(WriterJob::Write(self.instalment(chunk, log, notes()))) {
                Ok(()) => self.commands = log.len(),
                Err(TrySendError::Full(_)) => {
                    warn!("the disk cannot keep up with the replay, which will have a gap");
                }
                // The writer has panicked, and said so.
                Err(TrySendError::Disconnected(_)) => {}
            }
        }
        recorder.has_seen_the_end()
    }

    /// Hands over all up to the latest snapshot. Call it when the match is saved, so that resuming
    /// after a crash leaves no gap.
    pub fn flush(
        &mut self,
        simulation: &Simulation,
        feeds: &mut Feeds,
        players: impl Fn() -> Vec<Player>,
    ) {
        feeds.flush_recorder();
        self.follow(simulation, feeds, players);
    }

    /// Hands over the rest, with the state's hash. Later calls do nothing.
    pub fn close(&mut self, simulation: &Simulation, feeds: &mut Feeds, players: Vec<Player>) {
        self.finish(feeds, |this, chunk| Instalment {
            state_hash: Some((simulation.tick(), simulation.state_hash())),
            ..this.instalment(chunk, simulation.log(), (simulation.outcome(), players))
        });
    }

    fn finish(&mut self, feeds: &mut Feeds, last: impl FnOnce(&Self, Chunk) -> Instalment) {
        if let Some((farewell, recorder)) = self.farewell.take().zip(feeds.stop_recorder()) {
            farewell.send(last(self, recorder.into_chunk())).ok();
        }
        self.queue = None;
    }

    /// Waits until the writer has caught up, for a match that runs faster than real time.
    pub fn wait(&mut self) {
        let (asker, answer) = mpsc::channel();
        match &self.queue {
            Some(queue) if queue.send(WriterJob::Answer(asker)).is_ok() => {
                answer.recv().unwrap_or(())
            }
            _ => self.join(),
        }
    }

    fn instalment(
        &self,
        chunk: Chunk,
        log: &[(Tick, Command)],
        (outcome, players): (Option<Outcome>, Vec<Player>),
    ) -> Instalment {
        let commands = log[self.commands..].to_vec();
        Instalment { chunk, commands, players, outcome, state_hash: None, reserve: self.reserve }
    }

    fn join(&mut self) {
        (self.queue, self.farewell) = (None, None);
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.deadline.get_or_init(|| Instant::now() + PATIENCE);
        self.join();
    }
}

fn about(ais: Vec<Option<Name>>) -> About {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    About { release: myriad_protocol::release(), started: now.as_secs(), ais }
}

//! Does jobs on the disk one after another, away from the tick.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use myriad_protocol::control::ServerTime;

use super::jobs::{DiskJob, JobReport};

pub(super) struct Worker {
    jobs: Sender<DiskJob>,
    reports: Receiver<JobReport>,
    /// The other ends, where there is no thread to hold them.
    by_hand: Option<(Receiver<DiskJob>, Sender<JobReport>)>,
    /// For each job that has not reported, when it could begin at the earliest.
    pending: VecDeque<ServerTime>,
}

impl Worker {
    /// It works only in [`Self::work`].
    pub(super) fn stepped() -> Self {
        let ((jobs, queue), (report, reports)) = (mpsc::channel(), mpsc::channel());
        Self { jobs, reports, by_hand: Some((queue, report)), pending: VecDeque::new() }
    }

    /// It wakes the present thread after each job.
    pub(super) fn spawn(name: &str) -> io::Result<Self> {
        let (mut worker, waiting) = (Self::stepped(), thread::current());
        let (queue, report) = worker.by_hand.take().expect("a stepped worker has both ends");
        thread::Builder::new().name(name.into()).spawn(move || {
            for job in queue {
                report.send(job.run()).ok();
                waiting.unpark();
            }
        })?;
        Ok(worker)
    }

    pub(super) fn send(&mut self, job: DiskJob, now: ServerTime) {
        self.pending.push_back(now);
        self.jobs.send(job).expect("the thread runs until its queue is dropped");
    }

    pub(super) fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    /// How long the present job has taken.
    pub(super) fn busy_for(&self, now: ServerTime) -> Duration {
        self.pending.front().map(|&since| now.since(since)).unwrap_or_default()
    }

    /// Does a stepped worker's next job, and shows `see` its report.
    pub(super) fn work<T>(&mut self, see: impl FnOnce(&JobReport) -> T) -> Option<T> {
        let (queue, reports) = self.by_hand.as_ref()?;
        let report = queue.try_recv().ok()?.run();
        let seen = see(&report);
        reports.send(report).ok().map(|()| seen)
    }

    pub(super) fn poll(&mut self, now: ServerTime) -> Option<JobReport> {
        self.reports.try_recv().ok().inspect(|_| self.move_on(now))
    }

    /// `None` once no job is left.
    pub(super) fn wait(&mut self, now: ServerTime) -> Option<JobReport> {
        self.work(|_| ());
        (!self.is_idle()).then(|| self.reports.recv().ok())?.inspect(|_| self.move_on(now))
    }

    fn move_on(&mut self, now: ServerTime) {
        self.pending.pop_front();
        self.pending.front_mut().into_iter().for_each(|since| *since = now);
    }
}

//! The threads that a simulation may use: the caller's, and a few that help it.

use std::sync::Mutex;

pub(crate) struct Threads {
    /// The caller works too, so that a busy helper never leaves it waiting for work to start.
    helpers: Option<rayon::ThreadPool>,
}

impl Threads {
    pub(crate) fn new(threads: usize) -> Self {
        let pool = || {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(threads - 1);
            // Without helpers the same match merely runs slower.
            builder.thread_name(|index| format!("sim-helper-{index}")).build().ok()
        };
        Self { helpers: (threads > 1).then(pool).flatten() }
    }

    /// Does `work` on every job, in no particular order. Waking a helper takes tens of
    /// microseconds, so the caller says whether there is enough work to `share`.
    pub(crate) fn each<Job: Send>(
        &self,
        share: bool,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(Job) + Sync,
    ) {
        let Some(helpers) = self.helpers.as_ref().filter(|_| share) else {
            return jobs.for_each(work);
        };
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().expect("no job is run under the lock").next();
        let drain = || std::iter::from_fn(next).for_each(&work);
        helpers.in_place_scope(|scope| {
            (0..helpers.current_num_threads()).for_each(|_| scope.spawn(|_| drain()));
            drain();
        });
    }
}

//! Shares a list of jobs among all cores.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

use crate::error::{Error, Result};
use crate::render::Pace;

pub(super) struct Workers<'a> {
    jobs_in_all: usize,
    jobs_done: AtomicUsize,
    progress: &'a (dyn Fn(f64) -> ControlFlow<()> + Sync),
}

impl<'a> Workers<'a> {
    pub fn new(jobs_in_all: usize, progress: &'a (dyn Fn(f64) -> ControlFlow<()> + Sync)) -> Self {
        Self { jobs_in_all, jobs_done: AtomicUsize::new(0), progress }
    }

    /// The results in the order of `jobs`. The first failure stops the rest.
    pub fn map<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&J, Pace) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (next, failure) = (AtomicUsize::new(0), OnceLock::new());
        let results = Mutex::new(Vec::new());
        let worker = || {
            let mut pace = |_| {
                let share = self.jobs_done.load(Ordering::Relaxed) as f64 / self.jobs_in_all as f64;
                let must_stop = failure.get().is_some() || (self.progress)(share).is_break();
                if must_stop { Err(Error::cancelled()) } else { Ok(()) }
            };
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                match jobs.get(index).map(|job| work(job, &mut pace)) {
                    Some(Ok(result)) => {
                        results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result))
                    }
                    Some(Err(error)) => return drop(failure.set(error)),
                    None => return,
                }
                self.jobs_done.fetch_add(1, Ordering::Relaxed);
            }
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(worker)));
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|(index, _)| *index);
        failure
            .into_inner()
            .map_or_else(|| Ok(results.into_iter().map(|(_, it)| it).collect()), Err)
    }
}

//! One call into the library: without the GIL, with an ear for Ctrl-C, and with no panic let out.

use std::{
    collections::BTreeMap,
    ffi::CString,
    num::NonZeroUsize,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc},
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use pyo3::{
    exceptions::{PyRuntimeError, PyRuntimeWarning},
    prelude::*,
};
use taquin::{Cache, Monitor, Progress, Solver};

use crate::{function::Function, refuse};

/// How often Python's signal handlers get their turn.
const PATIENCE: Duration = Duration::from_millis(40);

/// How many threads a call may use, if not all cores.
pub type Threads = Option<NonZeroUsize>;

/// The solvers keep their tables between calls. The lock is only taken with the GIL, so no fork can find it held.
fn solvers() -> MutexGuard<'static, BTreeMap<Threads, Solver>> {
    static SOLVERS: Mutex<BTreeMap<Threads, Solver>> = Mutex::new(BTreeMap::new());
    SOLVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For the child of a fork, which has the solvers but not their threads, and so can neither use nor drop them.
#[pyfunction]
pub fn forget_solvers() {
    std::mem::forget(std::mem::take(&mut *solvers()));
}

pub struct Call<'a> {
    pub threads: Threads,
    /// The Python heuristics that the work may call. They run on the caller's thread, where its context is.
    pub functions: &'a [Function],
    /// Whether the work may wait long for other threads. Only the caller's thread can hear a signal, so the work then
    /// gets a thread of its own, which a short call could not afford.
    pub may_wait: bool,
}

impl Call<'_> {
    pub fn plain(threads: Threads) -> Self {
        Self { threads, functions: &[], may_wait: true }
    }

    pub fn run<T: Send>(
        self,
        py: Python,
        work: impl FnOnce(&Solver, &dyn Monitor) -> Result<T, taquin::Error> + Send,
    ) -> PyResult<T> {
        let signals = Arc::new(Signals::new());
        let solver =
            solvers().entry(self.threads).or_insert_with(|| Solver::new(Cache::standard(), self.threads)).clone();
        let solver = solver.with_monitor(signals.clone());
        let work = || work(&solver, &*signals);
        let is_apart = self.may_wait && self.functions.is_empty();
        let end = py
            .detach(|| catch_unwind(AssertUnwindSafe(|| if is_apart { signals.listen_during(work) } else { work() })));

        if let Some(error) = self.functions.iter().find_map(Function::raised).or(signals.raised.get()) {
            return Err(error.clone_ref(py));
        }
        if let Some(note) = signals.not_saved.get() {
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), note, 2)?;
        }
        let end = end.map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            PyRuntimeError::new_err(format!("a fault in Taquin: {}", text.unwrap_or("no message")))
        });
        end?.map_err(refuse)
    }
}

/// Stops the work when one of Python's signal handlers raises an exception.
struct Signals {
    caller: ThreadId,
    /// It is first set by the first look, so that a short call never reads the clock.
    next_look: Mutex<Option<Instant>>,
    raised: OnceLock<PyErr>,
    not_saved: OnceLock<CString>,
}

impl Signals {
    fn new() -> Self {
        let caller = thread::current().id();
        Self { caller, next_look: Mutex::new(None), raised: OnceLock::new(), not_saved: OnceLock::new() }
    }

    /// Listens until `work` is done on another thread.
    fn listen_during<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            let worker = scope.spawn(move || (work(), alive).0);
            while ended.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                self.look();
            }
            worker.join().unwrap_or_else(|panic| resume_unwind(panic))
        })
    }

    fn look(&self) {
        let look = |py: Python| {
            // A heuristic that is itself native code would otherwise never let another thread have the GIL.
            py.detach(|| ());
            py.check_signals()
        };
        if let Some(Err(error)) = Python::try_attach(look) {
            let _ = self.raised.set(error);
        }
    }

    fn is_due(&self) -> bool {
        let (now, mut next_look) = (Instant::now(), self.next_look.lock().unwrap_or_else(PoisonError::into_inner));
        let is_due = next_look.take_if(|next| now >= *next).is_some();
        next_look.get_or_insert(now + PATIENCE);
        is_due
    }
}

impl Monitor for Signals {
    fn interrupted(&self) -> bool {
        if thread::current().id() == self.caller && self.is_due() {
            self.look();
        }
        self.raised.get().is_some()
    }

    fn progress(&self, progress: Progress<'_>) {
        let note = match progress {
            Progress::NotSaved { cause, .. } => {
                format!("could not cache a table ({cause}); TAQUIN_CACHE can name another folder")
            }
            Progress::NoCheckpoint { cause } => cause.to_string(),
            _ => return,
        };
        let _ = self.not_saved.set(CString::new(note).unwrap_or_default());
    }
}

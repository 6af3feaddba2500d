//! Standard error and Ctrl-C: progress, complaints and interrupts.

use std::{
    fmt::Display,
    io::{IsTerminal, Write},
    sync::{
        Arc, LazyLock, Mutex, Once,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressStyle};
use taquin::{
    Monitor, Progress,
    notation::{counted, grouped},
};

use crate::exit::Exit;

/// Work that ends sooner than this shows no progress.
const QUIET: Duration = Duration::from_millis(200);

static NOT_CACHED: Once = Once::new();
static NO_CHECKPOINT: Once = Once::new();
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The line of progress, on a terminal only.
static STATUS: LazyLock<Option<Mutex<Status>>> = LazyLock::new(|| {
    std::io::stderr().is_terminal().then(|| Mutex::new(Status { line: None, next_draw: Instant::now() + QUIET }))
});

struct Status {
    line: Option<ProgressBar>,
    next_draw: Instant,
}

struct Terminal;

/// Starts to catch Ctrl-C. The first asks the solver to stop and report; a second ends the process at once.
pub fn monitor() -> Arc<dyn Monitor> {
    // Where no handler can be set, Ctrl-C simply ends the process.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(Exit::Interrupted.code().into());
        }
    });
    LazyLock::force(&STATUS);
    Arc::new(Terminal)
}

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub fn has_failed_to_cache() -> bool {
    NOT_CACHED.is_completed()
}

/// Takes the progress off the screen, to make way for output.
pub fn clear() {
    if let Some(mut status) = STATUS.as_ref().map(|status| status.lock().unwrap()) {
        status.next_draw = Instant::now() + QUIET;
        status.line.take().inspect(|line| line.finish_and_clear());
    }
}

pub fn complain(message: impl Display) {
    note(format_args!("error: {message}"));
}

pub fn note(message: impl Display) {
    clear();
    let _ = writeln!(std::io::stderr(), "{message}");
}

fn show(template: &str, message: impl FnOnce() -> String, (done, total): (u64, u64)) {
    let Some(mut status) = STATUS.as_ref().and_then(|status| status.try_lock().ok()) else { return };
    if Instant::now() >= status.next_draw {
        status.next_draw = Instant::now() + QUIET / 3;
        let line = status.line.get_or_insert_with(|| ProgressBar::new(total));
        line.set_style(ProgressStyle::with_template(template).expect("a valid template").progress_chars("=> "));
        line.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        line.set_message(message());
    }
}

impl Monitor for Terminal {
    fn interrupted(&self) -> bool {
        was_interrupted()
    }

    fn progress(&self, progress: Progress<'_>) {
        match progress {
            Progress::Table { name, done, total } => {
                show("{msg} [{bar:30}] {percent}%", || format!("Building table {name}"), (done, total))
            }
            Progress::Search { expanded } => {
                show("{msg}", || format!("Searching: {} nodes", grouped(expanded)), (0, 0))
            }
            Progress::Proof(standing) => show("{wide_msg}", || standing.to_string(), (0, 0)),
            Progress::Writing { tables, bytes } => note(format_args!(
                "note: building {} (about {}) for the cache; --memory or TAQUIN_CACHE_LIMIT can set a limit",
                counted(tables, "table"),
                ByteSize(bytes).display().si()
            )),
            Progress::NoCheckpoint { cause } => NO_CHECKPOINT.call_once(|| note(format_args!("note: {cause}"))),
            Progress::NotSaved { name, cause } => NOT_CACHED.call_once(|| {
                note(format_args!(
                    "note: could not cache the table {name} ({cause}); TAQUIN_CACHE can name another folder"
                ));
            }),
            _ => {}
        }
    }
}

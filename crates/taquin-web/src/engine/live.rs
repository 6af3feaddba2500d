use std::sync::{
    Mutex,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use serde::Serialize;
use taquin::{Monitor, Progress, lab::Run};

/// What a search shares with its onlooker: news one way, and the wish to stop the other.
#[derive(Default)]
pub struct Live {
    is_stopped: AtomicBool,
    news: Mutex<News>,
}

/// How far a search has come.
#[derive(Clone, Default, Serialize)]
pub struct News {
    expanded: u64,
    /// The share that is done of the table being built, if one is.
    table: Option<f64>,
    /// In a comparison whose methods have started, the first run of each that has ended.
    ended: Option<Vec<Run>>,
}

impl Live {
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    pub fn news(&self) -> News {
        self.news.lock().unwrap().clone()
    }

    /// Notes that a comparison's next method starts, after these.
    pub(super) fn next_method(&self, runs: &[Vec<Run>]) {
        let ended = runs.iter().filter_map(|runs| runs.first().cloned()).collect();
        *self.news.lock().unwrap() = News { ended: Some(ended), ..News::default() };
    }
}

impl Monitor for Live {
    fn interrupted(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    fn progress(&self, progress: Progress<'_>) {
        // A search never waits to give news: more will come.
        let Ok(mut news) = self.news.try_lock() else { return };
        match progress {
            Progress::Search { expanded } => (news.expanded, news.table) = (expanded, None),
            Progress::Proof(standing) => (news.expanded, news.table) = (standing.expanded, None),
            Progress::Table { done, total, .. } => news.table = (done < total).then(|| done as f64 / total as f64),
            _ => {}
        }
    }
}

//! Runs the engine for the page, off the server's thread.
//!
//! An answer is JSON Lines: any number of `{"job", "news"}`, and then one `{"result"}` or `{"refusal"}`. Bad input is
//! such a refusal, and no failure of HTTP. A search lives only as long as its answer has a reader.

use std::{
    collections::HashMap,
    convert::Infallible,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use axum::{
    Json,
    body::Body,
    extract::{Path, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::stream;
use serde_json::json;
use tokio::{
    sync::Semaphore,
    task::{JoinError, JoinHandle, spawn_blocking},
    time::timeout,
};

use crate::{
    engine::{Answer, Live, Question, Refusal, Search},
    limits,
};

/// How often the page hears from a search.
const PULSE: Duration = Duration::from_millis(80);
/// How long a search waits for a place, since the one that it replaces may still be winding down.
const PATIENCE: Duration = Duration::from_secs(2);
const JSON_LINES: [(header::HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/jsonl")];

/// The searches under way.
pub struct Jobs {
    places: Arc<Semaphore>,
    next_id: AtomicU64,
    running: Mutex<HashMap<u64, Arc<Live>>>,
}

/// A search whose answer is being read. Dropping it, as a closed connection does, stops the search.
struct Job {
    id: u64,
    jobs: Arc<Jobs>,
    live: Arc<Live>,
    started: Instant,
    work: JoinHandle<Answer>,
}

impl Jobs {
    pub fn new() -> Self {
        Self { places: Arc::new(Semaphore::new(limits::SEARCHES)), next_id: 0.into(), running: Mutex::default() }
    }
}

pub async fn ask(Json(question): Json<Question>) -> Response {
    (JSON_LINES, last_line(spawn_blocking(|| question.answer()).await)).into_response()
}

pub async fn start(State(jobs): State<Arc<Jobs>>, Json(search): Json<Search>) -> Response {
    let Ok(Ok(place)) = timeout(PATIENCE, jobs.places.clone().acquire_owned()).await else {
        let message =
            format!("{} searches are running, which is the most at once: stop one, or wait", limits::SEARCHES);
        return (JSON_LINES, last_line(Ok(Err(Refusal::general(message))))).into_response();
    };
    let (id, live) = (jobs.next_id.fetch_add(1, Relaxed), Arc::new(Live::default()));
    jobs.running.lock().unwrap().insert(id, live.clone());
    let work = spawn_blocking({
        let live = live.clone();
        move || {
            // The place is free only when the work has really ended.
            let _place = place;
            search.answer(&live)
        }
    });
    let job = Job { id, jobs, live, started: Instant::now(), work };
    let lines = stream::unfold(Some(job), |job| async {
        let (line, job) = job?.next_line().await;
        Some((Ok::<_, Infallible>(line), job))
    });
    (JSON_LINES, Body::from_stream(lines)).into_response()
}

/// Ends a search early. Its answer still comes, with what was known.
pub async fn stop(State(jobs): State<Arc<Jobs>>, Path(id): Path<u64>) -> StatusCode {
    jobs.running.lock().unwrap().get(&id).inspect(|live| live.stop());
    StatusCode::NO_CONTENT
}

/// How many searches are at work.
pub async fn count(State(jobs): State<Arc<Jobs>>) -> Json<usize> {
    Json(limits::SEARCHES - jobs.places.available_permits())
}

impl Job {
    /// The next line of the answer, and the job if more will follow.
    async fn next_line(mut self) -> (String, Option<Self>) {
        if let Ok(answer) = timeout(PULSE, &mut self.work).await {
            return (last_line(answer), None);
        }
        if self.started.elapsed() > limits::TIME {
            self.live.stop();
        }
        (format!("{}\n", json!({"job": self.id, "news": self.live.news()})), Some(self))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.live.stop();
        self.jobs.running.lock().unwrap().remove(&self.id);
    }
}

fn last_line(answer: Result<Answer, JoinError>) -> String {
    match answer.unwrap_or_else(|panic| Err(Refusal::general(format!("the engine failed: {panic}")))) {
        Ok(result) => format!("{{\"result\":{result}}}\n"),
        Err(refusal) => format!("{}\n", json!({"refusal": refusal})),
    }
}

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufWriter, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    sync::Mutex,
    time::{Duration, Instant},
};

use super::{
    Proof,
    entry::{Entry, search_name},
    sealed,
};
use crate::{Error, Report, Rules, error::quote, notation::Record};

const KIND: &str = "checkpoint";
const VERSION: &str = "1";
/// The least time between two saves, and the least as a multiple of the time that one takes.
const INTERVAL: Duration = Duration::from_secs(1);
const INTERVAL_IN_SAVES: u32 = 20;
const LONGEST_INTERVAL: Duration = Duration::from_secs(30);

/// A file that keeps the finished boards of a batch, and the state of the proofs under way.
///
/// [`Solver::resume_batch`](crate::Solver::resume_batch) does all that is needed with it. The default has no file, and
/// serves to carry work between machines with [`Checkpoint::export`] and [`Checkpoint::import`].
#[derive(Debug, Default)]
pub struct Checkpoint {
    path: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    /// Each board's line, by its place in the batch.
    lines: BTreeMap<u64, String>,
    is_saved: bool,
    next_save: Option<Instant>,
}

impl Checkpoint {
    /// Reads the file, or starts a new one if there is none. A file that cannot be used is refused and left as it is.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let path = path.into();
        let (lines, is_saved) = match read(&path) {
            Ok(text) => (parse(&text).map_err(|fault| refusal(&path, &fault))?, true),
            Err(cause) if cause.kind() == ErrorKind::NotFound => (BTreeMap::new(), false),
            Err(cause) => return Err(refusal(&path, &format!("cannot be read: {cause}"))),
        };
        let checkpoint = Self { path: Some(path), state: Mutex::new(State { lines, is_saved, next_save: None }) };
        checkpoint.save().map(|()| checkpoint)
    }

    /// How many boards of a batch lie up to the last that it knows.
    pub(crate) fn reach(&self) -> u64 {
        self.state.lock().unwrap().lines.last_key_value().map_or(0, |(index, _)| index.saturating_add(1))
    }

    /// Refuses a batch that is not the file's. It may have grown at its end.
    pub fn check(&self, batch: &[Record], rules: &Rules) -> Result<(), Error> {
        let search = search_name(rules);
        for line in self.state.lock().unwrap().lines.values() {
            let entry = Entry::read(line).expect("it was checked");
            let puzzle = usize::try_from(entry.index).ok().and_then(|index| batch.get(index)?.puzzle.as_ref().ok());
            let fault = if puzzle.is_none_or(|puzzle| !entry.is_for(puzzle)) {
                let [board, goal] = [entry.board, entry.goal].map(|board| quote(&board.to_string()));
                format!(
                    "is for other boards: its number {} is {board}, with the goal {goal}",
                    u128::from(entry.index) + 1
                )
            } else if entry.search != search {
                format!("is for the search {}, not \"{search}\"", quote(&entry.search))
            } else {
                continue;
            };
            return Err(refusal(self.path.as_deref().unwrap_or(Path::new("in memory")), &fault));
        }
        Ok(())
    }

    pub(crate) fn entry(&self, index: u64) -> Option<Entry> {
        self.state.lock().unwrap().lines.get(&index).map(|line| Entry::read(line).expect("it was checked"))
    }

    /// Brings a proof that has just begun up to what the file holds for board `index`, if that is the same puzzle.
    pub fn resume(&self, index: u64, proof: &mut Proof) {
        if let Some(entry) = self.entry(index).filter(|entry| entry.is_for(&proof.puzzle)) {
            entry.resume(proof);
        }
    }

    /// What is known of board `index`, for another checkpoint.
    pub fn export(&self, index: u64) -> Option<Vec<u8>> {
        self.entry(index).map(|entry| sealed::message("entry", &entry))
    }

    /// Notes what another checkpoint has exported as the state of board `index`.
    pub fn import(&self, index: u64, bytes: &[u8]) -> Result<(), Error> {
        let mut entry: Entry = sealed::read_message("entry", bytes)?;
        entry.index = index;
        self.keep(Some(entry.checked().map_err(|cause| Error::Stored(format!("the entry is damaged: {cause}")))?))
    }

    pub(crate) fn keep_report(&self, index: u64, report: &Report) -> Result<(), Error> {
        self.keep(Entry::of_report(index, report))
    }

    /// Notes how far the proof of board `index` has come. Units that have not reported count as not begun.
    ///
    /// The file follows as by [`Checkpoint::save_if_due`].
    pub fn keep_proof(&self, index: u64, proof: &Proof) -> Result<(), Error> {
        self.keep(Entry::of_proof(index, proof))
    }

    fn keep(&self, entry: Option<Entry>) -> Result<(), Error> {
        let Some((index, line)) = entry.map(|entry| (entry.index, sealed::to_line(&entry))) else { return Ok(()) };
        let mut state = self.state.lock().unwrap();
        state.lines.insert(index, line);
        state.is_saved = false;
        drop(state);
        self.save_if_due()
    }

    /// Writes what has been noted, unless the last save is too recent.
    pub fn save_if_due(&self) -> Result<(), Error> {
        let mut state = self.state.lock().unwrap();
        if state.is_saved || Some(Instant::now()) < state.next_save { Ok(()) } else { self.write(&mut state) }
    }

    /// Writes all that has been noted.
    pub fn save(&self) -> Result<(), Error> {
        let mut state = self.state.lock().unwrap();
        if state.is_saved { Ok(()) } else { self.write(&mut state) }
    }

    fn write(&self, state: &mut State) -> Result<(), Error> {
        let Some(path) = &self.path else { return Ok(()) };
        let started = Instant::now();
        let written = replace(path, &state.lines);
        state.next_save =
            Some(Instant::now() + (INTERVAL_IN_SAVES * started.elapsed()).clamp(INTERVAL, LONGEST_INTERVAL));
        state.is_saved = written.is_ok();
        written.map_err(|cause| Error::Stored(format!("cannot write the checkpoint {}: {cause}", path.display())))
    }
}

fn refusal(path: &Path, fault: &str) -> Error {
    let path = path.display();
    Error::Stored(format!("the checkpoint {path} {fault}. It is left as it is; name another file to start afresh"))
}

/// Reads no further than the start of a file that is something else, which may be huge or endless.
fn read(path: &Path) -> io::Result<String> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(64).read_to_end(&mut bytes)?;
    if String::from_utf8_lossy(&bytes).contains(KIND) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn parse(text: &str) -> Result<BTreeMap<u64, String>, String> {
    let read = |(line, number): (&str, u64)| match Entry::read(line) {
        Ok(entry) => Ok((entry.index, line.to_owned())),
        Err(cause) => Err(format!("is damaged in line {number}: {cause}")),
    };
    sealed::open(KIND, VERSION, text)?.into_iter().zip(2..).map(read).collect()
}

/// The new file is on the disk before it takes the old one's name, so a crash leaves one or the other.
fn replace(path: &Path, lines: &BTreeMap<u64, String>) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let mut file = tempfile::Builder::new().prefix(".taquin-").tempfile_in(path.parent().unwrap_or(&path))?;
    let mut writer = BufWriter::new(file.as_file_mut());
    writeln!(writer, "{}", sealed::header(KIND, VERSION, lines.values().map(String::as_str)))?;
    lines.values().try_for_each(|line| writeln!(writer, "{line}"))?;
    writer.into_inner()?.sync_all()?;
    Ok(file.persist(path).map(drop)?)
}

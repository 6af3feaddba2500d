//! Both ends of a cluster: the client's batch and proofs, and the workers' tasks. Python and Dask carry the bytes.
//!
//! A board goes to one worker in a *parcel*. If it needs a proof that outlasts [`TRIAL`], it comes back with its state,
//! and all workers then share it in *units*.

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use pyo3::{prelude::*, types::PyDict};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use taquin::{Algorithm, Checkpoint, Finding, Goal, Limits, Options, Puzzle, Row, Unit, notation::Record};

use crate::{
    boards,
    call::{Call, Threads},
    function::Function,
    refuse, rows,
    search::Search,
};

const TRIAL: Duration = Duration::from_secs(20);

/// A board's id, start and goal, and what the checkpoint knows of it.
type Packed = (Option<Value>, String, String, Option<Vec<u8>>);

#[derive(Serialize, Deserialize)]
struct Parcel {
    boards: Vec<Packed>,
    /// Whether the client has a use for the boards' entries: a file to keep them in, or a proof to go on with.
    wants_entries: bool,
}

type RowAndEntry<'py> = (Bound<'py, PyDict>, Option<Vec<u8>>);

/// Whether all workers may share the board. They cannot keep to a limit on nodes together.
fn is_shared(options: &Options, puzzle: &Puzzle) -> bool {
    options.optimal && options.limits.nodes.is_none() && options.call_for_proof(puzzle) == Ok(true)
}

/// Whether a worker gives the board up after [`TRIAL`].
fn has_trial(options: &Options, puzzle: &Puzzle) -> bool {
    is_shared(options, puzzle) && options.limits.time.is_none_or(|time| time > TRIAL)
}

fn is_auto(options: &Options) -> bool {
    options.rules().is_ok_and(|rules| rules.algorithm == Algorithm::Auto)
}

#[pyclass(frozen, module = "taquin._native")]
pub struct Batch {
    records: Vec<Record>,
    options: Options,
    threads: Threads,
    has_function: bool,
    has_file: bool,
    checkpoint: Checkpoint,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(search: &Search, boards: &Bound<PyAny>, has_function: bool, checkpoint: Option<PathBuf>) -> PyResult<Self> {
        let has_file = checkpoint.is_some();
        let rules = search.check(has_function, has_file)?;
        let records = boards::records(boards, &search.shape)?;
        let checkpoint = checkpoint.map_or_else(|| Ok(Checkpoint::default()), Checkpoint::open).map_err(refuse)?;
        checkpoint.check(&records, &rules).map_err(refuse)?;
        Ok(Self { records, options: search.options, threads: search.threads, has_function, has_file, checkpoint })
    }

    fn __len__(&self) -> usize {
        self.records.len()
    }

    /// The row of a board that is faulty, or that the checkpoint answers.
    fn known<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Record { id, puzzle, .. } = &self.records[index];
        let result = match puzzle {
            Ok(puzzle) => Call { may_wait: false, ..Call::plain(self.threads) }.run(py, |solver, _| {
                Ok(solver.recall(&self.checkpoint, index as u64, puzzle, &self.options).map(Ok))
            })?,
            Err(error) => Some(Err(error.clone())),
        };
        result.map(|result| rows::dictionary(py, &Row::new(id.as_ref(), &result))).transpose()
    }

    /// Whether the board takes so little time that hundreds should share a parcel.
    fn is_quick(&self, index: usize) -> PyResult<bool> {
        let (puzzle, is_auto) = (self.puzzle(index)?, is_auto(&self.options) && !self.has_function);
        Ok(puzzle.size().cells() <= 9 || is_auto && self.options.call_for_proof(puzzle) == Ok(false))
    }

    /// Whether the board is a proof that goes to all workers at once: it is alone, or an earlier run has begun it.
    fn needs_all(&self, index: usize) -> PyResult<bool> {
        Ok(is_shared(&self.options, self.puzzle(index)?)
            && (self.records.len() == 1 || self.checkpoint.export(index as u64).is_some()))
    }

    fn parcel(&self, indices: Vec<usize>) -> PyResult<String> {
        let pack = |index: usize| {
            let puzzle = self.puzzle(index)?;
            Ok((
                self.records[index].id.clone(),
                puzzle.start().to_string(),
                puzzle.goal().to_string(),
                self.checkpoint.export(index as u64),
            ))
        };
        let may_come_back = |&index: &usize| self.puzzle(index).is_ok_and(|puzzle| has_trial(&self.options, puzzle));
        let wants_entries = self.has_file || indices.iter().any(may_come_back);
        let boards = indices.into_iter().map(pack).collect::<PyResult<_>>()?;
        serde_json::to_string(&Parcel { boards, wants_entries }).map_err(refuse)
    }

    /// Notes a worker's answer, and returns whether its row is final.
    fn receive(&self, index: usize, row: &Bound<PyAny>, entry: Option<&[u8]>) -> PyResult<bool> {
        entry.map_or(Ok(()), |entry| self.checkpoint.import(index as u64, entry)).map_err(refuse)?;
        Ok(!has_trial(&self.options, self.puzzle(index)?) || row.get_item("optimal")?.is_truthy()?)
    }

    fn begin(&self, py: Python, index: usize, has_had_trial: bool) -> PyResult<Proof> {
        let (puzzle, mut options) = (self.puzzle(index)?, self.options);
        if has_had_trial {
            options.limits.time = options.limits.time.map(|time| time.saturating_sub(TRIAL));
        }
        let mut proof = Call::plain(self.threads).run(py, |solver, _| solver.begin(puzzle, &options))?;
        self.checkpoint.resume(index as u64, &mut proof);
        Ok(Proof { proof, threads: self.threads })
    }

    fn keep(&self, index: u64, proof: &Proof) -> PyResult<()> {
        self.checkpoint.keep_proof(index, &proof.proof).map_err(refuse)
    }

    fn conclude<'py>(&self, py: Python<'py>, index: usize, proof: &Proof) -> PyResult<Bound<'py, PyDict>> {
        let report = Call::plain(self.threads).run(py, |solver, _| solver.conclude(proof.proof.clone()))?;
        rows::dictionary(py, &Row::new(self.records[index].id.as_ref(), &Ok(report)))
    }

    fn save_if_due(&self) -> PyResult<()> {
        self.checkpoint.save_if_due().map_err(refuse)
    }

    fn save(&self) -> PyResult<()> {
        self.checkpoint.save().map_err(refuse)
    }
}

impl Batch {
    fn puzzle(&self, index: usize) -> PyResult<&Puzzle> {
        self.records[index].puzzle.as_ref().map_err(refuse)
    }
}

#[pyclass(module = "taquin._native")]
pub struct Proof {
    proof: taquin::Proof,
    threads: Threads,
}

#[pymethods]
impl Proof {
    fn advance(&mut self, py: Python) -> PyResult<bool> {
        Call::plain(self.threads).run(py, |solver, _| Ok(solver.advance(&mut self.proof)))
    }

    fn split(&mut self, parts: usize) -> Vec<Vec<u8>> {
        self.proof.split(parts).iter().map(Unit::to_bytes).collect()
    }

    fn merge(&mut self, finding: &[u8]) -> PyResult<()> {
        self.proof.merge(Finding::from_bytes(finding).map_err(refuse)?);
        Ok(())
    }

    fn standing(&self) -> String {
        self.proof.standing().to_string()
    }
}

/// Searches on one thread, since Dask runs a task on each thread of a worker.
#[pyfunction]
pub fn search_unit(py: Python, unit: &[u8], nodes: u64) -> PyResult<Vec<u8>> {
    let call = Call::plain(Some(NonZeroUsize::MIN));
    call.run(py, |solver, _| Ok(solver.search_unit(&Unit::from_bytes(unit)?, nodes)?.to_bytes()))
}

/// Each board's row, and its entry for the client's checkpoint. `sharers` tasks may run on this machine at once.
#[pyfunction]
pub fn solve_parcel<'py>(
    py: Python<'py>,
    search: &Search,
    parcel: &str,
    sharers: NonZeroUsize,
    function: Option<Function>,
) -> PyResult<Vec<RowAndEntry<'py>>> {
    let (mut options, mut records, checkpoint) = (search.options, Vec::new(), Checkpoint::default());
    let Parcel { boards, wants_entries } = serde_json::from_str(parcel).map_err(refuse)?;
    for (id, start, goal, entry) in boards {
        let goal = Goal::Board(goal.parse().map_err(refuse)?);
        let puzzle = start.parse().and_then(|start| Puzzle::new(start, &goal)).map_err(refuse)?;
        entry.map_or(Ok(()), |entry| checkpoint.import(records.len() as u64, &entry)).map_err(refuse)?;
        if has_trial(&options, &puzzle) {
            options.limits.time = Some(TRIAL);
        }
        records.push(Record { line: 1, id, puzzle: Ok(puzzle) });
    }
    // The tables of `auto` are shared, but each named search has nodes of its own.
    if function.is_some() || !is_auto(&options) {
        options.limits.memory.get_or_insert(Limits::machine_memory() / sharers.get() as u64);
    }
    let rows = search.answer(py, records, options, function, wants_entries.then_some(&checkpoint))?;
    Ok(rows.into_iter().zip(0..).map(|(row, index)| (row, checkpoint.export(index))).collect())
}

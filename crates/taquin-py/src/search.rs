//! `solve` and `solve_many`.

use std::{
    ops::ControlFlow,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use pyo3::{prelude::*, types::PyDict};
use taquin::{
    Algorithm, Answer, Checkpoint, Heuristic, Options, Puzzle, Row, fresh_seed,
    notation::{Given, Record},
};
use taquin_cli::flags::{Method, Shape};

use crate::{
    boards,
    call::{Call, Threads},
    flags::{Shaped, given, parse},
    function::Function,
    refuse, rows,
};

/// Options that are parsed once for many calls: parsing takes longer than an 8-puzzle.
#[pyclass(frozen, module = "taquin._native")]
pub struct Search {
    pub shape: Shape,
    /// It remembers the latest goal.
    given: Mutex<Given>,
    pub options: Options,
    pub threads: Threads,
}

#[pymethods]
impl Search {
    #[new]
    fn new(flags: Vec<String>) -> PyResult<Self> {
        let Shaped::<Method> { shape, rest } = parse(flags)?;
        Ok(Self {
            given: given(&shape)?.into(),
            shape,
            options: rest.options(),
            threads: rest.rules.machine.cores.threads,
        })
    }

    fn solve<'py>(&self, board: &Bound<'py, PyAny>, function: Option<Function>) -> PyResult<Bound<'py, PyDict>> {
        let text = boards::board_text(board)?;
        let puzzle = self.given.lock().unwrap_or_else(PoisonError::into_inner).read(&text).map_err(refuse)?;
        let call = Call { threads: self.threads, functions: function.as_slice(), may_wait: self.may_wait(&puzzle) };
        let report = call.run(board.py(), |solver, _| match &function {
            Some(function) => solver.solve_with(&puzzle, &self.options, function),
            None => solver.solve(&puzzle, &self.options),
        })?;
        rows::dictionary(board.py(), &Row::from(&report))
    }

    fn solve_many<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        function: Option<Function>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        self.check(function.is_some(), checkpoint.is_some())?;
        let records = boards::records(boards, &self.shape)?;
        let checkpoint = checkpoint.map(Checkpoint::open).transpose().map_err(refuse)?;
        self.answer(boards.py(), records, self.options, function, checkpoint.as_ref())
    }
}

impl Search {
    /// Refuses options that contradict each other.
    pub fn check(&self, has_function: bool, has_checkpoint: bool) -> PyResult<taquin::Rules> {
        if has_function && has_checkpoint {
            return Err(refuse("a checkpoint cannot tell one heuristic of your own from another"));
        }
        if has_function { self.options.custom_rules() } else { self.options.rules() }.map_err(refuse)
    }

    /// A row for each record.
    pub fn answer<'py>(
        &self,
        py: Python<'py>,
        records: Vec<Record>,
        options: Options,
        function: Option<Function>,
        checkpoint: Option<&Checkpoint>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let options = Options { seed: options.seed.or(Some(fresh_seed())), ..options };
        let call = Call { functions: function.as_slice(), ..Call::plain(self.threads) };
        let answers = call.run(py, |solver, monitor| {
            let mut answers = Vec::with_capacity(records.len());
            if let Some(function) = &function {
                for Record { id, puzzle, .. } in records.into_iter().take_while(|_| !monitor.interrupted()) {
                    let report = match puzzle {
                        Ok(puzzle) => Ok(solver.solve_with(&puzzle, &options, function)?),
                        Err(error) => Err(error),
                    };
                    answers.push((id, report));
                }
                return Ok(answers);
            }
            let collect = |run: &mut Vec<_>, answer: Answer| run.push((answer.id, answer.result));
            let deliver = |run| {
                answers.extend(run);
                ControlFlow::Continue(())
            };
            match checkpoint {
                Some(checkpoint) => solver.resume_batch(checkpoint, records.into_iter(), &options, collect, deliver)?,
                None => solver.solve_batch(records.into_iter(), &options, collect, deliver)?,
            }
            Ok(answers)
        })?;
        let row = |(id, result): (Option<_>, _)| {
            py.check_signals()?;
            rows::dictionary(py, &Row::new(id.as_ref(), &result))
        };
        answers.into_iter().map(row).collect()
    }

    /// A named algorithm keeps to one thread unless it builds tables, and those of up to 9 cells take milliseconds.
    fn may_wait(&self, puzzle: &Puzzle) -> bool {
        let uses_tables =
            |rules: taquin::Rules| rules.algorithm == Algorithm::Auto || rules.heuristic == Some(Heuristic::Pattern);
        puzzle.size().cells() > 9 && self.options.rules().is_ok_and(uses_tables)
    }
}

//! A Python function as a heuristic.

use std::sync::{Mutex, OnceLock, PoisonError};

use pyo3::{prelude::*, types::PyTuple};
use taquin::{Board, CustomHeuristic, Tile};

use crate::refuse;

pub struct Function {
    function: Py<PyAny>,
    name: String,
    /// The latest goal, and the `taquin.Board` that the function gets for it.
    goal: Mutex<Option<(Board, Py<PyAny>)>>,
    raised: OnceLock<PyErr>,
}

impl<'py> FromPyObject<'_, 'py> for Function {
    type Error = PyErr;

    fn extract(function: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let name = match function.getattr_opt("__name__")? {
            Some(name) => name.str()?,
            None => function.get_type().name()?,
        };
        let (function, name) = (function.to_owned().unbind(), name.to_string_lossy().into_owned());
        Ok(Self { function, name, goal: Mutex::new(None), raised: OnceLock::new() })
    }
}

/// On its way out, Python before 3.14 ends a daemon thread by unwinding its stack, which would abort the process here.
/// This holds the thread instead, as later versions do.
struct Anchor;

impl Drop for Anchor {
    fn drop(&mut self) {
        while !std::thread::panicking() {
            std::thread::park();
        }
    }
}

impl Function {
    /// The exception that ended the work, if one did.
    pub fn raised(&self) -> Option<&PyErr> {
        self.raised.get()
    }

    fn call(&self, py: Python, tiles: &[Tile], goal: &Board) -> PyResult<f64> {
        let mut latest = self.goal.lock().unwrap_or_else(PoisonError::into_inner);
        let (_, goal) = match &mut *latest {
            Some(known) if known.0 == *goal => known,
            other => {
                let board = py.import("taquin")?.call_method1("Board", (goal.to_string(),))?;
                other.insert((goal.clone(), board.unbind()))
            }
        };
        let tiles = PyTuple::new(py, tiles)?;
        let anchor = Anchor;
        let value = self.function.bind(py).call1((&tiles, &*goal));
        std::mem::forget(anchor);
        value?.extract().map_err(|cause: PyErr| {
            if !cause.is_instance_of::<pyo3::exceptions::PyException>(py) {
                return cause;
            }
            let error = refuse(format!("the heuristic {} must return a number: {}", self.name, cause.value(py)));
            error.set_cause(py, Some(cause));
            error
        })
    }
}

impl CustomHeuristic for Function {
    /// An exception is kept for the caller, and NaN ends the work.
    fn estimate(&self, tiles: &[Tile], goal: &Board) -> f64 {
        Python::attach(|py| self.call(py, tiles, goal)).unwrap_or_else(|error| {
            let _ = self.raised.set(error);
            f64::NAN
        })
    }

    fn name(&self) -> &str {
        &self.name
    }

    /// Other threads get their turns while the function runs. Waiting for the GIL at each node would take milliseconds.
    fn around(&self, work: &mut dyn FnMut()) {
        Python::attach(|_| work());
    }
}

//! The native half of the Python package: it takes the command's options, calls the library, and returns plain data.
//! `python/taquin/_native.pyi` has the signatures.

mod boards;
mod call;
mod cluster;
mod flags;
mod function;
mod lab;
mod rows;
mod search;

use pyo3::{exceptions::PyValueError, prelude::*};

pyo3::create_exception!(taquin, Error, PyValueError, "A board, an option or an estimate that Taquin refuses.");

fn refuse(reason: impl std::fmt::Display) -> PyErr {
    Error::new_err(reason.to_string())
}

/// Runs the `taquin` command, and returns its exit code.
#[pyfunction]
fn command(py: Python, arguments: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| taquin_cli::run(arguments))
}

#[pyfunction]
fn fresh_seed() -> u64 {
    taquin::fresh_seed()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        Error,
        boards::{board_text, read_board, replay},
        call::forget_solvers,
        cluster::{Batch, Proof, search_unit, solve_parcel},
        command, fresh_seed,
        lab::{census, compare, explain, generate, trace, verify},
        search::Search,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

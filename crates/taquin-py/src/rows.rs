//! A row as a dictionary. Making its keys anew would take as long as solving an 8-puzzle, so all rows share them.

use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyString},
};
use pythonize::{PythonizeError, pythonize};
use serde::{Serialize, ser::SerializeStruct};
use taquin::Row;

struct Shared {
    keys: Vec<Py<PyString>>,
    /// The keys that every row has. A copy of it need not grow.
    usual: Py<PyDict>,
}

pub fn dictionary<'py>(py: Python<'py>, row: &Row) -> PyResult<Bound<'py, PyDict>> {
    static SHARED: PyOnceLock<Shared> = PyOnceLock::new();
    let Shared { keys, usual } = SHARED.get_or_try_init(py, || {
        let keys = Vec::from_iter(Row::CSV_HEADER.trim_end().split(',').map(|key| PyString::intern(py, key).unbind()));
        PyResult::Ok(Shared { usual: fill(PyDict::new(py), &keys, &Row::default())?.unbind(), keys })
    })?;
    // An id goes first.
    fill(if row.id.is_some() { PyDict::new(py) } else { usual.bind(py).copy()? }, keys, row)
}

fn fill<'py>(dictionary: Bound<'py, PyDict>, keys: &[Py<PyString>], row: &Row) -> PyResult<Bound<'py, PyDict>> {
    let mut filler = Filler { dictionary, keys, place: 0 };
    row.write_fields(&mut filler)?;
    Ok(filler.end()?)
}

struct Filler<'a, 'py> {
    dictionary: Bound<'py, PyDict>,
    keys: &'a [Py<PyString>],
    place: usize,
}

impl<'py> SerializeStruct for Filler<'_, 'py> {
    type Ok = Bound<'py, PyDict>;
    type Error = PythonizeError;

    fn serialize_field<T: ?Sized + Serialize>(&mut self, key: &'static str, value: &T) -> Result<(), PythonizeError> {
        self.dictionary.set_item(&self.keys[self.place], pythonize(self.dictionary.py(), value)?)?;
        self.skip_field(key)
    }

    fn skip_field(&mut self, _: &'static str) -> Result<(), PythonizeError> {
        self.place += 1;
        Ok(())
    }

    fn end(self) -> Result<Self::Ok, PythonizeError> {
        Ok(self.dictionary)
    }
}

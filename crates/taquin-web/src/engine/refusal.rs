use std::fmt::Display;

use serde::Serialize;

/// Why a request gets no result, and the field of the page that is to blame, if one is.
#[derive(Debug, Serialize)]
pub struct Refusal {
    field: Option<&'static str>,
    message: String,
}

impl Refusal {
    pub fn general(message: impl Display) -> Self {
        Self { field: None, message: message.to_string() }
    }

    pub fn of(field: &'static str, message: impl Display) -> Self {
        Self { field: Some(field), message: message.to_string() }
    }
}

impl From<taquin::Error> for Refusal {
    fn from(error: taquin::Error) -> Self {
        Self::general(error)
    }
}

/// Lays an error at a field's door.
pub trait Blame<T> {
    fn blame(self, field: &'static str) -> Result<T, Refusal>;
}

impl<T, E: Display> Blame<T> for Result<T, E> {
    fn blame(self, field: &'static str) -> Result<T, Refusal> {
        self.map_err(|error| Refusal::of(field, error))
    }
}

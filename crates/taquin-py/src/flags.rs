//! Keywords reach Rust as the command's own flags, so that both have one grammar and one set of messages.

use std::ffi::OsString;

use clap::{
    Args, Command,
    error::{ContextKind, ErrorKind},
};
use pyo3::{exceptions::PyTypeError, prelude::*};
use taquin::notation::Given;
use taquin_cli::flags::Shape;

use crate::refuse;

/// The flags of a call that reads boards.
#[derive(Args)]
pub struct Shaped<T: Args> {
    #[command(flatten)]
    pub shape: Shape,
    #[command(flatten)]
    pub rest: T,
}

pub fn parse<T: Args>(flags: impl IntoIterator<Item: Into<OsString> + Clone>) -> PyResult<T> {
    let command = T::augment_args(Command::new("taquin").no_binary_name(true).disable_help_flag(true));
    command.try_get_matches_from(flags).and_then(|matches| T::from_arg_matches(&matches)).map_err(|error| {
        if let (ErrorKind::UnknownArgument, Some(flag)) = (error.kind(), error.get(ContextKind::InvalidArg)) {
            let keyword = flag.to_string().trim_start_matches('-').replace('-', "_");
            return PyTypeError::new_err(format!("unexpected keyword argument '{keyword}'"));
        }
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        refuse(cause.replace("\n  ", " ").trim_end())
    })
}

pub fn given(shape: &Shape) -> PyResult<Given> {
    Given::new(shape.size, shape.goal.as_deref()).map_err(refuse)
}

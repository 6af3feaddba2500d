//! Tells boards from files among the arguments, and opens the files.

use std::{ffi::OsString, fs::File, io, path::Path};

use anyhow::bail;
use taquin::{
    Error, Puzzle,
    notation::{Document, Given, Record},
};

use crate::flags::Shape;

#[derive(clap::Args)]
pub struct Input {
    /// A board such as "8 1 3/4 0 2/7 6 5", a file of boards, or - for standard input. Bare numbers join into one board
    #[arg(required = true, value_name = "INPUT")]
    arguments: Vec<OsString>,
    #[command(flatten)]
    shape: Shape,
}

pub type Records = Box<dyn Iterator<Item = Record> + Send>;

impl Input {
    /// The boards, read as they are asked for. An error in a file names the file and the line.
    pub fn records(&self) -> anyhow::Result<Records> {
        let given = Given::new(self.shape.size, self.shape.goal.as_deref())?;
        if let Some(puzzle) = self.joined(given.clone()) {
            return Ok(single(puzzle));
        }
        let is_one_of_many = self.arguments.len() > 1;
        Ok(Box::new(
            self.arguments.clone().into_iter().flat_map(move |argument| open(&argument, given.clone(), is_one_of_many)),
        ))
    }

    pub fn one(&self) -> anyhow::Result<Puzzle> {
        let mut puzzles = self.records()?.map(|record| record.puzzle);
        match (puzzles.next().transpose()?, puzzles.next().transpose()?) {
            (Some(puzzle), None) => Ok(puzzle),
            _ => bail!("this command takes one board, but the input has more"),
        }
    }

    pub fn reads_standard_input(&self) -> bool {
        self.arguments == ["-"]
    }

    /// The one board that several arguments make as its cells or rows, unless each is a board or a file by itself.
    fn joined(&self, mut given: Given) -> Option<Result<Puzzle, Error>> {
        let words: Vec<&str> = self.arguments.iter().map(|argument| argument.to_str()).collect::<Option<_>>()?;
        if words.len() < 2 {
            return None;
        }
        let as_cells = given.read(&words.join(" "));
        let are_rows = as_cells.is_err() && words.iter().all(|word| word.trim().len() > 1);
        let joined = if are_rows { given.read(&words.join("/")).or(as_cells) } else { as_cells };
        let stands_alone = |word: &&str| {
            word.len() > 2 && given.read(word).is_ok() || word.len() > 2 && is_path(word) || Path::new(word).is_file()
        };
        (joined.is_ok() || !words.iter().any(stands_alone)).then_some(joined)
    }
}

/// Whether `text` is more like a file's name than like a faulty board.
fn is_path(text: &str) -> bool {
    text.chars().filter(|&letter| letter.is_alphabetic() && !matches!(letter, 'x' | 'X')).count() > 1
        && !text.contains(['\n', ',', '{'])
        && text.split_whitespace().filter(|word| word.parse::<u32>().is_ok()).count() < 3
}

fn single(puzzle: Result<Puzzle, Error>) -> Records {
    Box::new(std::iter::once(Record { line: 1, id: None, puzzle }))
}

fn open(argument: &OsString, mut given: Given, is_one_of_many: bool) -> Records {
    let (path, text) = (Path::new(argument), argument.to_string_lossy().into_owned());
    let (name, document) = if text == "-" {
        ("standard input".to_owned(), Document::new(io::stdin(), false, given))
    } else if path.exists() || is_path(&text) && given.read(&text).is_err() {
        let is_spreadsheet =
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv") || end.eq_ignore_ascii_case("tsv"));
        match File::open(path) {
            Ok(file) => (text, Document::new(file, is_spreadsheet, given)),
            Err(cause) => {
                return single(Err(Error::Notation(format!(
                    "{text:?} is no board, and no file that can be opened: {cause}"
                ))));
            }
        }
    } else if text.contains('\n') || text.contains("\":") {
        ("the argument".to_owned(), Document::new(io::Cursor::new(text), false, given))
    } else {
        return single(given.read(&text));
    };
    Box::new(document.map(move |Record { line, id, puzzle }| Record {
        line,
        id: id.or_else(|| is_one_of_many.then(|| name.as_str().into())),
        puzzle: puzzle.map_err(|error| Error::Notation(format!("{name}, line {line}: {error}"))),
    }))
}

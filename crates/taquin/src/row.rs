//! A report as one flat record: the keys of JSON and the columns of CSV.

use std::fmt::Write;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::{Board, Error, Report, Status, notation::letters, puzzle::Move};

/// The result for one board, with the fields that `docs/output.md` describes.
///
/// A field that does not apply is `null`, or left out where the field is rare.
#[derive(Clone, Debug, Default, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Row<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<&'a Value>,
    pub board: Option<&'a Board>,
    pub goal: Option<&'a Board>,
    pub width: Option<usize>,
    pub height: Option<usize>,
    pub status: &'static str,
    #[serde(serialize_with = "moves")]
    pub moves: Option<&'a [Move]>,
    pub length: Option<usize>,
    pub optimal: bool,
    pub lower_bound: Option<u32>,
    pub algorithm: Option<&'static str>,
    pub heuristic: Option<&'static str>,
    pub expanded: u64,
    pub generated: u64,
    pub max_frontier: u64,
    pub max_depth: u32,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stored: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_order: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tie_break: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal_test: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "moves")]
    pub walk: Option<&'a [Move]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl<'a> Row<'a> {
    /// The columns of CSV.
    #[rustfmt::skip]
    pub const COLUMNS: [&'static str; 27] = [
        "id", "board", "goal", "width", "height", "status", "moves", "length", "optimal", "lower_bound", "algorithm",
        "heuristic", "expanded", "generated", "max_frontier", "max_depth", "seconds", "stored", "weight", "move_order",
        "tie_break", "goal_test", "seed", "limit", "walk", "reason", "error",
    ];

    /// The row of a report, or of input that was refused.
    pub fn new(id: Option<&'a Value>, result: &'a Result<Report, Error>) -> Self {
        match result {
            Ok(report) => Self { id, ..report.into() },
            Err(error) => Self { id, status: "invalid", error: Some(error.to_string()), ..Self::default() },
        }
    }

    /// Appends the row as a line of CSV under [`Row::COLUMNS`]. Boards are rows parted by `/`.
    pub fn write_csv(&self, line: &mut Vec<u8>) {
        let (mut writer, mut text) = (csv_core::Writer::new(), String::new());
        let mut take = |cell: &dyn std::fmt::Display| {
            text.clear();
            write!(text, "{cell}").expect("a string takes any text");
            // Room for a cell of nothing but quotes, in quotes, and the comma after it.
            let start = line.len();
            line.resize(start + 2 * text.len() + 3, 0);
            let (_, _, written) = writer.field(text.as_bytes(), &mut line[start..]);
            let (_, closing) = writer.delimiter(&mut line[start + written..]);
            line.truncate(start + written + closing);
        };
        macro_rules! optional {
            ($($field:expr),*) => { $(match &$field { Some(value) => take(value), None => take(&"") };)* };
        }
        optional!(self.id.map(inert), self.board, self.goal, self.width, self.height, Some(self.status));
        optional!(
            self.moves.map(letters),
            self.length,
            Some(self.optimal),
            self.lower_bound,
            self.algorithm,
            self.heuristic
        );
        optional!(
            Some(self.expanded),
            Some(self.generated),
            Some(self.max_frontier),
            Some(self.max_depth),
            Some(self.seconds)
        );
        optional!(self.stored, self.weight, self.move_order, self.tie_break, self.goal_test, self.seed, self.limit);
        optional!(self.walk.map(letters), self.reason, self.error);
        *line.last_mut().expect("the last comma") = b'\n';
    }
}

impl<'a> From<&'a Report> for Row<'a> {
    fn from(report: &'a Report) -> Self {
        let Report { puzzle, rules, counts, .. } = report;
        let (status, limit, walk) = match &report.status {
            Status::Solved(_) => ("solved", None, None),
            Status::Unsolvable => ("unsolvable", None, None),
            Status::Stopped { limit, walk } => {
                ("limit", Some(limit.into()), Some(&walk[..]).filter(|walk| !walk.is_empty()))
            }
        };
        Self {
            id: None,
            board: Some(puzzle.start()),
            goal: Some(puzzle.goal()),
            width: Some(puzzle.size().width()),
            height: Some(puzzle.size().height()),
            status,
            moves: report.moves(),
            length: report.length(),
            optimal: report.is_optimal(),
            lower_bound: (report.status != Status::Unsolvable).then_some(report.lower_bound),
            algorithm: Some(rules.algorithm.into()),
            heuristic: rules.heuristic.map(Into::into),
            expanded: counts.expanded,
            generated: counts.generated,
            max_frontier: counts.max_frontier,
            max_depth: counts.max_depth,
            seconds: report.elapsed.as_nanos() as f64 / 1e9,
            stored: rules.move_order.map(|_| counts.stored),
            weight: rules.weight.map(|weight| weight.get()),
            move_order: rules.move_order.map(|order| order.to_string()),
            tie_break: rules.tie_break.map(Into::into),
            goal_test: rules.goal_test.map(Into::into),
            seed: rules.seed,
            limit,
            walk,
            reason: report.reason(),
            error: None,
        }
    }
}

/// An id as a CSV cell. Text that a spreadsheet would run as a formula gets an apostrophe in front.
fn inert(id: &Value) -> String {
    match id.as_str() {
        Some(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err() => {
            format!("'{text}")
        }
        Some(text) => text.to_owned(),
        None => id.to_string(),
    }
}

fn moves<S: Serializer>(moves: &Option<&[Move]>, serializer: S) -> Result<S::Ok, S::Error> {
    moves.map(letters).serialize(serializer)
}

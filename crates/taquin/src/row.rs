//! A report as one flat record: the keys of JSON and the columns of CSV.

use serde::{Serialize, ser::SerializeStruct};
use serde_json::Value;

use crate::{Board, Error, Report, Status, Tile, notation::letters};

/// Declares the fields once, for the type, its JSON and its CSV. Those after `rare` are left out of JSON when absent.
macro_rules! row {
    (usual { $($usual:ident: $usual_type:ty,)* } rare { $($rare:ident: $rare_type:ty,)* }) => {
        /// The result for one board, with the fields that `docs/output.md` describes.
        #[derive(Clone, Debug, Default, Serialize)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub struct Row<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            pub id: Option<&'a Value>,
            $(pub $usual: $usual_type,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $rare: Option<$rare_type>,)*
        }

        impl Row<'_> {
            /// The first line of CSV.
            pub const CSV_HEADER: &'static str = concat!("id", $(",", stringify!($usual),)* $(",", stringify!($rare),)* "\n");

            /// Appends the row as a line of JSON: what its [`Serialize`] gives, without scanning each key for escapes.
            pub fn write_json(&self, line: &mut Vec<u8>) {
                let start = line.len();
                self.id.inspect(|id| json_field(line, ",\"id\":", id));
                $(json_field(line, concat!(",\"", stringify!($usual), "\":"), &self.$usual);)*
                $(self.$rare.as_ref().inspect(|&value| json_field(line, concat!(",\"", stringify!($rare), "\":"), value));)*
                line[start] = b'{';
                line.extend_from_slice(b"}\n");
            }

            /// Hands each field to `fields` or skips it, in the order of [`Row::CSV_HEADER`], as its [`Serialize`] does.
            pub fn write_fields<S: SerializeStruct>(&self, fields: &mut S) -> Result<(), S::Error> {
                optional_field(fields, "id", &self.id)?;
                $(fields.serialize_field(stringify!($usual), &self.$usual)?;)*
                $(optional_field(fields, stringify!($rare), &self.$rare)?;)*
                Ok(())
            }

            /// Appends the row as a line of CSV. Boards are rows parted by `/`.
            pub fn write_csv(&self, line: &mut Vec<u8>) {
                csv_field(line, &self.id);
                $(csv_field(line, &self.$usual);)*
                $(csv_field(line, &self.$rare);)*
                *line.last_mut().expect("the last comma") = b'\n';
            }
        }
    };
}

row! {
    usual {
        board: Option<&'a Board>,
        goal: Option<&'a Board>,
        width: Option<usize>,
        height: Option<usize>,
        status: &'static str,
        moves: Option<String>,
        length: Option<usize>,
        optimal: bool,
        lower_bound: Option<u32>,
        algorithm: Option<&'static str>,
        heuristic: Option<&'a str>,
        expanded: u64,
        generated: u64,
        max_frontier: u64,
        max_depth: u32,
        seconds: f64,
    }
    rare {
        stored: u64,
        weight: f64,
        move_order: String,
        tie_break: &'static str,
        goal_test: &'static str,
        seed: u64,
        limit: &'static str,
        walk: String,
        reason: String,
        error: String,
    }
}

impl<'a> Row<'a> {
    /// The row of a report, or of input that was refused.
    pub fn new(id: Option<&'a Value>, result: &'a Result<Report, Error>) -> Self {
        match result {
            Ok(report) => Self { id, ..report.into() },
            Err(error) => Self { id, status: "invalid", error: Some(error.to_string()), ..Self::default() },
        }
    }
}

impl<'a> From<&'a Report> for Row<'a> {
    fn from(report: &'a Report) -> Self {
        let Report { puzzle, rules, counts, .. } = report;
        let (status, limit, walk) = match &report.status {
            Status::Solved(_) => ("solved", None, None),
            Status::Unsolvable => ("unsolvable", None, None),
            Status::Stopped { limit, walk } => ("limit", Some(limit.into()), (!walk.is_empty()).then(|| letters(walk))),
        };
        Self {
            id: None,
            board: Some(puzzle.start()),
            goal: Some(puzzle.goal()),
            width: Some(puzzle.size().width()),
            height: Some(puzzle.size().height()),
            status,
            moves: report.moves().map(letters),
            length: report.length(),
            optimal: report.is_optimal(),
            lower_bound: (report.status != Status::Unsolvable).then_some(report.lower_bound),
            algorithm: Some(rules.algorithm.into()),
            heuristic: report.heuristic(),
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

fn optional_field<S: SerializeStruct>(
    fields: &mut S,
    key: &'static str,
    value: &Option<impl Serialize>,
) -> Result<(), S::Error> {
    match value {
        Some(value) => fields.serialize_field(key, value),
        None => fields.skip_field(key),
    }
}

#[inline(always)]
fn json_field(line: &mut Vec<u8>, key: &str, value: &impl Field) {
    line.extend_from_slice(key.as_bytes());
    value.json(line);
}

#[inline(always)]
fn csv_field(line: &mut Vec<u8>, value: &impl Field) {
    value.csv(line);
    line.push(b',');
}

/// A field's value in the two formats. A number or a truth value is the same in both.
trait Field: Serialize + Sized {
    #[inline(always)]
    fn json(&self, line: &mut Vec<u8>) {
        serde_json::to_writer(line, self).expect("a field is plain data");
    }

    #[inline(always)]
    fn csv(&self, line: &mut Vec<u8>) {
        self.json(line);
    }
}

impl Field for bool {}
impl Field for u32 {}
impl Field for u64 {}
impl Field for usize {}
impl Field for f64 {}

impl<T: Field> Field for Option<T> {
    #[inline(always)]
    fn json(&self, line: &mut Vec<u8>) {
        match self {
            Some(value) => value.json(line),
            None => line.extend_from_slice(b"null"),
        }
    }

    fn csv(&self, line: &mut Vec<u8>) {
        self.iter().for_each(|value| value.csv(line));
    }
}

impl Field for &str {
    fn csv(&self, line: &mut Vec<u8>) {
        csv_text(line, self);
    }
}

impl Field for String {
    fn csv(&self, line: &mut Vec<u8>) {
        csv_text(line, self);
    }
}

impl Field for &Value {
    fn csv(&self, line: &mut Vec<u8>) {
        match self {
            Value::String(id) => id.csv(line),
            id => id.to_string().csv(line),
        }
    }
}

impl Field for &Board {
    fn json(&self, line: &mut Vec<u8>) {
        line.push(b'[');
        tiles(line, self.tiles(), b',', b']');
    }

    fn csv(&self, line: &mut Vec<u8>) {
        self.rows().for_each(|row| tiles(line, row, b' ', b'/'));
        line.pop();
    }
}

/// Writes `tiles` with a mark between them and another after them.
#[inline(always)]
fn tiles(line: &mut Vec<u8>, tiles: &[Tile], between: u8, after: u8) {
    for &tile in tiles {
        // A tile of one digit needs no call, which for an 8-puzzle is a tenth of all the time that it takes.
        if tile < 10 {
            line.extend_from_slice(&[b'0' + tile as u8, between]);
        } else {
            u32::from(tile).json(line);
            line.push(between);
        }
    }
    *line.last_mut().expect("a row has tiles") = after;
}

/// Writes a cell that a spreadsheet takes as text: what it would run as a formula gets an apostrophe in front, and any
/// mark that it may take for the delimiter stands in quotes.
fn csv_text(line: &mut Vec<u8>, text: &str) {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !text.parse().is_ok_and(f64::is_finite);
    let needs_quotes = text.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\n' | b'\r'));
    line.extend(needs_quotes.then_some(b'"'));
    line.extend(is_formula.then_some(b'\''));
    if needs_quotes {
        line.extend(text.replace('"', "\"\"").bytes().chain([b'"']));
    } else {
        line.extend_from_slice(text.as_bytes());
    }
}

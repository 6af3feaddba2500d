//! A report as one flat record: the keys of JSON and the columns of CSV.

use std::fmt::Write;

use serde::{Serialize, ser::SerializeStruct};
use serde_json::Value;

use crate::{Board, Error, Report, Status, notation::letters};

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
                let (mut writer, mut text) = (csv_core::Writer::new(), String::new());
                csv_field(line, &mut writer, &mut text, &self.id);
                $(csv_field(line, &mut writer, &mut text, &self.$usual);)*
                $(csv_field(line, &mut writer, &mut text, &self.$rare);)*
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

fn csv_field(line: &mut Vec<u8>, writer: &mut csv_core::Writer, text: &mut String, value: &impl Field) {
    text.clear();
    value.csv(text);
    // Room for a cell of nothing but quotes, in quotes, and the comma after it.
    let start = line.len();
    line.resize(start + 2 * text.len() + 3, 0);
    let (_, _, written) = writer.field(text.as_bytes(), &mut line[start..]);
    let (_, closing) = writer.delimiter(&mut line[start + written..]);
    line.truncate(start + written + closing);
}

/// A field's value in the two formats.
trait Field: Serialize + Sized {
    fn csv(&self, text: &mut String);

    #[inline(always)]
    fn json(&self, line: &mut Vec<u8>) {
        serde_json::to_writer(line, self).expect("a field is plain data");
    }
}

impl<T: Field> Field for Option<T> {
    fn csv(&self, text: &mut String) {
        self.iter().for_each(|value| value.csv(text));
    }

    #[inline(always)]
    fn json(&self, line: &mut Vec<u8>) {
        match self {
            Some(value) => value.json(line),
            None => line.extend_from_slice(b"null"),
        }
    }
}

impl Field for &Board {
    fn csv(&self, text: &mut String) {
        write!(text, "{self}").expect("a string takes any text");
    }

    /// A tile of one digit needs no call, which for an 8-puzzle is a tenth of all the time that it takes.
    fn json(&self, line: &mut Vec<u8>) {
        let start = line.len();
        for &tile in self.tiles() {
            if tile < 10 {
                line.extend_from_slice(&[b',', b'0' + tile as u8])
            } else {
                json_field(line, ",", &u32::from(tile))
            }
        }
        line[start] = b'[';
        line.push(b']');
    }
}

/// An id. Text that a spreadsheet would run as a formula gets an apostrophe in front.
impl Field for &Value {
    fn csv(&self, text: &mut String) {
        let is_formula = |id: &str| id.starts_with(['=', '+', '-', '@', '\t', '\r']) && id.parse::<f64>().is_err();
        match self.as_str() {
            Some(id) => text.extend([if is_formula(id) { "'" } else { "" }, id]),
            None => text.push_str(&self.to_string()),
        }
    }
}

macro_rules! displayed {
    ($($kind:ty),*) => {$(
        impl Field for $kind {
            fn csv(&self, text: &mut String) {
                write!(text, "{self}").expect("a string takes any text");
            }
        }
    )*};
}

displayed!(&str, String, bool, u32, u64, usize, f64);

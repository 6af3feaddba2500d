//! Tells what each line of a plain text file is, before any is taken for a board.

use super::{
    cells::{Rows, is_size, number, words},
    document::Format,
    lines::{Lines, MOST_BYTES, too_long},
    table,
};
use crate::Error;

/// One line, or several that a bracket holds together.
pub(super) struct Line {
    pub number: u64,
    pub kind: Kind,
}

pub(super) enum Kind {
    /// Nothing, or separators alone.
    Gap,
    /// Mostly words. It has the error to report if it turns out to be no title.
    Words(Error),
    /// One word, which may be a size, a count, a compact board or a compact row.
    Word(String),
    Cells(Rows),
    /// Mostly numbers, but not all.
    Faulty(Error),
    /// The start of another format.
    Switch(Format),
    End,
}

/// Reads the next line that is no comment. While `at_start`, it may show the file to be a table or JSON.
pub(super) fn next(lines: &mut Lines, at_start: bool) -> Result<Line, Error> {
    loop {
        let number = lines.number + 1;
        let found = |kind| Ok(Line { number, kind });
        let Some(line) = lines.next()? else { return found(Kind::End) };
        // Most lines are a board and nothing else.
        if line.len() > 16
            && line.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b' ' | b'/'))
            && let Ok(rows) = Rows::read(&line)
            && rows.cells.len() > 2
            && !rows.compact
        {
            return found(Kind::Cells(rows));
        }
        let has_keys = |text: &str| text.starts_with(['{', '[']) && text.contains('"') && text.contains(':');
        if at_start
            && !has_keys(line.trim())
            && let Some(delimiter) = table::delimiter(&line)
        {
            return found(Kind::Switch(Format::Table { delimiter }));
        }
        let is_keyed = at_start && has_keys(line.trim());
        let text = if is_keyed { &line } else { without_comment(&line) };
        let is_rule = text.contains("--") && text.chars().all(|mark| "+-|=: ".contains(mark));
        if is_rule || text.len() < line.len() && words(text).next().is_none() {
            continue;
        }
        let mut depth = bracket_depth(text);
        // Only the first board may run on: in a list, a forgotten bracket must not swallow the lines after it.
        let runs_on = depth > 0
            && (at_start || text.trim_start().starts_with("[["))
            && text.trim_start().starts_with(['[', '(', '{']);
        if !runs_on && !is_keyed {
            return found(classify(text));
        }
        let (mut text, mut is_keyed) = (text.trim().to_owned(), is_keyed);
        while !is_keyed
            && depth > 0
            && let Some(line) = lines.next()?
        {
            is_keyed = at_start && line.contains('"') && line.contains(':');
            depth += bracket_depth(&line);
            text.extend(["\n", &line]);
            if text.len() as u64 > MOST_BYTES {
                return Err(too_long());
            }
        }
        return found(if is_keyed {
            Kind::Switch(Format::Json { text, first_line: number })
        } else {
            classify(&text.replace('\n', " "))
        });
    }
}

/// A `#` that fills a spreadsheet's cell, as in `#N/A`, starts no comment.
fn without_comment(line: &str) -> &str {
    let is_cell =
        |before: &str, after: &str| before.ends_with([',', ';', '\t']) && after.starts_with(char::is_uppercase);
    line.split_once('#').filter(|(before, after)| !is_cell(before, after)).map_or(line, |(before, _)| before)
}

fn bracket_depth(text: &str) -> i64 {
    text.bytes()
        .map(|byte| i64::from(matches!(byte, b'[' | b'(' | b'{')) - i64::from(matches!(byte, b']' | b')' | b'}')))
        .sum()
}

fn classify(text: &str) -> Kind {
    let mut all = words(text);
    match (all.next(), all.next()) {
        (None, _) => return Kind::Gap,
        // A row of a spreadsheet's grid that is two cells wide may hold one tile and the blank.
        (Some(word), None) if word.len() < 3 && Rows::read(text).is_ok_and(|rows| rows.cells.len() == 2) => {}
        (Some(word), None) if !word.contains(':') && (is_size(word) || is_numeric(word)) => {
            return Kind::Word(word.into());
        }
        _ => {}
    }
    // `12: 8 1 3 …` and `12) 8 1 3 …` start with a serial number.
    let digits = text.trim_start().trim_start_matches(|character: char| character.is_ascii_digit());
    let unmarked = digits.strip_prefix([':', ')']).filter(|_| digits.len() < text.trim_start().len());
    let unmarked = unmarked.map(|rest| format!("{} {rest}", &text[..text.len() - digits.len()]));
    match Rows::read(unmarked.as_deref().unwrap_or(text)) {
        Ok(rows) if rows.cells.is_empty() => Kind::Gap,
        Ok(rows) => Kind::Cells(rows),
        Err(error) if 2 * words(text).filter(|word| is_numeric(word)).count() > words(text).count() => {
            Kind::Faulty(error)
        }
        Err(error) => Kind::Words(error),
    }
}

/// Whether `word` is a cell, or looks like a mistyped one. A date or a time is neither.
fn is_numeric(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    number(word).is_some() || 2 * digits > word.len() && word.matches(['-', ':', '.']).count() < 2
}

//! Undoes what pages, word processors, keyboards and locales do to a board's characters.

use std::borrow::Cow;

/// `text` with an ASCII character for each that stands for one, and a point for each decimal comma.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let text: Cow<str> = if text.is_ascii() { text.into() } else { text.chars().map(ascii).collect() };
    if has_decimal_commas(&text) { text.replace(',', ".").into() } else { text }
}

fn ascii(character: char) -> char {
    match character {
        '‘' | '’' | '“' | '”' | '„' => '"',
        '‐'..='―' | '−' | '─' | '━' | '═' => '-',
        '│' | '┃' | '║' => '|',
        // The other box-drawing characters are corners and crossings.
        '\u{2500}'..='\u{257f}' => '+',
        '□' | '■' | '·' => '_',
        '×' => 'x',
        '、' => ',',
        // Full-width forms, as East Asian keyboards type them.
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        '\u{feff}' | '\u{200b}' => ' ',
        _ if !character.is_ascii() && character.is_whitespace() => ' ',
        _ => character,
    }
}

/// Whether `text` is like `8,0;1,0;3,0`. As rows, those would all end in the blank.
fn has_decimal_commas(text: &str) -> bool {
    let is_whole = |cell: &str| {
        let cell = cell.trim();
        cell.split_once(',').map_or(!cell.contains(' '), |(whole, zeros)| is_digits(whole) && is_zeros(zeros))
    };
    memchr::memchr2(b';', b'\t', text.as_bytes()).is_some()
        && text.contains(",0")
        && text.split([';', '\t']).all(is_whole)
}

/// The digits of a whole number as a spreadsheet may show it: `12345678.00`, `12,345,678`, `1.2345678E+07` or
/// `="012345678"`.
pub(super) fn spreadsheet_digits(cell: &str) -> Option<String> {
    let cell = cell.trim_matches(['=', '"', '\'', ' ', ',', ';', '\t']);
    if cell.contains(['e', 'E']) {
        let number = cell.replace(',', ".").parse::<f64>().ok();
        return number.filter(|number| number.fract() == 0.0 && (0.0..1e10).contains(number)).map(|n| n.to_string());
    }
    let whole = cell.rsplit_once(['.', ',']).filter(|(_, zeros)| is_zeros(zeros)).map_or(cell, |(whole, _)| whole);
    let groups = || whole.split([',', '.', ' ', '\'']);
    (groups().all(is_digits) && groups().skip(1).all(|group| group.len() == 3)).then(|| groups().collect())
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_zeros(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte == b'0')
}

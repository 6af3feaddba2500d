//! Boards, reports and tables as text for people.

use std::{fmt::Write, time::Duration};

use comfy_table::{CellAlignment, Table, presets};
use taquin::{
    BLANK, Board, Move, NamedGoal, Puzzle, Report, Rules, Status,
    notation::{MoveStyle, counted, grouped, write_moves},
};

const WIDTH: usize = 100;
/// A board with more cells is not drawn unless it is a goal that has no name.
const MOST_CELLS: usize = 1024;
/// A longer list of moves is cut, unless all are asked for.
const MOST_MOVES: usize = 2000;

/// The rows of `board`, with the tile on `marked` in brackets.
pub fn grid(board: &Board, marked: Option<usize>) -> Vec<String> {
    let (size, digits) = (board.size(), (board.size().cells() - 1).ilog10() as usize + 1);
    let cell = |cell: usize| {
        let tile = if board.tiles()[cell] == BLANK { "_".to_owned() } else { board.tiles()[cell].to_string() };
        match marked {
            Some(marked) if marked == cell => format!("[{tile:>digits$}]"),
            Some(_) => format!(" {tile:>digits$} "),
            None => format!("{tile:>digits$} "),
        }
    };
    (0..size.height()).map(|row| (0..size.width()).map(|column| cell(row * size.width() + column)).collect()).collect()
}

/// Blocks of lines, side by side as far as the page is wide.
pub fn side_by_side(blocks: impl IntoIterator<Item = Vec<String>>) -> String {
    let (mut text, mut band, mut used) = (String::new(), Vec::<String>::new(), 0);
    let mut flush = |band: &mut Vec<String>| {
        band.drain(..).chain([String::new()]).for_each(|line| _ = writeln!(text, "{}", line.trim_end()))
    };
    for block in blocks {
        let width = block.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        if used > 0 && used + width > WIDTH {
            flush(&mut band);
            used = 0;
        }
        band.resize(band.len().max(block.len()), String::new());
        band.iter_mut().zip(block).for_each(|(line, part)| *line = format!("{line:used$}{part}"));
        used += width + 4;
    }
    flush(&mut band);
    text
}

/// A board under a heading.
pub fn titled(title: &str, board: &Board) -> Vec<String> {
    let rows = if board.size().cells() > MOST_CELLS {
        vec![format!("{}, too large to draw", board.size())]
    } else {
        grid(board, None)
    };
    [vec![title.to_owned()], rows].concat()
}

pub fn goal(goal: &Board) -> Vec<String> {
    match NamedGoal::of(goal) {
        Some(name) => titled(&format!("Goal ({name})"), goal),
        None => [vec!["Goal".to_owned()], grid(goal, None)].concat(),
    }
}

pub fn puzzle(puzzle: &Puzzle) -> String {
    side_by_side([titled("Start", puzzle.start()), goal(puzzle.goal())])
}

/// A board on one line.
pub fn line(board: &Board) -> String {
    let row = |row: &[u16]| {
        row.iter()
            .map(|&tile| if tile == BLANK { "_".to_owned() } else { tile.to_string() })
            .collect::<Vec<_>>()
            .join(" ")
    };
    board.rows().map(row).collect::<Vec<_>>().join("/")
}

/// Wraps a sentence or two, and never parts an option from its value.
pub fn paragraph(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false);
    textwrap::fill(&text.replace("--goal ", "--goal\0"), options).replace('\0', " ") + "\n"
}

/// How a search ended, its moves, its rules and its counts.
pub fn report(report: &Report, style: MoveStyle, all_moves: bool) -> String {
    let (start, bound, counts) = (report.puzzle.start(), report.lower_bound, &report.counts);
    let reason = report.reason().unwrap_or_default();
    let mut text = match &report.status {
        Status::Unsolvable => return paragraph(&format!("This board is unsolvable. {reason}")),
        Status::Solved(solution) => {
            let quality = if report.is_optimal() {
                "proven shortest".to_owned()
            } else {
                format!("not proven shortest; none has fewer than {}", grouped(bound.into()))
            };
            format!(
                "Solved in {}, {quality}.\n{}",
                counted(solution.len(), "move"),
                moves("Moves", start, solution, style, all_moves)
            )
        }
        Status::Stopped { walk, .. } => {
            format!(
                "{reason}\nNo solution has fewer than {}.\n{}",
                counted(bound as usize, "move"),
                moves("Walk", start, walk, style, all_moves)
            )
        }
    };
    let [expanded, generated, frontier, depth] =
        [counts.expanded, counts.generated, counts.max_frontier, counts.max_depth.into()].map(grouped);
    let _ = writeln!(text, "Search: {}", rules(&report.rules));
    let _ = writeln!(
        text,
        "Counts: {expanded} expanded, {generated} generated, peak frontier {frontier}, depth {depth}; {}",
        duration(report.elapsed)
    );
    text
}

fn moves(label: &str, start: &Board, moves: &[Move], style: MoveStyle, all: bool) -> String {
    let meaning = match style {
        _ if moves.is_empty() => return String::new(),
        MoveStyle::Blank => "the way the blank goes",
        MoveStyle::Tile => "the way the tile goes",
        MoveStyle::Numbers => "the tiles that slide",
    };
    let shown = if all || moves.len() <= MOST_MOVES { moves.len() } else { MOST_MOVES / 10 };
    let mut text = format!("{label} ({meaning}): {}", write_moves(start, &moves[..shown], style));
    if shown < moves.len() {
        let _ = write!(
            text,
            "…\n({} more: --all-moves or --format json prints them all)",
            grouped((moves.len() - shown) as u64)
        );
    }
    text + "\n"
}

/// Every rule in force.
pub fn rules(rules: &Rules) -> String {
    let named = [
        rules.move_order.map(|order| format!("move order {order}")),
        rules.tie_break.map(|rule| format!("tie-break {rule}")),
        rules.goal_test_in_force().map(|test| format!("goal test {test}")),
        rules.seed.map(|seed| format!("seed {seed}")),
    ];
    [rules.to_string()].into_iter().chain(named.into_iter().flatten()).collect::<Vec<_>>().join(", ")
}

pub fn duration(duration: Duration) -> String {
    format!("{duration:.1?}")
}

/// A table whose first `words` columns hold words, and the others numbers.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>, words: usize, is_markdown: bool) -> String {
    let mut table = Table::new();
    table
        .load_style(if is_markdown { presets::ASCII_MARKDOWN } else { presets::NOTHING })
        .set_header(header)
        .add_rows(rows);
    for (place, column) in table.column_iter_mut().enumerate() {
        column.set_cell_alignment(if place < words { CellAlignment::Left } else { CellAlignment::Right });
        if !is_markdown {
            column.set_padding((0, 2));
        }
    }
    table.trim_fmt() + "\n"
}

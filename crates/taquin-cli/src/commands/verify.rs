use std::{fmt::Write, fs::File, io, path::Path};

use anyhow::{Context, ensure};
use taquin::{
    Puzzle,
    lab::{Fault, Verdict},
    notation::{MoveStyle, WrittenMoves, counted, grouped},
};

use super::{json_line, print};
use crate::{
    exit::Exit,
    flags::{Machine, TextOrJson, choice},
    input::Input,
    text,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The answer: RRU, R2U, words, arrows or tile numbers; or a file, or - for standard input
    #[arg(long, value_name = "MOVES")]
    solution: String,
    /// Whether directions name the way the blank goes or the way the tile goes
    #[arg(long, default_value = "blank", value_parser = choice::<MoveStyle>(), ignore_case = true, value_name = "STYLE")]
    moves: MoveStyle,
    #[arg(short, long, value_enum, default_value = "text", ignore_case = true)]
    format: TextOrJson,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let source = args.solution.as_str();
    ensure!(
        source != "-" || !args.input.reads_standard_input(),
        "the board and the solution cannot both come from standard input"
    );
    let puzzle = args.input.one()?;
    let answer = match source {
        "-" => WrittenMoves::read(io::stdin()).context("standard input")?,
        _ if Path::new(source).is_file() => {
            WrittenMoves::read(File::open(source).context(source.to_owned())?).context(source.to_owned())?
        }
        _ => source.parse().context("the solution is neither a file nor moves")?,
    };
    let verdict = args.machine.cores.solver().verify(&puzzle, &answer, args.moves, args.machine.limits())?;
    print(if args.format == TextOrJson::Json { json_line(&verdict.json()) } else { as_text(&puzzle, &verdict) })?;
    Ok(if verdict.fault.is_none() { Exit::Success } else { Exit::Rejected })
}

fn as_text(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let (mut page, length) = (text::puzzle(puzzle), counted(verdict.length, "move"));
    let _ = match &verdict.fault {
        None => writeln!(
            page,
            "Valid: {length} of single tiles, or {} if a line of tiles moves as one.",
            grouped(verdict.multi_tile_length as u64)
        ),
        Some(fault) => {
            let title = if let Fault::Illegal { number, .. } = fault {
                format!("Before move {number}")
            } else {
                format!("After {length}")
            };
            write!(page, "Not valid: {fault}.\n\n{}", text::side_by_side([text::titled(&title, fault.board())]))
        }
    };
    if let Some(style) = verdict.other_reading {
        let _ = writeln!(page, "It is valid if the directions name the way the {style} goes: use --moves {style}.");
    }
    let bound = counted(verdict.lower_bound, "move");
    let _ = match (verdict.shortest, verdict.gap()) {
        _ if !verdict.solvable => writeln!(page, "This board is unsolvable: `taquin explain` says why."),
        (Some(_), Some(0)) => writeln!(page, "It is a shortest solution."),
        (Some(_), Some(gap)) => writeln!(page, "The shortest solution has {bound}: {} fewer.", grouped(gap as u64)),
        (Some(_), None) => writeln!(page, "The shortest solution has {bound}."),
        (None, Some(gap)) => {
            writeln!(page, "No solution has fewer than {bound}, so at most {} could be saved.", grouped(gap as u64))
        }
        (None, None) => writeln!(page, "No solution has fewer than {bound}."),
    };
    page
}

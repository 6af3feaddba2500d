use std::{fmt::Write, ops::ControlFlow, path::PathBuf};

use taquin::{
    Answer, Checkpoint, Report, Row, Status,
    notation::{MoveStyle, write_moves},
};

use super::print;
use crate::{
    exit::Exit,
    flags::{Method, choice},
    input::Input,
    terminal, text,
};

/// `--steps` draws at most this many cells for one board.
const MOST_STEP_CELLS: usize = 1 << 24;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// json is one object a line, in input order
    #[arg(short, long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// In text: the way the blank goes, the way the tile goes, or the tiles' numbers
    #[arg(long, default_value = "blank", value_parser = choice::<MoveStyle>(), ignore_case = true, value_name = "STYLE")]
    moves: MoveStyle,
    /// In text: show every board on the way, with the moved tile in brackets
    #[arg(long)]
    steps: bool,
    /// In text: do not shorten a long list of moves
    #[arg(long)]
    all_moves: bool,
    /// Save the work to this file as it goes, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    method: Method,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

/// The output for a run of consecutive boards.
#[derive(Default)]
struct Page {
    bytes: Vec<u8>,
    errors: Vec<String>,
    exit: Exit,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let options = args.method.options();
    options.rules()?;
    let records = args.input.records()?;
    let checkpoint = args.checkpoint.as_ref().map(Checkpoint::open).transpose()?;
    if args.format == Format::Csv {
        print(Row::CSV_HEADER)?;
    }
    let collect = |page: &mut Page, answer: Answer| {
        page.exit =
            page.exit.max(answer.result.as_ref().map_or(Exit::BadInput, |report| Exit::of(report, options.optimal)));
        page.errors.extend(answer.result.as_ref().err().map(ToString::to_string));
        args.write(&answer, &mut page.bytes);
    };
    let (mut exit, mut written) = (Exit::Success, Ok(()));
    let deliver = |page: Page| {
        exit = exit.max(page.exit);
        written = print(&page.bytes);
        page.errors.iter().for_each(terminal::complain);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let solver = args.method.rules.machine.cores.solver();
    match &checkpoint {
        Some(checkpoint) => solver.resume_batch(checkpoint, records, &options, collect, deliver)?,
        None => solver.solve_batch(records, &options, collect, deliver)?,
    }
    Ok(written.map(|()| exit)?)
}

impl Args {
    fn write(&self, answer: &Answer, bytes: &mut Vec<u8>) {
        let row = || Row::new(answer.id.as_ref(), &answer.result);
        match (self.format, &answer.result) {
            (Format::Json, _) => row().write_json(bytes),
            (Format::Csv, _) => row().write_csv(bytes),
            (Format::Text, Ok(report)) => {
                // As JSON, an id cannot carry a terminal's control characters.
                let heading = answer.id.as_ref().map(|id| format!("Board {id}\n")).unwrap_or_default();
                let (gap, steps) = (
                    if answer.index > 0 { "\n" } else { "" },
                    if self.steps { self.steps(report) } else { String::new() },
                );
                let parts = [
                    gap,
                    &heading,
                    &text::puzzle(&report.puzzle),
                    &steps,
                    &text::report(report, self.moves, self.all_moves),
                ];
                bytes.extend(parts.concat().bytes());
            }
            (Format::Text, Err(_)) => {}
        }
    }

    fn steps(&self, report: &Report) -> String {
        let (Status::Solved(moves) | Status::Stopped { walk: moves, .. }) = &report.status else {
            return String::new();
        };
        let mut board = report.puzzle.start().clone();
        let shown = moves.len().min(MOST_STEP_CELLS / board.size().cells());
        let step = |(number, &way): (usize, _)| {
            let (name, entered) = (write_moves(&board, &[way], self.moves), board.blank());
            board.slide(way);
            [vec![format!("{number}. {name}")], text::grid(&board, Some(entered))].concat()
        };
        let mut text =
            if moves.is_empty() { String::new() } else { text::side_by_side((1..).zip(&moves[..shown]).map(step)) };
        if shown < moves.len() {
            let _ = writeln!(text, "The steps after {shown} are too many to draw.\n");
        }
        text
    }
}

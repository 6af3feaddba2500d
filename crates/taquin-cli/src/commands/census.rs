use std::{fmt::Write, path::PathBuf};

use taquin::{
    Heuristic, Weight,
    lab::{Audit, Census, Inconsistency, Overestimate},
    notation::{counted, grouped},
};

use super::{json_line, print, save, svg_path};
use crate::{
    exit::Exit,
    flags::{Audited, Machine, Shape},
    text,
};

#[derive(clap::Args)]
#[command(mut_arg("size", |size| size.help("N or WIDTHxHEIGHT, up to 12 cells [default: 3, or the goal's]")))]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    audited: Audited,
    #[arg(short, long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// Also plot the boards at each distance
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    machine: Machine,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let audited = args.audited.get();
    anyhow::ensure!(
        audited.is_none() || !matches!(args.format, Format::Csv),
        "CSV holds the counts alone: an audit needs text or json"
    );
    let census = args.machine.cores.solver().census(&args.shape.goal_board(3)?, audited, args.machine.limits())?;
    print(match args.format {
        Format::Text => {
            as_text(&census)
                + &audited.zip(census.audit.as_ref()).map(|(of, found)| audit(of, found, &census)).unwrap_or_default()
        }
        Format::Json => json_line(&census),
        Format::Csv => census
            .counts
            .iter()
            .enumerate()
            .fold("distance,boards\n".to_owned(), |rows, (at, count)| rows + &format!("{at},{count}\n")),
    })?;
    if let Some(path) = &args.plot {
        save(path, &census.plot())?;
    }
    Ok(Exit::Success)
}

fn as_text(census: &Census) -> String {
    let (total, farthest) = (census.counts.iter().sum::<u64>(), census.counts.len() - 1);
    let mean = (0..).zip(&census.counts).map(|(distance, count)| distance * count).sum::<u64>() as f64 / total as f64;
    let rows = census.counts.iter().enumerate().map(|(distance, &count)| vec![distance.to_string(), grouped(count)]);
    let mut page = text::side_by_side([text::goal(&census.goal)]) + &text::table(&["Moves", "Boards"], rows, 0, false);
    let _ = writeln!(page, "\n{} boards can reach the goal, in {mean:.2} moves on average.", grouped(total));
    let _ = writeln!(page, "The hardest, at {farthest} moves ({}):", counted(census.hardest.len(), "board"));
    page.extend(census.hardest.iter().map(|board| format!("  {}\n", text::line(board))));
    page
}

fn audit((heuristic, weight): (Heuristic, Weight), audit: &Audit, census: &Census) -> String {
    let name = if weight == Weight::ONE { heuristic.to_string() } else { format!("{} × {heuristic}", weight.get()) };
    let mean = audit.sum / census.counts.iter().sum::<u64>() as f64;
    let mut page =
        format!("\n{heuristic} sums to {} over all boards: {mean:.2} on average.\n", grouped(audit.sum as u64));
    let _ = match &audit.overestimate {
        None => writeln!(page, "{name} is admissible: it never exceeds the distance."),
        Some(Overestimate { board, estimate, distance }) => {
            let boards = counted(audit.overestimated as usize, "board");
            writeln!(
                page,
                "{name} is not admissible: it overestimates on {boards}. The smallest:\n  {}  h = {estimate}, distance {distance}",
                text::line(board)
            )
        }
    };
    let _ = match &audit.inconsistency {
        None => writeln!(page, "{name} is consistent: no move lowers it by more than 1."),
        Some(Inconsistency { board, estimate, next, next_estimate }) => {
            let (board, next) = (text::line(board), text::line(next));
            writeln!(
                page,
                "{name} is not consistent: one move lowers it by more than 1. The smallest:\n  {board}  h = {estimate}\n  {next}  h = {next_estimate}"
            )
        }
    };
    page
}

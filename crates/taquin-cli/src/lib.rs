//! The `taquin` command: it reads options and files, calls the library, and prints. It holds no puzzle logic.

mod commands;
mod exit;
pub mod flags;
pub mod input;
mod terminal;
mod text;

use std::{ffi::OsString, io::Write};

use clap::{CommandFactory, Parser, Subcommand};

use crate::{commands::*, exit::Exit};

/// Solve sliding-tile puzzles, and study how searches work.
#[derive(Parser)]
#[command(name = "taquin", version, max_term_width = 110, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  taquin solve \"8 1 3/4 0 2/7 6 5\"
  taquin compare \"8 1 3/4 0 2/7 6 5\"
  taquin generate --size 4 --count 100 | taquin solve - --format csv";

#[derive(Subcommand)]
enum Command {
    /// Solve one board or many
    Solve(solve::Args),
    /// Say whether a board can reach the goal and why, and work out each heuristic
    Explain(explain::Args),
    /// Run several algorithms and heuristics on the same boards
    Compare(compare::Args),
    /// Show a search step by step, or draw its tree
    Trace(trace::Args),
    /// Check an answer, and say how far it is from the shortest
    Verify(verify::Args),
    /// Make solvable boards
    Generate(generate::Args),
    /// Count the boards of a small puzzle by distance, and audit a heuristic on them all
    Census(census::Args),
    /// Manage the cached tables
    Tables(tables::Args),
    /// Open the window in a browser: play, solve, and watch searches
    Ui(ui::Args),
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
}

/// Runs the command line, whose first word is the program's name, and returns the exit code. It is a process's whole
/// job: it takes over Ctrl-C, and exits at once on a usage error.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let result = match Cli::parse_from(arguments.into_iter().map(shield_board)).command {
        Command::Solve(args) => solve::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Census(args) => census::run(args),
        Command::Tables(args) => tables::run(args),
        Command::Ui(args) => ui::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "taquin", &mut script);
            std::io::stdout().write_all(&script).map(|()| Exit::Success).map_err(Into::into)
        }
    };
    terminal::clear();
    Exit::conclude(result).code()
}

/// A board may start with `-` for its blank. A space in front keeps it from being read as an option.
fn shield_board(argument: OsString) -> OsString {
    match argument.as_encoded_bytes() {
        [b'-', second, ..] if !second.is_ascii_alphabetic() && *second != b'-' => {
            [" ".into(), argument].into_iter().collect()
        }
        _ => argument,
    }
}

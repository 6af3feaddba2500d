//! Times Taquin against its targets and its peers, and prints a Markdown table for each suite.

mod harness;
mod large;
mod peer;
mod proofs;
mod shortest;
mod textbook;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::harness::Bench;

/// Time Taquin against its targets. Run nothing else meanwhile.
#[derive(Parser)]
struct Args {
    /// The folder that holds benchmarks/korf100.txt and the other public boards
    data: PathBuf,
    /// The suites to run [default: all]
    #[arg(value_enum)]
    suites: Vec<Suite>,
    /// K: the seconds that Kociemba's solver searches random15.txt here, or a shell command that prints them last
    #[arg(long, default_value = "2.05")]
    k: String,
    /// Likewise the nodes that Korf's 24-puzzle program generates in a second
    #[arg(long, default_value = "46e6")]
    korf: String,
    /// A folder that keeps the tables from run to run [default: a temporary one]
    #[arg(long)]
    cache: Option<PathBuf>,
    /// The command to time [default: what `cargo install` builds from this checkout]
    #[arg(long)]
    binary: Option<PathBuf>,
    /// Run only the rows whose name holds this
    #[arg(long, default_value = "")]
    only: String,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Suite {
    /// The auto engine up to 16 cells
    Shortest,
    /// The named algorithms and the laboratory
    Textbook,
    /// The anytime solver above 16 cells
    Large,
    /// Proofs of the 24-puzzle
    Proofs,
}

fn main() -> Result<()> {
    if std::env::args_os().nth(1).is_some_and(|first| first == harness::STOPWATCH) {
        return harness::stopwatch(std::env::args_os().skip(2));
    }
    let args = Args::parse();
    let bench = Bench::new(&args)?;
    println!("K = {:.3} s", bench.k()?);
    for suite in Suite::value_variants().iter().filter(|suite| args.suites.is_empty() || args.suites.contains(suite)) {
        println!("\n| Work | Measured | Target | Met |\n|---|---|---|---|");
        match suite {
            Suite::Shortest => shortest::run(&bench)?,
            Suite::Textbook => textbook::run(&bench)?,
            Suite::Proofs => proofs::run(&bench)?,
            Suite::Large => large::run(&bench)?,
        }
    }
    Ok(())
}

use std::io::{self, BufWriter, Write};

use taquin::{fresh_seed, lab::Scrambler};

use crate::{
    exit::Exit,
    flags::{Cores, Shape},
    terminal,
};

#[derive(clap::Args)]
#[command(mut_arg("size", |size| size.help("N or WIDTHxHEIGHT [default: 3, or the goal's]")))]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
    /// How many boards
    #[arg(short = 'n', long, default_value_t = 1, value_name = "N")]
    count: u64,
    /// The exact length of each board's shortest solution [default: uniformly random boards]
    #[arg(long, value_name = "MOVES")]
    depth: Option<u32>,
    /// The same seed gives the same boards everywhere [default: a fresh one, printed to standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    cores: Cores,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let goal = args.shape.goal_board(3)?;
    let seed = args.seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        terminal::note(format_args!("seed: {seed}"));
        seed
    });
    let (mut scrambler, solver, mut out) =
        (Scrambler::new(goal, seed), args.cores.solver(), BufWriter::new(io::stdout().lock()));
    for _ in (0..args.count).take_while(|_| !terminal::was_interrupted()) {
        match args.depth {
            None => writeln!(out, "{}", scrambler.uniform())?,
            Some(depth) => super::print(format!("{}\n", scrambler.at_depth(depth, &solver)?))?,
        }
    }
    out.flush()?;
    Ok(Exit::Success)
}

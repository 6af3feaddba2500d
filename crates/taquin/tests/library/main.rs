//! The library through its public interface, against oracles that share no code with it.

mod auto;
mod cache;
mod checkpoint;
mod custom;
mod heuristics;
mod lab;
mod large;
mod notation;
mod oracle;
mod proof;
mod readers;
mod textbook;
mod trace;

use std::sync::LazyLock;

use taquin::{Algorithm, Board, Cache, Goal, Options, Puzzle, Report, Size, Solver};

static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new(Cache::none(), None));

fn puzzle(start: &str, goal: &str) -> Puzzle {
    Puzzle::new(start.parse().unwrap(), &goal.parse().unwrap()).unwrap()
}

fn pair(tiles: &[u16], goal: &Board) -> Puzzle {
    Puzzle::new(Board::new(goal.size(), tiles).unwrap(), &Goal::Board(goal.clone())).unwrap()
}

/// The tiles in order, with the blank on `cell`.
fn goal_with_blank(size: &str, cell: usize) -> Board {
    let size: Size = size.parse().unwrap();
    let mut tiles: Vec<u16> = (1..size.cells() as u16).collect();
    tiles.insert(cell, 0);
    Board::new(size, &tiles).unwrap()
}

fn named(algorithm: Algorithm) -> Options {
    Options { algorithm: Some(algorithm), seed: Some(1), ..Options::default() }
}

fn solve(puzzle: &Puzzle, options: Options) -> Report {
    SOLVER.solve(puzzle, &options).unwrap()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

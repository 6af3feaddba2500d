//! Several methods on one board, or on many.

use std::num::NonZeroUsize;

use serde::Serialize;
use serde_json::json;
use taquin::{
    Algorithm, Heuristic, Options, Puzzle, Size, Solver, fresh_seed,
    lab::{Comparison, Scrambler},
};

use super::{
    Answer, Live, Problem,
    refusal::{Blame, Refusal},
    reply,
    settings::Settings,
};
use crate::limits;

pub fn race(problem: &Problem, solver: &Solver, live: &Live) -> Answer {
    let puzzle = problem.pair.puzzle()?;
    let methods = methods(&problem.settings, puzzle.size(), &problem.settings.base()?)?;
    let comparison = solver.compare_live(&[puzzle], &methods, |runs| live.next_method(runs))?;
    results(&comparison.runs.concat(), &comparison)
}

/// Runs the methods on new boards of every even depth up to the field `deepest`, all with the problem's goal.
pub fn plot(Problem { pair, settings }: &Problem, solver: &Solver, live: &Live) -> Answer {
    let goal = pair.puzzle()?.goal().clone();
    if goal.size().cells() > limits::PLOT_CELLS {
        return Err(Refusal::of("boards", format!("a plot takes boards of up to {} cells", limits::PLOT_CELLS)));
    }
    let count = settings.number("boards", 1..=limits::PLOT_BOARDS)?.unwrap_or(10);
    let deepest = settings.number("deepest", 4..=limits::PLOT_DEPTH)?.unwrap_or(20);
    let mut base = settings.base()?;
    base.limits.nodes.get_or_insert(limits::USUAL_PLOT_EXPANSIONS);
    // Each core has a board of its own.
    base.limits.memory =
        Some(limits::MEMORY / std::thread::available_parallelism().map_or(1, NonZeroUsize::get) as u64);
    let mut scrambler = Scrambler::new(goal.clone(), *base.seed.get_or_insert_with(fresh_seed));
    let methods = methods(settings, goal.size(), &base)?;

    let depths = (2..=deepest).step_by(2).flat_map(|depth| std::iter::repeat_n(depth, count as usize));
    let puzzles = depths.map(|depth| Puzzle::new(scrambler.at_depth(depth, solver)?, &goal.clone().into()));
    let puzzles = puzzles.collect::<Result<Vec<_>, _>>().blame("deepest")?;
    let comparison = solver.compare_live(&puzzles, &methods, |runs| live.next_method(runs))?;
    results(&comparison.by_depth(), &comparison)
}

/// The field `methods` lists algorithms, and heuristics that stand for A* with them.
fn methods(settings: &Settings, size: Size, base: &Options) -> Result<Vec<Options>, Refusal> {
    let names = settings.text("methods").ok_or("choose at least one method").blame("methods")?;
    let mut methods = Vec::<Options>::new();
    for name in names.split(',') {
        let (algorithm, heuristic) = match name.parse::<Heuristic>() {
            Ok(heuristic) => (Algorithm::Astar, heuristic),
            Err(_) => (
                name.parse().or(Err("a method is an algorithm or a heuristic")).blame("methods")?,
                Heuristic::default(),
            ),
        };
        heuristic.check(size).blame("methods")?;
        methods.extend(Comparison::methods(&[algorithm], &[heuristic], &[], base));
    }
    Ok(methods)
}

/// The rows to show, and the files to save, which are those of `taquin compare`.
fn results(rows: &[impl Serialize], comparison: &Comparison) -> Answer {
    let mut csv = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| csv.serialize(row)).map_err(Refusal::general)?;
    let csv = csv.into_inner().map_err(Refusal::general)?;
    let svg = (!rows.is_empty()).then(|| comparison.plot());
    reply(json!({"rows": rows, "csv": String::from_utf8_lossy(&csv), "svg": svg}))
}

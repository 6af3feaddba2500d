//! The laboratory's calls. Each returns the data of the command's JSON, and its pictures.

use clap::Args;
use pyo3::prelude::*;
use pythonize::pythonize;
use serde::Serialize;
use taquin::{
    CustomHeuristic, Row, Tile, Weight, fresh_seed,
    lab::{Comparison, Scrambler, Trace},
    notation::{MoveStyle, WrittenMoves},
    picture::Tree,
};
use taquin_cli::flags::{Audited, Cores, Cuts, Machine, Method, Methods, Shape, choice};

use crate::{
    boards,
    call::Call,
    flags::{Shaped, parse},
    function::Function,
    refuse,
};

type Data<'py> = PyResult<Bound<'py, PyAny>>;

#[pyfunction]
pub fn explain<'py>(board: &Bound<'py, PyAny>, flags: Vec<String>) -> Data<'py> {
    let puzzle = boards::puzzle(board, &parse::<Shape>(flags)?)?;
    let explanation = Call::plain(None).run(board.py(), |solver, _| Ok(solver.explain(&puzzle).json(&puzzle)))?;
    Ok(pythonize(board.py(), &explanation)?)
}

#[derive(Args)]
struct Verify {
    #[arg(long, default_value = "blank", value_parser = choice::<MoveStyle>(), ignore_case = true)]
    moves: MoveStyle,
    #[command(flatten)]
    machine: Machine,
}

#[pyfunction]
pub fn verify<'py>(board: &Bound<'py, PyAny>, solution: &str, flags: Vec<String>) -> Data<'py> {
    let Shaped { shape, rest: Verify { moves, machine } } = parse(flags)?;
    let puzzle = boards::puzzle(board, &shape)?;
    let answer: WrittenMoves = solution.parse().map_err(refuse)?;
    let verdict = Call::plain(machine.cores.threads)
        .run(board.py(), |solver, _| solver.verify(&puzzle, &answer, moves, machine.limits()))?;
    Ok(pythonize(board.py(), &(verdict.json(), puzzle.size().width()))?)
}

#[derive(Args)]
struct Generate {
    #[arg(long, default_value_t = 1)]
    count: u64,
    #[arg(long)]
    depth: Option<u32>,
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    cores: Cores,
}

#[pyfunction]
pub fn generate(py: Python, flags: Vec<String>) -> PyResult<(Vec<Vec<Tile>>, usize)> {
    let Shaped { shape, rest: Generate { count, depth, seed, cores } } = parse(flags)?;
    let goal = shape.goal_board(3).map_err(refuse)?;
    let (width, mut scrambler) = (goal.size().width(), Scrambler::new(goal, seed.unwrap_or_else(fresh_seed)));
    let boards = Call { may_wait: depth.is_some(), ..Call::plain(cores.threads) }.run(py, |solver, monitor| {
        let next = |_| match depth {
            Some(depth) => Ok(scrambler.at_depth(depth, solver)?.tiles().to_vec()),
            None => Ok(scrambler.uniform().tiles().to_vec()),
        };
        (0..count).take_while(|_| !monitor.interrupted()).map(next).collect()
    })?;
    Ok((boards, width))
}

#[derive(Args)]
struct Census {
    #[command(flatten)]
    audited: Audited,
    #[command(flatten)]
    machine: Machine,
}

#[pyfunction]
pub fn census(py: Python<'_>, function: Option<Function>, flags: Vec<String>) -> Data<'_> {
    let Shaped { shape, rest: Census { audited, machine } } = parse(flags)?;
    let (goal, audited, limits) = (shape.goal_board(3).map_err(refuse)?, audited.get(), machine.limits());
    let call = Call { functions: function.as_slice(), ..Call::plain(machine.cores.threads) };
    let (plot, census) = call.run(py, |solver, _| {
        let census = match &function {
            Some(function) => {
                solver.census_with(&goal, function, audited.map_or(Weight::ONE, |(_, weight)| weight), limits)
            }
            None => solver.census(&goal, audited, limits),
        }?;
        Ok((census.plot(), census))
    })?;
    Ok(pythonize(py, &(census, goal.size().width(), plot))?)
}

#[pyfunction]
pub fn compare<'py>(boards: &Bound<'py, PyAny>, functions: Vec<Function>, flags: Vec<String>) -> Data<'py> {
    let Shaped { shape, rest: Methods { algorithm, heuristic, weight, rules } } = parse(flags)?;
    let puzzles = boards::records(boards, &shape)?.into_iter().map(|record| record.puzzle);
    let puzzles = puzzles.collect::<Result<Vec<_>, _>>().map_err(refuse)?;
    if puzzles.is_empty() {
        return Err(refuse("there is no board to compare on"));
    }
    let mut base = rules.options();
    let seed = *base.seed.get_or_insert_with(fresh_seed);
    let call = Call { functions: &functions, ..Call::plain(rules.machine.cores.threads) };
    let results = call.run(boards.py(), |solver, _| {
        let customs = Vec::from_iter(functions.iter().map(|function| function as &dyn CustomHeuristic));
        let methods = Comparison::methods_with(&algorithm, &heuristic, &customs, &weight, &base);
        let comparison = solver.compare(&puzzles, &methods)?;
        let (by_depth, plot) = (comparison.by_depth(), comparison.plot());
        Ok((comparison.runs, by_depth, plot, seed))
    })?;
    Ok(pythonize(boards.py(), &results)?)
}

#[derive(Args)]
struct Tracing {
    #[command(flatten)]
    cuts: Cuts,
    #[command(flatten)]
    method: Method,
}

/// A node's turn, and the lists after it: the first of the open nodes and the last of the closed.
#[derive(Serialize)]
struct Step {
    node: usize,
    children: Vec<usize>,
    open: Vec<usize>,
    closed: Vec<usize>,
    open_count: usize,
    closed_count: usize,
}

fn steps(trace: &Trace, most_listed: usize) -> impl Iterator<Item = Step> {
    let mut lists = trace.lists();
    std::iter::from_fn(move || {
        let step = lists.advance()?;
        let (open_count, closed_count) = (lists.open().len(), lists.closed().len());
        Some(Step {
            node: step.node,
            children: step.children.clone().collect(),
            open: lists.open().take(most_listed).map(|node| node.id).collect(),
            closed: lists.closed().rev().take(most_listed).rev().map(|node| node.id).collect(),
            open_count,
            closed_count,
        })
    })
}

#[pyfunction]
pub fn trace<'py>(board: &Bound<'py, PyAny>, function: Option<Function>, flags: Vec<String>) -> Data<'py> {
    let Shaped { shape, rest: Tracing { cuts, method } } = parse(flags)?;
    let (puzzle, options) = (boards::puzzle(board, &shape)?, method.options());
    let call = Call { functions: function.as_slice(), ..Call::plain(method.rules.machine.cores.threads) };
    let (steps, svg, dot, trace) = call.run(board.py(), |solver, monitor| {
        let trace = match &function {
            Some(function) => solver.trace_with(&puzzle, &options, function),
            None => solver.trace(&puzzle, &options),
        }?;
        let tree = Tree::new(&trace, cuts.max_nodes);
        let steps = steps(&trace, cuts.max_list).take(cuts.max_steps).take_while(|_| !monitor.interrupted());
        Ok((Vec::from_iter(steps), tree.svg(), tree.dot(), trace))
    })?;
    Ok(pythonize(board.py(), &(Row::from(&trace.report), &trace.nodes, steps, &trace.bounds, svg, dot))?)
}

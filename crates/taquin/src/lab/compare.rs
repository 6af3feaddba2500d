use std::{collections::BTreeMap, ops::ControlFlow};

use serde::Serialize;

use crate::{
    Algorithm, Answer, CustomHeuristic, Error, Heuristic, Options, Report, Row, Solver, notation::Record,
    platform::Limits, puzzle::Puzzle,
};

/// Several ways to search, each run on the same boards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// For each way, its run on each board. After an interrupt, some are missing.
    pub runs: Vec<Vec<Run>>,
}

/// One way to search.
#[derive(Clone, Copy)]
pub struct Method<'a> {
    /// Its options.
    pub options: Options,
    /// The heuristic, if it is no built-in one.
    pub custom: Option<&'a dyn CustomHeuristic>,
}

/// One way on one board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)] // The others are as in `Row`.
pub struct Run {
    /// The algorithm with its heuristic and weight.
    pub method: String,
    pub algorithm: Option<&'static str>,
    pub heuristic: Option<String>,
    pub weight: Option<f64>,
    /// The length of the board's shortest solution, where that is proven.
    pub depth: Option<usize>,
    pub status: &'static str,
    pub limit: Option<&'static str>,
    pub length: Option<usize>,
    /// Whether `length` is `depth`, where both are known.
    pub shortest: Option<bool>,
    pub expanded: u64,
    pub generated: u64,
    pub max_frontier: u64,
    /// The most bytes held for nodes.
    pub memory: u64,
    pub seconds: f64,
    /// The b for which b + b² + … + b^length is `generated` (Russell and Norvig).
    pub branching_factor: Option<f64>,
}

/// One way on all boards of one depth. The means are over the boards that it solved.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)] // The others are means of the fields of `Run`.
pub struct DepthRow {
    pub depth: Option<usize>,
    pub method: String,
    pub boards: usize,
    /// The share of the boards that it solved.
    pub solved: f64,
    /// The boards on which a limit stopped it.
    pub stopped: usize,
    pub length: Option<f64>,
    pub shortest: Option<f64>,
    pub expanded: Option<f64>,
    pub generated: Option<f64>,
    pub max_frontier: Option<f64>,
    pub memory: Option<f64>,
    pub seconds: Option<f64>,
    pub branching_factor: Option<f64>,
}

impl Comparison {
    /// The nodes that a run may expand when no limit on nodes or time is given: every 8-puzzle search of the course
    /// ends within it, and a hopeless one ends within a second or two.
    const DEFAULT_NODES: u64 = 5_000_000;

    /// The ways that lists of choices make, with the other options from `base`. An algorithm is run under each
    /// heuristic and weight that it can take.
    ///
    /// With no choice at all, they are the course's experiment: breadth-first search, depth-first search, hill climbing
    /// and A* under four heuristics. Heuristics or weights alone mean A*.
    pub fn methods(
        algorithms: &[Algorithm],
        heuristics: &[Heuristic],
        weights: &[crate::Weight],
        base: &Options,
    ) -> Vec<Options> {
        use {Algorithm::*, Heuristic::*};
        if algorithms.is_empty() && heuristics.is_empty() && weights.is_empty() {
            let informed = Self::methods(&[Astar], &[Zero, Blank, Misplaced, Manhattan], &[], base);
            return [Self::methods(&[Bfs, Dfs, HillClimb], &[], &[], base), informed].concat();
        }
        fn choices<T: Copy>(list: &[T], applies: bool) -> Vec<Option<T>> {
            if applies && !list.is_empty() { list.iter().copied().map(Some).collect() } else { vec![None] }
        }
        let mut methods = Vec::new();
        for algorithm in choices(algorithms, true).into_iter().map(|algorithm| algorithm.unwrap_or(Astar)) {
            let is_bounded = base.limits.time.is_some() || algorithm == Auto;
            let limits =
                Limits { nodes: base.limits.nodes.or((!is_bounded).then_some(Self::DEFAULT_NODES)), ..base.limits };
            let goal_test = if algorithm.can_test_on_generate() { base.goal_test } else { Default::default() };
            for heuristic in choices(heuristics, algorithm.is_informed()) {
                let weights = choices(weights, algorithm.can_be_weighted()).into_iter();
                methods.extend(weights.map(|weight| Options {
                    algorithm: Some(algorithm),
                    heuristic,
                    weight,
                    goal_test,
                    limits,
                    ..*base
                }));
            }
        }
        methods
    }

    /// Like [`Comparison::methods`], where the heuristics are those of both lists.
    pub fn methods_with<'a>(
        algorithms: &[Algorithm],
        heuristics: &[Heuristic],
        customs: &[&'a dyn CustomHeuristic],
        weights: &[crate::Weight],
        base: &Options,
    ) -> Vec<Method<'a>> {
        let each = Self::methods(algorithms, &[Heuristic::default()], weights, base);
        let (informed, blind): (Vec<_>, Vec<_>) = each.into_iter().partition(|options| options.heuristic.is_some());
        let only_customs = heuristics.is_empty() && !customs.is_empty();
        let built_in = if only_customs { blind } else { Self::methods(algorithms, heuristics, weights, base) };
        let mut methods = Vec::from_iter(built_in.into_iter().map(Method::from));
        for options in informed.into_iter().map(|options| Options { heuristic: None, ..options }) {
            methods.extend(customs.iter().map(|&custom| Method { options, custom: Some(custom) }));
        }
        methods
    }

    /// The means by solution depth, as in Russell and Norvig's table. Boards of unknown depth come last.
    pub fn by_depth(&self) -> Vec<DepthRow> {
        let mut groups: BTreeMap<(usize, usize), Vec<&Run>> = BTreeMap::new();
        for (method, runs) in self.runs.iter().enumerate() {
            runs.iter().for_each(|run| groups.entry((run.depth.unwrap_or(usize::MAX), method)).or_default().push(run));
        }
        groups.values().map(|runs| DepthRow::new(runs)).collect()
    }
}

impl From<Options> for Method<'_> {
    fn from(options: Options) -> Self {
        Self { options, custom: None }
    }
}

impl Solver {
    /// Runs each of `methods` on each of `puzzles`, with the boards shared among the threads unless the heuristic is a
    /// custom one. A method is a [`Method`], or just its [`Options`].
    pub fn compare<'a>(
        &self,
        puzzles: &[Puzzle],
        methods: &[impl Copy + Into<Method<'a>>],
    ) -> Result<Comparison, Error> {
        self.compare_live(puzzles, methods, |_| ())
    }

    /// Like [`Solver::compare`], and shows `onlooker` the runs that have ended before each method starts.
    pub fn compare_live<'a>(
        &self,
        puzzles: &[Puzzle],
        methods: &[impl Copy + Into<Method<'a>>],
        mut onlooker: impl FnMut(&[Vec<Run>]),
    ) -> Result<Comparison, Error> {
        let methods: Vec<Method> = methods.iter().map(|&method| method.into()).collect();
        for Method { options, custom } in &methods {
            let rules = if custom.is_some() { options.custom_rules() } else { options.rules() }?;
            let heuristic = rules.heuristic.unwrap_or_default();
            puzzles.iter().try_for_each(|puzzle| heuristic.check(puzzle.size()))?;
        }
        let limits = Limits {
            depth: None,
            nodes: None,
            ..methods.first().map_or_else(Limits::default, |method| method.options.limits)
        };
        let reference = self.run_all(puzzles, &Options { limits, ..Options::default() })?;
        let mut runs = Vec::new();
        for Method { options, custom } in &methods {
            onlooker(&runs);
            runs.push(match custom {
                Some(custom) => self.run_custom(puzzles, options, *custom, &runs)?,
                None => self.run_all(puzzles, options)?,
            });
        }
        for board in 0..puzzles.len() {
            let depth = runs.iter().chain([&reference]).find_map(|runs| runs.get(board)?.depth);
            for run in runs.iter_mut().filter_map(|runs| runs.get_mut(board)) {
                (run.depth, run.shortest) = (depth, run.length.zip(depth).map(|(length, depth)| length == depth));
            }
        }
        Ok(Comparison { runs })
    }

    /// Tables and plots tell methods apart by name, so one that is among the `earlier` gets primes.
    fn run_custom(
        &self,
        puzzles: &[Puzzle],
        options: &Options,
        custom: &dyn CustomHeuristic,
        earlier: &[Vec<Run>],
    ) -> Result<Vec<Run>, Error> {
        let watch = self.watch(Limits::default(), 1);
        let run = |puzzle| {
            let mut run = Run::new(&self.solve_with(puzzle, options, custom)?);
            while earlier.iter().filter_map(|runs| runs.first()).any(|other| other.method == run.method) {
                run.method.push('′');
            }
            Ok(run)
        };
        puzzles.iter().take_while(|_| watch.check().is_ok()).map(run).collect()
    }

    fn run_all(&self, puzzles: &[Puzzle], options: &Options) -> Result<Vec<Run>, Error> {
        let records =
            Vec::from_iter(puzzles.iter().map(|puzzle| Record { line: 0, id: None, puzzle: Ok(puzzle.clone()) }));
        let mut runs = Vec::new();
        let collect = |runs: &mut Vec<_>, answer: Answer| runs.push(answer.result.map(|report| Run::new(&report)));
        self.solve_batch(records.into_iter(), options, collect, |more| {
            runs.extend(more);
            ControlFlow::Continue(())
        })?;
        runs.into_iter().collect()
    }
}

impl Run {
    fn new(report: &Report) -> Self {
        let Row {
            algorithm, heuristic, weight, status, limit, length, expanded, generated, max_frontier, seconds, ..
        } = report.into();
        Self {
            method: report.method(),
            algorithm,
            heuristic: heuristic.map(Into::into),
            weight,
            depth: length.filter(|_| report.is_optimal()),
            status,
            limit,
            length,
            shortest: None,
            expanded,
            generated,
            max_frontier,
            memory: report.counts.memory,
            seconds,
            branching_factor: length
                .filter(|&length| length > 0 && generated > 0)
                .map(|length| branching_factor(generated, length)),
        }
    }
}

/// Solves b + b² + … + b^depth = generated by bisection.
fn branching_factor(generated: u64, depth: usize) -> f64 {
    let (mut low, mut high) = (1.0, generated as f64 + 1.0);
    while high - low > 1e-9 * low {
        let middle: f64 = (low + high) / 2.0;
        let nodes = middle * (middle.powf(depth as f64) - 1.0) / (middle - 1.0);
        *if nodes > generated as f64 { &mut high } else { &mut low } = middle;
    }
    (low * 1e6).round() / 1e6
}

impl DepthRow {
    fn new(runs: &[&Run]) -> Self {
        let solved = || runs.iter().filter(|run| run.length.is_some());
        let mean = |field: fn(&Run) -> Option<f64>| {
            let (sum, count) =
                solved().filter_map(|run| field(run)).fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
            (count > 0).then(|| sum / f64::from(count))
        };
        Self {
            depth: runs[0].depth,
            method: runs[0].method.clone(),
            boards: runs.len(),
            solved: solved().count() as f64 / runs.len() as f64,
            stopped: runs.iter().filter(|run| run.limit.is_some()).count(),
            length: mean(|run| run.length.map(|length| length as f64)),
            shortest: mean(|run| run.shortest.map(f64::from)),
            expanded: mean(|run| Some(run.expanded as f64)),
            generated: mean(|run| Some(run.generated as f64)),
            max_frontier: mean(|run| Some(run.max_frontier as f64)),
            memory: mean(|run| Some(run.memory as f64)),
            seconds: mean(|run| Some(run.seconds)),
            branching_factor: mean(|run| run.branching_factor),
        }
    }
}

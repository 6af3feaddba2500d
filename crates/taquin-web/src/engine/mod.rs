//! All that the page can ask, as JSON in and JSON out. Nothing here knows of HTTP.

mod catalog;
mod compare;
mod live;
mod refusal;
mod settings;
mod setup;
mod tree;

use std::{sync::Arc, time::Duration};

pub use live::Live;
pub use refusal::Refusal;
use serde::{Deserialize, Serialize};
use serde_json::json;
use taquin::{Options, Puzzle, Row, Solver};

use self::{settings::Settings, setup::Pair};

/// JSON text, or why there is none.
pub type Answer = Result<String, Refusal>;

/// What is answered at once.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Question {
    Catalog,
    Read(setup::Typed),
    Layout { parents: Vec<Option<usize>> },
}

/// What needs a solver, and so may take long.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Search {
    Scramble(setup::Scramble),
    Advise(Pair),
    Explain(Pair),
    Solve(Problem),
    Trace(Problem),
    Draw(Problem),
    Race(Problem),
    Plot(Problem),
}

/// A puzzle, and how to search it.
#[derive(Deserialize)]
pub struct Problem {
    #[serde(flatten)]
    pair: Pair,
    #[serde(default)]
    settings: Settings,
}

impl Question {
    pub fn answer(self) -> Answer {
        match self {
            Self::Catalog => reply(catalog::catalog()),
            Self::Read(typed) => typed.read(),
            Self::Layout { parents } => tree::layout(&parents),
        }
    }
}

impl Search {
    /// Each search has a solver of its own, so that it stops alone and gives all its memory back.
    pub fn answer(self, live: &Arc<Live>) -> Answer {
        let solver = &Solver::default().with_monitor(live.clone());
        match self {
            Self::Scramble(scramble) => scramble.make(solver),
            Self::Advise(pair) => advise(&pair.puzzle()?, solver),
            Self::Explain(pair) => explain(&pair.puzzle()?, solver),
            Self::Solve(problem) => {
                let (puzzle, options) = problem.read()?;
                reply(Row::from(&solver.solve(&puzzle, &options)?))
            }
            Self::Trace(problem) => tree::timeline(&problem, solver),
            Self::Draw(problem) => tree::picture(&problem, solver),
            Self::Race(problem) => compare::race(&problem, solver, live),
            Self::Plot(problem) => compare::plot(&problem, solver, live),
        }
    }
}

impl Problem {
    fn read(&self) -> Result<(Puzzle, Options), Refusal> {
        let puzzle = self.pair.puzzle()?;
        let options = self.settings.options(self.settings.algorithm()?, puzzle.size())?;
        Ok((puzzle, options))
    }
}

/// A solution for a player, who will not wait. Up to 16 cells the first one found is a shortest one; just above, a
/// moment's search improves much on it.
fn advise(puzzle: &Puzzle, solver: &Solver) -> Answer {
    let is_worth_a_moment = (17..=100).contains(&puzzle.size().cells());
    let mut options = Settings::default().base()?;
    options.limits.time = Some(Duration::from_millis(if is_worth_a_moment { 300 } else { 0 }));
    reply(Row::from(&solver.solve(puzzle, &options)?))
}

/// The working of each heuristic that fits the board.
fn explain(puzzle: &Puzzle, solver: &Solver) -> Answer {
    let workings = solver.explain(puzzle).heuristics.into_iter().filter_map(|(heuristic, working)| {
        working
            .ok()
            .map(|working| json!({"name": heuristic.to_string(), "value": working.value, "terms": working.terms}))
    });
    reply(Vec::from_iter(workings))
}

fn reply(result: impl Serialize) -> Answer {
    Ok(serde_json::to_string(&result).expect("results are plain data"))
}

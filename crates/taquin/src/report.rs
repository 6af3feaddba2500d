//! What comes out of the solver.

use std::{fmt, time::Duration};

use crate::{
    counts::Counts,
    notation::grouped,
    platform::{Limit, Standing},
    puzzle::{Move, NamedGoal, Puzzle},
    search::{Algorithm, Rules},
};

/// The result of solving one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What was asked.
    pub puzzle: Puzzle,
    /// How it was searched.
    pub rules: Rules,
    /// The name of the [`CustomHeuristic`](crate::CustomHeuristic), if the search had one.
    pub custom_heuristic: Option<String>,
    /// How the search ended.
    pub status: Status,
    /// No solution has fewer moves than this. That is proven.
    pub lower_bound: u32,
    /// The work that it took.
    pub counts: Counts,
    /// The time that it took, tables included.
    pub elapsed: Duration,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// These moves reach the goal. They have been replayed.
    Solved(Vec<Move>),
    /// No moves reach the goal.
    Unsolvable,
    /// A limit stopped the search before any solution.
    Stopped {
        /// Which one.
        limit: Limit,
        /// The moves that hill climbing had made. Other algorithms leave it empty.
        walk: Vec<Move>,
    },
}

impl Report {
    /// The algorithm with its heuristic and weight, such as `astar manhattan`.
    pub fn method(&self) -> String {
        self.rules.label(self.heuristic())
    }

    /// The name of the heuristic, built-in or custom, if the search had one.
    pub fn heuristic(&self) -> Option<&str> {
        self.custom_heuristic.as_deref().or(self.rules.heuristic.map(Into::into))
    }

    /// The solution, if there is one.
    pub fn moves(&self) -> Option<&[Move]> {
        if let Status::Solved(moves) = &self.status { Some(moves) } else { None }
    }

    /// The number of moves in the solution, if there is one.
    pub fn length(&self) -> Option<usize> {
        self.moves().map(<[Move]>::len)
    }

    /// Whether there is a solution and it is proven shortest.
    pub fn is_optimal(&self) -> bool {
        self.length() == Some(self.lower_bound as usize)
    }

    /// Why there is no solution, and what might give one.
    pub fn reason(&self) -> Option<String> {
        match &self.status {
            Status::Solved(_) => None,
            Status::Unsolvable => Some(unsolvable(&self.puzzle)),
            Status::Stopped { limit, walk } => Some(self.stopped(*limit, walk.len())),
        }
    }

    fn stopped(&self, limit: Limit, walked: usize) -> String {
        let algorithm = self.rules.algorithm;
        let (cause, option) = match limit {
            Limit::Interrupt => return "The search was interrupted.".into(),
            Limit::Depth if algorithm == Algorithm::HillClimb => {
                return format!(
                    "Hill climbing gave up after {walked} moves. Try another --seed, a higher --depth-limit or --algorithm astar."
                );
            }
            Limit::Depth => return "The search found no solution within the depth limit. Raise --depth-limit.".into(),
            Limit::Nodes => ("node", "--node-limit"),
            Limit::Memory => ("memory", "--memory"),
            Limit::Time => ("time", "--time"),
        };
        let instead = match (algorithm, limit) {
            (Algorithm::Auto, _) => "",
            (_, Limit::Memory) => ", or use --algorithm auto or idastar, which keep no list of boards",
            _ => ", or use --algorithm auto",
        };
        format!("The search stopped at its {cause} limit. Raise {option}{instead}.")
    }
}

fn unsolvable(puzzle: &Puzzle) -> String {
    let (swaps, steps) = (puzzle.swaps(), puzzle.size().distance(puzzle.start().blank(), puzzle.goal().blank()));
    let parity = |number: usize| ["even", "odd"][number % 2];
    format!(
        "Each move swaps two cells and takes the blank one step, but the goal is an {} number of swaps away ({swaps}) and the \
         blank an {} number of steps ({steps}). {}",
        parity(swaps),
        parity(steps),
        mends(&NamedGoal::reachable_from(puzzle.start())),
    )
}

/// What to do about an unsolvable board that can reach these goals.
pub(crate) fn mends(goals: &[NamedGoal]) -> String {
    let goals: Vec<_> = goals.iter().map(|goal| format!("--goal {goal}")).collect();
    let other =
        if goals.is_empty() { String::new() } else { format!("It can be solved with {}. ", goals.join(" or ")) };
    other + "Swapping any two tiles makes this goal reachable."
}

/// One line of progress.
impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (expanded, millions) = (grouped(self.expanded), self.nodes_per_second / 1e6);
        write!(f, "Shortest: {} to {} moves; {expanded} nodes, {millions:.1} M/s", self.lower_bound, self.upper_bound)?;
        let units = [("years", 31_557_600.0), ("days", 86_400.0), ("hours", 3600.0), ("min", 60.0)];
        let Some(seconds) = self.time_left.map(|time| time.as_secs_f64()) else { return Ok(()) };
        let (unit, length) = units.into_iter().find(|(_, length)| seconds >= 2.0 * length).unwrap_or(("s", 1.0));
        write!(f, "; about {:.0} {unit} left", (seconds / length).ceil())
    }
}

use strum::VariantArray;

use super::Term;
use crate::notation::counted;
use crate::{
    Error, Solver,
    heuristics::Heuristic,
    platform::Limits,
    puzzle::{BLANK, Board, NamedGoal, Puzzle},
};

/// Whether a board can reach its goal and why, and how each heuristic rates it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the goal can be reached.
    pub solvable: bool,
    /// The pairs of tiles that stand in falling order, read row by row, in the start.
    pub inversions: u64,
    /// The same in the goal.
    pub goal_inversions: u64,
    /// How many rows the blank is from its goal cell.
    pub blank_rows: usize,
    /// The argument in words, a sentence or two at a time.
    pub argument: Vec<String>,
    /// The named goals that the start can reach.
    pub reachable_goals: Vec<NamedGoal>,
    /// Each heuristic's working, or why it does not fit the board.
    pub heuristics: Vec<(Heuristic, Result<Working, Error>)>,
}

/// A heuristic's value, and the terms that add up to it.
#[derive(Clone, Debug)]
pub struct Working {
    /// The estimate.
    pub value: u32,
    /// Its parts.
    pub terms: Vec<Term>,
}

impl Solver {
    /// Explains `puzzle` without searching it.
    pub fn explain(&self, puzzle: &Puzzle) -> Explanation {
        let (start, goal, size) = (puzzle.start(), puzzle.goal(), puzzle.size());
        let work_out = |heuristic: Heuristic| {
            heuristic.check(size)?;
            let estimator = self.estimator(heuristic, goal, &self.watch(Limits::default(), 1))?;
            Ok(Working { value: estimator.estimate(start.tiles()), terms: estimator.working(start.tiles()) })
        };
        let mut explanation = Explanation {
            solvable: puzzle.is_solvable(),
            inversions: inversions(start),
            goal_inversions: inversions(goal),
            blank_rows: size.row(start.blank()).abs_diff(size.row(goal.blank())),
            argument: Vec::new(),
            reachable_goals: NamedGoal::reachable_from(start),
            heuristics: Heuristic::VARIANTS.iter().map(|&heuristic| (heuristic, work_out(heuristic))).collect(),
        };
        explanation.argument = explanation.argue(size.width());
        explanation
    }
}

impl Explanation {
    fn argue(&self, width: usize) -> Vec<String> {
        let (ours, theirs, rows) = (self.inversions, self.goal_inversions, self.blank_rows as u64);
        let passed = counted(width - 1, "other tile");
        let (rule, sum, total) = if width % 2 == 1 {
            ("so their number stays even or stays odd.".to_owned(), format!("{ours} + {theirs}"), ours + theirs)
        } else {
            let rule = "so each row that the blank crosses turns their number from even to odd or back. The blank is";
            (
                format!("{rule} {} from its goal row.", counted(self.blank_rows, "row")),
                format!("{ours} + {theirs} + {rows}"),
                ours + theirs + rows,
            )
        };
        let verdict = match total % 2 {
            0 => "even, so nothing stands in the way; on a rectangle that is enough to reach the goal",
            _ => "odd, so no moves can reach the goal",
        };
        let mut argument = vec![
            format!(
                "An inversion is a pair of tiles with the higher one first, read row by row without the blank. The start has {ours} and the goal has {theirs}."
            ),
            format!(
                "A move along a row changes no inversion. A move along a column carries a tile past {passed}, {rule}"
            ),
            format!("{sum} = {total} is {verdict}."),
        ];
        if !self.solvable {
            argument.push(crate::report::mends(&self.reachable_goals));
        }
        argument
    }
}

/// Counts with a Fenwick tree of the tiles seen so far, from the end.
fn inversions(board: &Board) -> u64 {
    let mut seen = vec![0u64; board.tiles().len()];
    let mut count = 0;
    for tile in board.tiles().iter().rev().filter(|&&tile| tile != BLANK).map(|&tile| usize::from(tile)) {
        count +=
            std::iter::successors(Some(tile), |&at| (at > 0).then(|| at & (at - 1))).map(|at| seen[at]).sum::<u64>();
        let mut at = tile;
        while at < seen.len() {
            seen[at] += 1;
            at += at & at.wrapping_neg();
        }
    }
    count
}

//! A heuristic of the user's own, of which nothing is assumed.

use std::cell::OnceCell;

use crate::{
    Error,
    platform::Limit,
    puzzle::{Board, PerCell, Tile},
};

/// Your own estimate of the moves that remain. Any `Fn(&[Tile], &Board) -> f64` is one.
///
/// It need not be admissible or consistent: A* reopens a node that it reaches by a cheaper path, and no proof rests on
/// its values. It is called on the caller's thread alone, and should give one board the same value each time.
///
/// ```
/// use taquin::{BLANK, Board, Cache, CustomHeuristic, Goal, Limits, Options, Puzzle, Solver, Tile, Weight};
///
/// /// The tiles that are out of their row.
/// struct OutOfRow;
///
/// impl CustomHeuristic for OutOfRow {
///     fn estimate(&self, tiles: &[Tile], goal: &Board) -> f64 {
///         let rows = tiles.chunks(goal.size().width()).zip(goal.rows());
///         rows.flat_map(|(row, home)| row.iter().filter(|&&tile| tile != BLANK && !home.contains(&tile))).count() as f64
///     }
///
///     fn name(&self) -> &str {
///         "out-of-row"
///     }
/// }
///
/// let solver = Solver::new(Cache::none(), None);
/// let puzzle = Puzzle::new("8 1 3/4 0 2/7 6 5".parse()?, &Goal::default())?;
///
/// let report = solver.solve_with(&puzzle, &Options::default(), &OutOfRow)?;
/// assert_eq!((report.method().as_str(), report.length()), ("astar out-of-row", Some(14)));
/// assert!(!report.is_optimal());
///
/// let audit = solver.census_with(puzzle.goal(), &OutOfRow, Weight::ONE, Limits::default())?.audit.unwrap();
/// assert!(audit.admissible && audit.consistent);
/// # Ok::<(), taquin::Error>(())
/// ```
pub trait CustomHeuristic {
    /// Rates `tiles`, given row by row with 0 for the blank, in the size of `goal`.
    ///
    /// Any number from -10¹⁵ to 10¹⁵ will do; beyond, one move more would be lost in rounding. Any other value, such as
    /// NaN, ends the work at once with [`Error::Estimate`].
    fn estimate(&self, tiles: &[Tile], goal: &Board) -> f64;

    /// Its name in reports and pictures.
    fn name(&self) -> &str {
        "custom"
    }

    /// Runs `work`, which asks for many estimates. A lock that each of them needs can be taken here, once.
    fn around(&self, work: &mut dyn FnMut()) {
        work();
    }
}

impl<F: Fn(&[Tile], &Board) -> f64> CustomHeuristic for F {
    fn estimate(&self, tiles: &[Tile], goal: &Board) -> f64 {
        self(tiles, goal)
    }
}

/// Asks a custom heuristic about one goal, and checks each value.
pub(crate) struct Rater<'a> {
    heuristic: &'a dyn CustomHeuristic,
    goal: &'a Board,
    fault: OnceCell<Error>,
}

impl<'a> Rater<'a> {
    const MOST: f64 = 1e15;

    pub fn new(heuristic: &'a dyn CustomHeuristic, goal: &'a Board) -> Self {
        Self { heuristic, goal, fault: OnceCell::new() }
    }

    /// The heuristic's name, on one line.
    pub fn name(&self) -> String {
        self.heuristic.name().replace(char::is_control, " ")
    }

    /// A bad value stops the work as an interrupt does; [`Rater::check`] tells the two apart.
    pub fn rate(&self, tiles: &[Tile]) -> Result<f64, Limit> {
        let value = self.heuristic.estimate(tiles, self.goal);
        if value.abs() <= Self::MOST {
            // Adding zero leaves no negative zero.
            return Ok(value + 0.0);
        }
        let (name, board) = (self.name(), Board::from_permutation(self.goal.size(), PerCell::from_slice(tiles)));
        let fault = format!("the heuristic {name} rates {board} as {value:e}: an estimate runs from -1e15 to 1e15");
        let _ = self.fault.set(Error::Estimate(fault));
        Err(Limit::Interrupt)
    }

    /// Runs `work` inside [`CustomHeuristic::around`].
    pub fn around<T>(&self, work: impl FnOnce() -> Result<T, Limit>) -> Result<T, Limit> {
        let (mut work, mut result) = (Some(work), None);
        self.heuristic.around(&mut || _ = work.take().map(|work| result = Some(work())));
        result.unwrap_or(Err(Limit::Interrupt))
    }

    /// Fails if the heuristic has given a bad value.
    pub fn check(&self) -> Result<(), Error> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }
}

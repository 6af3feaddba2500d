use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::layers::Layers;
use crate::{
    Error, Options, Solver, Status,
    heuristics::{Estimator, LinearConflict, Slide},
    optimal,
    platform::Limits,
    puzzle::{BLANK, Board, Goal, Move, PerCell, Puzzle},
};

/// Up to this many cells, all boards at a depth are listed, and one is drawn from the list.
const MOST_LISTED_CELLS: usize = 10;
/// How often the walk to a depth starts anew before it gives up.
const ATTEMPTS: u32 = 60;

/// Makes solvable boards. A seed gives the same ones on every platform, whatever the threads and the cache.
pub struct Scrambler {
    goal: Board,
    random: ChaCha8Rng,
    /// The latest depth asked of a small puzzle, and all its boards.
    listed: Option<(u32, Vec<Board>)>,
}

impl Scrambler {
    /// A source of boards that can reach `goal`.
    pub fn new(goal: Board, seed: u64) -> Self {
        Self { goal, random: ChaCha8Rng::seed_from_u64(seed), listed: None }
    }

    /// Any solvable board, all with the same chance.
    pub fn uniform(&mut self) -> Board {
        let mut tiles = PerCell::from_slice(self.goal.tiles());
        self.shuffle(&mut tiles);
        let board = Board::from_permutation(self.goal.size(), tiles.clone());
        if self.puzzle(&board).is_solvable() {
            return board;
        }
        // Swapping the first two tiles pairs each unsolvable board with one solvable board.
        let mut cells = (0..3).filter(|&cell| tiles[cell] != BLANK);
        let (a, b) = (cells.next().expect("three cells"), cells.next().expect("one blank"));
        tiles.swap(a, b);
        Board::from_permutation(self.goal.size(), tiles)
    }

    /// A board whose shortest solution has exactly `depth` moves. Up to 10 cells, all have the same chance.
    pub fn at_depth(&mut self, depth: u32, solver: &Solver) -> Result<Board, Error> {
        let size = self.goal.size();
        if size.cells() <= MOST_LISTED_CELLS {
            return self.draw_listed(depth, solver);
        }
        let (estimator, mut deepest) = (LinearConflict::new(&self.goal), 0);
        for attempt in 0..ATTEMPTS {
            let (board, reached) = if size.cells() <= optimal::MAX_CELLS {
                self.walk_by_search(depth, attempt, &estimator, solver)?
            } else {
                self.walk_by_estimate(depth, &estimator, solver)?
            };
            if reached == depth {
                return Ok(board);
            }
            deepest = deepest.max(reached);
            if depth > deepest + deepest / 2 && attempt > 12 {
                break;
            }
        }
        let cause = match size.cells() <= optimal::MAX_CELLS {
            true => "deeper boards are too rare to find by sampling, or there are none",
            false => "above 16 cells, a depth is proven only while every move raises the linear-conflict estimate",
        };
        Err(Error::options(format!("found no {size} board at depth {depth}, only down to {deepest}: {cause}")))
    }

    fn draw_listed(&mut self, depth: u32, solver: &Solver) -> Result<Board, Error> {
        if self.listed.as_ref().is_none_or(|(listed, _)| *listed != depth) {
            let mut layers = Layers::new(&self.goal, &solver.watch(Limits::default(), 1))?;
            let boards: Vec<Board> = solver.threads().install(|| {
                while layers.distance < depth && layers.count > 0 {
                    layers.advance();
                }
                layers.boards().collect()
            });
            if boards.is_empty() {
                let (size, most) = (self.goal.size(), layers.distance - 1);
                return Err(Error::options(format!(
                    "no {size} board is {depth} moves from this goal: the hardest take {most}"
                )));
            }
            self.listed = Some((depth, boards));
        }
        let (_, boards) = self.listed.as_ref().expect("it was just filled");
        Ok(boards[self.random.random_range(0..boards.len() as u32) as usize].clone())
    }

    /// Steps towards `depth`, by true distances, until it is there or every neighbour lies the wrong way. The first
    /// attempt at a low depth starts on the goal. Others start on the best of ever more random boards.
    fn walk_by_search(
        &mut self,
        depth: u32,
        attempt: u32,
        estimator: &LinearConflict,
        solver: &Solver,
    ) -> Result<(Board, u32), Error> {
        let samples =
            if attempt == 0 && depth <= 40 { 0 } else { 1 << (attempt + depth.saturating_sub(56) / 2).min(15) };
        let best = (0..samples).map(|_| self.uniform()).max_by_key(|board| estimator.estimate(board.tiles()));
        let mut board = best.unwrap_or_else(|| self.goal.clone());
        let mut distance = self.distance(&board, None, solver)?.expect("there is no limit");
        'walk: while distance != depth {
            for next in self.neighbours(&board) {
                // A neighbour is one move nearer or one move farther.
                let is_nearer = distance > 0 && self.distance(&next, Some(distance - 1), solver)?.is_some();
                if is_nearer == (distance > depth) {
                    (board, distance) = (next, if is_nearer { distance - 1 } else { distance + 1 });
                    continue 'walk;
                }
            }
            break;
        }
        Ok((board, distance))
    }

    /// Walks from the goal by moves that raise a lower bound, which thus proves the walk shortest. From a dead end it
    /// backs up a random number of moves.
    fn walk_by_estimate(
        &mut self,
        depth: u32,
        estimator: &LinearConflict,
        solver: &Solver,
    ) -> Result<(Board, u32), Error> {
        let (mut board, mut walk, mut deepest) = (self.goal.clone(), Vec::<Move>::new(), 0);
        let (watch, mut dead_ends) = (solver.watch(Limits::default(), 1), 0);
        while walk.len() < depth as usize {
            let (mut ways, blank, h) = (Move::ALL, board.blank(), walk.len() as u32);
            self.shuffle(&mut ways);
            let rises = |&way: &Move| {
                let Some(tile) = board.slide(way) else { return false };
                let rose = estimator.after(h, Slide { tile, from: board.blank(), to: blank }, board.tiles()) > h;
                rose || board.slide(way.opposite()).is_none()
            };
            if let Some(way) = ways.into_iter().find(rises) {
                walk.push(way);
                deepest = deepest.max(h + 1);
                continue;
            }
            watch.check()?;
            dead_ends += 1;
            if dead_ends > 2000 {
                return Ok((board, deepest));
            }
            let back = self.random.random_range(1..=h.min(8)) as usize;
            walk.drain(walk.len() - back..).rev().for_each(|way| _ = board.slide(way.opposite()));
        }
        Ok((board, depth))
    }

    /// The shortest length, if it is at most `limit`.
    fn distance(&self, board: &Board, limit: Option<u32>, solver: &Solver) -> Result<Option<u32>, Error> {
        let report = solver.solve(
            &self.puzzle(board),
            &Options { limits: Limits { depth: limit, ..Limits::default() }, ..Options::default() },
        )?;
        match report.status {
            Status::Stopped { limit, .. } if limit != crate::Limit::Depth => Err(limit.into()),
            _ => Ok(report.length().map(|length| length as u32)),
        }
    }

    fn neighbours(&mut self, board: &Board) -> Vec<Board> {
        let mut ways = Move::ALL;
        self.shuffle(&mut ways);
        let after = |way| {
            let mut next = board.clone();
            next.slide(way).map(|_| next)
        };
        ways.into_iter().filter_map(after).collect()
    }

    fn puzzle(&self, board: &Board) -> Puzzle {
        Puzzle::new(board.clone(), &Goal::Board(self.goal.clone())).expect("the sizes agree")
    }

    /// Fisher and Yates on 32-bit draws. The order of draws is part of what a seed means, so no library's is relied on.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.random.random_range(0..=last as u32) as usize));
    }
}

//! Shortest ways for the blank among locked cells.

use super::grid::{Grid, Rect, Spot};
use crate::puzzle::Move;

/// Finds routes by iterative deepening, which on a nearly empty grid walks almost straight to its target.
pub(super) struct Router {
    area: Rect,
    locked: Vec<bool>,
    /// For each cell, the last search that failed from it, and the moves that it had left.
    failures: Vec<(u32, u32)>,
    search: u32,
    /// The route found, last move first.
    route: Vec<Move>,
}

impl Router {
    pub fn new(area: Rect) -> Self {
        let (locked, failures) = (vec![false; area.cells()], vec![(0, 0); area.cells()]);
        Self { area, locked, failures, search: 0, route: Vec::new() }
    }

    pub fn lock(&mut self, spot: Spot) {
        self.locked[self.area.cell(spot)] = true;
    }

    /// Finds a shortest route around `avoided` to any of `targets`, the first on a tie. One must be within reach.
    pub fn find(&mut self, grid: &Grid, targets: &[Spot], avoided: Spot) {
        let nearest = targets.iter().map(|target| target.distance(grid.blank)).min().unwrap_or(0);
        for length in nearest..self.area.cells() {
            for &target in targets {
                let distance = target.distance(grid.blank);
                if distance <= length && (length - distance) % 2 == 0 && self.is_free(target, avoided) {
                    self.search += 1;
                    if self.reaches(grid, grid.blank, target, avoided, length) {
                        return;
                    }
                }
            }
        }
        unreachable!("the blank is never walled in")
    }

    /// Takes the next move of the route.
    pub fn next_move(&mut self) -> Option<Move> {
        self.route.pop()
    }

    fn is_free(&self, spot: Spot, avoided: Spot) -> bool {
        spot != avoided && self.area.contains(spot) && !self.locked[self.area.cell(spot)]
    }

    fn reaches(&mut self, grid: &Grid, from: Spot, target: Spot, avoided: Spot, moves: usize) -> bool {
        let (search, moves_then) = self.failures[self.area.cell(from)];
        if from == target || search == self.search && moves_then as usize >= moves {
            return from == target;
        }
        // Among equal routes, prefer moves that take the tiles in the way towards their homes.
        for wants_help in [true, false] {
            for way in Move::ALL {
                let next = from + way.into();
                if next.distance(target) < moves
                    && self.is_free(next, avoided)
                    && (from.distance(grid[next]) < next.distance(grid[next])) == wants_help
                    && self.reaches(grid, next, target, avoided, moves - 1)
                {
                    self.route.push(way);
                    return true;
                }
            }
        }
        self.failures[self.area.cell(from)] = (self.search, moves as u32);
        false
    }
}

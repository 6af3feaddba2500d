//! The construction that cannot fail: solve an outer row or column, never touch it again, and repeat.
//!
//! A side of three cells or more has an end without the blank's home, so the area shrinks to the 2x2 cells around
//! that home. What is left stays solvable, and a solvable 2x2 board only needs turning.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{
    grid::{Grid, Rect, Spot},
    route::Router,
};
use crate::puzzle::Move;

pub(super) struct Builder<'a> {
    grid: Grid,
    /// For each home, where its tile is now.
    places: Vec<Spot>,
    /// The cells that no finished line covers.
    pub open: Rect,
    router: Router,
    moves: &'a mut Vec<Move>,
}

/// An outer line of the open cells.
#[derive(Clone, Copy)]
struct Line {
    first: Spot,
    along: Spot,
    inward: Spot,
    length: i16,
}

impl<'a> Builder<'a> {
    /// A builder that adds to `moves`.
    pub fn new(grid: Grid, moves: &'a mut Vec<Move>) -> Self {
        let places = grid.inverse().placed().map(|(_, place)| place).collect();
        Self { places, open: grid.area, router: Router::new(grid.area), grid, moves }
    }

    /// The puzzle that the open cells hold.
    pub fn rest(self) -> Grid {
        self.grid.cropped(self.open)
    }

    /// Solves one more line, or the last four cells. Returns whether any lines are left.
    pub fn advance(&mut self) -> bool {
        if self.open.cells() == 4 {
            let tiles = self.open.spots().filter(|&home| home != self.grid.blank_home());
            let tiles = Vec::from_iter(tiles);
            self.arrange(self.open, [tiles[0], tiles[1], tiles[2]]);
            return false;
        }
        let line = self.next_line();
        let spot = |place: i16| line.first + line.along * place;
        for home in (0..line.length - 1).map(spot) {
            self.fetch(home, home, Rect::around(home, []));
            self.router.lock(home);
        }
        self.finish_line(spot(line.length - 1), line);
        if line.inward.x + line.inward.y > 0 {
            self.open.min = self.open.min + line.inward;
        } else {
            self.open.max = self.open.max + line.inward;
        }
        true
    }

    /// A short side, at the end that is farther from the blank's home. It starts at the corner nearer to the blank.
    fn next_line(&self) -> Line {
        let is_row = self.open.height() >= self.open.width();
        let upright = |spot: Spot| if is_row { spot } else { spot.transposed() };
        let [min, max, blank, home] =
            [self.open.min, self.open.max, self.grid.blank, self.grid.blank_home()].map(upright);
        let (y, inward) = if home.y - min.y >= max.y - home.y { (min.y, 1) } else { (max.y, -1) };
        let (x, along) = if blank.x - min.x <= max.x - blank.x { (min.x, 1) } else { (max.x, -1) };
        let [first, along, inward] = [Spot::new(x, y), Spot::new(along, 0), Spot::new(0, inward)].map(upright);
        Line { first, along, inward, length: max.x - min.x + 1 }
    }

    /// The last tile cannot enter its corner alone. It comes near, and is then arranged together with its neighbour.
    fn finish_line(&mut self, last: Spot, line: Line) {
        let neighbour = last - line.along;
        if self.place(last) != last {
            let window = Rect::around(neighbour, [last + line.inward * 2]);
            self.fetch(last, last + line.inward, window);
            let tile = self.place(last);
            let door = [last, neighbour].map(|spot| spot + line.inward * 2).into_iter().find(|&door| door != tile);
            if !window.contains(self.grid.blank) {
                self.walk(&[door.expect("two doors")], tile);
            }
            self.arrange(window, [neighbour, last]);
        }
        self.router.lock(last);
    }

    fn place(&self, home: Spot) -> Spot {
        self.places[self.grid.area.cell(home)]
    }

    fn slide(&mut self, way: Move) {
        let left = self.grid.blank;
        self.grid.slide(way);
        self.places[self.grid.area.cell(self.grid[left])] = left;
        if self.moves.pop_if(|last| *last == way.opposite()).is_none() {
            self.moves.push(way);
        }
    }

    /// Takes the tile that belongs at `home` towards `target`, until it is in `enough`.
    fn fetch(&mut self, home: Spot, target: Spot, enough: Rect) {
        while !enough.contains(self.place(home)) {
            let tile = self.place(home);
            let gap = target - tile;
            let mut steps = [Spot::new(gap.x.signum(), 0), Spot::new(0, gap.y.signum())].map(|step| tile + step);
            if gap.y.abs() > gap.x.abs() {
                steps.reverse();
            }
            self.walk(&steps, tile);
            let push = Move::ALL.into_iter().find(|&way| self.grid.blank + way.into() == tile);
            self.slide(push.expect("the blank is next to the tile"));
        }
    }

    /// Takes the blank to the nearest of `targets`, around `tile`.
    fn walk(&mut self, targets: &[Spot], tile: Spot) {
        self.router.find(&self.grid, targets, tile);
        while let Some(way) = self.router.next_move() {
            self.slide(way);
        }
    }

    /// Brings the tiles of `homes` home by breadth-first search. They and the blank are in `window`, and stay there.
    fn arrange<const N: usize>(&mut self, window: Rect, homes: [Spot; N]) {
        let start = (self.grid.blank, homes.map(|home| self.place(home)));
        let (mut queue, mut seen) = (VecDeque::from([(start, Vec::new())]), FxHashSet::from_iter([start]));
        loop {
            let ((blank, tiles), path) = queue.pop_front().expect("the window has room for every order");
            if tiles == homes {
                return path.into_iter().for_each(|way| self.slide(way));
            }
            for way in Move::ALL {
                let next = blank + way.into();
                let state = (next, tiles.map(|tile| if tile == next { blank } else { tile }));
                if window.contains(next) && seen.insert(state) {
                    queue.push_back((state, [&path[..], &[way]].concat()));
                }
            }
        }
    }
}

//! A puzzle whose tiles are named by where they belong, so that any part of it is a puzzle too.

use std::ops::{Add, Index, Mul, Sub};

use crate::puzzle::{Board, Goal, Move, Puzzle, Size, Tile};

/// A cell's column and row, or the step from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub x: i16,
    pub y: i16,
}

impl Spot {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// The Manhattan distance.
    pub fn distance(self, other: Self) -> usize {
        usize::from(self.x.abs_diff(other.x) + self.y.abs_diff(other.y))
    }

    pub fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl From<Move> for Spot {
    fn from(way: Move) -> Self {
        let (rows, columns) = way.offset();
        Self::new(columns as i16, rows as i16)
    }
}

impl Add for Spot {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i16> for Spot {
    type Output = Self;

    fn mul(self, factor: i16) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// The cells from one corner to the other, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub min: Spot,
    pub max: Spot,
}

impl Rect {
    pub fn sized(width: usize, height: usize) -> Self {
        Self { min: Spot::default(), max: Spot::new(width as i16 - 1, height as i16 - 1) }
    }

    /// The smallest rectangle that holds `first` and `others`.
    pub fn around(first: Spot, others: impl IntoIterator<Item = Spot>) -> Self {
        others.into_iter().fold(Self { min: first, max: first }, |Self { min, max }, spot| Self {
            min: Spot::new(min.x.min(spot.x), min.y.min(spot.y)),
            max: Spot::new(max.x.max(spot.x), max.y.max(spot.y)),
        })
    }

    /// One cell more on each side, as far as `bounds` allow. Both sides of the result are at least 2 long.
    pub fn widened(self, bounds: Self) -> Self {
        Self {
            min: Spot::new(bounds.min.x.max(self.min.x - 1), bounds.min.y.max(self.min.y - 1)),
            max: Spot::new(bounds.max.x.min(self.max.x + 1), bounds.max.y.min(self.max.y + 1)),
        }
    }

    pub fn width(self) -> usize {
        (self.max.x - self.min.x + 1) as usize
    }

    pub fn height(self) -> usize {
        (self.max.y - self.min.y + 1) as usize
    }

    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    pub fn contains(self, spot: Spot) -> bool {
        (self.min.x..=self.max.x).contains(&spot.x) && (self.min.y..=self.max.y).contains(&spot.y)
    }

    /// The cell that is nearest to `spot`.
    pub fn nearest(self, spot: Spot) -> Spot {
        Spot::new(spot.x.clamp(self.min.x, self.max.x), spot.y.clamp(self.min.y, self.max.y))
    }

    /// The cells, row by row.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Spot::new(x, y)))
    }

    /// The place of `spot` among [`Rect::spots`].
    pub fn cell(self, spot: Spot) -> usize {
        (spot.y - self.min.y) as usize * self.width() + (spot.x - self.min.x) as usize
    }
}

/// The home of the tile, or of the blank, in each cell of a rectangle. All the homes lie in the rectangle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub area: Rect,
    pub blank: Spot,
    homes: Vec<Spot>,
}

impl Grid {
    pub fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let spot = |cell| Spot::new(size.column(cell) as i16, size.row(cell) as i16);
        let homes = puzzle.homes().iter().map(|&home| spot(home.into())).collect();
        Self { area: Rect::sized(size.width(), size.height()), blank: spot(puzzle.start().blank()), homes }
    }

    pub fn with_homes(area: Rect, blank: Spot, homes: Vec<Spot>) -> Self {
        Self { area, blank, homes }
    }

    pub fn solved(area: Rect, blank: Spot) -> Self {
        Self { area, blank, homes: area.spots().collect() }
    }

    /// Makes a move that stays inside the area.
    #[inline]
    pub fn slide(&mut self, way: Move) {
        let next = self.blank + way.into();
        debug_assert!(self.area.contains(next));
        self.swap(self.blank, next);
        self.blank = next;
    }

    #[inline]
    pub fn swap(&mut self, a: Spot, b: Spot) {
        self.homes.swap(self.area.cell(a), self.area.cell(b));
    }

    pub fn play(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&way| self.slide(way));
    }

    pub fn blank_home(&self) -> Spot {
        self[self.blank]
    }

    /// The homes, row by row.
    pub fn homes(&self) -> &[Spot] {
        &self.homes
    }

    /// Each cell with the home of what it holds.
    pub fn placed(&self) -> impl Iterator<Item = (Spot, Spot)> {
        self.area.spots().zip(self.homes.iter().copied())
    }

    /// The Manhattan distance of the tiles.
    pub fn distance(&self) -> usize {
        let row = |(y, homes): (i16, &[Spot])| {
            homes.iter().zip(self.area.min.x..).map(|(home, x)| home.distance(Spot::new(x, y))).sum::<usize>()
        };
        (self.area.min.y..).zip(self.homes.chunks(self.area.width())).map(row).sum::<usize>()
            - self.blank.distance(self.blank_home())
    }

    pub fn is_solvable(&self) -> bool {
        let (area, cells) = (self.area, self.area.cells());
        let size = Size::new(area.width(), area.height()).expect("a part of a board");
        let tile = |home: Spot| ((area.cell(home) + cells - area.cell(self.blank_home())) % cells) as Tile;
        let start = Board::from_permutation(size, self.homes.iter().copied().map(tile).collect());
        let goal = Board::from_permutation(size, area.spots().map(tile).collect());
        Puzzle::new(start, &Goal::Board(goal)).is_ok_and(|puzzle| puzzle.is_solvable())
    }

    /// The puzzle that leads from this one's goal to its start.
    pub fn inverse(&self) -> Self {
        let mut homes = self.homes.clone();
        self.placed().for_each(|(spot, home)| homes[self.area.cell(home)] = spot);
        Self { area: self.area, blank: self.blank_home(), homes }
    }

    /// The part in `area`, which holds the blank and every tile that is not at home.
    pub fn cropped(&self, area: Rect) -> Self {
        Self { area, blank: self.blank, homes: area.spots().map(|spot| self[spot]).collect() }
    }

    /// The part that is not solved, with a rim of one cell for the blank to pass through.
    pub fn trimmed(&self) -> Self {
        let astray = self.placed().filter(|(spot, home)| spot != home).map(|(spot, _)| spot);
        self.cropped(Rect::around(self.blank, astray).widened(self.area))
    }
}

impl Index<Spot> for Grid {
    type Output = Spot;

    #[inline]
    fn index(&self, spot: Spot) -> &Spot {
        &self.homes[self.area.cell(spot)]
    }
}

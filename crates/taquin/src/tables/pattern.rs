use super::{
    CellSet, Recipe,
    cells::{Grid, collect, members},
    cohorts::choose,
    orders::factorial,
};
use crate::puzzle::{Size, Symmetry};

/// What a table depends on. Tiles are known by their goal cells, so every goal with the same blank shares its tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pattern {
    pub(super) size: Size,
    /// The cells where the pattern's tiles belong.
    pub(super) homes: CellSet,
    /// The cells that the goal's blank reaches without moving one of them.
    pub(super) region: CellSet,
}

impl Pattern {
    /// The one pattern that stands for all mirror images of the given one, and the symmetry that leads to it.
    pub fn canonical(size: Size, homes: CellSet, goal_blank: usize) -> (Self, Symmetry) {
        let region = Grid::new(size).region(goal_blank, homes);
        let images = Symmetry::upright(size).map(|symmetry| {
            let image = |set| collect(members(set).map(|cell| symmetry.cell(cell)));
            (Self { size: symmetry.size(), homes: image(homes), region: image(region) }, symmetry)
        });
        images.min_by_key(|(pattern, _)| *pattern).expect("every board can stand upright")
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    /// The table's name in the cache.
    pub fn name(self) -> String {
        format!("{}-{}tiles-{:x}-{:x}", self.size, self.tiles(), self.homes, self.region)
    }

    /// What the table costs, within about a third.
    pub fn recipe(self) -> Recipe {
        let (cell_sets, orders) = (choose(self.size.cells(), self.tiles()) as u64, factorial(self.tiles()) as u64);
        let bytes = self.cohorts() * orders / 8;
        Recipe { name: self.name(), bytes, scratch: bytes, build_nanos: cell_sets * (orders * 9 + 1000) }
    }

    /// What it costs to lay out the atlas for patterns of this size, which is never cached.
    pub fn atlas_recipe(self) -> Recipe {
        let (name, cohorts) = (format!("{}-{}tiles-atlas", self.size, self.tiles()), self.cohorts());
        Recipe { name, bytes: cohorts * 8 * self.size.cells() as u64, scratch: 0, build_nanos: cohorts * 500 }
    }

    /// About how many cohorts there are. By Euler's formula, the regions of the free cells number their cells, less
    /// their neighbouring pairs, plus their full squares, plus a few holes.
    fn cohorts(self) -> u64 {
        let (width, height, cells) = (self.size.width(), self.size.height(), self.size.cells());
        let with_free = |free: usize| choose(cells - free, self.tiles());
        let (pairs, squares) = (2 * cells - width - height, (width - 1) * (height - 1));
        (cells * with_free(1) + squares * with_free(4) + with_free(0) / 3 - pairs * with_free(2)) as u64
    }
}

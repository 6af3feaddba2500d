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

    /// What the table costs, within a factor of about two.
    pub fn recipe(self) -> Recipe {
        let cell_sets = choose(self.size.cells(), self.tiles()) as u64;
        let placements = cell_sets * factorial(self.tiles()) as u64;
        // The blank has about three regions in a placement.
        Recipe { name: self.name(), bytes: placements * 3 / 8, build_nanos: placements * 9 + cell_sets * 1000 }
    }
}

use super::{Estimator, Slide, Term, before};
use crate::{
    platform::{Limit, Watch},
    puzzle::{Board, PerCell, Tile},
    tables::{Entry, Lookup, Partition, Store},
};

pub(super) const MAX_CELLS: usize = 16;

/// The sum, over disjoint groups of tiles, of the fewest moves of each group's own tiles that bring it home.
///
/// The groups depend only on the size and the goal, so counts repeat whatever the cache holds.
pub(super) struct Patterns {
    goal: Board,
    homes: PerCell,
    lookups: Vec<Lookup>,
}

impl Patterns {
    pub fn new(goal: &Board, store: &Store, watch: &Watch) -> Result<Self, Limit> {
        // At most half the tiles, or one table would give the answer away.
        let tiles = ((goal.size().cells() - 1) / 2).min(6);
        let [Partition(sets), _] = Partition::pair(goal.size(), goal.blank(), tiles);
        let lookups = store.lookups(goal.size(), goal.blank(), &sets, watch)?;
        Ok(Self { goal: goal.clone(), homes: goal.cells_by_tile(), lookups })
    }

    fn entry(&self, lookup: &Lookup, tiles: &[Tile]) -> Entry {
        let homes: PerCell = tiles.iter().map(|&tile| self.homes[usize::from(tile)]).collect();
        lookup.entry(&homes, homes.iter().take_while(|&&home| usize::from(home) != self.goal.blank()).count())
    }

    fn value(&self, lookup: &Lookup, tiles: &[Tile]) -> u32 {
        lookup.descend(self.entry(lookup, tiles), |_| ())
    }

    fn holds(&self, lookup: &Lookup, tile: Tile) -> bool {
        lookup.homes >> self.homes[usize::from(tile)] & 1 == 1
    }
}

impl Estimator for Patterns {
    fn estimate(&self, tiles: &[Tile]) -> u32 {
        self.lookups.iter().map(|lookup| self.value(lookup, tiles)).sum()
    }

    fn working(&self, tiles: &[Tile]) -> Vec<Term> {
        let term = |lookup| Term {
            tiles: (1..tiles.len() as Tile).filter(|&tile| self.holds(lookup, tile)).collect(),
            reason: "own moves to get home, if the other tiles move for free".into(),
            value: self.value(lookup, tiles),
        };
        let mut terms: Vec<_> = self.lookups.iter().map(term).collect();
        terms.sort_by_key(|term| term.tiles[0]);
        terms
    }

    fn after(&self, estimate: u32, slide: Slide, tiles: &[Tile]) -> u32 {
        let lookup = self.lookups.iter().find(|lookup| self.holds(lookup, slide.tile)).expect("every tile has a group");
        let [old, new] = [&before(slide, tiles), tiles].map(|tiles| lookup.value_mod_4(self.entry(lookup, tiles)));
        if (old + 1) % 4 == new { estimate + 1 } else { estimate - 1 }
    }
}

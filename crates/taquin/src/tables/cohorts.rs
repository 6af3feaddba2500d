use super::{
    CellSet,
    cells::{Grid, members},
};
use crate::puzzle::Size;

/// Numbers the cohorts of a pattern: each set of covered cells, with each region that the blank can then be in.
///
/// Sets with the same number of cells in each row stand together, so a horizontal move mostly stays in a cache line.
pub(super) struct Cohorts {
    /// A set's rank is the sum of one part for its cells below `split` and one for the others.
    split: usize,
    low_ranks: Vec<u32>,
    high_ranks: Vec<u32>,
    first_by_rank: Vec<u32>,
    /// The covered cells and the blank's region of each cohort.
    pub list: Vec<(CellSet, CellSet)>,
}

impl Cohorts {
    pub fn new(size: Size, tiles: usize) -> Self {
        let (grid, cells) = (Grid::new(size), size.cells());
        let split = cells / 2;
        // The combinatorial number system: the n-th lowest cell c adds C(c, n), which ranks sets in numeric order.
        let part = |set: CellSet, before: usize| members(set).zip(before + 1..).map(|(c, n)| choose(c, n) as u32).sum();
        let low_ranks = (0..1 << split).map(|low| part(low, 0)).collect();
        let high_ranks = (0..1u32 << (cells - split))
            .map(|high| part(high << split, tiles.saturating_sub(high.count_ones() as usize)))
            .collect();

        let sets = std::iter::successors(Some((1 << tiles) - 1), |&set| Some(next_of_equal_count(set)));
        let row = (1 << size.width()) - 1;
        let per_row = |set: CellSet| {
            (0..size.height()).fold(0, |key, n| key * 8 + u64::from((set >> (n * size.width()) & row).count_ones()))
        };
        let mut sets: Vec<_> =
            sets.take(choose(cells, tiles)).zip(0..).map(|(set, rank)| (per_row(set), set, rank)).collect();
        sets.sort_unstable();

        let (mut first_by_rank, mut list) = (vec![0; sets.len()], Vec::new());
        for (_, covered, rank) in sets {
            first_by_rank[rank] = list.len() as u32;
            let mut free = grid.all & !covered;
            while free != 0 {
                let region = grid.region(free.trailing_zeros() as usize, covered);
                list.push((covered, region));
                free &= !region;
            }
        }
        Self { split, low_ranks, high_ranks, first_by_rank, list }
    }

    /// The cohort of a pattern on `covered` with the blank on another cell.
    #[inline(always)]
    pub fn find(&self, covered: CellSet, blank: usize) -> usize {
        let (low, high) = (covered & ((1 << self.split) - 1), covered >> self.split);
        let first =
            self.first_by_rank[(self.low_ranks[low as usize] + self.high_ranks[high as usize]) as usize] as usize;
        first + self.list[first..].iter().take_while(|(_, region)| region >> blank & 1 == 0).count()
    }
}

/// The binomial coefficient.
pub(super) fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |product, i| product * n.saturating_sub(i) / (i + 1))
}

/// The next higher number with as many one bits.
fn next_of_equal_count(set: CellSet) -> CellSet {
    let carried = set + (set & set.wrapping_neg());
    carried | (set ^ carried) >> (set.trailing_zeros() + 2)
}

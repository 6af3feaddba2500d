use super::MAX_TILES;

/// How moves change the order in which a pattern's tiles are read, row by row. An order is known by its lexicographic
/// rank. A horizontal move keeps it; a vertical move *carries* one tile past fewer tiles than the board is wide.
pub(super) struct Orders {
    tiles: usize,
    /// The number of orders.
    pub count: usize,
    /// For each carry, the place where the tile starts and the place where it ends. Carry 0 changes nothing.
    pub carries: Vec<(usize, usize)>,
    numbers: [[u8; MAX_TILES]; MAX_TILES],
}

impl Orders {
    pub fn new(tiles: usize, width: usize) -> Self {
        let (mut carries, mut numbers) = (vec![(0, 0)], [[0; MAX_TILES]; MAX_TILES]);
        for (low, high) in (1..width).flat_map(|reach| (reach..tiles).map(move |high| (high - reach, high))) {
            for (from, to) in [(low, high), (high, low)] {
                // A swap of neighbours is its own inverse.
                if from != to + 1 {
                    carries.push((from, to));
                }
                numbers[from][to] = carries.len() as u8 - 1;
            }
        }
        Self { tiles, count: factorial(tiles), carries, numbers }
    }

    /// The number of the carry from one place in the order to another.
    #[inline(always)]
    pub fn carry(&self, from: usize, to: usize) -> usize {
        self.numbers[from][to].into()
    }

    /// For each carry, the rank that it turns each rank into.
    pub fn permutations(&self) -> Vec<Vec<u16>> {
        let mut all: Vec<Vec<u16>> = vec![(0..self.count as u16).collect()];
        for &(from, to) in &self.carries[1..] {
            all.push(if to == from + 1 {
                self.swap(self.tiles - from)
            } else {
                // A longer carry is a shorter one and then a swap.
                let last = if from < to { to - 1 } else { to + 1 };
                let (shorter, swap) = (&all[self.carry(from, last)], &all[self.carry(last, to)]);
                shorter.iter().map(|&rank| swap[usize::from(rank)]).collect()
            });
        }
        all
    }

    /// The permutation that swaps the first two of the last `tail` tiles.
    ///
    /// A rank's digit for a place counts the smaller tiles after it, so the swap rewrites those two digits alone.
    fn swap(&self, tail: usize) -> Vec<u16> {
        let (block, run) = (factorial(tail), factorial(tail - 2));
        let mut ranks = Vec::with_capacity(self.count);
        for (a, b) in (0..tail).flat_map(|a| (0..tail - 1).map(move |b| (a, b))) {
            let (a, b) = if a > b { (b, a - 1) } else { (b + 1, a) };
            ranks.extend((0..run).map(|rest| ((a * (tail - 1) + b) * run + rest) as u16));
        }
        (block..self.count).for_each(|rank| ranks.push(ranks[rank - block] + block as u16));
        ranks
    }
}

/// The lexicographic rank of `items`, which are distinct and below 32, among their orders.
#[inline(always)]
pub(crate) fn rank(items: impl DoubleEndedIterator<Item = usize>) -> usize {
    let (mut later, mut rank, mut weight) = (0u32, 0, 1);
    for (item, counted) in items.rev().zip(1..) {
        rank += weight * (later & ((1 << item) - 1)).count_ones();
        later |= 1 << item;
        weight *= counted;
    }
    rank as usize
}

pub(crate) fn factorial(n: usize) -> usize {
    (1..=n).product()
}

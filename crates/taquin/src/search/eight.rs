//! Breadth-first search on the 8-puzzle, where a bit for each board can stand in for the hash table.
//!
//! Its counts are those of the general search. It is over twice as fast, because no branch depends on a child. A* and
//! depth-first search gain nothing this way: their next node waits on the last one's children.

use std::sync::LazyLock;

use super::{
    Search,
    packing::{Packed, Packing, Word},
    space::{Arrival, Guide, Space},
};
use crate::{platform::Limit, puzzle::Move, tables::rank};

/// The ways to fill the first four cells, to order the tiles of the next four, and to fill the last.
const BOARDS: usize = 9 * 8 * 7 * 6 * 24 * 9;

/// For four packed cells: a number for their tiles, and the rank of their order.
static QUARTETS: LazyLock<Vec<[u16; 2]>> = LazyLock::new(|| {
    let mut quartets = vec![[0; 2]; 1 << 16];
    let all = (0..9usize.pow(4)).map(|digits| [1, 9, 81, 729].map(|weight| digits / weight % 9));
    for (tiles, number) in all.filter(|tiles| (1..4).all(|cell| !tiles[..cell].contains(&tiles[cell]))).zip(0..) {
        quartets[tiles.iter().rfold(0, |word, tile| word << 4 | tile)] = [number, rank(tiles.into_iter()) as u16];
    }
    quartets
});

/// From the top: the parent's place in the queue, the [`Arrival`] and the board.
#[derive(Clone, Copy)]
struct Node(u64);

impl Node {
    fn new(parent: usize, arrival: Arrival, Word(board): Word<u64>) -> Self {
        Self((parent as u64) << 44 | u64::from(arrival.0) << 36 | board)
    }

    fn parent(self) -> usize {
        (self.0 >> 44) as usize
    }

    fn arrival(self) -> Arrival {
        Arrival(u32::from((self.0 >> 36) as u8))
    }

    fn board(self) -> Word<u64> {
        Word(self.0 % (1 << 36))
    }
}

impl Search<'_, ()> {
    /// For the default goal test, with no limit on depth or memory.
    #[inline(always)]
    pub(super) fn eight_puzzle<G: Guide>(&mut self, space: &Space<Packed<u64>, G>) -> Result<Vec<Move>, Limit> {
        let (quartets, mut seen) = (&QUARTETS[..1 << 16], vec![0u64; BOARDS.div_ceil(64)]);
        let mut is_new = |Word(board): Word<u64>| {
            let [first, second] = [board, board >> 16].map(|cells| quartets[usize::from(cells as u16)]);
            let index = (usize::from(first[0]) * 24 + usize::from(second[1])) * 9 + (board >> 32) as usize;
            let word = seen[index / 64];
            seen[index / 64] = word | 1 << (index % 64);
            word >> (index % 64) & 1 == 0
        };
        is_new(space.start);
        let mut queue = Vec::with_capacity(181_440 + 1);
        queue.push(Node::new(0, Arrival::new(space.packing.blank(&space.start), None), space.start));
        let (mut head, mut layer_end, bytes) = (0, 1, |nodes: usize| BOARDS / 8 + nodes * size_of::<Node>());
        let end = loop {
            if head == layer_end {
                (self.lower_bound, layer_end) = (self.lower_bound + 1, queue.len());
            }
            let (board, arrival) = (queue[head].board(), queue[head].arrival());
            if board == space.goal {
                break Ok(());
            } else if let Err(limit) = self.expand(|| bytes(queue.len())) {
                break Err(limit);
            }
            // An exit that is not there leaves the board as it is, which has been seen. Only the root has a fourth.
            let exits = space.exits_after(arrival);
            for &next in &exits.arrivals[..if head == 0 { 4 } else { 3 }] {
                let (child, length) = (space.child(&board, arrival.cell(), next), queue.len());
                queue.push(Node::new(head, next, child));
                queue.truncate(length + usize::from(is_new(child)));
            }
            (head, self.counts.generated) = (head + 1, self.counts.generated + u64::from(exits.count));
            self.note_waiting(queue.len() - head, self.lower_bound + u32::from(queue.len() > layer_end));
        };
        self.note_memory(bytes(queue.len()));
        self.counts.stored = queue.len() as u64;
        let back = std::iter::successors(Some(queue[head]), |node| Some(queue[node.parent()]));
        end.map(|()| Vec::from_iter(back.map_while(|node| node.arrival().way())).into_iter().rev().collect())
    }
}

//! The course's three searches on the 8-puzzle, where two bits for each board can stand in for the hash table.
//!
//! One loop does for all: breadth-first search is A* with no estimate and the oldest node first, and depth-first search
//! gives every node the same f and takes the newest. The counts are those of the general searches. It is about twice as
//! fast as they are, because no branch depends on a child.

use std::sync::LazyLock;

use super::{
    Algorithm, Rules, Search, TieBreak,
    nodes::NodeId,
    open::{Layers, Open},
    packing::{Packed, Packing, Word},
    space::{Arrival, Space, Tabulated},
};
use crate::{
    platform::{Limit, Limits},
    puzzle::Move,
    tables::rank,
};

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

/// A board's two bits. While it waits they are `WAITING` plus the second bit of its f, whose first bit never changes.
const UNSEEN: u64 = 0;
const CLOSED: u64 = 1;
const WAITING: u64 = 2;

struct Marks {
    quartets: &'static [[u16; 2]; 1 << 16],
    words: Vec<u64>,
}

impl Marks {
    /// Where a board's mark lies, and what it is.
    #[inline(always)]
    fn find(&self, Word(board): Word<u64>) -> (usize, u64) {
        let [first, second] = [board, board >> 16].map(|cells| self.quartets[usize::from(cells as u16)]);
        let place = (usize::from(first[0]) * 24 + usize::from(second[1])) * 9 + (board >> 32) as usize;
        (place, self.words[place / 32] >> (place % 32 * 2) & 3)
    }

    #[inline(always)]
    fn flip(&mut self, place: usize, bits: u64) {
        self.words[place / 32] ^= bits << (place % 32 * 2);
    }
}

#[derive(Clone, Copy)]
struct Node {
    board: Word<u64>,
    parent: NodeId,
    /// The depth, above a byte for the [`Arrival`].
    route: u32,
}

impl Node {
    fn arrival(self) -> Arrival {
        Arrival(self.route & 0xff)
    }
}

/// Whether this is one of the three searches, with no rule or limit that needs the general one.
pub(super) fn serves(rules: &Rules, limits: &Limits) -> bool {
    matches!(rules.algorithm, Algorithm::Astar | Algorithm::Bfs | Algorithm::Dfs)
        && rules.weight.is_none()
        && !rules.tests_on_generate()
        && matches!(limits, Limits { depth: None, memory: None, .. })
}

impl Search<'_, ()> {
    #[inline(always)]
    pub(super) fn eight_puzzle(&mut self, space: &Space<Packed<u64>, Tabulated>) -> Result<Vec<Move>, Limit> {
        let (g_factor, tie_break, backwards) = match self.rules.algorithm {
            Algorithm::Bfs => (1, TieBreak::Oldest, false),
            Algorithm::Dfs => (0, TieBreak::Newest, true),
            _ => (1, self.rules.tie_break.unwrap_or_default(), false),
        };
        let mut marks =
            Marks { quartets: QUARTETS.first_chunk().expect("it is that long"), words: vec![0; BOARDS.div_ceil(32)] };
        let (mut nodes, mut open) = (Vec::with_capacity(1 << 12), Layers::new(tie_break, space.start_estimate.into()));
        nodes.push(Node {
            board: space.start,
            parent: 0,
            route: Arrival::new(space.packing.blank(&space.start), None).0,
        });
        open.push(space.start_estimate.into(), 0, 0);
        let (mut waiting, bytes) = (1, |nodes: usize| BOARDS / 4 + nodes * size_of::<Node>());
        self.counts.stored = 1;

        let goal = loop {
            let (id, f) = open.pop(|id| nodes[id as usize].route >> 8).expect("the puzzle is solvable");
            let node @ Node { board, route, .. } = nodes[id as usize];
            let (place, mark) = marks.find(board);
            if mark == CLOSED {
                continue;
            } else if board == space.goal {
                break node;
            }
            self.lower_bound = f as u32;
            self.expand(|| bytes(nodes.len()))?;
            let (g, blank, exits) = (route >> 8, node.arrival().cell(), space.exits_after(node.arrival()));
            let (first_child, mut fresh) = (nodes.len(), 0);
            // All children are looked up before any is stored: a load behind a store to an unknown place may have to wait.
            let mut rate = std::convert::identity(
                #[inline(always)]
                |exit: usize| {
                    let next = exits.arrivals[exit];
                    let child =
                        Node { board: space.child(&board, blank, next), parent: id, route: (g + 1) << 8 | next.0 };
                    let child_f = f + u64::from(space.estimate_after(&board, g_factor, blank, next).min(2));
                    let ((place, old), new) = (marks.find(child.board), WAITING + (child_f >> 1 & 1));
                    // A path is cheaper only if the board waits with an f that is 2 more than the lowest.
                    let is_wanted = (old == UNSEEN) | (old == new ^ 1) & (child_f == f);
                    let passes = is_wanted & (exit < exits.count.into());
                    fresh += usize::from(passes & (old == UNSEEN));
                    (child, child_f, place, (old ^ new) * u64::from(passes))
                },
            );
            // Only the root can have a fourth child.
            let (first, second, third, fourth) = (rate(0), rate(1), rate(2), (id == 0).then(|| rate(3)));
            marks.flip(place, mark ^ CLOSED);
            let mut add = std::convert::identity(
                #[inline(always)]
                |(child, f, place, change): (Node, u64, usize, u64)| {
                    let length = nodes.len();
                    nodes.push(child);
                    nodes.truncate(length + usize::from(change != 0));
                    open.push_if(change != 0, f, length as NodeId);
                    marks.flip(place, change);
                },
            );
            // The last to wait is the first that depth-first search takes.
            if backwards {
                fourth.map(&mut add);
                add(third);
                add(second);
                add(first);
            } else {
                add(first);
                add(second);
                add(third);
                fourth.map(add);
            }
            waiting = waiting + fresh - 1;
            self.counts.generated += u64::from(exits.count);
            self.counts.stored += fresh as u64;
            self.note_waiting(waiting, g + u32::from(nodes.len() > first_child));
        };
        self.note_memory(bytes(nodes.len()) + open.bytes());
        let back = std::iter::successors(Some(goal), |node| Some(nodes[node.parent as usize]));
        Ok(Vec::from_iter(back.map_while(|node| node.arrival().way())).into_iter().rev().collect())
    }
}

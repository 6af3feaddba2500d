//! Beam search: breadth-first search that keeps only the best boards of each depth.

use super::{
    evaluation::{self, Evaluation, Piece, key},
    features,
    weights::Weights,
};
use crate::{
    anytime::grid::{Grid, Rect, Spot},
    platform::cpu,
    puzzle::Move,
};

/// The score of a move that is not to be made.
const BARRED: i32 = i32::MAX;
/// The scores from which the cut-off of a layer is estimated.
const SAMPLE: usize = 2048;
/// The most boards remembered to spot repeats. A layer is in the order of its paths, so most twins lie close together.
const MAX_SEEN: usize = 1 << 18;
const MIN_SEEN: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    /// The Manhattan distance.
    distance: u32,
    blank: u16,
}

/// The boards of one depth. Child `4 * n + way` is what that move makes of board `n`.
#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    boards: Vec<Piece>,
    child_scores: Vec<i32>,
}

/// A board that the search has passed.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub depth: usize,
    pub distance: usize,
    score: i32,
    index: usize,
}

pub(super) struct Beam<'a> {
    weights: &'a Weights,
    salt: u64,
    area: Rect,
    blank_home: Spot,
    pub stage: usize,
    pub evaluation: Evaluation,
    /// No solution may be longer.
    longest: usize,
    layer: Layer,
    spare: Layer,
    /// For each layer, a bit for each child, set if it was kept. Half a byte a node is all that paths need.
    kept: Vec<Vec<u64>>,
    seen: Vec<u32>,
    /// The board with the best score in this layer.
    pub leader: Mark,
    /// The latest leader to beat all earlier ones, in score or in distance.
    pub record: Mark,
    lowest_score: i32,
    lowest_distance: usize,
}

impl<'a> Beam<'a> {
    /// Starts from `grid`. Searches with different `salt` take different paths.
    pub fn new(grid: &Grid, weights: &'a Weights, longest: usize, salt: u64) -> Self {
        let (area, blank_home, distance) = (grid.area, grid.blank_home(), grid.distance());
        let stage = features::stage(distance, area);
        let evaluation = Evaluation::new(area, blank_home, weights.of(stage), salt);
        let boards = evaluation.board(grid);
        let score = evaluation.score(&boards, &mut Vec::new());
        let root = Node { hash: key(0, 0), distance: distance as u32, blank: area.cell(grid.blank) as u16 };
        let child_scores = rate_children(&evaluation, &boards, root, score, usize::MAX, longest).into();
        let (layer, spare) = (Layer { nodes: vec![root], boards, child_scores }, Layer::default());
        let leader = Mark { depth: 0, distance, score, index: 0 };
        let (kept, seen) = (Vec::new(), Vec::new());
        Self {
            weights,
            salt,
            area,
            blank_home,
            stage,
            evaluation,
            longest,
            layer,
            spare,
            kept,
            seen,
            leader,
            record: leader,
            lowest_score: score,
            lowest_distance: distance,
        }
    }

    /// The memory that does not grow with the width.
    pub fn fixed_bytes(area: Rect) -> usize {
        2 * Evaluation::bytes(area) + (SAMPLE * 2 + MIN_SEEN) * size_of::<u32>()
    }

    /// The memory for each unit of width, in a search of so many layers.
    pub fn bytes_per_board(area: Rect, layers: usize) -> usize {
        let held = 2 * (size_of::<Node>() + (area.cells() + 1) * size_of::<Piece>() + 4 * size_of::<i32>());
        (held + layers / 2 + 64) * 3 / 2
    }

    pub fn len(&self) -> usize {
        self.layer.nodes.len()
    }

    /// How many children of this layer are fit to be kept.
    pub fn children(&self) -> usize {
        self.layer.child_scores.iter().filter(|&&score| score != BARRED).count()
    }

    #[cfg(test)]
    pub fn board(&self, index: usize) -> &[Piece] {
        let stride = self.area.cells() + 1;
        &self.layer.boards[index * stride..][..stride]
    }

    /// Whether the search has reached the goal, has no boards left, or has long found none better than its record.
    pub fn is_over(&self) -> bool {
        let patience = 40 + 2 * (self.area.width() + self.area.height());
        self.record.distance == 0 || self.len() == 0 || self.kept.len() > self.record.depth + patience
    }

    /// Goes one move deeper with about `width` boards. Returns early, with a part of them, once `go_on` fails.
    pub fn advance(&mut self, width: usize, go_on: impl Fn() -> bool) {
        let stage = features::stage(self.leader.distance, self.area);
        let is_new_stage = stage < self.stage;
        if is_new_stage {
            self.lowest_score = BARRED;
            (self.stage, self.evaluation) =
                (stage, Evaluation::new(self.area, self.blank_home, self.weights.of(stage), self.salt));
        }
        let slots = (8 * width).next_power_of_two().clamp(MIN_SEEN, MAX_SEEN);
        if self.seen.len() < slots {
            self.seen = vec![0; slots];
        }
        cpu::vectorised(
            #[inline(always)]
            || self.fill_spare(width, is_new_stage, go_on),
        );
        std::mem::swap(&mut self.layer, &mut self.spare);
        if self.len() > 0 && (self.leader.score < self.lowest_score || self.leader.distance < self.lowest_distance) {
            self.record = self.leader;
            self.lowest_score = self.lowest_score.min(self.leader.score);
            self.lowest_distance = self.lowest_distance.min(self.leader.distance);
        }
    }

    #[inline(always)]
    fn fill_spare(&mut self, width: usize, rescore: bool, go_on: impl Fn() -> bool) {
        let (cut_off, depth, stride) = (self.cut_off(width), self.kept.len() + 1, self.area.cells() + 1);
        let Self { evaluation, layer, spare: Layer { nodes, boards, child_scores }, seen, leader, .. } = self;
        let (most, mut scratch) = (width + width / 4, Vec::new());
        refill(nodes, most);
        refill(boards, most * stride);
        refill(child_scores, most * 4);
        leader.score = BARRED;
        let mut kept = vec![0; layer.child_scores.len().div_ceil(64)];
        'layer: for (word, scores) in layer.child_scores.chunks(64).enumerate() {
            let mut chosen = (0..).zip(scores).fold(0, |bits, (bit, &score)| bits | u64::from(score <= cut_off) << bit);
            while chosen != 0 {
                let bit = chosen.trailing_zeros() as usize;
                chosen &= chosen - 1;
                let (index, way) = (word * 16 + bit / 4, bit % 4);
                let (parent, board) = (layer.nodes[index], &layer.boards[index * stride..][..stride]);
                let blank = usize::from(parent.blank);
                let next = usize::from(evaluation.near[blank][way]);
                let tile = evaluation::home(board[next]);
                let hash = parent.hash ^ key(tile, next) ^ key(tile, blank);
                let (slot, check) = (hash as usize & (seen.len() - 1), (hash >> 32) as u32);
                if std::mem::replace(&mut seen[slot], check) == check {
                    continue;
                }
                let (old, new) = (evaluation.placing(tile, next), evaluation.placing(tile, blank));
                let distance = parent.distance + u32::from(new.distance) - u32::from(old.distance);
                let node = Node { hash, distance, blank: next as u16 };
                boards.extend_from_slice(board);
                let child = &mut boards[nodes.len() * stride..];
                (child[blank], child[next]) = (new.piece, board[blank]);
                let score = if rescore && distance > 0 { evaluation.score(child, &mut scratch) } else { scores[bit] };
                if score < leader.score {
                    *leader = Mark { depth, distance: distance as usize, score, index: nodes.len() };
                }
                kept[word] |= 1 << bit;
                nodes.push(node);
                if distance == 0 {
                    break 'layer;
                }
                child_scores.extend(rate_children(evaluation, child, node, score, way ^ 1, self.longest - depth));
                if nodes.len() == most || nodes.len() % 4096 == 0 && !go_on() {
                    break 'layer;
                }
            }
        }
        self.kept.push(kept);
    }

    /// The score that about `width` children reach.
    fn cut_off(&self, width: usize) -> i32 {
        let scores = &self.layer.child_scores;
        // An odd step meets all four moves.
        let step = (scores.len() / SAMPLE) | 1;
        let mut sample: Vec<i32> = scores.iter().copied().step_by(step).collect();
        let rank = (width - 1) / step;
        if rank < sample.len() { *sample.select_nth_unstable(rank).1 } else { BARRED }.min(BARRED - 1)
    }

    /// The moves that led to `mark`. The nth board of a layer is the nth child that was kept.
    pub fn path(&self, mark: Mark) -> Vec<Move> {
        let mut index = mark.index;
        let step_back = |kept: &Vec<u64>| {
            let child = nth_set_bit(kept, index);
            index = child / 4;
            Move::from_bits(child)
        };
        let mut moves: Vec<_> = self.kept[..mark.depth].iter().rev().map(step_back).collect();
        moves.reverse();
        moves
    }
}

/// The score after each move but `back`, if the goal can still be reached in `moves_left`. The goal beats all others.
#[inline(always)]
fn rate_children(
    evaluation: &Evaluation,
    board: &[Piece],
    node: Node,
    score: i32,
    back: usize,
    moves_left: usize,
) -> [i32; 4] {
    let (blank, mut scores) = (usize::from(node.blank), [BARRED; 4]);
    let exits = &evaluation.near[blank][..4];
    let is_open = |way: usize| way != back && usize::from(exits[way]) + 1 < board.len();
    let mut ways = (0..4).fold(0, |ways, way| ways | u32::from(is_open(way)) << way);
    while ways != 0 {
        let way = ways.trailing_zeros() as usize % 4;
        ways &= ways - 1;
        let (gain, steps) = evaluation.change(board, blank, way, exits[way].into());
        let distance = node.distance.wrapping_add_signed(steps) as usize;
        let score = if distance == 0 { i32::MIN } else { score + gain };
        scores[way] = if distance < moves_left { score } else { BARRED };
    }
    scores
}

/// Empties `items`, and makes room for `count` without copying or doubling.
fn refill<T>(items: &mut Vec<T>, count: usize) {
    items.clear();
    if items.capacity() < count {
        *items = Vec::new();
        items.reserve_exact(count + count / 5);
    }
}

fn nth_set_bit(words: &[u64], mut n: usize) -> usize {
    for (place, &word) in words.iter().enumerate() {
        match n.checked_sub(word.count_ones() as usize) {
            Some(rest) => n = rest,
            None => return 64 * place + (0..n).fold(word, |word, _| word & (word - 1)).trailing_zeros() as usize,
        }
    }
    unreachable!("every board was kept")
}

//! The puzzle and its searches, written as plainly as can be.

use std::collections::{BTreeMap, HashMap, VecDeque};

use taquin::Board;

pub type Tiles = Vec<u16>;

/// The boards one move away, in the order UDLR, with the move's letter.
pub fn neighbours(tiles: &[u16], width: usize) -> Vec<(char, Tiles)> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let (row, column, height) = ((blank / width) as isize, (blank % width) as isize, (tiles.len() / width) as isize);
    let cells = [('U', row - 1, column), ('D', row + 1, column), ('L', row, column - 1), ('R', row, column + 1)];
    let inside = cells
        .into_iter()
        .filter(|&(_, row, column)| (0..height).contains(&row) && (0..width as isize).contains(&column));
    let swapped = |(letter, row, column): (char, isize, isize)| {
        let mut next = tiles.to_vec();
        next.swap(blank, row as usize * width + column as usize);
        (letter, next)
    };
    inside.map(swapped).collect()
}

/// Every board within `radius` moves of `goal`, with its distance, nearest first.
pub fn distances(goal: &Board, radius: usize) -> Vec<(Tiles, usize)> {
    let mut known = HashMap::from([(goal.tiles().to_vec(), 0)]);
    let (mut queue, mut all) = (VecDeque::from([(goal.tiles().to_vec(), 0)]), Vec::new());
    while let Some((tiles, distance)) = queue.pop_front() {
        for (_, next) in neighbours(&tiles, goal.size().width()) {
            if distance < radius && !known.contains_key(&next) {
                known.insert(next.clone(), distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
        all.push((tiles, distance));
    }
    all
}

pub fn whole(goal: &Board) -> Vec<(Tiles, usize)> {
    distances(goal, usize::MAX)
}

/// Where a walk from `goal` ends that never steps back, and otherwise turns as a fixed sequence says.
pub fn wander(goal: &Board, moves: usize) -> Tiles {
    let (mut before, mut tiles) = (Vec::new(), goal.tiles().to_vec());
    for step in 0..moves {
        let mut ahead = neighbours(&tiles, goal.size().width());
        ahead.retain(|(_, next)| *next != before);
        before = std::mem::replace(&mut tiles, ahead[(step * step * 7 + goal.blank()) % 11 % ahead.len()].1.clone());
    }
    tiles
}

pub fn manhattan(tiles: &[u16], goal: &Board) -> usize {
    let width = goal.size().width();
    let distance = |cell: usize| {
        let home = goal.tiles().iter().position(|&tile| tile == tiles[cell]).unwrap();
        (cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width)
    };
    (0..tiles.len()).filter(|&cell| tiles[cell] != 0).map(distance).sum()
}

/// The length, and the nodes expanded, generated and most waiting, of A* with f = `factors.0` g + `factors.1` h.
/// `ties` orders nodes of equal f, given h and the time of arrival.
pub fn astar(
    start: &[u16],
    goal: &Board,
    factors: (usize, usize),
    ties: fn(isize, isize) -> (isize, isize),
) -> [usize; 4] {
    let key = |tiles: &[u16], g: usize, time: usize| {
        let h = manhattan(tiles, goal);
        (factors.0 * g + factors.1 * h, ties(h as isize, time as isize))
    };
    let mut open = BTreeMap::from([(key(start, 0, 0), (start.to_vec(), 0, Vec::new()))]);
    let mut seen = HashMap::from([(start.to_vec(), (0, key(start, 0, 0)))]);
    let (mut expanded, mut generated, mut most) = (0, 0, 1);
    loop {
        let (_, (tiles, g, parent)) = open.pop_first().unwrap();
        if tiles == goal.tiles() {
            return [g, expanded, generated, most];
        }
        expanded += 1;
        for (_, child) in neighbours(&tiles, goal.size().width()).into_iter().filter(|(_, child)| *child != parent) {
            generated += 1;
            if seen
                .get(&child)
                .is_none_or(|(old_g, old_key)| factors.0 > 0 && g + 1 < *old_g && open.remove(old_key).is_some())
            {
                seen.insert(child.clone(), (g + 1, key(&child, g + 1, generated)));
                open.insert(key(&child, g + 1, generated), (child, g + 1, tiles.clone()));
            }
        }
        most = most.max(open.len());
    }
}

/// The length, and the nodes expanded and generated, of recursive IDA* with f = `factors.0` g + `factors.1` h.
pub fn idastar(start: &[u16], goal: &Board, factors: (usize, usize)) -> [usize; 3] {
    struct Round<'a>(&'a Board, (usize, usize), usize, usize, [usize; 2]);
    fn visit(round: &mut Round, tiles: &[u16], parent: &[u16], g: usize) -> Option<usize> {
        let Round(goal, factors, bound, next_bound, counts) = round;
        let f = factors.0 * g + factors.1 * manhattan(tiles, goal);
        if f > *bound {
            *next_bound = f.min(*next_bound);
            return None;
        } else if tiles == goal.tiles() {
            return Some(g);
        }
        let children: Vec<_> =
            neighbours(tiles, goal.size().width()).into_iter().filter(|(_, child)| child != parent).collect();
        *counts = [counts[0] + 1, counts[1] + children.len()];
        children.iter().find_map(|(_, child)| visit(round, child, tiles, g + 1))
    }
    let mut round = Round(goal, factors, factors.1 * manhattan(start, goal), usize::MAX, [0, 0]);
    loop {
        if let Some(length) = visit(&mut round, start, &[], 0) {
            return [length, round.4[0], round.4[1]];
        }
        (round.2, round.3) = (round.3, usize::MAX);
    }
}

use std::collections::HashSet;

use strum::VariantArray;

use super::{Heuristic, Slide};
use crate::{Board, Cache, Limits, Move, Solver};

/// Walks the whole puzzle. Admissibility is tested from outside, against a breadth-first search of its own.
#[test]
fn the_incremental_value_is_the_fresh_one_after_every_move() {
    let solver = Solver::new(Cache::none(), None);
    let goals = [
        "1 2 3/4 5 6/7 8 0",
        "1 0 2/3 4 5/6 7 8",
        "1 2 3/8 0 4/7 6 5",
        "1 2 3 4/5 6 7 0",
        "1 0 2 3/4 5 6 7",
        "1 2/0 3",
    ];
    for goal in goals.map(|goal| goal.parse::<Board>().unwrap()) {
        let watch = solver.watch(Limits::default(), 1);
        let estimators: Vec<_> =
            Heuristic::VARIANTS.iter().map(|&name| solver.estimator(name, &goal, &watch).unwrap()).collect();
        let values =
            |board: &Board| estimators.iter().map(|estimator| estimator.estimate(board.tiles())).collect::<Vec<_>>();
        assert!(values(&goal).iter().all(|&value| value == 0));
        let (mut seen, mut stack) = (HashSet::from([goal.clone()]), vec![goal]);
        while let Some(board) = stack.pop() {
            let fresh = values(&board);
            for way in Move::ALL {
                // The move from `before` to `board`.
                let mut before = board.clone();
                let Some(tile) = before.slide(way) else { continue };
                let slide = Slide { tile, from: board.blank(), to: before.blank() };
                for ((estimator, old), &new) in estimators.iter().zip(values(&before)).zip(&fresh) {
                    assert_eq!(estimator.after(old, slide, board.tiles()), new, "{before} to {board}");
                }
                if seen.insert(before.clone()) {
                    stack.push(before);
                }
            }
        }
    }
}

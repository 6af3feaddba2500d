use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{MAX_CELLS, MAX_SHELF_CELLS, Plan, sample::sample};
use crate::{
    Cache, Goal, Limits, Puzzle, Size,
    counts::Counts,
    platform::{Threads, Watch},
    tables::{Partition, Store, catalogue},
};

/// A board of 57 moves, a plan for it, and the nodes of its round 53 when each call may have `nodes`.
fn round(nodes: u64, threads: usize) -> (Puzzle, Plan, Store, u64) {
    let goal: Goal = "blank-first".parse().unwrap();
    let puzzle = Puzzle::new("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3".parse().unwrap(), &goal).unwrap();
    let plan = Plan { partitions: Partition::pair(puzzle.size(), 0, 4), automaton_effort: 12 };
    let store = Store::new(Cache::none(), Threads::new(threads.try_into().ok()));
    let (mut paths, mut total) = (vec![Vec::new()], 0);
    while !paths.is_empty() {
        let watch = Watch::start(Limits { nodes: Some(nodes), ..Limits::default() }, &(), 1);
        let mut counts = Counts::default();
        assert!(!matches!(plan.search(&puzzle, 53, &mut paths, &store, &watch, &mut counts), Ok(Some(_))));
        total += counts.expanded;
    }
    (puzzle, plan, store, total)
}

#[test]
fn a_round_that_is_stopped_and_resumed_expands_each_node_once() {
    let (.., whole) = round(u64::MAX, 1);
    assert!(whole > 30_000);
    for (nodes, threads) in [(777, 1), (10_000, 3)] {
        assert_eq!(round(nodes, threads).3, whole);
    }
}

#[test]
fn the_mean_of_many_samples_is_the_size_of_the_round() {
    let (puzzle, plan, store, whole) = round(u64::MAX, 1);
    let guide = plan.prepare(puzzle.size(), 0, &store, &Watch::start(Limits::default(), &(), 1)).unwrap();
    let (root, mut random) = (guide.root(&puzzle.homes(), puzzle.start().blank()), ChaCha8Rng::seed_from_u64(1));
    let mean = (0..1000).map(|_| sample(&guide, &root, 53, &mut random)).sum::<f64>() / 1000.0;
    assert!((0.96..1.04).contains(&(mean / whole as f64)), "{mean} against {whole}");
}

#[test]
fn every_goal_has_partitions_that_cover_each_tile_once() {
    let sides = (2..=12).flat_map(|width| (2..=12).map(move |height| Size::new(width, height).unwrap()));
    for size in sides.filter(|size| (MAX_CELLS + 1..=MAX_SHELF_CELLS).contains(&size.cells())) {
        for blank in 0..size.cells() {
            let partitions = catalogue(size, blank, 4);
            assert!(!partitions.is_empty(), "{size} with the blank on {blank}");
            for (_, Partition(sets)) in partitions {
                assert_eq!(sets.iter().map(|set| set.count_ones() as usize).sum::<usize>(), size.cells() - 1);
                assert_eq!(sets.iter().fold(1 << blank, |all, set| all | set), (1 << size.cells()) - 1);
            }
        }
    }
}

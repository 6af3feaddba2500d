use std::{ops::ControlFlow, time::Duration};

use taquin::{
    Algorithm, Answer, Cache, Heuristic, Limit, Limits, NamedGoal, Options, Puzzle, Solver, Status, lab::Scrambler,
    notation::Record,
};

use crate::{SOLVER, goal_with_blank, named, oracle, pair, puzzle, solve};

fn shortest(solver: &Solver, puzzle: &Puzzle) -> usize {
    let report = solver.solve(puzzle, &Options::default()).unwrap();
    assert!(report.is_optimal());
    report.length().unwrap()
}

#[test]
fn it_agrees_with_breadth_first_search_on_every_eight_puzzle() {
    for goal in [8, 1, 4].map(|cell| goal_with_blank("3x3", cell)) {
        let all = oracle::whole(&goal);
        assert_eq!(all.len(), 181_440);
        all.iter()
            .for_each(|(tiles, distance)| assert_eq!(shortest(&SOLVER, &pair(tiles, &goal)), *distance, "{tiles:?}"));
    }
}

/// A solver that may use no more memory than the smallest tables need has to search, and never reads an exact table.
#[test]
fn the_smallest_tables_give_the_same_lengths_for_every_blank_of_every_small_shape() {
    let (solver, limits) = (Solver::new(Cache::none(), None), Limits { memory: Some(1), ..Limits::default() });
    for (size, cells, stride) in
        [("2x2", 4, 1), ("3x2", 6, 1), ("2x3", 6, 1), ("4x2", 8, 13), ("2x4", 8, 13), ("3x3", 9, 97)]
    {
        for goal in (0..cells).map(|cell| goal_with_blank(size, cell)) {
            for (tiles, distance) in oracle::whole(&goal).iter().rev().step_by(stride) {
                let report = solver.solve(&pair(tiles, &goal), &Options { limits, ..Options::default() }).unwrap();
                assert_eq!(report.length(), Some(*distance), "{tiles:?} to {goal}");
            }
        }
    }
}

#[test]
fn it_agrees_with_breadth_first_search_on_the_five_by_two_puzzle() {
    let goal = goal_with_blank("5x2", 7);
    for (tiles, distance) in oracle::whole(&goal).iter().rev().step_by(199) {
        assert_eq!(shortest(&SOLVER, &pair(tiles, &goal)), *distance, "{tiles:?}");
    }
}

#[test]
fn it_agrees_with_table_free_idastar_for_every_blank_of_every_larger_shape() {
    let textbook = Options { heuristic: Some(Heuristic::LinearConflict), ..named(Algorithm::Idastar) };
    for (size, cells) in [
        ("4x3", 12),
        ("3x4", 12),
        ("2x6", 12),
        ("7x2", 14),
        ("3x5", 15),
        ("5x3", 15),
        ("2x8", 16),
        ("8x2", 16),
        ("4x4", 16),
    ] {
        for goal in (0..cells).map(|cell| goal_with_blank(size, cell)) {
            let puzzle = pair(&oracle::wander(&goal, 34), &goal);
            assert_eq!(Some(shortest(&SOLVER, &puzzle)), solve(&puzzle, textbook).length(), "{puzzle:?}");
        }
    }
}

#[test]
fn the_strongest_tables_agree_with_the_weaker_on_any_number_of_threads() {
    let (strong, weak) = (Solver::new(Cache::none(), 3.try_into().ok()), Solver::new(Cache::none(), 1.try_into().ok()));
    let modest = Options { limits: Limits { memory: Some(20_000_000), ..Limits::default() }, ..Options::default() };
    for goal in
        [("4x4", 15), ("4x4", 7), ("4x4", 9), ("4x3", 5), ("7x2", 3)].map(|(size, cell)| goal_with_blank(size, cell))
    {
        strong.build_tables(&goal).unwrap();
        let mut scrambler = Scrambler::new(goal.clone(), 3);
        for puzzle in (0..8).map(|_| pair(scrambler.uniform().tiles(), &goal)) {
            assert_eq!(Some(shortest(&strong, &puzzle)), weak.solve(&puzzle, &modest).unwrap().length());
        }
    }
    // Published lengths: Rosetta Code's two boards.
    assert_eq!(shortest(&strong, &puzzle("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", "blank-last")), 52);
    assert_eq!(shortest(&strong, &puzzle("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", "blank-last")), 80);
}

#[test]
fn solvability_is_decided_against_the_goal() {
    let length = |start, goal| solve(&puzzle(start, goal), Options::default()).length();
    assert_eq!(length("1 8 7/4 3 2/6 5 _", "snail"), Some(24));
    let report = solve(&puzzle("1 8 7/4 3 2/6 5 _", "blank-last"), Options::default());
    assert_eq!((&report.status, report.counts.expanded), (&Status::Unsolvable, 0));
    assert!(report.reason().unwrap().contains("--goal snail"));
    assert_eq!(length("1 2 3 4/5 6 7 8/9 10 11 _/13 14 15 12", "blank-last"), Some(1));
    assert_eq!(length("2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 _", "blank-last"), None);
    assert_eq!(length("1 2 3/_ 4 5", "blank-last"), Some(2));
    assert_eq!(length("1 2/3 _/4 5", "blank-last"), None);
    assert_eq!(NamedGoal::Snail.board("4x3".parse().unwrap()).to_string(), "1 2 3 4/10 11 0 5/9 8 7 6");
}

#[test]
fn a_board_is_solvable_if_it_is_reached_and_not_if_two_tiles_are_swapped() {
    for goal in
        [goal_with_blank("3x2", 1), goal_with_blank("2x3", 4), goal_with_blank("4x2", 2), goal_with_blank("2x4", 7)]
    {
        for (tiles, _) in oracle::whole(&goal) {
            let swapped: Vec<u16> =
                tiles.iter().map(|&tile| if tile == 1 || tile == 2 { 3 - tile } else { tile }).collect();
            assert!(pair(&tiles, &goal).is_solvable() && !pair(&swapped, &goal).is_solvable());
        }
    }
}

#[test]
fn a_limit_stops_it_with_a_true_lower_bound() {
    let (hard, solver) =
        (puzzle("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", "blank-last"), Solver::new(Cache::none(), None));
    let none = Limits::default();
    let cases = [
        (Limits { nodes: Some(50_000), ..none }, Limit::Nodes),
        (Limits { time: Some(Duration::from_millis(5)), ..none }, Limit::Time),
        (Limits { depth: Some(60), ..none }, Limit::Depth),
    ];
    for (limits, limit) in cases {
        let report = solver.solve(&hard, &Options { limits, ..Options::default() }).unwrap();
        assert_eq!(report.status, Status::Stopped { limit, walk: Vec::new() });
        assert!((58..=80).contains(&report.lower_bound) && report.counts.expanded <= limits.nodes.unwrap_or(u64::MAX));
    }
}

#[test]
fn a_batch_keeps_its_order_and_can_be_stopped() {
    let goal = goal_with_blank("3x3", 8);
    let all = oracle::distances(&goal, 21);
    let records: Vec<_> =
        all.iter().map(|(tiles, _)| Record { line: 0, id: None, puzzle: Ok(pair(tiles, &goal)) }).collect();
    let (solver, mut lengths) = (Solver::new(Cache::none(), 4.try_into().ok()), Vec::new());
    let collect = |page: &mut Vec<_>, answer: Answer| page.push(answer.result.unwrap().length().unwrap());
    let endless = records.into_iter().cycle();
    let deliver = |page| {
        lengths.extend(page);
        if lengths.len() < all.len() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    solver.solve_batch(endless, &Options::default(), collect, deliver).unwrap();
    assert!(all.iter().map(|(_, distance)| distance).eq(&lengths[..all.len()]));
}

use strum::VariantArray;
use taquin::{
    Algorithm::*, GoalTest, Heuristic, Limit, Limits, Options, Report, Status, TieBreak, Weight, lab::Scrambler,
    notation::letters,
};

use crate::{SOLVER, goal_with_blank, named, oracle, pair, puzzle, solve};

fn limited(options: Options, limits: Limits) -> Options {
    Options { limits, ..options }
}

fn within(depth: usize) -> Limits {
    Limits { depth: Some(depth as u32), ..Limits::default() }
}

fn figures(report: &Report) -> [usize; 4] {
    [
        report.length().unwrap(),
        report.counts.expanded as usize,
        report.counts.generated as usize,
        report.counts.max_frontier as usize,
    ]
}

#[test]
fn the_course_board_has_its_known_counts() {
    let heuristics = [Heuristic::Zero, Heuristic::Blank, Heuristic::Misplaced, Heuristic::Manhattan];
    let reports = heuristics.map(|heuristic| {
        solve(&puzzle("8 1 3/4 0 2/7 6 5", "blank-last"), Options { heuristic: Some(heuristic), ..Options::default() })
    });
    assert_eq!(
        reports.map(|report| (report.length(), report.counts.expanded)),
        [5545, 1704, 206, 43].map(|count| (Some(14), count))
    );

    let report = solve(&puzzle("1 2 3/0 5 6/4 7 8", "blank-last"), named(Astar));
    assert_eq!(
        (letters(report.moves().unwrap()).as_str(), figures(&report), report.counts.max_depth),
        ("DRR", [3, 3, 6, 4], 3)
    );
}

#[test]
fn astar_takes_a_cheaper_path_to_a_waiting_node() {
    assert_eq!(solve(&puzzle("3,1,2,7,5,6,8,4,0", "blank-first"), named(Astar)).length(), Some(14));
}

/// The counts are those published with ColumbiaX CSMM.101x.
#[test]
fn breadth_and_depth_first_search_have_the_published_counts() {
    let board = puzzle("6,1,8,4,0,2,7,3,5", "blank-first");
    let counts = [Bfs, Dfs]
        .map(|algorithm| solve(&board, named(algorithm)))
        .map(|report| (report.length().unwrap(), report.counts.expanded, report.counts.max_depth));
    assert_eq!(counts, [(20, 54_094, 21), (46_142, 51_015, 46_142)]);
}

/// The sizes cover each way in which boards are packed.
#[test]
fn best_first_search_and_idastar_count_as_plain_ones_do() {
    type Key = fn(isize, isize) -> (isize, isize);
    let ties: [(_, Key); 3] = [
        (TieBreak::LowH, |h, time| (h, -time)),
        (TieBreak::Newest, |_, time| (0, -time)),
        (TieBreak::Oldest, |_, time| (0, time)),
    ];
    for (size, blank, depth) in [("3x3", 4, 22), ("4x2", 0, 24), ("4x4", 15, 24), ("5x4", 7, 16), ("6x6", 14, 14)] {
        let goal = goal_with_blank(size, blank);
        let mut scrambler = Scrambler::new(goal.clone(), 5);
        for start in (0..6).map(|_| scrambler.at_depth(depth, &SOLVER).unwrap()) {
            let run = |options| figures(&solve(&pair(start.tiles(), &goal), options));
            for (weight, factors) in [(1.0, (1, 1)), (1.5, (2, 3)), (0.75, (4, 3))]
                .map(|(weight, factors)| (Weight::new(weight).ok(), factors))
            {
                for (tie_break, order) in ties {
                    assert_eq!(
                        run(Options { weight, tie_break, ..named(Astar) }),
                        oracle::astar(start.tiles(), &goal, factors, order),
                        "{start}"
                    );
                }
                assert_eq!(
                    run(Options { weight, ..named(Idastar) })[..3],
                    oracle::idastar(start.tiles(), &goal, factors),
                    "{start}"
                );
            }
            if goal.size().cells() <= 9 {
                assert_eq!(run(named(Greedy)), oracle::astar(start.tiles(), &goal, (0, 1), ties[0].1), "{start}");
            }
        }
    }
}

#[test]
fn every_careful_search_finds_the_shortest_length_and_none_within_less() {
    let informed = Heuristic::VARIANTS.iter().flat_map(|&heuristic| {
        [Astar, Idastar].map(|algorithm| Options { heuristic: Some(heuristic), ..named(algorithm) })
    });
    let early = Options { goal_test: GoalTest::OnGenerate, move_order: "RLDU".parse().unwrap(), ..named(Bfs) };
    let methods: Vec<_> =
        [Auto, Bfs, Iddfs, Bidirectional].map(named).into_iter().chain([early]).chain(informed).collect();
    for goal in [goal_with_blank("3x2", 4), goal_with_blank("3x3", 4), goal_with_blank("4x4", 2)] {
        let near = oracle::distances(&goal, if goal.size().cells() == 6 { 99 } else { 11 });
        for (tiles, distance) in near.iter().step_by(near.len() / 60) {
            for &options in &methods {
                let report = solve(&pair(tiles, &goal), limited(options, within(*distance)));
                assert!(report.is_optimal() && report.length() == Some(*distance), "{tiles:?} {}", report.rules);
                if *distance > 0 {
                    let report = solve(&pair(tiles, &goal), limited(options, within(distance - 1)));
                    assert_eq!(report.status, Status::Stopped { limit: Limit::Depth, walk: Vec::new() });
                    assert!(report.lower_bound as usize <= *distance, "{tiles:?} {}", report.rules);
                }
            }
        }
    }
}

#[test]
fn depth_first_search_solves_every_board_within_its_limit() {
    for (goal, radius) in [(goal_with_blank("3x2", 5), 21), (goal_with_blank("3x3", 8), 13)] {
        for (tiles, distance) in oracle::distances(&goal, radius) {
            for limit in [distance, radius] {
                let length = solve(&pair(&tiles, &goal), limited(named(Dfs), within(limit))).length();
                assert!(length.is_some_and(|length| length <= limit), "{tiles:?} within {limit}");
            }
        }
    }
}

#[test]
fn depth_first_search_survives_a_very_long_path() {
    let goal = goal_with_blank("5x2", 9);
    let mut scrambler = Scrambler::new(goal.clone(), 1);
    assert!((0..40).any(|_| solve(&pair(scrambler.uniform().tiles(), &goal), named(Dfs)).length().unwrap() > 100_000));
}

#[test]
fn iterative_deepening_leaves_the_nodes_at_its_bound_unexpanded() {
    // Bound 1 expands the root. Bound 2 expands the root and its first child, the move up, and then the move down.
    let report = solve(&puzzle("1 2 3/4 0 6/7 5 8", "blank-last"), named(Iddfs));
    assert_eq!(figures(&report)[..3], [2, 1 + 3, 4 + 4 + 2 + 2]);
}

#[test]
fn hill_climbing_takes_a_best_neighbour_gives_up_and_repeats_from_its_seed() {
    let board = puzzle("8 6 7/2 5 4/3 0 1", "blank-last");
    let walk = |seed, limits| match solve(&board, Options { seed: Some(seed), limits, ..named(HillClimb) }).status {
        Status::Stopped { limit: Limit::Depth, walk } => letters(&walk),
        other => panic!("{other:?}"),
    };
    let first = walk(1, Limits::default());
    assert_eq!((first.len(), walk(1, within(7)).as_str()), (100, &first[..7]));
    assert!((2..9).any(|seed| walk(seed, Limits::default()) != first));
    first.chars().fold(board.start().tiles().to_vec(), |tiles, letter| {
        let mut all = oracle::neighbours(&tiles, 3);
        let lowest = all.iter().map(|(_, next)| oracle::manhattan(next, board.goal())).min();
        let (_, next) = all.remove(all.iter().position(|(way, _)| *way == letter).unwrap());
        assert_eq!(Some(oracle::manhattan(&next, board.goal())), lowest);
        next
    });
}

#[test]
fn limits_stop_each_algorithm_with_its_counts() {
    let hard = puzzle("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", "blank-last");
    for algorithm in [Astar, Bfs, Dfs, Iddfs, Idastar, Greedy, HillClimb, Bidirectional] {
        let report = solve(&hard, limited(named(algorithm), Limits { nodes: Some(57), ..Limits::default() }));
        assert!(
            matches!(report.status, Status::Stopped { limit: Limit::Nodes, .. }) && report.counts.expanded == 57,
            "{algorithm}"
        );
    }
    for algorithm in [Astar, Bfs, Dfs, Bidirectional] {
        let report = solve(&hard, limited(named(algorithm), Limits { memory: Some(10_000_000), ..Limits::default() }));
        assert!(matches!(report.status, Status::Stopped { limit: Limit::Memory, .. }), "{algorithm}");
        assert!((5_000_000..10_300_000).contains(&report.counts.memory), "{algorithm}: {}", report.counts.memory);
    }
}

#[test]
fn options_that_contradict_each_other_are_refused() {
    let weight = Weight::new(2.0).ok();
    let refused = [
        (Options { optimal: true, ..named(Greedy) }, "greedy cannot"),
        (Options { optimal: true, weight, ..named(Astar) }, "a weight above 1"),
        (Options { weight, ..named(Bfs) }, "--weight is for"),
        (Options { goal_test: GoalTest::OnGenerate, ..named(Astar) }, "on-generate is for"),
    ];
    refused.iter().for_each(|(options, cause)| assert!(options.rules().unwrap_err().to_string().contains(cause)));
}

/// A limit on memory takes the search off the 8-puzzle's own loop, and changes nothing else.
#[test]
fn breadth_first_search_on_the_eight_puzzle_has_the_counts_of_the_general_search() {
    let goal = crate::goal_with_blank("3x3", 4);
    let mut scrambler = taquin::lab::Scrambler::new(goal.clone(), 1);
    for turn in 0..24 {
        let puzzle = puzzle(&scrambler.uniform().to_string(), &goal.to_string());
        let mut options = Options { move_order: ["UDLR", "RULD"][turn % 2].parse().unwrap(), ..named(Bfs) };
        options.limits.nodes = (turn > 8).then_some(turn as u64);
        let [own, general] = [None, Some(1 << 30)].map(|memory| {
            options.limits.memory = memory;
            let taquin::Report { status, lower_bound, counts: c, .. } = solve(&puzzle, options);
            (status, lower_bound, c.expanded, c.generated, c.max_frontier, c.max_depth, c.stored)
        });
        assert_eq!(own, general, "{}", puzzle.start());
    }
}

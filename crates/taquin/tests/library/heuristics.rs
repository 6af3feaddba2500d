use std::collections::HashMap;

use taquin::{Board, Heuristic, Limits, Options, Weight};

use crate::{SOLVER, goal_with_blank, oracle, pair, puzzle};

const ALL: [&str; 8] =
    ["zero", "blank", "misplaced", "gaschnig", "manhattan", "linear-conflict", "walking-distance", "pattern"];

fn value(start: &str, goal: &str, name: &str) -> u32 {
    let explanation = SOLVER.explain(&puzzle(start, goal));
    explanation.heuristics.into_iter().find(|(heuristic, _)| heuristic.to_string() == name).unwrap().1.unwrap().value
}

fn audit(goal: &Board, name: &str, weight: f64) -> taquin::lab::Audit {
    SOLVER
        .census(goal, Some((name.parse().unwrap(), Weight::new(weight).unwrap())), Limits::default())
        .unwrap()
        .audit
        .unwrap()
}

#[test]
fn known_values() {
    assert_eq!(
        ["zero", "blank", "misplaced", "manhattan"].map(|name| value("8 1 3/4 0 2/7 6 5", "blank-last", name)),
        [0, 2, 5, 10]
    );
    assert_eq!(value("1 _ 2/3 4 5/6 7 8", "blank-first", "misplaced"), 1);
    let conflicts = |start| value(start, "blank-last", "linear-conflict") - value(start, "blank-last", "manhattan");
    assert_eq!(conflicts("3 1 2/4 5 6/7 8 _"), 2);
    assert_eq!(conflicts("2 1 4 3/5 6 7 _"), 4);
    assert_eq!(value("_ 8 7/6 5 4/3 2 1", "blank-last", "manhattan"), 20);
    assert!(value("_ 8 7/6 5 4/3 2 1", "blank-last", "linear-conflict") <= 28);
}

#[test]
fn sums_over_the_whole_eight_puzzle() {
    let sums = ["manhattan", "linear-conflict", "walking-distance", "gaschnig"]
        .map(|name| audit(&goal_with_blank("3x3", 8), name, 1.0).sum as u64);
    assert_eq!(sums, [2_540_160, 2_743_200, 2_845_584, 1_461_168]);
}

#[test]
fn each_is_admissible_and_consistent_on_whole_puzzles_and_its_working_adds_up() {
    for goal in [("3x3", 8), ("3x3", 1), ("3x3", 4), ("4x2", 7), ("4x2", 1), ("3x2", 1)]
        .map(|(size, cell)| goal_with_blank(size, cell))
    {
        let mut values = HashMap::new();
        for (tiles, distance) in oracle::whole(&goal) {
            let workings =
                SOLVER.explain(&pair(&tiles, &goal)).heuristics.into_iter().map(|(_, working)| working.unwrap());
            let here: Vec<u32> = workings
                .inspect(|working| assert_eq!(working.value, working.terms.iter().map(|term| term.value).sum::<u32>()))
                .map(|working| working.value)
                .collect();
            assert!(
                here.len() == ALL.len() && here.iter().all(|&value| value as usize <= distance),
                "{tiles:?}: {here:?}"
            );
            assert_eq!(here[4] as usize, oracle::manhattan(&tiles, &goal));
            for there in oracle::neighbours(&tiles, goal.size().width()).iter().filter_map(|(_, next)| values.get(next))
            {
                assert!(here.iter().zip(there as &Vec<u32>).all(|(a, b)| a.abs_diff(*b) <= 1), "{tiles:?}");
            }
            values.insert(tiles, here);
        }
        assert!(ALL.iter().map(|name| audit(&goal, name, 1.0)).all(|audit| audit.admissible && audit.consistent));
    }
}

#[test]
fn an_audit_counts_the_overestimates_and_shows_the_smallest() {
    let goal = goal_with_blank("4x2", 7);
    let mut over: Vec<_> = oracle::whole(&goal)
        .into_iter()
        .filter(|(tiles, distance)| 3 * oracle::manhattan(tiles, &goal) > 2 * distance)
        .collect();
    over.sort_by_key(|(tiles, distance)| (*distance, tiles.clone()));
    let found = audit(&goal, "manhattan", 1.5);
    assert!(!found.admissible && !found.consistent);
    assert_eq!(found.overestimated, over.len() as u64);
    assert_eq!(found.overestimate.unwrap().board.tiles(), over[0].0);
    assert_eq!(found.inconsistency.unwrap().next, goal);
}

#[test]
fn one_that_does_not_fit_says_so() {
    let goal = goal_with_blank("5x5", 24);
    for heuristic in [Heuristic::WalkingDistance, Heuristic::Pattern] {
        let error = SOLVER
            .solve(&pair(goal.tiles(), &goal), &Options { heuristic: Some(heuristic), ..Options::default() })
            .unwrap_err();
        assert!(error.to_string().contains(&format!("{heuristic} does not fit a 5x5 board")));
    }
}

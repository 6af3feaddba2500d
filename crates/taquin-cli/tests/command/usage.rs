use serde_json::json;

use crate::{COURSE, HARDEST, Run, command, run};

#[test]
fn json_has_the_documented_keys() {
    let mut row = run(&["solve", "1 2 3/0 5 6/4 7 8", "--heuristic", "manhattan", "--format", "json"]).json().remove(0);
    assert!(row["seconds"].take().is_f64());
    let expected = json!({"board": [1,2,3,0,5,6,4,7,8], "goal": [1,2,3,4,5,6,7,8,0], "width": 3, "height": 3, "status": "solved", "moves": "DRR",
        "length": 3, "optimal": true, "lower_bound": 3, "algorithm": "astar", "heuristic": "manhattan", "expanded": 3, "generated": 6,
        "max_frontier": 4, "max_depth": 3, "seconds": null, "stored": 7, "move_order": "UDLR", "tie_break": "low-h"});
    assert_eq!(row, expected);
}

#[test]
fn arguments_make_one_board_or_many() {
    let lengths = |arguments: &[&str]| {
        let rows = run(&[&["solve", "--format", "json"], arguments].concat()).json();
        rows.iter().map(|row| row["length"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(lengths(&["8", "1", "3", "4", "-", "2", "7", "6", "5"]), [14]);
    assert_eq!(lengths(&["1 2 3", "0 4 5"]), [2]);
    assert_eq!(lengths(&["813402765", "1 2 3/0 5 6/4 7 8"]), [14, 3]);
    assert_eq!(lengths(&["- 1 3/4 2 5/7 8 6"]), [4]);
    assert_eq!(lengths(&["1", "2", "3", "0", "4", "5", "--size", "3x2"]), [2]);
}

#[test]
fn text_shows_the_moves_in_each_style_and_the_steps() {
    let text = |style| run(&["solve", "1 2 3/0 5 6/4 7 8", "--moves", style, "--steps"]).out;
    assert!(
        text("blank").contains(": DRR\n") && text("tile").contains(": ULL\n") && text("numbers").contains(": 4 7 8\n")
    );
    assert!(["Goal (blank-last)", "[4] 5  6", "7 [8] _"].iter().all(|part| text("blank").contains(part)));
    let long = run(&["solve", COURSE, "--algorithm", "dfs"]).out;
    assert!(long.len() < 1000 && long.contains("--all-moves"));
    let walk = run(&["solve", COURSE, "--algorithm", "hill-climb", "--seed", "1"]);
    assert!(
        walk.code == 3 && ["gave up after 100 moves", "Walk (", "seed 1"].iter().all(|part| walk.out.contains(part))
    );
}

#[test]
fn the_gravest_outcome_sets_the_exit_code_and_no_line_is_lost() {
    let boards = [COURSE, "2 1 3/4 5 6/7 8 0", HARDEST, "1 2 3/4 5 5/7 8 0"];
    for (count, code) in [(1, 0), (2, 1), (3, 3), (4, 2)] {
        let run = Run::of(
            command(&["solve", "-", "--format", "json", "--node-limit", "1000"]),
            &(boards[..count].join("\n") + "\n" + COURSE),
        );
        let statuses: Vec<_> = run.json().iter().map(|row| row["status"].as_str().unwrap().to_owned()).collect();
        assert_eq!((run.code, &statuses[count][..]), (code, "solved"));
        assert_eq!(statuses[..count], ["solved", "unsolvable", "limit", "invalid"][..count]);
        assert_eq!(run.errors.contains("standard input, line 4: "), count == 4);
    }
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    let cases: [(&[&str], &str); 7] = [
        (&["solve", "missing.txt"], "missing.txt"),
        (&["solve", COURSE, "--size", "99999"], "from 2 to 256"),
        (&["solve", COURSE, "--goal", "spiral"], "snail"),
        (&["solve", COURSE, "--optimal", "--algorithm", "dfs"], "--optimal"),
        (&["solve", COURSE, "--move-order", "UDLL"], "once each"),
        (&["explain", COURSE, COURSE], "one board"),
        (&["compare", COURSE, "--plot", "boards.txt"], ".svg"),
    ];
    for (arguments, cause) in cases {
        let run = run(arguments);
        assert!(run.code == 2 && run.errors.contains(cause), "{arguments:?}: {}", run.errors);
    }
}

#[test]
fn the_portable_code_searches_the_same_nodes() {
    let counts = |is_portable: bool| {
        let mut command = command(&[
            "solve",
            "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2",
            "--threads",
            "1",
            "--memory",
            "1KB",
            "--format",
            "json",
        ]);
        command.envs(is_portable.then_some(("TAQUIN_PORTABLE", "1")));
        let row = Run::of(command, "").json().remove(0);
        ["length", "moves", "expanded", "generated"].map(|key| row[key].clone())
    };
    assert_eq!(counts(true), counts(false));
    assert_eq!(counts(true)[0], 52);
}

#[test]
fn the_laboratory_speaks_json() {
    let first = |arguments: &[&str]| run(&[arguments, &["--format", "json"]].concat()).json().remove(0);
    let explanation = first(&["explain", COURSE]);
    assert_eq!((&explanation["solvable"], &explanation["heuristics"]["manhattan"]), (&json!(true), &json!(10)));
    assert_eq!(first(&["census", "--size", "2"])["counts"], json!([1, 2, 2, 2, 2, 2, 1]));
    assert_eq!(first(&["compare", COURSE, "--heuristic", "misplaced"])["expanded"], 206);
    let verdict =
        Run::of(command(&["verify", "1 2 3/0 5 6/4 7 8", "--solution", "-", "--format", "json"]), "U D\nD R R\n")
            .json()
            .remove(0);
    assert_eq!([&verdict["valid"], &verdict["length"], &verdict["shortest"]], [&json!(true), &json!(5), &json!(3)]);
    assert_eq!(run(&["verify", COURSE, "--solution", "UU"]).code, 1);

    let events = run(&["trace", COURSE, "--format", "json"]).json();
    let count = |kind: &str| events.iter().filter(|event| event["event"] == kind).count();
    assert_eq!(["root", "expand", "generate", "goal", "result"].map(count), [1, 43, 75, 1, 1]);
}

#[test]
fn generated_boards_can_be_compared_and_plotted() {
    let (folder, boards) =
        (tempfile::tempdir().unwrap(), run(&["generate", "--count", "5", "--depth", "12", "--seed", "4"]).out);
    let plot = folder.path().join("plot.svg");
    let table = Run::of(command(&["compare", "-", "--format", "csv", "--plot", plot.to_str().unwrap()]), &boards).out;
    assert!(table.lines().count() == 8 && table.contains("\n12,astar manhattan,5,1.0,0,12.0,1.0,"), "{table}");
    assert!(std::fs::read_to_string(plot).unwrap().contains("astar manhattan"));
}

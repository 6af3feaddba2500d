//! Public boards and course files against their recorded answers, each from the file as it is.
//!
//! The files are not ours to ship. `TAQUIN_DATA=FOLDER cargo test -- --ignored` runs these tests.

use std::{collections::HashMap, fs, path::PathBuf};

use serde_json::Value;

use crate::run;

fn path(name: &str) -> String {
    PathBuf::from(std::env::var_os("TAQUIN_DATA").expect("TAQUIN_DATA names the data folder"))
        .join(name)
        .to_str()
        .unwrap()
        .into()
}

fn table(name: &str) -> Vec<HashMap<String, String>> {
    let rows: Vec<_> = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .from_path(path(name))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect();
    assert!(!rows.is_empty());
    rows
}

fn solve(arguments: &[&str]) -> Vec<Value> {
    run(&[&["solve", "--format", "json"], arguments].concat()).json()
}

fn check(row: &Value, recorded: &str, name: &str) {
    match recorded {
        "unsolvable" => assert_eq!(row["status"], "unsolvable", "{name}"),
        "solvable" => assert_eq!(row["status"], "solved", "{name}"),
        length => assert!(row["length"] == length.parse::<u64>().unwrap() && row["optimal"] == true, "{name}: {row}"),
    }
}

#[test]
#[ignore = "needs TAQUIN_DATA"]
fn benchmark_sets() {
    for (name, goal) in [
        ("korf100", "blank-first"),
        ("hardest15", "blank-first"),
        ("random15", "blank-first"),
        ("deepcubea15", "blank-last"),
    ] {
        let rows = solve(&[&path(&format!("benchmarks/{name}.txt")), "--goal", goal]);
        let lengths = fs::read_to_string(path(&format!("benchmarks/{name}.lengths"))).unwrap();
        assert_eq!(rows.len(), lengths.lines().count());
        rows.iter().zip(lengths.lines()).for_each(|(row, length)| check(row, length.trim(), name));
    }
}

#[test]
#[ignore = "needs TAQUIN_DATA"]
fn course_files() {
    for course in ["princeton", "school42"] {
        for case in table(&format!("courses/{course}/expected.tsv")) {
            let (file, goal) = (
                path(&format!("courses/{course}/{}", case["file"])),
                case.get("goal").map_or("blank-last", String::as_str),
            );
            // Where no length is recorded, any solution will do. Where one is, a slow machine gets time for the proof.
            let rows =
                solve(&[&file, "--goal", goal, "--time", if case["length"] == "solvable" { "0" } else { "120" }]);
            assert_eq!((rows.len(), rows[0]["width"].to_string()), (1, case["size"].clone()), "{file}");
            check(&rows[0], &case["length"], &file);
        }
    }
    let (rows, cases) = (solve(&[&path("courses/examples.tsv")]), table("courses/examples.tsv"));
    assert_eq!(rows.len(), cases.len());
    rows.iter().zip(cases).for_each(|(row, case)| check(row, &case["length"], &case["name"]));
}

#[test]
#[ignore = "needs TAQUIN_DATA"]
fn published_node_counts() {
    for case in table("courses/columbia.tsv") {
        let row = solve(&[&case["board"], "--goal", "blank-first", "--algorithm", &case["algorithm"]]).remove(0);
        ["length", "expanded", "max_depth"]
            .iter()
            .for_each(|&key| assert_eq!(row[key].to_string(), case[key], "{case:?}"));
    }
}

#[test]
#[ignore = "needs TAQUIN_DATA"]
fn depth_distributions() {
    for case in table("facts/depth-distributions.tsv") {
        let goal = HashMap::from([("corner", "blank-last"), ("edge", "1 0 2/3 4 5/6 7 8"), ("centre", "snail")])
            [&case["goal_blank"][..]];
        let census = run(&["census", "--size", &case["size"], "--goal", goal, "--format", "json"]).json().remove(0);
        assert_eq!(
            census["counts"].to_string(),
            format!("[{}]", case["boards_at_distance_0_1_2_and_so_on"].replace(' ', ","))
        );
    }
}

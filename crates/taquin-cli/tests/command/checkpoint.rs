use std::{fs, process::Stdio};

use serde_json::Value;

use crate::{command, run};

/// Number 38 of Korf and Felner (2002), whose shortest solution has 96 moves.
const BOARD: &str = "10 3 24 12 0 7 8 11 14 21 22 23 2 1 9 17 18 6 20 4 13 15 5 19 16";

#[test]
fn a_killed_proof_resumes_on_other_threads_and_refuses_another_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state");
    let solve = ["solve", "--goal", "blank-first", "--optimal", "-f", "json", "--checkpoint", path.to_str().unwrap()];
    let saved = || serde_json::from_str::<Value>(fs::read_to_string(&path).ok()?.lines().nth(1)?).ok();

    let limited = run(&[&solve[..], &[BOARD, "--node-limit", "100000"]].concat());
    assert_eq!((limited.code, &limited.json()[0]["status"]), (3, &"solved".into()));
    let before = saved();
    let mut victim = command(&[&solve[..], &[BOARD, "--threads", "1"]].concat()).stdout(Stdio::null()).spawn().unwrap();
    while saved() == before {
        std::thread::yield_now();
    }
    victim.kill().unwrap();
    victim.wait().unwrap();

    let (text, other) = (fs::read(&path).unwrap(), run(&[&solve[..], &["1 0 2/3 4 5/6 7 8"]].concat()));
    assert!(other.code == 2 && other.out.is_empty() && other.errors.contains("state is for other boards"));
    assert_eq!(fs::read(&path).unwrap(), text);

    let (kept, resumed) = (saved().unwrap(), run(&[&solve[..], &[BOARD, "--threads", "3"]].concat()));
    let row = resumed.json().remove(0);
    assert_eq!((resumed.code, &row["length"], &row["optimal"]), (0, &96.into(), &true.into()));
    assert!(row["seconds"].as_f64() >= kept["seconds"].as_f64());
}

//! Kills, races, interrupts, closed pipes and limits.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Stdio},
};

use crate::{COURSE, HARDEST, Run, command, run};

fn spawn(arguments: &[&str], cache: &Path) -> Child {
    command(arguments)
        .env("TAQUIN_CACHE", cache)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn run_with(arguments: &[&str], cache: &Path) -> Run {
    let mut command = command(arguments);
    command.env("TAQUIN_CACHE", cache);
    Run::of(command, "")
}

#[test]
fn after_a_kill_in_mid_build_two_processes_build_at_once() {
    let (cache, build) = (tempfile::tempdir().unwrap(), ["tables", "build", "--size", "3x4"]);
    let mut victim = spawn(&build, cache.path());
    let has_begun = || {
        std::fs::read_dir(cache.path())
            .unwrap()
            .any(|entry| entry.unwrap().file_name().to_string_lossy().contains("8tiles"))
    };
    while !has_begun() {
        assert!(victim.try_wait().unwrap().is_none() || has_begun());
    }
    victim.kill().unwrap();
    victim.wait().unwrap();

    for builder in [spawn(&build, cache.path()), spawn(&build, cache.path())] {
        assert!(builder.wait_with_output().unwrap().status.success());
    }
    let check = run_with(&["tables", "verify"], cache.path());
    assert!(check.code == 0 && check.out.contains("8tiles"), "{}", check.out);
    // One of the 18 hardest boards.
    assert_eq!(
        run_with(&["solve", "0 3 2 1/8 7 6 5/4 11 10 9", "--format", "json"], cache.path()).json()[0]["length"],
        53
    );
    assert_eq!(run_with(&["tables", "clear"], cache.path()).code, 0);
    assert_eq!(std::fs::read_dir(cache.path()).unwrap().count(), 0);
}

#[test]
fn a_cache_that_cannot_be_written_is_a_note_to_solve_and_an_error_to_build() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let solved = run_with(&["solve", "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"], file.path());
    assert!(solved.code == 0 && solved.out.contains("52 moves") && solved.errors.contains("could not cache"));
    assert_eq!(run_with(&["tables", "build", "--size", "3"], file.path()).code, 2);
}

#[test]
fn breadth_first_search_stops_at_its_memory_limit_and_says_what_would_work() {
    let run = run(&["solve", HARDEST, "--algorithm", "bfs", "--memory", "30MB"]);
    assert!(
        run.code == 3 && ["memory limit", "--algorithm auto", " expanded, "].iter().all(|part| run.out.contains(part)),
        "{}",
        run.out
    );
}

#[cfg(unix)]
#[test]
fn an_answer_comes_before_the_input_ends_and_an_interrupt_prints_what_is_known() {
    let cache = tempfile::tempdir().unwrap();
    let mut child = spawn(&["solve", "-", "--algorithm", "iddfs", "--format", "json"], cache.path());
    let (mut input, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(input, "{COURSE}\n{HARDEST}").unwrap();
    assert!(lines.next().unwrap().unwrap().contains("\"length\":14"));
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert!(std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success());
    assert!(lines.next().unwrap().unwrap().contains("\"limit\":\"interrupt\""));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let cache = tempfile::tempdir().unwrap();
    let commands: [&[&str]; 12] = [
        &["generate", "--count", "100000000", "--seed", "1"],
        &["generate", "--count", "100000000", "--seed", "1", "--depth", "5"],
        &["solve", COURSE, "--algorithm", "dfs", "--steps"],
        &["solve", COURSE, "--format", "csv"],
        &["explain", COURSE],
        &["compare", COURSE],
        &["trace", COURSE, "--format", "svg"],
        &["verify", COURSE, "--solution", "R"],
        &["census", "--size", "2x3"],
        &["tables", "list"],
        &["completions", "bash"],
        &["--help"],
    ];
    for arguments in commands {
        let (reader, closed) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).env("TAQUIN_CACHE", cache.path()).stdout(closed).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments:?}: {output:?}");
    }
}

#[test]
fn every_command_refuses_what_is_beyond_the_limits() {
    let readers: [&[&str]; 5] =
        [&["solve", "-"], &["explain", "-"], &["compare", "-"], &["trace", "-"], &["verify", "-", "--solution", "R"]];
    for arguments in readers {
        let deep = Run::of(command(arguments), &format!("{{\"board\":{}", "[".repeat(100_000)));
        assert!(deep.code == 2 && deep.errors.contains("line 1: brackets are nested"), "{}", deep.errors);
    }
    for arguments in readers.into_iter().chain([&["generate"][..], &["census"], &["tables", "build"]]) {
        let large = run(&[arguments, &["--size", "99999"]].concat());
        assert!(large.code == 2 && large.errors.contains("from 2 to 256"), "{}", large.errors);
    }
}

#[test]
fn an_id_reaches_no_picture() {
    let file = format!("id,board\n<script>,{COURSE}\n");
    for format in ["svg", "dot"] {
        let run = Run::of(command(&["trace", "-", "--format", format]), &file);
        assert!(run.code == 0 && !run.out.contains("<script"), "{}", run.errors);
    }
}

#[test]
fn an_argument_is_json_or_a_faulty_board_before_it_is_a_missing_file() {
    assert_eq!(run(&["solve", r#"{"board": "813402765"}"#, "--format", "json"]).json()[0]["length"], 14);
    assert!(run(&["solve", "8 1 3 4 blank 2 7 6 5"]).errors.contains("\"blank\" is neither"));
    assert!(run(&["solve", "week 3.txt"]).errors.contains("no file"));
}

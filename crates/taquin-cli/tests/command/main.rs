//! The command, as a user runs it.

mod checkpoint;
mod conformance;
mod faults;
mod manual;
mod usage;

use std::process::Command;

use serde_json::Value;

const COURSE: &str = "8 1 3/4 0 2/7 6 5";
const HARDEST: &str = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

/// The command, with a cache that all tests share and that is none of the user's.
fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_taquin"));
    command.args(arguments).env("TAQUIN_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/tables"));
    command
}

struct Run {
    code: i32,
    out: String,
    errors: String,
}

impl Run {
    fn of(command: Command, input: &str) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), out, errors }
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn run(arguments: &[&str]) -> Run {
    Run::of(command(arguments), "")
}

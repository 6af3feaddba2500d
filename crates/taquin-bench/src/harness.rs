//! Runs the command as a user would, and prints a row for each figure.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use wait4::Wait4;

use crate::Args;

pub struct Bench {
    k: String,
    korf: String,
    data: PathBuf,
    cache: PathBuf,
    binary: PathBuf,
    only: String,
    scratch: TempDir,
}

/// A figure, its target, and whether it is met.
pub type Verdict = (String, String, bool);

/// Whether a run finds the tables of the runs before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tables {
    Kept,
    Empty,
}

/// One run of the command, from its start to its exit.
#[derive(Clone, Copy)]
pub struct Timing {
    pub seconds: f64,
    /// The peak of its resident memory.
    pub megabytes: f64,
}

impl Bench {
    pub fn new(args: &Args) -> Result<Self> {
        let scratch = TempDir::new()?;
        let binary = args.binary.as_ref().map_or(Ok(scratch.path().join("bin/taquin")), std::path::absolute)?;
        if args.binary.is_none() {
            let mut install = Command::new(env!("CARGO"));
            install.args([
                "install",
                "--quiet",
                "--locked",
                "--path",
                concat!(env!("CARGO_MANIFEST_DIR"), "/../taquin-cli"),
                "--root",
            ]);
            ensure!(install.arg(scratch.path()).status()?.success(), "cargo install failed");
        }
        Ok(Self {
            k: args.k.clone(),
            korf: args.korf.clone(),
            cache: std::path::absolute(args.cache.clone().unwrap_or_else(|| scratch.path().join("cache")))?,
            data: args.data.canonicalize().context("the data folder")?,
            binary,
            only: args.only.clone(),
            scratch,
        })
    }

    /// K, which is measured anew beside each figure if it is a command: a shared machine's pace drifts.
    pub fn k(&self) -> Result<f64> {
        measure(&self.k)
    }

    /// The nodes that Korf's 24-puzzle program generates in a second.
    pub fn korf_pace(&self) -> Result<f64> {
        measure(&self.korf)
    }

    /// Copies a file of public boards to where the command runs, and returns its lines.
    pub fn public(&self, name: &str) -> Result<Vec<String>> {
        let text = fs::read_to_string(self.data.join("benchmarks").join(name)).with_context(|| name.to_owned())?;
        self.write(name, &text)?;
        Ok(text.lines().map(Into::into).collect())
    }

    /// Writes a file where the command runs.
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.scratch.path().join(name), text)?)
    }

    /// Runs the command once. `arguments` are parted by spaces.
    pub fn run(&self, arguments: &str, tables: Tables) -> Result<Timing> {
        let (folder, empty) = (self.scratch.path(), TempDir::new()?);
        let cache = if tables == Tables::Kept { self.cache.clone() } else { empty.path().into() };
        let mut stopwatch = Command::new(std::env::current_exe()?);
        stopwatch
            .arg(STOPWATCH)
            .arg(&self.binary)
            .args(arguments.split(' '))
            .current_dir(folder)
            .env("TAQUIN_CACHE", cache);
        let reading = String::from_utf8(stopwatch.stderr(Stdio::inherit()).output()?.stdout)?;
        let (seconds, megabytes) =
            reading.trim().split_once(' ').with_context(|| format!("taquin {arguments} failed"))?;
        Ok(Timing { seconds: seconds.parse()?, megabytes: megabytes.parse()? })
    }

    /// The run with the median time among `runs`.
    pub fn median(&self, runs: usize, arguments: &str, tables: Tables) -> Result<Timing> {
        let mut timings = (0..runs).map(|_| self.run(arguments, tables)).collect::<Result<Vec<_>>>()?;
        timings.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Ok(timings[runs / 2])
    }

    /// What the latest run printed.
    pub fn output(&self) -> Result<String> {
        Ok(fs::read_to_string(self.scratch.path().join("output"))?)
    }

    /// Keeps what the latest run printed as a file for later runs.
    pub fn keep_output(&self, name: &str) -> Result<()> {
        Ok(fs::rename(self.scratch.path().join("output"), self.scratch.path().join(name))?)
    }

    /// A number from each line of JSON that the latest run printed.
    pub fn numbers(&self, key: &str) -> Result<Vec<f64>> {
        let number =
            |line| serde_json::from_str::<Value>(line)?[key].as_f64().with_context(|| format!("no {key} in {line}"));
        self.output()?.lines().map(number).collect()
    }

    /// Prints the row `work`, unless it was not asked for.
    pub fn row(&self, work: &str, measure: impl FnOnce() -> Result<Verdict>) -> Result<()> {
        if work.contains(&self.only) {
            let (figure, target, is_met) = measure()?;
            println!("| {work} | {figure} | {target} | {} |", if is_met { "yes" } else { "NO" });
        }
        Ok(())
    }

    /// A time against a limit of `share` times K.
    pub fn within(&self, seconds: f64, share: f64) -> Result<Verdict> {
        let k = self.k()?;
        Ok((format!("{seconds:.3} s ({:.3} K)", seconds / k), format!("{share} K"), seconds <= share * k))
    }

    /// The same, with a limit on memory too.
    pub fn within_both(&self, timing: Timing, share: f64, megabytes: f64) -> Result<Verdict> {
        let (figure, target, is_met) = self.within(timing.seconds, share)?;
        Ok((
            format!("{figure}, {:.0} MB", timing.megabytes),
            format!("{target}, {megabytes} MB"),
            is_met && timing.megabytes <= megabytes,
        ))
    }
}

/// The first argument that makes this program a [`stopwatch`].
pub const STOPWATCH: &str = "--stopwatch";

/// Runs a command, and prints its seconds and megabytes. A child starts with its parent's peak of memory, so the
/// command needs a parent that has done nothing else.
pub fn stopwatch(mut words: impl Iterator<Item = std::ffi::OsString>) -> Result<()> {
    let mut command = Command::new(words.next().context("no command")?);
    command.args(words).stdin(Stdio::null()).stdout(File::create("output")?);
    let started = Instant::now();
    let end = command.spawn()?.wait4()?;
    let seconds = started.elapsed().as_secs_f64();
    ensure!(end.status.success(), "{}", end.status);
    println!("{seconds} {}", end.rusage.maxrss as f64 / 1e6);
    Ok(())
}

/// A speed-up against the least that is wanted.
pub fn faster(detail: String, ratio: f64, least: f64) -> Verdict {
    (format!("{ratio:.2} times ({detail})"), format!("{least} times"), ratio >= least)
}

/// The number at `place` in each line.
pub fn column(lines: &[String], place: usize) -> Result<Vec<f64>> {
    lines.iter().map(|line| Ok(line.split_whitespace().nth(place).context("a short line")?.parse()?)).collect()
}

/// A number, or a shell command whose last word of output is one.
fn measure(text: &str) -> Result<f64> {
    text.parse().or_else(|_| {
        let output = String::from_utf8(Command::new("sh").args(["-c", text]).output()?.stdout)?;
        Ok(output.split_whitespace().last().with_context(|| format!("{text} printed nothing"))?.parse()?)
    })
}

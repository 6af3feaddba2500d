use std::{fs, num::NonZeroUsize, ops::ControlFlow, path::Path};

use proptest::prelude::*;
use taquin::{Algorithm, Answer, Cache, Checkpoint, Error, Options, Puzzle, Report, Solver, notation::Record};

use crate::{
    SOLVER, named,
    proof::{optimal, walked},
    puzzle,
    readers::{self, CHECKPOINT_LINE, sealed},
    seeded,
};

fn resume(solver: &Solver, path: &Path, puzzles: &[Puzzle], options: Options) -> Result<Vec<Report>, Error> {
    let records = Vec::from_iter(puzzles.iter().map(|puzzle| Record { line: 1, id: None, puzzle: Ok(puzzle.clone()) }));
    let (mut reports, collect) = (Vec::new(), |job: &mut Vec<Report>, answer: Answer| job.push(answer.result.unwrap()));
    solver.resume_batch(&Checkpoint::open(path)?, records.into_iter(), &options, collect, |job| {
        reports.extend(job);
        ControlFlow::Continue(())
    })?;
    Ok(reports)
}

#[test]
fn many_short_runs_on_any_threads_add_up_to_the_proof() {
    let folder = tempfile::tempdir().unwrap();
    for (size, moves, nodes) in [("5x4", 3000, 400_000), ("6x6", 56, 40_000)] {
        let (path, cache) = (folder.path().join(size), Cache::at(folder.path()));
        let puzzles = [walked(size, 7, moves)];
        let (mut runs, mut last) = (0, (0, 0));
        let report = loop {
            let solver = Solver::new(cache.clone(), NonZeroUsize::new(1 + runs % 3));
            let report = resume(&solver, &path, &puzzles, optimal(Some(nodes))).unwrap().remove(0);
            assert!((report.lower_bound, report.counts.expanded) > last);
            (runs, last) = (runs + 1, (report.lower_bound, report.counts.expanded));
            if report.is_optimal() {
                break report;
            }
        };
        assert!(runs > 2, "{size}: {runs} runs");
        assert_eq!(report.length(), SOLVER.solve(&puzzles[0], &optimal(None)).unwrap().length());
    }
}

#[test]
fn a_finished_board_is_not_searched_again_and_a_batch_may_grow() {
    let folder = tempfile::tempdir().unwrap();
    let (path, bfs) = (folder.path().join("state"), named(Algorithm::Bfs));
    let puzzles = ["813402765", "213456780", "123056478"].map(|board| puzzle(board, "blank-last"));
    let first = resume(&SOLVER, &path, &puzzles[..2], bfs).unwrap();
    let again = resume(&SOLVER, &path, &puzzles, Options { limits: optimal(Some(100)).limits, ..bfs }).unwrap();
    assert_eq!(Vec::from_iter(again.iter().map(Report::length)), [Some(14), None, Some(3)]);
    assert!(again[0].counts == first[0].counts && again[0].counts.expanded > 100);
}

#[test]
fn a_file_that_is_damaged_or_for_other_work_is_refused_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, auto) = (folder.path().join("state"), Options::default());
    let [a, b, c] = [("813402765", "blank-last"), ("123056478", "blank-last"), ("813402765", "snail")]
        .map(|(board, goal)| puzzle(board, goal));
    let batch = [a.clone(), b.clone()];
    resume(&SOLVER, &path, &batch, auto).unwrap();
    let sound = fs::read_to_string(&path).unwrap();
    let refuse = |text: &str, puzzles: &[Puzzle], options, cause| {
        fs::write(&path, text).unwrap();
        let message = resume(&SOLVER, &path, puzzles, options).unwrap_err().to_string();
        assert!(message.contains(path.to_str().unwrap()) && message.contains(cause), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    };
    for other in [&[a.clone()][..], &[b.clone(), a], &[c, b]] {
        refuse(&sound, other, auto, "other boards");
    }
    refuse(&sound, &batch, named(Algorithm::Dfs), "for the search \"auto\"");
    refuse(&sound.replace("\"1\"", "\"2\""), &batch, auto, "version \"2\"");
    refuse(&sound.replace("14", "12"), &batch, auto, "damaged");
    refuse(&sealed(&CHECKPOINT_LINE.replace("RDLURDLR", "RD")), &batch, auto, "do not solve");
    for length in [0, 20, sound.len() / 2, sound.len() - 2] {
        refuse(&sound[..length], &batch, auto, "damaged");
    }
    fs::write(&path, format!("\u{feff}{}", sound.replace('\n', "\r\n"))).unwrap();
    assert!(resume(&SOLVER, &path, &batch, auto).is_ok());
    assert!(Checkpoint::open(folder.path().join("absent/state")).unwrap_err().to_string().contains("cannot write"));
}

/// Every later release must pass this with the same line.
#[test]
fn version_1_resumes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, sealed(CHECKPOINT_LINE)).unwrap();
    let puzzles = [puzzle(CHECKPOINT_LINE.split('"').nth(5).unwrap(), "blank-last")];
    let report = resume(&SOLVER, file.path(), &puzzles, optimal(None)).unwrap().remove(0);
    assert_eq!((report.length(), report.is_optimal()), (Some(6), true));
    assert!(report.counts.expanded > 9 && report.elapsed.as_secs_f64() > 1.5);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn an_edited_checkpoint_is_refused_or_resumes(place: [u8; 2], cut in 0u8..4, text in "[0-9]{0,20}|[UDLR]{0,9}|[ -~]{0,3}") {
        readers::checkpoint(&[&place, &[cut][..], text.as_bytes()].concat());
    }
}

#[test]
fn only_a_higher_limit_reopens_a_board_without_a_proof() {
    let (folder, puzzles) = (tempfile::tempdir().unwrap(), [walked("7x7", 7, 3000)]);
    let [first, same, more] = [50_000, 50_000, 500_000].map(|nodes| {
        let options = Options { optimal: false, ..optimal(Some(nodes)) };
        resume(&SOLVER, &folder.path().join("state"), &puzzles, options).unwrap()[0].counts.expanded
    });
    assert!(first == same && same < more);
}

#[test]
fn a_batch_that_is_broken_off_or_panics_stops_its_endless_boards() {
    let puzzles = [puzzle("1 2/0 3", "blank-last"), walked("7x7", 7, 3000)];
    let solver = Solver::new(Cache::none(), NonZeroUsize::new(2));
    for panics in [false, true] {
        let records = puzzles.clone().map(|puzzle| Record { line: 1, id: None, puzzle: Ok(puzzle) }).into_iter();
        let collect = |_: &mut (), answer: Answer| assert!(!panics || answer.index > 0);
        let run = || solver.solve_batch(records, &optimal(None), collect, |()| ControlFlow::Break(()));
        assert_eq!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).is_err(), panics);
    }
}

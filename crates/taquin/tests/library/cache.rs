use std::{fs, path::Path};

use taquin::{Cache, Health, Options, Solver};

use crate::{goal_with_blank, puzzle};

/// Loads every table of the 8-puzzle, so that a bad one would be used, and solves the hardest board.
fn length(cache: &Cache) -> Option<usize> {
    let solver = Solver::new(cache.clone(), None);
    solver.build_tables(&goal_with_blank("3x3", 8)).unwrap();
    solver.solve(&puzzle("8 6 7/2 5 4/3 0 1", "blank-last"), &Options::default()).unwrap().length()
}

fn states(cache: &Cache) -> Vec<Health> {
    cache.list().unwrap().iter().map(|file| file.verify()).collect()
}

fn alter(folder: &Path, change: fn(&mut Vec<u8>)) {
    for name in Cache::at(folder).list().unwrap().iter().map(|file| format!("{}.taquin-table", file.name)) {
        let mut bytes = fs::read(folder.join(&name)).unwrap();
        change(&mut bytes);
        fs::write(folder.join(name), bytes).unwrap();
    }
}

#[test]
fn a_bad_file_is_detected_and_rebuilt() {
    type Change = fn(&mut Vec<u8>);
    let changes: [(Change, _); 6] = [
        (|bytes| bytes.truncate(bytes.len() - 8), Health::Damaged),
        (|bytes| bytes.clear(), Health::Damaged),
        (|bytes| bytes.push(0), Health::Damaged),
        (|bytes| *bytes.last_mut().unwrap() ^= 1, Health::Damaged),
        (|bytes| bytes[64..].fill(0), Health::Damaged),
        (|bytes| bytes[8] += 1, Health::Outdated),
    ];
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path());
    assert_eq!(length(&cache), Some(31));
    let count = states(&cache).len();
    assert!(count > 0);
    for (change, health) in changes {
        alter(folder.path(), change);
        assert_eq!(states(&cache), vec![health; count]);
        assert_eq!(length(&cache), Some(31));
        assert_eq!(states(&cache), vec![Health::Sound; count]);
    }
}

#[test]
fn a_table_under_the_name_of_another_is_not_used() {
    let (ours, theirs) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    length(&Cache::at(ours.path()));
    Solver::new(Cache::at(theirs.path()), None).build_tables(&goal_with_blank("3x3", 4)).unwrap();
    let exact = |folder: &Path| {
        let files = Cache::at(folder).list().unwrap();
        folder.join(format!("{}.taquin-table", files.iter().find(|file| file.name.contains("8tiles")).unwrap().name))
    };
    fs::copy(exact(theirs.path()), exact(ours.path())).unwrap();
    assert!(states(&Cache::at(ours.path())).contains(&Health::Damaged));
    assert_eq!(length(&Cache::at(ours.path())), Some(31));
}

#[test]
fn a_folder_that_cannot_be_written_costs_nothing_but_time() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(length(&Cache::at(file.path().join("below a file"))), Some(31));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_no_table_behind() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path());
    length(&cache);
    let files = cache.list().unwrap();
    cache.clear().unwrap();
    for file in files {
        std::os::unix::fs::symlink("/dev/full", folder.path().join(format!("{}.taquin-table.part", file.name)))
            .unwrap();
    }
    assert_eq!(length(&cache), Some(31));
    assert!(cache.list().unwrap().is_empty());
}

#[test]
fn clearing_spares_other_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("thesis.txt"), "mine").unwrap();
    length(&Cache::at(folder.path()));
    Cache::at(folder.path()).clear().unwrap();
    let left: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left, ["thesis.txt"]);
}

#[test]
fn the_limit_deletes_the_tables_that_were_used_longest_ago() {
    let folder = tempfile::tempdir().unwrap();
    let build = |limit, blank| {
        let cache = Cache::at(folder.path()).with_limit(limit);
        Solver::new(cache.clone(), None).build_tables(&goal_with_blank("3x3", blank)).unwrap();
        let files = cache.list().unwrap();
        (files.iter().map(|file| file.bytes).sum::<u64>(), Vec::from_iter(files.into_iter().map(|file| file.name)))
    };
    assert_eq!(build(100, 0).0, 0);
    let (centre_bytes, _) = build(u64::MAX, 4);
    Cache::at(folder.path()).clear().unwrap();
    let (_, corner) = build(u64::MAX, 0);
    let (bytes, both) = build(u64::MAX, 1);
    for name in &both {
        let file = fs::File::options().append(true).open(folder.path().join(format!("{name}.taquin-table"))).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    let limit = bytes + centre_bytes - 100_000;
    build(limit, 0);
    let (left, names) = build(limit, 4);
    assert!(left <= limit && corner.iter().all(|name| names.contains(name)));
    assert!(both.iter().any(|name| !names.contains(name)) && names.iter().any(|name| !both.contains(name)));
}

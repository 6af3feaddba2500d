//! Each `console` block of the README and the docs is run. Its output must hold the lines shown, in order; `…` in a line
//! stands for anything.

use std::{fs, path::Path, process::Command};

use crate::Run;

#[cfg(unix)]
#[test]
fn the_examples_do_what_they_show() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), tempfile::tempdir().unwrap());
    let pages =
        fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    let path = format!(
        "{}:{}",
        Path::new(env!("CARGO_BIN_EXE_taquin")).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut count = 0;
    for page in pages
        .filter(|page| page.extension().is_some_and(|end| end == "md"))
        .map(|page| fs::read_to_string(page).unwrap())
    {
        let blocks = page.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
        for example in
            blocks.flat_map(|block| block.split("\n$ ").skip(1)).filter(|example| !example.starts_with("taquin ui"))
        {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = Command::new("sh");
            shell
                .args(["-c", line])
                .current_dir(&folder)
                .env("PATH", &path)
                .env("TAQUIN_CACHE", folder.path().join("tables"));
            let run = Run::of(shell, "");
            let printed = run.out + &run.errors;
            assert!(run.code == 0 || !shown.trim().is_empty(), "{line}\n{printed}");
            let parts = shown.lines().flat_map(|line| line.split('…'));
            assert!(
                parts.clone().try_fold(&printed[..], |rest, part| Some(rest.split_once(part)?.1)).is_some(),
                "{line}\n{printed}"
            );
            count += 1;
        }
    }
    assert!(count > 10);
}

use anyhow::Context;
use bytesize::ByteSize;
use taquin::{Cache, CachedFile, Health, notation::counted};

use super::print;
use crate::{
    exit::Exit,
    flags::{Cores, Shape},
    terminal, text,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the cached tables
    List,
    /// Build the strongest tables for a size and a goal ahead of need
    #[command(mut_arg("size", |size| size.help("N or WIDTHxHEIGHT [default: 4, or the goal's]")))]
    Build {
        #[command(flatten)]
        shape: Shape,
        #[command(flatten)]
        cores: Cores,
    },
    /// Test the checksum of every cached table
    Verify,
    /// Delete the cached tables
    Clear,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let cache = Cache::standard();
    let folder =
        cache.folder().context("there is no home folder: set TAQUIN_CACHE to a folder for the tables")?.display();
    let size = |bytes| ByteSize(bytes).display().si().to_string();
    let summary = |files: &[CachedFile]| {
        format!("{} ({}) in {folder}\n", counted(files.len(), "table"), size(files.iter().map(|file| file.bytes).sum()))
    };
    let listing = |files: &[CachedFile], heading: &str, cells: Vec<String>| {
        let rows = files.iter().zip(cells).map(|(file, cell)| vec![file.name.clone(), cell]);
        print(
            if files.is_empty() { String::new() } else { text::table(&["Table", heading], rows, 1, false) }
                + &summary(files),
        )
    };
    match args.action {
        Action::List => {
            let files = cache.list()?;
            listing(&files, "Size", files.iter().map(|file| size(file.bytes)).collect())?;
        }
        Action::Build { shape, cores } => {
            cores.solver().build_tables(&shape.goal_board(4)?)?;
            anyhow::ensure!(
                !terminal::has_failed_to_cache(),
                "the tables were built, but could not be saved in {folder}"
            );
            print(summary(&cache.list()?))?;
        }
        Action::Verify => {
            let files = cache.list()?;
            let states: Vec<Health> = files.iter().map(CachedFile::verify).collect();
            listing(&files, "State", states.iter().map(Health::to_string).collect())?;
            if states.iter().any(|&state| state != Health::Sound) {
                print("A table that is not sound is rebuilt when it is next needed.\n")?;
                return Ok(Exit::Rejected);
            }
        }
        Action::Clear => {
            let files = cache.list()?;
            cache.clear()?;
            print(format!("Deleted {}", summary(&files)))?;
        }
    }
    Ok(Exit::Success)
}

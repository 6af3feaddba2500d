//! JSON Lines under a first line that gives their kind, their version and their checksum.

use std::hash::Hasher;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use twox_hash::XxHash3_64;

use crate::{Error, error::quote};

/// Units and findings pass only between equal releases.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Header {
    taquin: String,
    version: String,
    checksum: String,
}

/// Line ends are left out, so that a copy through another system still opens.
fn checksum<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut hasher = XxHash3_64::new();
    lines.for_each(|line| hasher.write(line.as_bytes()));
    format!("{:016x}", hasher.finish())
}

pub(super) fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}

/// The line that goes before `lines`.
pub(super) fn header<'a>(kind: &str, version: &str, lines: impl Iterator<Item = &'a str>) -> String {
    to_line(&Header { taquin: kind.into(), version: version.into(), checksum: checksum(lines) })
}

/// The lines after the header, or what is wrong as the end of a sentence.
pub(super) fn open<'a>(kind: &str, version: &str, text: &'a str) -> Result<Vec<&'a str>, String> {
    let mut lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.is_empty());
    match lines.next().and_then(|line| serde_json::from_str::<Header>(line).ok()).filter(|header| header.taquin == kind)
    {
        None => Err(format!("is damaged, or is no Taquin {kind}")),
        Some(header) if header.version != version => {
            Err(format!("has version {}, but this Taquin reads version \"{version}\"", quote(&header.version)))
        }
        Some(header) if header.checksum != checksum(lines.clone()) => Err("is damaged: its checksum fails".into()),
        Some(_) => Ok(lines.collect()),
    }
}

pub(super) fn message(kind: &str, value: &impl Serialize) -> Vec<u8> {
    let line = to_line(value);
    format!("{}\n{line}\n", header(kind, RELEASE, [&*line].into_iter())).into()
}

pub(super) fn read_message<T: DeserializeOwned>(kind: &str, bytes: &[u8]) -> Result<T, Error> {
    let text = String::from_utf8_lossy(bytes);
    let parse =
        |lines: Vec<&str>| serde_json::from_str(&lines.concat()).map_err(|cause| format!("is damaged: {cause}"));
    open(kind, RELEASE, &text).and_then(parse).map_err(|fault| Error::Stored(format!("the {kind} {fault}")))
}

/// A board as rows parted by `/`.
pub(super) mod board {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::Board;

    pub fn serialize<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(board)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}

/// Moves as a string of letters.
pub(super) mod moves {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::{Move, notation::letters};

    pub fn serialize<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&letters(moves))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Move>, D::Error> {
        let way = |letter| Move::ALL.into_iter().find(|way| way.letter() == letter);
        let moves: Option<_> = String::deserialize(deserializer)?.chars().map(way).collect();
        moves.ok_or_else(|| Error::custom("a move is none of U, D, L and R"))
    }
}

/// A list of such strings.
pub(super) mod paths {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::{Move, notation::letters};

    pub fn serialize<S: Serializer>(paths: &[Vec<Move>], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(paths.iter().map(|path| letters(path)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec<Move>>, D::Error> {
        #[derive(Deserialize)]
        struct Path(#[serde(with = "super::moves")] Vec<Move>);
        Ok(Vec::deserialize(deserializer)?.into_iter().map(|Path(moves)| moves).collect())
    }
}

use std::io::Cursor;

use proptest::prelude::*;
use taquin::{
    Board, Options, Row,
    notation::{Document, Given, Record, WrittenMoves, read_board},
};

use crate::{SOLVER, puzzle, seeded};

const A: &str = "8 1 3/4 0 2/7 6 5";
const B: &str = "1 2 3/4 5 6/7 8 0";

fn records(bytes: impl Into<Vec<u8>>, size: Option<&str>, goal: Option<&str>) -> Vec<Record> {
    let given = Given::new(size.map(|size| size.parse().unwrap()), goal).unwrap();
    Document::new(Cursor::new(bytes.into()), false, given).collect()
}

/// Each record as its board, or as `line: error`.
fn read(text: &str) -> Vec<String> {
    let show = |record: Record| {
        record.puzzle.map_or_else(|error| format!("{}: {error}", record.line), |puzzle| puzzle.start().to_string())
    };
    records(text, None, None).into_iter().map(show).collect()
}

#[test]
fn one_board_in_every_form() {
    let forms = [
        "8 1 3 4 0 2 7 6 5",
        "8,1,3,4,0,2,7,6,5",
        "813402765",
        "8134_2765",
        "813/402/765",
        "813|4.2|765",
        "[[8,1,3],[4,0,2],[7,6,5]]",
        "(8, 1, 3) (4, 0, 2) (7, 6, 5)",
        "8 1 3|4 x 2|7 6 5",
        "3x3:8,1,3,4,0,2,7,6,5",
        "8 1 3; 4 * 2; 7 6 5",
        "8;1;3;4;;2;7;6;5",
        "08 01 03 04 00 02 07 06 05",
        "8 1 3 4 9 2 7 6 5",
        "8.0 1.0 3.0 4.0 0.0 2.0 7.0 6.0 5.0",
        "8 1 3/4 - 2/7 6 5/",
        "8\u{a0}1 3/4 X 2/7 6 5",
        "8,1,3,4,0,2,7,6,5,",
        "['8', '1', '3', '4', '_', '2', '7', '6', '5']",
    ];
    for form in forms {
        assert_eq!(form.parse::<Board>().map(|board| board.to_string()).as_deref(), Ok(A), "{form}");
        assert_eq!(read(form), [A], "{form}");
    }
}

#[test]
fn one_grid_in_every_form() {
    let files = [
        "8 1 3\n4 0 2\n7 6 5",
        "3\n 8  1  3\n 4  0  2\n 7  6  5\n\n",
        "# a comment\r\n3 # the size\r\n8 1 3\r\n# more\r\n4 _ 2\r\n7 6 5 # end\r\n",
        "Exercise 2\n\n8,1,3\n4,,2\n7,6,5\n",
        "\u{feff}8\t1\t3\r4\t\t2\r7\t6\t5\r",
        "Title,,,,\n,,,,\n,8,1,3,\n,4,,2,\n,7,6,5,\n,,,,\n",
        "813\n402\n765\n",
        "8,1,3\n\n4,0,2\n,,\n7E+00,6,5\n",
        "3x3\n8 1 3\n4 0 2\n7 6 5",
        "1\n8 1 3\n4 0 2\n7 6 5",
        "3\n8 1 3 4 0 2 7 6 5",
        "[[8 1 3]\n [4 0 2]\n [7 6 5]]",
        "[8, 1, 3]\n[4, 0, 2]\n[7, 6, 5]",
        "+---+---+---+\n| 8 | 1 | 3 |\n+---+---+---+\n| 4 | _ | 2 |\n+---+---+---+\n| 7 | 6 | 5 |\n+---+---+---+",
        "17 8 1 3 4 0 2 7 6 5",
        "{\n \"board\": [\n  [8, 1, 3],\n  [4, null, 2],\n  [7, 6, 5]\n ]\n}",
        "ID;Board\n1;\"8 1 3\n4 0 2\n7 6 5\"\n",
    ];
    files.iter().for_each(|file| assert_eq!(read(file), [A], "{file}"));
    let utf16: Vec<u8> = "\u{feff}8 1 3\r\n4 0 2\r\n7 6 5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(records(utf16, None, None)[0].puzzle, Ok(puzzle(A, "blank-last")));
    assert_eq!(read("1,2\n3,\n"), ["1 2/3 0"]);
    assert_eq!(read("1 2 3 4\n5 6 7 8\n9 10 11 0"), ["1 2 3 4/5 6 7 8/9 10 11 0"]);
}

#[test]
fn many_boards_in_every_form() {
    let files = [
        "8 1 3\n4 0 2\n7 6 5\n\n1 2 3\n4 5 6\n7 8 0\n",
        "2\n8 1 3\n4 0 2\n7 6 5\n1 2 3\n4 5 6\n7 8 0\n",
        "8 1 3 4 0 2 7 6 5\n1 2 3 4 5 6 7 8 0\n",
        "Board 1\n8 1 3\n4 0 2\n7 6 5\n\nBoard 2\n1 2 3\n4 5 6\n7 8 0\n",
        "1 8 1 3 4 0 2 7 6 5\n9 1 2 3 4 5 6 7 8 0\n",
        "1: 8 1 3/4 0 2/7 6 5\n2: 1 2 3/4 5 6/7 8 0",
        "813402765\n123456780\n",
        "[[8,1,3,4,0,2,7,6,5],[1,2,3,4,5,6,7,8,0]]",
        "[[[8,1,3],[4,0,2],[7,6,5]],\n [[1,2,3],[4,5,6],[7,8,0]]]",
        "id,board\na,813402765\n,\nb,\"1,2,3,4,5,6,7,8,0\"\n",
        "{\"board\":\"813402765\"}\n\n{\"Board\":[1,2,3,4,5,6,7,8,0],\"width\":3}\n",
        "[\n  {\"board\": \"813402765\"},\n  {\"board\": \"123456780\"}\n]",
        "3\n8 1 3\n4 0 2\n7 6 5\n3\n1 2 3\n4 5 6\n7 8 0\n",
    ];
    files.iter().for_each(|file| assert_eq!(read(file), [A, B], "{file}"));
}

#[test]
fn a_bad_line_is_named_and_loses_no_other() {
    for bad in
        ["1 2 3 4 5 6 7 8 8", "1 2 3 4 5 6 7 8", "1 2 3 4 5 6 7 8 o", "hello", "1 1 2 3 4 5 6 7 8 0", "[1 2 3 4 5"]
    {
        let found = read(&format!("8 1 3 4 0 2 7 6 5\n{bad}\n1 2 3 4 5 6 7 8 0\n"));
        assert!(found.len() == 3 && found[0] == A && found[1].starts_with("2: ") && found[2] == B, "{found:?}");
    }
    for file in [
        "8 1 3 4 o 2 7 6 5\n1 2 3 4 5 6 7 8 0",
        "8 8 3 4 0 2 7 6 5\n1 2 3 4 5 6 7 8 0",
        "{\"board\": [1,\n{\"board\": \"123456780\"}",
        "8 1 3\n4 0\n7 6 5\n\n123456780",
    ] {
        let found = read(file);
        assert!(found.len() == 2 && found[0].starts_with("1: ") && found[1] == B, "{found:?}");
    }
}

#[test]
fn each_fault_has_a_message_that_names_its_cause() {
    let cases = [
        ("1 2 3 4/5 6 7 8/9 10 10 12/13 14 15 0", "10 is repeated and 11 is missing"),
        ("1 2 3 0 4 5", "--size"),
        ("12345678", "--size"),
        ("1 2 3/4 5/6 7 0", "row 2 has 2 cells"),
        ("9 8 1 3 4 0 2 7 6 5", "serial number 9, or a board of 10 cells"),
        ("5\n8 1 3\n4 0 2\n7 6 5", "5 is neither the side of the first board nor the number of boards"),
        ("4x4\n8 1 3\n4 0 2\n7 6 5", "the size is given as 4x4"),
        ("300x300:1 2 3", "from 2 to 256"),
        ("# nothing\n", "no board"),
        ("id,board\n1,8,1,3,4,0,2,7,6,5", "put the board in quotes"),
        ("board,goal\n813402765,1 2/3 0", "the goal is 2x2"),
        ("board,goal\n813402765,spiral", "is no goal"),
        ("8\0 \u{0}1\0", "UTF-16"),
    ];
    for (file, cause) in cases {
        let found = read(file);
        assert!(found.len() == 1 && found[0].contains(cause), "{file}: {found:?}");
    }
    assert!(read(&("{\"board\":".to_owned() + &"[".repeat(100_000)))[0].starts_with("1: "));
}

#[test]
fn options_settle_what_a_file_leaves_open_and_may_not_contradict_it() {
    let first = |text: &str, size, goal| records(text, size, goal).remove(0).puzzle;
    assert_eq!(first("1 2 3 0 4 5", Some("2x3"), Some("0 1 2 3 4 5")), Ok(puzzle("1 2/3 0/4 5", "blank-first")));
    assert_eq!(first("1 2 3/0 4 5", None, Some("1 2 3 4 5 0")), Ok(puzzle("1 2 3/0 4 5", "blank-last")));
    assert_eq!(first("9 8 1 3 4 0 2 7 6 5", Some("3"), None), Ok(puzzle(A, "blank-last")));
    assert_eq!(
        first("board,goal\n12345678,12345678", None, Some("blank-first")),
        Ok(puzzle("012345678", "blank-first"))
    );
    assert!(first("board,goal\n813402765,snail", None, Some("blank-last")).unwrap_err().to_string().contains("--goal"));
    assert!(first(A, Some("4"), None).is_err() && read_board("1 2 3/0 4 5", "2x3".parse().ok()).is_err());
}

#[test]
fn output_reads_back_in_and_an_id_stays_text() {
    let (board, id) = (puzzle("1 2/0 3/4 5", "snail"), "=1+\"1\",2".into());
    let result = SOLVER.solve(&board, &Options::default());
    let (row, mut json, mut csv) = (Row::new(Some(&id), &result), Vec::new(), Row::CSV_HEADER.as_bytes().to_vec());
    row.write_json(&mut json);
    row.write_csv(&mut csv);
    assert_eq!(String::from_utf8_lossy(&json), serde_json::to_string(&row).unwrap() + "\n");
    for (bytes, id) in [(json, id.clone()), (csv, "'=1+\"1\",2".into())] {
        let record = records(bytes, None, None).remove(0);
        assert_eq!((record.puzzle, record.id), (Ok(board.clone()), Some(id)));
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_board_survives_any_layout(
        (width, tiles) in (2..12usize, 2..12usize).prop_flat_map(|(w, h)| (Just(w), Just(Vec::from_iter(0..(w * h) as u16)).prop_shuffle())),
        between in prop::sample::select(vec![" ", ",", ";", "\t", ", "]),
        row_end in prop::sample::select(vec!["\n", "\r\n", "/"]),
    ) {
        let rows: Vec<_> = tiles.chunks(width).map(|row| row.iter().map(u16::to_string).collect::<Vec<_>>().join(between)).collect();
        let found = records(rows.join(row_end), None, None);
        prop_assert_eq!(found.len(), 1);
        let start = found[0].puzzle.clone().unwrap().start().clone();
        prop_assert_eq!((start.size().width(), start.tiles()), (width, &tiles[..]));
    }

    #[test]
    fn any_text_gives_boards_or_errors(text in r##"([0-9]{1,3}|[ ,;|/\n\t_x.:()#"'\[\]{}é-]|board|goal|\{"board":|3x3){0,40}"##) {
        prop_assert!(!records(text.clone(), None, None).is_empty());
        let _ = (text.parse::<Board>(), text.parse::<WrittenMoves>(), Given::new(None, Some(&text)));
    }
}

use std::io::{self, Cursor, Read};

use proptest::prelude::*;
use taquin::{
    Board, Options, Row,
    notation::{Document, Given, Record, WrittenMoves, read_board},
};

use crate::{SOLVER, puzzle, readers, seeded};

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
        "[[8, 1, 3], [4, None, 2], [7, 6, 5]]",
        "[[8,1,3],[4,null,2],[7,6,5]]",
        "８，１，３，４，０，２，７，６，５",
        "“8 1 3/4 – 2/7 6 5”",
        "8,0;1,0;3,0;4,0;0,0;2,0;7,0;6,0;5,0",
        "['8', '1', '3', '4', '_', '2', '7', '6', '5']",
    ];
    for form in forms {
        assert_eq!(form.parse::<Board>().map(|board| board.to_string()).as_deref(), Ok(A), "{form}");
        assert_eq!(read(form), [A], "{form}");
    }
    for typed in ["813 402 765", r"8 1 3\n4 0 2\n7 6 5"] {
        assert_eq!(typed.parse::<Board>(), A.parse(), "{typed}");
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
        "┌───┬───┬───┐\n│ 8 │ 1 │ 3 │\n├───┼───┼───┤\n│ 4 │   │ 2 │\n├───┼───┼───┤\n│ 7 │ 6 │ 5 │\n└───┴───┴───┘",
        "```text\n8 1 3\n4 0 2\n7 6 5\n```\n",
        "3 3\n8 1 3\n4 0 2\n7 6 5",
        "3 x 3\n8 1 3\n4 0 2\n7 6 5",
        "2024-05-01\n8 1 3\n4 0 2\n7 6 5",
        "3\n813\n402\n765\n",
        "8\n1\n3\n4\n0\n2\n7\n6\n5\n",
        "3\n8.000e+00\n1.0\n3.0\n4.0\n0.0\n2.0\n7.0\n6.0\n5.0\n",
        "8;1,0;3\n4;;2\n7;6,0;5\n",
        "8,1.0,3\n4,NaN,2\n7,6.0,5\n",
        "[[8, 1, 3], # top\n [4, 0, 2],\n [7, 6, 5]]",
        "17 8 1 3 4 0 2 7 6 5",
        "{\n \"board\": [\n  [8, 1, 3],\n  [4, null, 2],\n  [7, 6, 5]\n ]\n}",
        "ID;Board\n1;\"8 1 3\n4 0 2\n7 6 5\"\n",
    ];
    files.iter().for_each(|file| assert_eq!(read(file), [A], "{file}"));
    let utf16: Vec<u8> = "\u{feff}8 1 3\r\n4 0 2\r\n7 6 5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(records(utf16, None, None)[0].puzzle, Ok(puzzle(A, "blank-last")));
    for sides in ["2 3", "3 2"] {
        assert_eq!(read(&format!("{sides}\n1 2 3\n4 0 5")), ["1 2 3/4 0 5"]);
    }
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
        "id,board\n```a,813402765\n--,123456780\n",
        "1 813402765\n2. 123456780\n",
        "2\n3x3\n813\n4x2\n765\n123456780",
        "Hard\n8 1 3/4 0 2/7 6 5\n\nEasy\n1 2 3/4 5 6/7 8 0\n",
        "813\n402\n765\n123\n456\n780\n",
        "[\"8 1 3/4 0 2/7 6 5\", \"123456780\"]",
        "[(8, 1, 3, 4, None, 2, 7, 6, 5),\n (1, 2, 3, 4, 5, 6, 7, 8, None)]",
        "```json\n{\"board\": \"813402765\"}\n\u{feff}{\"board\": \"123456780\"}\n```\n",
        "[\n  {\n    \"board\": \"813402765\"\n  }, {\n    \"board\": \"123456780\"\n  },\n]",
        "# with id, board and goal\n# id, width, board\nBOARD ; Id\r\n813402765;#1\r\n# a note\r\n;\r\n123456780;2\r\n",
        "sep=;\nWeek 3;\n\nid;board;width\n1;813402765,0;3,0\n\u{feff}id;board;width\n2;1,2345678E+08;3\n",
        "| id | board |\n|---|---|\n| a | 8 1 3/4 0 2/7 6 5 |\n| b | 123456780 |\n",
        "id, board, goal\na, [8,1,3,4,0,2,7,6,5],\nb, \"1,2,3,4,5,6,7,8,0\", \"blank-last\"\n",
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
    for bad in [
        "#DIV/0!,2,3,4,5,6,7,8,0",
        "300x300",
        "1 2 3 4 5 6 7 8 8",
        "1 2 3 4 5 6 7 8",
        "1 2 3 4 5 6 7 8 o",
        "hello",
        "1 1 2 3 4 5 6 7 8 0",
        "[1 2 3 4 5",
    ] {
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
        ("id,board\n1,8,1,3,4,0,2,7,6,6", "put the board in quotes"),
        ("id,board\n1,8.13403E+08", "a spreadsheet has rounded"),
        ("id,board,Board\n1,813402765,813402765", "two columns named board"),
        ("name,start\nfirst,813402765", "a table needs a header"),
        ("813402765,123456780", "a table needs a header"),
        ("n/a,7,8\n1,2,3\n4,5,6", "1: \"n\" is neither"),
        ("8\u{fffd}1 3\n4 0 2\n7 6 5", "1: \"8\u{fffd}1\" is neither"),
        ("{\"board\": \"813402765\", \"goal\": NaN}", "expected value at \"NaN}\""),
        ("{\"start\": \"813402765\"}", "needs the key \"board\""),
        ("a b c/d e f/g h _", "\"a\" is neither a tile's number nor a blank"),
        ("1 2 3\n4   6\n7 8 5", "if the blank was left out"),
        ("{\n \"board\": [1, 2, 3, 0],\n}", "broken JSON in line 3, column 1"),
        ("board,goal\n813402765,1 2/3 0", "the goal is 2x2"),
        ("board,goal\n813402765,spiral", "is no goal"),
        ("8\0 \u{0}1\0", "UTF-16"),
    ];
    for (file, cause) in cases {
        let found = read(file);
        assert!(found.len() == 1 && found[0].contains(cause), "{file}: {found:?}");
    }
}

#[test]
fn a_fault_in_a_table_or_in_json_is_on_its_own_line_and_loses_no_other() {
    let files = [
        ("id,board\na,813402765\n\n\nb,1235\nc,123456780\n", "5: "),
        ("id,board\na,813402765\nb,\"8,1,3\nc,123456780\n", "3: a quote opens"),
        ("id,board\na,813402765\nb,\"8,1,3\nc,\"1,2,3,4,5,6,7,8,0\"\n", "3: a quote opens"),
        ("id,board\na,\"8 1 3\n4 0 2\n7 6 5\"\nb,\"1 2\n3 3\"\nc,123456780", "5: "),
        ("{\"board\":\"813402765\"}\n{\"board\":[1,\n{\"board\":\"123456780\"}", "2: broken JSON"),
        ("[\n {\"board\":\"813402765\"},\n {\"board\":[1 2]},\n {\"board\":\"123456780\"}\n]", "3: broken JSON"),
    ];
    for ((file, fault), end) in files.iter().flat_map(|file| ["\n", "\r\n", "\r"].map(|end| (file, end))) {
        let found = read(&file.replace('\n', end));
        assert!(found.len() == 3 && found[0] == A && found[1].starts_with(fault) && found[2] == B, "{file}: {found:?}");
    }
    assert_eq!(read("[\n{\"board\":\"813402765\"},"), [A, "1: broken JSON: the array is not closed"]);
}

#[test]
fn a_spreadsheet_may_take_a_compact_board_for_a_number() {
    let in_csv = |text: &str| -> Vec<_> {
        let document = Document::new(Cursor::new(text.to_owned()), true, Given::default());
        document.map(|record| record.puzzle.unwrap().start().to_string()).collect()
    };
    let board = ["0 1 2/3 4 5/6 7 8"];
    for cell in
        ["12345678", "12345678.00", "1.2345678E7", "\"12,345,678\"", "12 345 678", "=\"012345678\"", "'012345678"]
    {
        assert_eq!(read(&format!("id,board\n1,{cell}")), board, "{cell}");
    }
    assert_eq!(read("Board\n12345678"), board);
    assert!(read("Board\nunknown\n12345678")[0].starts_with("2: "));
    assert_eq!(in_csv("7,12345678"), board);
    assert_eq!(in_csv("123\n132"), ["0 1/2 3", "0 1/3 2"]);
    assert_eq!(in_csv("123\n456\n780"), [B]);
}

#[test]
fn a_header_of_numbered_columns_is_a_title() {
    let row = |prefix| Vec::from_iter((0..25).map(|tile| format!("{prefix}{tile}"))).join(",");
    assert_eq!(read(&format!("{}\n{}", row("t"), row(""))), read(&row("")));
}

#[test]
fn input_without_bounds_is_refused() {
    let only_error =
        |bytes: Box<dyn Read + Send>| match &Vec::from_iter(Document::new(bytes, false, Given::default()))[..] {
            [Record { puzzle: Err(error), .. }] => error.to_string(),
            found => panic!("{found:?}"),
        };
    for start in ["", "id,board\n", "[\n{\"board\":\n"] {
        let endless = start.as_bytes().chain(io::repeat(b'1'));
        assert!(
            Document::new(endless, false, Given::default())
                .any(|record| record.puzzle.is_err_and(|error| error.to_string().contains("longer than 128 MiB")))
        );
    }
    assert!(WrittenMoves::read(io::repeat(b'R')).unwrap_err().to_string().contains("longer than 128 MiB"));
    assert!(only_error(Box::new(io::repeat(0))).contains("no text file"));
    let (open, close) = ("[".repeat(100_000), "]".repeat(100_000));
    let board = format!("{open}1,2,3,0{close}");
    for deep in [&open, &board, &format!("{{\"board\":{open}"), &format!("{{\"board\":{board}}}")] {
        assert!(only_error(Box::new(Cursor::new(deep.clone()))).contains("nested more than 100 deep"));
    }
}

#[test]
fn moves_in_every_form() {
    let answers = [
        "Moves (the way the blank goes): RRU",
        "path_to_goal: ['Right', 'Right', 'Up']",
        "1. right\n2. right # twice\n3) up\n",
        "```\r\nR2 U.\r\n```",
        "ＲＲＵ",
        "“R” – “R” – “U”",
        "{\"id\":\"#1\",\"moves\":\"RRU\",\"length\":3}",
    ];
    for answer in answers {
        assert_eq!(WrittenMoves::read(answer.as_bytes()), "RRU".parse(), "{answer}");
    }
    assert!(["RRU. Cost: 3", "Tiles: 5 6\nCost: 3"].iter().all(|answer| answer.parse::<WrittenMoves>().is_err()));
    assert_eq!("5.0, 6.0, 3.0".parse(), Ok(WrittenMoves::Tiles(vec![5, 6, 3])));
}

#[test]
fn no_id_is_a_formula_in_any_spreadsheet() {
    let result = SOLVER.solve(&puzzle(A, "blank-last"), &Options::default());
    for (id, cell) in
        [("=A1", "'=A1"), (" @x", "' @x"), ("-inf", "'-inf"), ("-3", "-3"), ("a;=A1", "\"a;=A1\""), ("<b>", "<b>")]
    {
        let mut csv = Vec::new();
        Row::new(Some(&id.into()), &result).write_csv(&mut csv);
        assert!(csv.starts_with(format!("{cell},{A},").as_bytes()), "{id}");
    }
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

    /// A comment after each line keeps it from the short cut for bare lines.
    #[test]
    fn a_comment_changes_no_line_of_a_list(
        lines in prop::collection::vec(
            (prop::sample::select(vec![4, 6, 9, 9, 10, 16]), 0..2u16).prop_flat_map(|(cells, low)| (
                Just(Vec::from_iter(low..low + cells)).prop_shuffle(),
                prop::sample::select(vec![" ", " ", ",", ""]),
                prop::sample::select(vec![2, 3, 4, 99, 99]),
            )),
            1..6,
        ),
        size in prop::sample::select(vec![None, Some("3"), Some("3x2")]),
    ) {
        let text = |end: &str| -> String {
            let row = |row: &[u16], between| Vec::from_iter(row.iter().map(u16::to_string)).join(between);
            lines.iter().map(|(tiles, between, width)| Vec::from_iter(tiles.chunks(*width).map(|tiles| row(tiles, *between))).join("/") + end).collect()
        };
        let outline = |end| Vec::from_iter(records(text(end), size, None).into_iter().map(|record| (record.line, record.id, record.puzzle)));
        prop_assert_eq!(outline("\n"), outline("#\n"));
    }

    #[test]
    fn any_text_gives_boards_or_errors(
        options: u8,
        text in r##"([0-9]{1,3}|[ ,;|/\n\t_x.:()#"'\[\]{}é=-]|\n|1 2 3 0|813402765|id,board\n|goal|\{"board":|,"id":|3x3){0,30}"##,
    ) {
        readers::document(&[&[options], text.as_bytes()].concat());
    }

    #[test]
    fn any_text_gives_moves_or_an_error(text in r##"([UDLRudlr^v<>→]|[0-9]{1,3}|Up|left|->|[ ,\n.:)#é"\[]){0,12}"##) {
        readers::moves(text.as_bytes());
    }

    #[test]
    fn any_bytes_are_read_or_refused(bytes: Vec<u8>) {
        readers::document(&bytes);
        readers::moves(&bytes);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_edit_of_a_table_is_detected(place in prop_oneof![0..80u16, any::<u16>()], cut in 0..3u16, insert in prop::collection::vec(0..3u8, 0..3)) {
        readers::table(&[&place.to_le_bytes()[..], &cut.to_le_bytes(), &insert].concat());
    }
}

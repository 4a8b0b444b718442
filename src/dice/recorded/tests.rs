//! Recorded dice in every form that is read, and those that are refused.

use std::io::Cursor;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::dice::Expression;
use crate::files::text::Text;

fn open(bytes: impl Into<Vec<u8>>, selection: &Selection) -> Result<Recording> {
    let text = Text::new("rolls".into(), Cursor::new(bytes.into()))?;
    let two_dice = ExpectedDice::of(&Expression::pair());
    Recording::open(RollFile::of_text(text)?, two_dice, selection)
}

fn read(bytes: impl Into<Vec<u8>>) -> Result<Vec<i64>> {
    read_with(bytes, &Selection::default())
}

fn read_with(
    bytes: impl Into<Vec<u8>>,
    selection: &Selection,
) -> Result<Vec<i64>> {
    let mut recording = open(bytes, selection)?;
    let mut totals = Vec::new();
    while let Some(roll) = recording.roll()? {
        totals.push(roll.total);
    }
    Ok(totals)
}

/// The rolls 5 and 6, 2 and 1, 6 and 4.
const FORMS: [&str; 51] = [
    "Roll 1,Roll 2\n5,6\n2,1\n6,4\n",
    "Würfel 1;Würfel 2\n5;6\n2;1\n6;4\n",
    "Roll 1 Roll 2\n5 6\n2 1\n6 4\n",
    "Li Wei,2026-03-04 10:00,5,6\nTeam 2,2026-03-04 10:01,2,1\nBo,,6,4\n",
    "| # | total |\n|---|---|\n| 1 | 11 |\n| 2 | 3 |\n| 3 | 10 |\n",
    "die,total\n#1,11\n#2,3\n#2,10\n",
    "# Craps night, total\n5,6\n2,1\n6,4\n",
    "11 3 10\n'\n",
    "# total of 100 rolls\n5,6\n2,1\n6,4\n",
    "# 3 rolls in total\n5 6\n2 1\n6 4\n",
    "Dice total\n5 6\n2 1\n6 4\n",
    "Two dice sum\n\ndie_1,die_2\n5,6\n2,1\n6,4\n",
    "Sum of two dice\n11\n3\n10\n",
    "Player total\nAnn 11\nBo 3\nCy 10\n",
    "   0  1\n0  5  6\n1  2  1\n2  6  4\n",
    "[np.int64(11), np.int64(3), np.int64(10)]",
    "```csv\n5,6\n2,1\n6,4\n```\n",
    "５，６\n２，１\n６，４\n",
    "5,6\n2,1\n6,4\n",
    "5 6\r\n2 1\r\n6 4",
    "5\t6\r2\t1\r6\t4\r",
    "\u{feff}die_1;die_2\n5;6\n2;1\n6;4\n",
    "sep=;\nDIE_1;Die 2\n5,0;6,0\n2,0;1,0\n6,0;4,0\n",
    "\"5\",\"6\"\n“2”,“1”\n'6','4'\n",
    "5.0, 6.0\n2.0, 1.0\n6.0, 4.0\n",
    "5.000000e+00 6.000000e+00\n2.000000e+00 1.000000e+00\n6.0e0 4.0e0\n",
    "# die_1 die_2\n5 6\n2 1\n6 4\n",
    ",die_1,die_2\n0,5,6\n1,2,1\n2,6,4\n",
    ",0,1\n0,5,6\n1,2,1\n2,6,4\n",
    "0,1\n5,6\n2,1\n6,4\n",
    "   die_1  die_2\n0      5      6\n1      2      1\n2      6      4\n",
    "My rolls, 3 May\n\nred,white\n5,6\n\n,\n2,1\n6,4\n\n",
    "round,die_1,die_2,total\n1,5,6,11\n2,2,1,3\n3,6,4,10\n",
    "die_2,who,die_1\n6,\"Ann, B\",5\n1,x,2\n4,y,6\n",
    "5,6,\n2,1,\n6,4,\n",
    "5 2 6\n6 1 4\n",
    "[[5 2 6]\n [6 1 4]]\n",
    "[[5, 2, 6], [6, 1, 4]]",
    "array([[5., 2., 6.],\n       [6., 1., 4.]])\n",
    "rolls = [(5, 6), (2, 1), (6, 4)]\n",
    "[[5, 6], [2, 1], [6, 4]]\n",
    "(5, 6)\n(2, 1)\n(6, 4)\n",
    "11\n3\n10\n",
    "{11, 3, 10}\n",
    "11 3 10",
    "[11, 3, 10]",
    "Total\n11\n3\n10\n",
    ",total\n0,11\n1,3\n2,10\n",
    ",0\n0,11\n1,3\n2,10\n",
    "game,outcome,rounds,profit,totals\n1,win,1,1,11\n2,lose,2,0,3 10\n",
    "die_1,die_2\n5,6\ndie_1,die_2\n2,1\n6,4\n",
];

#[test]
fn every_form_gives_the_same_rolls() {
    let misread = FORMS.map(|text| (text, read(text)));
    let misread = misread.iter().filter(|(_, r)| *r != Ok(vec![11, 3, 10]));
    assert_eq!(Vec::from_iter(misread), Vec::<&(_, _)>::new());
}

#[test]
fn utf_16_needs_its_mark() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let text = "\u{feff}5,6\r\n2,1\r\n";
        let bytes = Vec::from_iter(text.encode_utf16().flat_map(order));
        assert_eq!(read(&bytes[..]).unwrap(), [11, 3]);
        let error = read(&bytes[2..]).unwrap_err().to_string();
        assert!(error.contains("byte-order mark"), "{error}");
    }
}

#[test]
fn a_2_by_2_is_a_matrix_only_in_brackets() {
    assert_eq!(read("5 2\n6 1\n").unwrap(), [7, 7]);
    assert_eq!(read("[[5 2], [6 1]]").unwrap(), [11, 3]);
    assert_eq!(read("5,2").unwrap(), [7]);
    assert_eq!(read("{5, 2}").unwrap(), [5, 2]);
}

#[test]
fn a_slip_is_refused_with_its_line() {
    let slips = [
        ("Roll,Roll\n5,2\n3,4\n", "column 2 (`Roll`) could be the rolls"),
        ("n,red,blue,who\n1,5,2,1\n2,3,4,1\n", "a roll here has 3"),
        ("5,6\n#N/A,1\n", "line 2: `#N/A` is not a whole number"),
        ("5,6\n2,7\n", "line 2: a 6-sided die cannot show 7"),
        ("5,6\n2\n6,4\n", "line 2: a die is missing"),
        ("5,6\n2.5,1\n", "line 2: `2.5` is not a whole number"),
        ("5,x\n2,1\n", "line 1: `x` is not a whole number"),
        ("die_1,die_2\n5,\n", "line 2: a die is missing"),
        ("7\n13\n", "line 2: these dice cannot total 13"),
        ("1,5,6\n2,2,1\n3,6,4\n", "a roll here has 3 numbers"),
        ("[[5 2 ... 6]\n [6 1 ... 4]]", "line 1: `...`"),
        ("[[5, 2, 6], [6, 1, 4]", "never closed"),
        ("die_1,die_2\n", "holds no rolls"),
        ("name,Die 1,Die 2\n", "holds no rolls"),
        ("PK\x03\x04\0", "spreadsheet"),
        ("total,note\n\n\n\n\n4,a\n5,\"b\n3,c\n", "line 7: a quote opens"),
        ("total,note\n4,\"two\nlines\"\n13,\n", "line 4: these dice cannot"),
        ("total\n#CALC!\n4\n", "line 2: `#CALC!`"),
        ("0.53\n0.12\n", "holds decimals"),
        ("2026-01-02\n2026-01-03\n", "holds dates"),
        ("[{\"roll\": 4}]", "holds JSON objects"),
        ("total,n\n7,2\n8,1\n7,3\n", "line 4: a tally lists each value once"),
        ("7 win\n8\n9\n", "line 1: `7 win`"),
    ];
    for (text, cause) in slips {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn what_was_read_and_what_was_left_out_are_both_told() {
    let text = "Our rolls\nround,total\nMean,7\n1,7\n# lunch\n2,9\n";
    let mut recording = open(text, &Selection::default()).unwrap();
    while recording.roll().unwrap().is_some() {}
    assert_eq!(
        recording.how_read(),
        "Read 2 rolls from column 2 (`total`) of rolls: 7, 9. Left out: 1 line \
         of text at the top, 1 comment or repeated header and 1 row of \
         summary (from `Mean` on line 3)."
    );
}

/// Known rolls of two dice in a random layout.
struct Written {
    text: String,
    totals: Vec<i64>,
    /// The dice's columns, by number.
    columns: Vec<String>,
    has_other_numbers: bool,
}

/// A table of so many `rows`, with other columns round those of the dice.
fn write(rows: usize, rng: &mut StdRng) -> Written {
    let stem = *["die_", "Roll ", "Würfel ", "dice no. "].choose(rng).unwrap();
    let before = Vec::from_iter(
        (0..rng.random_range(0..3)).map(|_| rng.random_range(0..OTHERS.len())),
    );
    let after = rng.random_bool(0.5).then(|| rng.random_range(0..OTHERS.len()));
    let separator = *[",", ";", "\t"].choose(rng).unwrap();
    let line = |cell: &dyn Fn(usize) -> String, dice: [String; 2]| {
        let left = before.iter().copied().map(cell);
        let cells = left.chain(dice).chain(after.map(cell));
        Vec::from_iter(cells).join(separator) + "\n"
    };
    let mut text = String::new();
    if rng.random_bool(0.85) {
        text += ["", "Period 3 - Room 12\n\n"].choose(rng).unwrap();
        // The header's length moves every later row against the buffers.
        let padding = " ".repeat(rng.random_range(0..30));
        text += &line(
            &|other| OTHERS[other].0.into(),
            [1, 2].map(|n| format!("{stem}{n}{padding}")),
        );
    }
    let mut totals = Vec::new();
    for row in 0..rows {
        let faces = [(); 2].map(|()| rng.random_range(1..=6_i64));
        totals.push(faces[0] + faces[1]);
        text += &line(
            &|other| OTHERS[other].1(row),
            faces.map(|face| face.to_string()),
        );
    }
    Written {
        text: text.replace('\n', ["\n", "\r\n"].choose(rng).unwrap()),
        totals,
        columns: [1, 2].map(|n| (before.len() + n).to_string()).into(),
        has_other_numbers: before.iter().chain(&after).any(|&n| n < NUMERIC),
    }
}

/// A column's name, and its cell in each row.
type Other = (&'static str, fn(usize) -> String);
/// Columns that stand beside the dice. The first few have numbers.
const OTHERS: [Other; 6] = [
    ("#", |row| (row + 1).to_string()),
    ("Try", |row| (row / 9 + 1).to_string()),
    ("Group", |row| (row * row / 3 % 4 + 1).to_string()),
    ("Student name", |row| ["Li Wei", "Team 2", "José"][row % 3].into()),
    ("Time", |row| format!("2026-03-04 10:00:{:02}", row % 60)),
    ("Note", |row| ["", "\"fell off, again; 2 times\""][row % 5 / 4].into()),
];
const NUMERIC: usize = 3;

fn assert_read_back(sizes: &[usize], each: u64) {
    for (&rows, seed) in
        sizes.iter().flat_map(|size| (0..each).map(move |n| (size, n)))
    {
        let table = write(rows, &mut StdRng::seed_from_u64(seed));
        let start = String::from_iter(table.text.chars().take(200));
        let chosen =
            Selection { columns: table.columns, ..Selection::default() };
        let totals = Ok(table.totals);
        assert!(read_with(&*table.text, &chosen) == totals, "{start}");
        let unaided = read(&*table.text);
        let may_ask = table.has_other_numbers && unaided.is_err();
        assert!(unaided == totals || may_ask, "{start}");
    }
}

#[test]
fn known_rolls_in_many_layouts_are_read_back() {
    assert_read_back(&[12, 40], 150);
}

#[test]
#[ignore = "slow"]
fn known_rolls_are_read_back_on_both_sides_of_every_buffer() {
    // The first 1,000 rows settle the reading. Text is read 8 KiB at a time,
    // and its first 1 MiB settles its encoding.
    assert_read_back(&[300, 997, 998, 999, 1000, 1001, 3000], 60);
    assert_read_back(&[80_000], 8);
}

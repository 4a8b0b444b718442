//! Files of rolls in the shapes that people keep them, and tallies.

use serde_json::Value;

use crate::user::{ROOT, User, data, find, list, rows};

/// The count and the sum of the rolls in a report, as in `120 420`.
fn count_and_sum(report: &Value) -> String {
    let parts = list(&report["outcomes"]).iter().map(|outcome| {
        outcome["value"].as_i64().unwrap() * outcome["count"].as_i64().unwrap()
    });
    format!("{} {}", report["rounds"], parts.sum::<i64>())
}

/// A file as it is, and as Windows and spreadsheets save it.
fn savings(text: &str) -> [Vec<u8>; 5] {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    [
        text.into(),
        windows.into(),
        text.replace(',', ";").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into(),
    ]
}

#[test]
#[ignore = "slow"]
fn every_shape_gives_its_rolls_or_says_why_not() {
    let user = User::new();
    for row in rows(&data("recorded/answers.csv")) {
        let command = format!("roll {} --dice rolls", row["arguments"]);
        for bytes in savings(&data(&format!("recorded/{}", row["file"]))) {
            user.save("rolls", bytes);
            let is_bare_tally = row["or_a_message_naming"] == "--tally";
            if row["rolls"].is_empty() || is_bare_tally {
                user.assert_refused(&command, &row["or_a_message_naming"]);
                continue;
            }
            let expected = format!("{} {}", row["rolls"], row["sum"]);
            assert_eq!(
                count_and_sum(&user.json(&command)),
                expected,
                "{row:?}"
            );
        }
    }
}

#[test]
fn a_tally_has_limits_and_no_order() {
    let user = User::new();
    user.save("tally", "total,n\n7,900000000000000\n2,5\n");
    let report = user.json("roll --dice tally");
    assert_eq!(report["rounds"], 900_000_000_000_005_u64);
    assert!(report["fit"]["could_miss"].is_null());
    user.assert_refused("roll --dice tally --trace t.csv", "no order");
    user.assert_refused("craps --dice tally", "no order");
    user.assert_refused("craps replay pass --counts 1,2", "no order");
    user.save("tally", "total,n\n7,900000000000000\n2,900000000000000\n");
    user.assert_refused("roll --dice tally", "limited to");
}

#[test]
fn counts_need_no_file() {
    let user = User::new();
    let report = user.json("roll d6 --counts 14,19,22,15,18,32");
    assert_eq!(report["rounds"], 120);
    assert_eq!(report["fit"]["could_miss"]["value"], 6);
    user.assert_refused("roll d6 --counts 1,2", "needs 6 counts");
    user.assert_refused("roll d2 --counts 0,0", "from 1 to");
}

#[test]
#[ignore = "slow"]
fn every_trap_is_read_rightly_or_refused() {
    let user = User::new();
    let answers = |folder| {
        let answers = rows(&data(&format!("{folder}/answers.csv")));
        answers.into_iter().map(move |row| (folder, row))
    };
    for (folder, row) in ["traps", "sheets"].into_iter().flat_map(answers) {
        let path = format!("{ROOT}/tests/data/{folder}/{}", row["file"]);
        let command = format!("roll {} --dice '{path}'", row["arguments"]);
        let expected = format!("{} {}", row["rolls"], row["sum"]);
        if user.command(&command).output().unwrap().status.code() == Some(2) {
            assert_eq!(row["may_be_refused"], "yes", "{row:?}");
            continue;
        }
        let report = user.json(&command);
        assert_eq!(count_and_sum(&report), expected, "{row:?}");
        let is_fair = report["fit"]["verdict"] == "fair";
        let verdict = if is_fair { "fair" } else { "not fair" };
        assert!(["", verdict].contains(&&*row["verdict"]), "{row:?}");
    }
}

#[test]
fn a_table_in_doubt_is_shown_and_then_read_as_told() {
    let cases = [
        ("d6", "1,10\n2,20\n3,30\n4,10\n5,10\n6,10\n", "--tally", "90 290"),
        ("d6", "red,blue\n1,6\n2,6\n2,5\n", "--each", "6 22"),
        ("d6", "red,blue\n1,6\n2,6\n2,5\n", "--column blue", "3 17"),
        ("d6", "Roll,Value\n1,4\n1,2\n2,6\n", "--column 2", "3 12"),
        (
            "d4",
            "face,may count,june count\n1,5,1\n2,7,9\n",
            "--tally=3",
            "10 19",
        ),
        ("2d6", "Total,Number\n6,5\n7,9\n8,4\n9,3\n", "--tally=2", "21 152"),
    ];
    let user = User::new();
    for (dice, text, options, expected) in cases {
        user.save("rolls", text);
        let command = format!("roll {dice} --dice rolls");
        let [_, refusal] = user.run(&command, 2);
        for part in ["[1]", "[2]", "--column", "--each", "--tally"] {
            assert!(refusal.contains(part), "{refusal}");
        }
        let report = user.json(&format!("{command} {options}"));
        assert_eq!(count_and_sum(&report), expected, "{text}");
    }
}

#[test]
fn what_was_read_stands_under_the_headline() {
    let user = User::new();
    user.save("log", "who,roll\nAl,4\nBo,2\nAl,6\n");
    let text = user.text("roll d6 --dice log --where who=al");
    let read =
        "Read 2 rolls from column 2 (`roll`) of log: 4, 6. Left out: 1 row";
    assert!(text.lines().nth(1).unwrap().starts_with(read), "{text}");
}

#[test]
fn skipping_passes_over_rare_slips_and_no_more() {
    let user = User::new();
    let command = "roll d6 --dice rolls --skip-bad";
    user.save("rolls", "3\n".repeat(98) + "7\n?\n9\n");
    assert_eq!(count_and_sum(&user.json(command)), "98 294");
    user.save("rolls", "3\n".repeat(97) + "7\n8\n9\n");
    user.assert_refused(command, "other dice");
}

#[test]
fn each_student_gets_a_verdict() {
    let fair = data("traps/ten_to_a_line.txt");
    let lines = fair.split_whitespace().map(|n| format!("Ann,{n}\nbo,6\n"));
    let user = User::new();
    user.save("class", format!("who,roll\nBo,1\n{}", String::from_iter(lines)));
    let command = "roll d6 --dice class --by who";
    let by = &user.json(command)["by"];
    assert_eq!(find(by, "value", "Ann")["fit"]["verdict"], "fair");
    assert_eq!(find(by, "value", "Bo")["fit"]["verdict"], "not fair");
    assert_eq!(find(by, "value", "Bo")["rounds"], 121);
    assert!(user.text(command).contains("`Bo` do not look fair"));
    assert_eq!(rows(&user.text(&format!("{command} --format csv"))).len(), 2);
}

#[test]
fn loaded_dice_fit_and_a_missing_sheet_is_named() {
    let user = User::new();
    let text = user.text("roll d{1,2,2} --counts 35,65");
    assert!(text.contains("these dice fit d{1,2,2}."), "{text}");
    let sheet = format!("'{ROOT}/tests/data/traps/sheet.xlsx' --sheet May");
    user.assert_refused(&format!("roll d6 --dice {sheet}"), "no sheet `May`");
}

/// XlsxWriter wrote the file, with 0 for each `=RANDBETWEEN(0,9)`.
#[test]
fn the_placeholder_of_a_formula_is_no_roll() {
    let file = "tests/data/sheets/formulas_with_placeholders.xlsx";
    let command = format!("roll d10-1 --dice '{ROOT}/{file}'");
    let [_, refusal] = User::new().run(&command, 2);
    assert!(refusal.contains("a formula has no stored value"), "{refusal}");
    assert!(refusal.trim_end().ends_with("save it again."), "{refusal}");
}

#[test]
fn a_column_after_tally_needs_its_equals_sign() {
    let user = User::new();
    user.save("tally.csv", "face,a,b\n1,5,1\n2,7,9\n");
    for (dice, column) in [("d6", "b"), ("d6", "3"), ("", "b"), ("", "3")] {
        let command = format!("roll {dice} --dice tally.csv --tally {column}");
        user.assert_refused(&command, &format!("write --tally={column}"));
    }
    assert_eq!(user.json("roll d6 --dice tally.csv --tally=b")["rounds"], 10);
    let [_, refusal] = user.run("roll 2q6 --dice tally.csv --tally", 2);
    assert!(!refusal.contains("--tally="), "{refusal}");
}

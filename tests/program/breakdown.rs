//! `dicesim craps --by`: the plain game by first roll and by length.

use serde_json::{Value, json};

use crate::user::{User, assert_plausible, json, list};

/// The sum of a figure over the rows of a report.
fn sum(report: &Value, figure: impl Fn(&Value) -> &Value) -> f64 {
    list(&report["by"]).iter().map(|row| figure(row).as_f64().unwrap()).sum()
}

#[test]
fn exact_rows_are_the_textbook_ones() {
    let points = json("craps --exact --by point");
    let wins = list(&points["by"]).iter().map(|row| &row["win"]["fraction"]);
    assert_eq!(
        Vec::from_iter(wins),
        ["0", "0", "1/3", "2/5", "5/11", "1", "5/11", "2/5", "1/3", "1", "0"]
    );
    assert!(points["by"][0]["games"].is_null());
    let lengths = &json("craps --exact --by length")["by"];
    assert_eq!(lengths[0]["share"]["fraction"], "1/3");
    assert_eq!(lengths[0]["win"]["fraction"], "2/3");
    assert_eq!(lengths[1]["share"]["fraction"], "61/324");
    // Of the 244 ways to end on the second roll, 2 * (9 + 16 + 25) win.
    assert_eq!(lengths[1]["win"]["fraction"], "25/61");
}

#[test]
fn rows_add_up_to_the_plain_report_under_any_rules() {
    let all_at_once = "--win 2,3,4,5,6,8 --lose 9,10,11,12";
    for rules in ["", "--win 7 --lose none --later-lose 8", all_at_once] {
        let run = format!("craps --games 40000 --seed 3 {rules}");
        let plain = json(run.trim());
        for by in ["point", "length"] {
            let mut report = json(&format!("{} --by {by}", run.trim()));
            assert_eq!(sum(&report, |row| &row["games"]), 40_000.0);
            assert_eq!(plain["wins"], sum(&report, |row| &row["wins"]) as u64);
            let shares = sum(&report, |row| &row["share"]["exact"]);
            assert!((shares - 1.0).abs() < 1e-12);
            for row in list(&report["by"]).iter().take(11) {
                assert_plausible(&row["share"]);
            }
            report["by"] = Value::Null;
            assert_eq!(report, plain);
        }
    }
}

#[test]
fn recorded_games_are_sorted_however_long_they_last() {
    let user = User::new();
    let long_game = format!("4\n{}4\n", "5\n".repeat(300));
    user.save("rolls", format!("10\n9\n7\n11\n{long_game}6\n"));
    let played = |by: &str| {
        let report = user.json(&format!("craps --dice rolls --by {by}"));
        let rows = list(&report["by"]).iter().filter(|row| row["games"] != 0);
        let brief =
            |row: &Value| json!([row["value"], row["wins"], row["or_more"]]);
        Value::from_iter(rows.map(brief))
    };
    assert_eq!(
        played("point"),
        json!([[4, 1, false], [10, 0, false], [11, 1, false]])
    );
    assert_eq!(
        played("length"),
        json!([[1, 1, false], [3, 0, false], [250, 1, true]])
    );
}

#[test]
fn each_breakdown_has_a_table_and_a_plot() {
    let user = User::new();
    let cases =
        [("point", "5/11", "First roll"), ("length", "61/324", "Rolls")];
    for (by, fraction, axis) in cases {
        let run = format!("craps --seed 1 --by {by}");
        assert!(user.text(&format!("{run} --plot p.svg")).contains(fraction));
        assert!(user.open("p.svg").contains(axis));
        let traced = user.json(&format!("{run} --trace t.csv"));
        assert_eq!(traced, user.json(&run));
        let [csv, _] = user.run(&format!("{run} --format csv"), 0);
        assert!(csv.starts_with("value,games,wins,share,share_low,"));
    }
}

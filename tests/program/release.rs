//! Holds the program to the JSON, CSV and traces of release 0.1.0, and to
//! its users' files. Output may gain keys, rows and later columns, but lose
//! none. Floats agree to nine digits, and seeded numbers only where promised.

use serde::Deserialize;
use serde_json::Value;

use crate::user::{Row, User, assert_near, data, list, rows};

/// Files that users of the release could have written.
const USER_FILES: [&str; 6] = [
    "mine.toml",
    "cash.toml",
    "board.toml",
    "small.toml",
    "pairs.csv",
    "d6.txt",
];

/// A command, and what the release printed for it.
#[derive(Deserialize)]
struct Case {
    command: String,
    output: Value,
}

/// The keys that tell the rows of a list apart.
const ROW_KEYS: [&str; 2] = ["bet", "name"];

impl Case {
    /// Whether all its numbers are promised: it has no seed, or is one of the
    /// three plain commands.
    fn is_pinned(&self) -> bool {
        let second = self.command.split(' ').nth(1).unwrap();
        !self.command.contains("--seed") || second.starts_with("--")
    }

    /// Whether the value under a `key` must be as released. The changelog has
    /// the breaks in stop losses and in the bias that a verdict could miss.
    fn keeps(&self, key: &str) -> bool {
        let is_exact = key.ends_with("exact") || key == "fraction";
        let is_changed = self.command.contains("--stop-loss")
            || self.command.contains("--dice") && key == "could_miss";
        (self.is_pinned() || is_exact) && !is_changed
    }

    /// Asserts that `new` has every key of `old`, and each value that is kept.
    fn assert_kept(&self, old: &Value, new: &Value, at: &str) {
        let key = at.rsplit('/').next().unwrap();
        match old {
            _ if key == "notes" || key == "could_miss" && !self.keeps(key) => {}
            Value::Object(fields) => {
                for (key, old) in fields {
                    let at = format!("{at}/{key}");
                    let new = new.get(key).unwrap_or_else(|| panic!("no {at}"));
                    self.assert_kept(old, new, &at);
                }
            }
            Value::Array(rows) => self.assert_rows_kept(rows, list(new), at),
            _ if !self.keeps(key) => {}
            _ => match old.as_f64().filter(|_| old.is_f64()) {
                Some(old) => assert_near(new, old, 1e-9 * old.abs().max(1.0)),
                None => assert_eq!(new, old, "{at}"),
            },
        }
    }

    /// Asserts that each `old` row is kept: by its name in a list of bets or
    /// strategies, and otherwise in its place.
    fn assert_rows_kept(&self, old: &[Value], new: &[Value], at: &str) {
        let is_named = ["craps edges", "craps strategies"]
            .iter()
            .any(|command| self.command.starts_with(command));
        assert!(
            is_named || !self.is_pinned() || old.len() == new.len(),
            "{at}"
        );
        for (place, (old, in_place)) in old.iter().zip(new).enumerate() {
            let key =
                ROW_KEYS.iter().find(|&key| is_named && old[key].is_string());
            let row = key.map_or(in_place, |key| {
                new.iter().find(|row| row[key] == old[key]).unwrap()
            });
            self.assert_kept(old, row, &format!("{at}/{place}"));
        }
    }
}

/// The cases of a file, which has one on each line.
fn cases(file: &str) -> Vec<Case> {
    let text = data(&format!("release/{file}"));
    let cases: Vec<_> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

/// A user whose folder has the `USER_FILES`.
fn user_with_files() -> User {
    let user = User::new();
    for name in USER_FILES {
        user.save(name, data(&format!("release/{name}")));
    }
    user
}

/// The rows of some CSV, as JSON would give them.
fn as_json(text: &str) -> Value {
    let cell =
        |cell: String| serde_json::from_str(&cell).unwrap_or(cell.into());
    let row = |row: Row| {
        Value::Object(row.into_iter().map(|(k, v)| (k, cell(v))).collect())
    };
    rows(text).into_iter().map(row).collect()
}

#[test]
#[ignore = "slow"]
fn every_released_json_value_is_still_there() {
    let user = user_with_files();
    for case in cases("json.jsonl") {
        let new = serde_json::from_str(&user.text(&case.command)).unwrap();
        case.assert_kept(&case.output, &new, &case.command);
    }
}

#[test]
#[ignore = "slow"]
fn every_released_csv_column_is_still_in_its_place() {
    let user = user_with_files();
    for case in cases("csv.jsonl") {
        let old = case.output.as_str().unwrap();
        let new = user.text(&case.command);
        assert!(new.starts_with(old.lines().next().unwrap()), "{new}");
        case.assert_kept(&as_json(old), &as_json(&new), &case.command);
    }
}

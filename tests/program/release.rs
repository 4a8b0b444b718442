//! Holds the program to the JSON, CSV and traces of release 0.1.0, and to
//! its users' files. Output may gain keys and later columns, but lose none.

use serde::Deserialize;
use serde_json::Value;

use crate::user::{User, data, list};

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

impl Case {
    /// Whether it prints strategies or bets, of which there may be more.
    fn may_grow(&self) -> bool {
        self.command.starts_with("craps strategies")
            || self.command.starts_with("craps edges")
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

/// Asserts that a list or table has its released length, or may be longer.
fn assert_length(old: usize, new: usize, may_grow: bool, at: &str) {
    assert!(
        new == old || may_grow && new > old,
        "{at}: the length was {old}, and is {new}"
    );
}

/// Asserts that `new` has every key and value of `old`, except `notes`.
fn assert_kept(old: &Value, new: &Value, may_grow: bool, at: &str) {
    match old {
        Value::Object(fields) => {
            for (key, old) in fields.iter().filter(|(key, _)| *key != "notes") {
                let at = format!("{at}/{key}");
                let new =
                    new.get(key).unwrap_or_else(|| panic!("{at} is gone"));
                assert_kept(old, new, may_grow, &at);
            }
        }
        Value::Array(items) => {
            assert_length(items.len(), list(new).len(), may_grow, at);
            for (index, old) in items.iter().enumerate() {
                assert_kept(
                    old,
                    &new[index],
                    may_grow,
                    &format!("{at}/{index}"),
                );
            }
        }
        _ => assert_eq!(new, old, "{at}"),
    }
}

/// The cells of each line of some CSV, the header included.
fn cells(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn every_released_json_value_is_still_there() {
    let user = user_with_files();
    for case in cases("json.jsonl") {
        let new = serde_json::from_str(&user.text(&case.command)).unwrap();
        assert_kept(&case.output, &new, case.may_grow(), &case.command);
    }
}

#[test]
fn every_released_csv_column_is_still_in_its_place() {
    let user = user_with_files();
    for case in cases("csv.jsonl") {
        let command = &case.command;
        let old = cells(case.output.as_str().unwrap());
        let new = cells(&user.text(command));
        assert_length(old.len(), new.len(), case.may_grow(), command);
        for (old, new) in old.iter().zip(&new) {
            assert!(new.starts_with(old), "{command}: {old:?} is now {new:?}");
        }
    }
}

//! Holds the program to the last release, commit 8b71a07: its options, JSON,
//! CSV and traces. Output may gain keys and later columns, but every value must
//! stay, to nine digits, unless `BREAKS` excuses it. Files that users stored
//! with any release must still open.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::user::{ROOT, Row, User, data, rows};

/// How a value differs from the release's.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    /// Another value, `null`, or a list of another length.
    Altered,
    /// A missing key or row, an emptied list, or a value of another type.
    Lost,
}
use Change::{Altered, Lost};

/// A change that the changelog announces.
struct Break {
    /// Words from its row among the changelog's breaks.
    announced: &'static str,
    /// The start of the commands that it applies to.
    command: &'static str,
    change: Change,
    /// The paths that it excuses, with all below them, separated by spaces. A
    /// path has keys but no indices, and `length` is the length of a list.
    paths: &'static str,
}

const BREAKS: [Break; 7] = [
    Break {
        announced: "or where choices tie",
        command: "roll --file programs/full_house.dice",
        change: Altered,
        paths: "/plan/choice",
    },
    Break {
        announced: "has the ending `win_goal` or `target`, not `limit`",
        command: "craps session pass --seed 1 --rolls 20 --stop-loss 30",
        change: Altered,
        paths: "/strategies/endings/limit /strategies/endings/win_goal",
    },
    Break {
        announced: "`mean_cash_when_ruined` is exact where the profit is",
        command: "craps session",
        change: Altered,
        paths: "/strategies/mean_cash_when_ruined",
    },
    Break {
        announced: "Whole games of Monopoly give other numbers for a seed",
        command: "monopoly play --games 40",
        change: Altered,
        paths: "/rolls /rounds /running /groups/wins /groups/completed /wins \
                /wins_low /wins_high /completed /completed_low /completed_high",
    },
    Break {
        announced: "Whole games of Monopoly give other numbers for a seed",
        command: "monopoly advise",
        change: Altered,
        paths: "/finished /players/wins /choices/wins /choices/versus_best \
                /buy/worth /buy/low /buy/high /buy/out_of_range /buy/prices \
                /trade /simulated /low /high",
    },
    Break {
        announced: "`choices` of `advise` that the games cannot tell apart",
        command: "monopoly advise",
        change: Altered,
        paths: "/choices/choice /choices/kind /choices/cost /of",
    },
    Break {
        announced: "`against_traders` is gone from `advise`",
        command: "monopoly advise",
        change: Lost,
        paths: "/against_traders",
    },
];

impl Break {
    fn excuses(&self, command: &str, path: &str, change: Change) -> bool {
        let is_under = |top| format!("{path}/").starts_with(&format!("{top}/"));
        command.starts_with(self.command)
            && change == self.change
            && self.paths.split(' ').any(is_under)
    }
}

/// Every way in which `new` does not keep `old`, by path.
fn changes(old: &Value, new: &Value, path: &str) -> Vec<(String, Change)> {
    let changed = |change| vec![(path.to_owned(), change)];
    match (old, new) {
        // The wording of notes is not promised.
        (Value::Array(_), Value::Array(_)) if path.ends_with("/notes") => {
            vec![]
        }
        (Value::Array(old), Value::Array(new)) => list_changes(old, new, path),
        (Value::Object(old), Value::Object(new)) => old
            .iter()
            .flat_map(|(key, old)| match new.get(key) {
                Some(new) => changes(old, new, &format!("{path}/{key}")),
                None => vec![(format!("{path}/{key}"), Lost)],
            })
            .collect(),
        _ if old == new => vec![],
        (Value::Number(old), Value::Number(new)) => {
            let [a, b] = [old, new].map(|number| number.as_f64().unwrap());
            let is_near =
                old.is_f64() && (a - b).abs() <= 1e-9 * a.abs().max(1.0);
            if is_near { vec![] } else { changed(Altered) }
        }
        (Value::Null, _)
        | (Value::Number(_) | Value::String(_), Value::Null)
        | (Value::Bool(_), Value::Bool(_))
        | (Value::String(_), Value::String(_)) => changed(Altered),
        _ => changed(Lost),
    }
}

/// As `changes`, for a list. The catalogues of bets and of built-in files may
/// grow and be reordered, so their rows are matched by name.
fn list_changes(
    old: &[Value],
    new: &[Value],
    path: &str,
) -> Vec<(String, Change)> {
    let mut found = Vec::new();
    let key = old.first().and_then(|row| {
        let catalogues = [("edge", "bet"), ("description", "name")];
        catalogues.into_iter().find(|(sign, _)| row.get(sign).is_some())
    });
    if key.is_none() && old.len() != new.len() {
        let change = if new.is_empty() { Lost } else { Altered };
        found.push((format!("{path}/length"), change));
    }
    for (index, old) in old.iter().enumerate() {
        let row = match key {
            Some((_, key)) => new.iter().find(|row| row[key] == old[key]),
            None => new.get(index),
        };
        match row {
            Some(row) => found.extend(changes(old, row, path)),
            None if key.is_some() => found.push((path.to_owned(), Lost)),
            None => {}
        }
    }
    found
}

/// A command, and what the release printed for it.
#[derive(Deserialize)]
struct Case {
    command: String,
    output: Value,
}

impl Case {
    /// What the release printed and what the program prints now, as JSON.
    fn old_and_new(&self, user: &User) -> [Value; 2] {
        let new = user.text(&self.command);
        let Some(old) = self.output.as_str() else {
            return [self.output.clone(), serde_json::from_str(&new).unwrap()];
        };
        let header = |csv: &str| format!("{},", csv.lines().next().unwrap());
        assert!(header(&new).starts_with(&header(old)), "{}", self.command);
        [csv_as_json(old), csv_as_json(&new)]
    }
}

fn csv_as_json(text: &str) -> Value {
    let cell = |cell: String| match serde_json::from_str(&cell) {
        Ok(number) => Value::Number(number),
        Err(_) if cell.is_empty() => Value::Null,
        Err(_) => cell.into(),
    };
    let object = |row: Row| {
        Value::Object(row.into_iter().map(|(k, v)| (k, cell(v))).collect())
    };
    let mut rows = rows(text);
    // The same break as the JSON key: `advise` has a row for each estimate.
    rows.retain(|row| row.get("figure").is_none_or(|f| f != "against_traders"));
    rows.into_iter().map(object).collect()
}

/// Each folder of stored files, with a command that opens one in place of `@`.
const STORED: [(&str, &str); 8] = [
    ("strategies", "craps replay @ --seed 1 --rolls 20"),
    ("rules", "monopoly --rules @ --laps 1 --seed 1"),
    ("dice", "roll --dice @"),
    ("die", "roll d6 --dice @"),
    ("players", "monopoly play --players @,@ --games 1 --max-rounds 3"),
    ("positions", "monopoly advise @ --exact"),
    ("tables", "craps replay pass --table @ --seed 1 --rolls 5"),
    ("programs", "roll --file @ --rounds 1 --seed 1"),
];

/// The files in one folder of `STORED`, as paths from the folder above it.
fn stored_files(folder: &str) -> Vec<String> {
    let path = PathBuf::from_iter([ROOT, "tests/data/release", folder]);
    let files = path.read_dir().unwrap().map(|file| file.unwrap().file_name());
    files.map(|name| format!("{folder}/{}", name.display())).collect()
}

fn user_with_stored_files() -> User {
    let user = User::new();
    user.save("board.toml", data("release/board.toml"));
    for (folder, _) in STORED {
        std::fs::create_dir(user.path(folder)).unwrap();
        for name in stored_files(folder) {
            user.save(&name, data(&format!("release/{name}")));
        }
    }
    user
}

#[test]
#[ignore = "slow"]
fn every_released_value_is_kept_unless_a_break_excuses_it() {
    let user = user_with_stored_files();
    let recorded = data("release/json.jsonl") + &data("release/csv.jsonl");
    let mut unexcused = BTreeSet::new();
    let mut unused = BTreeSet::from_iter(0..BREAKS.len());
    for line in recorded.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let [old, new] = case.old_and_new(&user);
        for (path, change) in changes(&old, &new, "") {
            let command = &case.command;
            match BREAKS.iter().position(|b| b.excuses(command, &path, change))
            {
                Some(index) => unused.remove(&index),
                None => {
                    unexcused.insert(format!("{command}: {path} {change:?}"))
                }
            };
        }
    }
    assert!(unexcused.is_empty(), "{unexcused:#?}");
    assert!(unused.is_empty(), "no output needs the breaks {unused:?}");
}

#[test]
fn every_break_is_in_the_changelog_of_this_version() {
    let changelog = include_str!("../../CHANGELOG.md");
    let latest = changelog.split("\n## ").nth(1).unwrap();
    let (_, breaks) = latest.split_once("### Breaks").unwrap();
    for Break { announced, .. } in BREAKS {
        assert!(breaks.contains(announced), "{announced}");
    }
}

#[test]
fn the_comparison_finds_every_kind_of_change() {
    let bets = json!([{"bet": "pass", "edge": 1}]);
    for (old, new, expected) in [
        (json!({"a": 0.5}), json!({"a": 0.5 + 1e-12, "b": 1}), None),
        (json!({"a": 0.5}), json!({"a": 0.500_001}), Some(("/a", Altered))),
        (json!({"a": 0.5}), json!({"a": null}), Some(("/a", Altered))),
        (json!({"a": 1}), json!({"a": "1"}), Some(("/a", Lost))),
        (json!({"a": null}), json!({}), Some(("/a", Lost))),
        (json!({"a": {"b": 1}}), json!({"a": null}), Some(("/a", Lost))),
        (json!([1, 2]), json!([]), Some(("/length", Lost))),
        (json!([1, 2]), json!([1]), Some(("/length", Altered))),
        (bets.clone(), json!([{"bet": "new"}, bets[0]]), None),
        (bets.clone(), json!([{"bet": "new"}]), Some(("", Lost))),
    ] {
        let expected = expected.map(|(path, change)| (path.to_owned(), change));
        assert_eq!(changes(&old, &new, ""), Vec::from_iter(expected), "{old}");
    }
}

#[test]
fn every_released_command_still_has_its_options() {
    let user = User::new();
    for line in data("release/options.txt").lines() {
        let (command, options) = line.split_once(": ").unwrap();
        let help = user.text(&format!("{command} --help"));
        let offered = Vec::from_iter(help.split([' ', '\n', '[']));
        for option in options.split(' ') {
            assert!(offered.contains(&option), "{command} {option}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_files_of_every_release_still_open() {
    let user = user_with_stored_files();
    for (folder, command) in STORED {
        for name in stored_files(folder) {
            user.text(&command.replace('@', &name));
        }
    }
}

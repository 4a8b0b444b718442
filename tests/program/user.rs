//! Runs the program in a folder of its own, and reads outside figures.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// The root of the project.
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Someone with an empty folder and a shell.
pub struct User(TempDir);

impl User {
    /// A new one.
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A path in the folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Saves a file.
    pub fn save(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    /// The text of a file.
    pub fn open(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// How many files the folder has, hidden ones too.
    pub fn files(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }

    /// The program with these arguments, quoted as for a shell.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dicesim"));
        command
            .current_dir(self.0.path())
            .args(shlex::split(arguments).unwrap());
        command
    }

    /// Runs it, and gives stdout and stderr. It must exit with `code`.
    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> [String; 2] {
        let Output { status, stdout, stderr } =
            self.command(arguments).output().unwrap();
        let printed =
            [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.code(), Some(code), "{arguments}: {}", printed[1]);
        printed
    }

    /// What a run that succeeds prints.
    #[track_caller]
    pub fn text(&self, arguments: &str) -> String {
        let [stdout, _] = self.run(arguments, 0);
        stdout
    }

    /// The JSON of a run that succeeds.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --format json")))
            .unwrap()
    }

    /// Asserts that a run is refused as bad input, for this `cause`.
    #[track_caller]
    pub fn assert_refused(&self, arguments: &str, cause: &str) {
        let [stdout, stderr] = self.run(arguments, 2);
        assert!(
            stdout.is_empty() && stderr.contains(cause),
            "{arguments}: {stderr}"
        );
    }
}

/// The JSON of a run that needs no files.
#[track_caller]
pub fn json(arguments: &str) -> Value {
    User::new().json(arguments)
}

/// A row of CSV, by column.
pub type Row = BTreeMap<String, String>;

/// The rows of some CSV.
pub fn rows(text: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

/// The text of a file of outside figures, whatever its line endings.
pub fn data(name: &str) -> String {
    let path = format!("{ROOT}/tests/data/{name}");
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// A decimal or a fraction.
pub fn number(text: &str) -> f64 {
    match text.split_once('/') {
        Some((top, bottom)) => number(top) / number(bottom),
        None => text.parse().unwrap(),
    }
}

/// The items of a JSON list.
#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The item of a JSON list whose `key` has a value.
#[track_caller]
pub fn find<'a>(
    items: &'a Value,
    key: &str,
    value: impl Into<Value>,
) -> &'a Value {
    let value = value.into();
    list(items).iter().find(|item| item[key] == value).unwrap()
}

/// Asserts that a JSON number is `within` so much of what is expected.
#[track_caller]
pub fn assert_near(found: &Value, expected: f64, within: f64) {
    let error = found.as_f64().unwrap() - expected;
    assert!(error.abs() <= within, "{found} is not {expected}");
}

/// Asserts that an estimate is within two margins, or four standard
/// deviations, of its exact value.
#[track_caller]
pub fn assert_plausible(estimate: &Value) {
    let figure = |key: &str| estimate[key].as_f64().unwrap();
    assert_near(
        &estimate["simulated"],
        figure("exact"),
        figure("high") - figure("low"),
    );
}

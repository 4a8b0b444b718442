//! Ctrl-C.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::user::User;

/// Starts a run, types some `input`, presses Ctrl-C, and gives the report.
fn interrupt(mut command: Command, input: &str) -> Value {
    /// SIGINT's bit among the signals that a process catches.
    const SIGINT: u64 = 0b10;
    let listens = |child: &Child| {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id()))
                .unwrap();
        let caught =
            status.lines().find_map(|line| line.strip_prefix("SigCgt:\t"));
        u64::from_str_radix(caught.unwrap(), 16).unwrap() & SIGINT != 0
    };
    command.args(["--format", "json"]).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(input.as_bytes()).unwrap();
    while !listens(&child) {
        std::thread::sleep(Duration::from_millis(10));
    }
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_finished_work_is_reported_and_its_count_repeats_it() {
    let user = User::new();
    let runs = [
        ("roll", "rounds"),
        ("craps --plot p.svg", "games"),
        ("monopoly --trace t.csv", "laps"),
        ("monopoly next --from 0", "trials"),
        ("craps session pass", "sessions"),
    ];
    for (command, key) in runs {
        let endless = format!("{command} --{key} 1e15 --seed 4");
        let mut cut = interrupt(user.command(&endless), "");
        assert_eq!(
            std::mem::replace(&mut cut["interrupted"], false.into()),
            true
        );
        assert_eq!(
            cut,
            user.json(&format!("{command} --{key} {} --seed 4", cut[key]))
        );
    }
    assert_eq!(user.files(), 2);
}

#[test]
fn a_wait_for_standard_input_ends_with_the_whole_lines() {
    // This is more than a pipe holds, and ends halfway through an 11.
    let user = User::new();
    let input = "7\n".repeat(200_000) + "1";
    let report = interrupt(user.command("roll --dice -"), &input);
    assert_eq!(report["mean"]["simulated"], 7.0);
}

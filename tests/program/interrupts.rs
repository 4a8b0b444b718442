//! Ctrl-C and other signals.

use std::io::Write;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::user::{User, list};

/// Runs `kill` with these arguments.
fn kill(arguments: &str) {
    let line = format!("kill {arguments}");
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

/// A `program` that ignores no signal at its start. Tests that run as a
/// background job would otherwise pass on SIGINT and SIGQUIT as ignored.
fn with_default_signals(program: &str, user: &User) -> Command {
    let mut command = Command::new("env");
    command.args(["--default-signal", program]).current_dir(user.path(""));
    command
}

/// Starts a `script` in a process group of its own, with the program as `$0`,
/// and waits until that has begun a draft.
fn start(user: &User, shell: &str, script: &str) -> Child {
    let mut command = with_default_signals(shell, user);
    command.args(["-c", script, env!("CARGO_BIN_EXE_dicesim")]);
    command.process_group(0);
    let child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let has_draft = || {
        let mut files = user.path("").read_dir().unwrap().flatten();
        files.any(|file| file.file_name().as_encoded_bytes().starts_with(b"."))
    };
    while !has_draft() {
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

/// Starts a run, types some `input`, presses Ctrl-C, and gives the report.
fn interrupt(user: &User, arguments: &str, input: &str) -> Value {
    // The program starts a thread of this name once it catches Ctrl-C.
    let listens = |child: &Child| {
        let threads = std::fs::read_dir(format!("/proc/{}/task", child.id()));
        let mut threads = threads.unwrap().flatten();
        threads.any(|thread| {
            let name = std::fs::read(thread.path().join("comm"));
            name.is_ok_and(|name| name == b"ctrl-c\n")
        })
    };
    let mut command = with_default_signals(env!("CARGO_BIN_EXE_dicesim"), user);
    command.args(arguments.split(' '));
    command.args(["--format", "json"]).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(input.as_bytes()).unwrap();
    while !listens(&child) {
        std::thread::sleep(Duration::from_millis(10));
    }
    kill(&format!("-INT {}", child.id()));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(2));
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
        let mut cut = interrupt(&user, &endless, "");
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
fn a_sweep_reports_the_part_of_its_first_value_that_was_finished() {
    let user = User::new();
    let cut = interrupt(&user, "craps --for games=1e15,9 --seed 4", "");
    assert_eq!(cut["interrupted"], true);
    let [run] = list(&cut["runs"]) else { panic!("{cut}") };
    let games = &run["report"]["games"];
    let mut alone = user.json(&format!("craps --games {games} --seed 4"));
    alone["interrupted"] = true.into();
    assert_eq!(run["report"], alone);
}

#[test]
fn a_wait_for_standard_input_ends_with_the_whole_lines() {
    // This is more than a pipe holds, and ends halfway through an 11.
    let user = User::new();
    let input = "7\n".repeat(200_000) + "1";
    let report = interrupt(&user, "roll --dice -", &input);
    assert_eq!(report["mean"]["simulated"], 7.0);
}

#[test]
fn ctrl_c_stops_a_shells_loop() {
    let script = "for rounds in 1e15 1; do \
                  $0 roll --rounds $rounds --trace t.csv; done; echo went on";
    // Bash goes on unless its child ended by the signal.
    for shell in ["sh", "bash"] {
        let user = User::new();
        let child = start(&user, shell, script);
        kill(&format!("-INT -{}", child.id()));
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(2), "{shell}");
        assert!(!String::from_utf8(output.stdout).unwrap().contains("went on"));
    }
}

#[test]
#[ignore = "slow"]
fn a_signal_that_was_inherited_as_ignored_changes_nothing() {
    let run = "roll --rounds 2M --seed 1 --trace t.csv";
    let undisturbed = User::new();
    let report = undisturbed.text(run);
    for signal in ["INT", "HUP", "QUIT"] {
        let user = User::new();
        let script = format!("trap '' {signal}; exec $0 {run}");
        let child = start(&user, "sh", &script);
        kill(&format!("-{signal} {}", child.id()));
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{signal}");
        assert_eq!(String::from_utf8(output.stdout).unwrap(), report);
        assert!(user.open("t.csv") == undisturbed.open("t.csv"), "{signal}");
        assert_eq!(user.files(), 1);
    }
}

#[test]
fn a_signal_that_ends_the_program_leaves_no_draft() {
    let script = "ulimit -c 0; exec $0 roll --rounds 1e15 --trace t.csv";
    for signal in ["HUP", "QUIT", "TERM", "ALRM", "USR1", "XCPU"] {
        let user = User::new();
        let mut child = start(&user, "sh", script);
        kill(&format!("-{signal} {}", child.id()));
        assert!(child.wait().unwrap().signal().is_some(), "{signal}");
        assert_eq!(user.files(), 0, "{signal}");
    }
}

#[test]
fn ctrl_c_ends_a_session_that_would_go_on_for_minutes() {
    let user = User::new();
    let lines = "[counters]\nn = 0\n[[bet]]\non = 'pass'\namount = 1\n\
                 [[after]]\nset = { n = 'n + cash' }";
    user.save("s.toml", lines);
    let script = "exec $0 craps session s.toml --sessions 1 --rolls 9e7 \
                  --bankroll 1e9 --trace t.csv 2>&1";
    let child = start(&user, "sh", script);
    kill(&format!("-INT {}", child.id()));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.stdout, b"Interrupted before any result was finished.\n");
    assert_eq!(output.status.signal(), Some(2));
    assert_eq!(user.files(), 1);
}

//! One seed, one result on any CPU or number of threads, and for the three
//! plain commands in every release.

use serde_json::Value;

use crate::user::{User, json, list, number, rows};

/// Plain runs of many blocks, and counts that each gives with seed 1. These
/// are a promise to users: a change here breaks it.
const PINNED: [(&str, &[&str], &str); 5] = [
    (
        "roll --rounds 5M",
        &["/outcomes/0/count", "/outcomes/5/count"],
        "138894 833386",
    ),
    ("craps", &["/wins", "/rolls", "/lowest_profit"], "507 3331 -26"),
    (
        "craps --games 1M",
        &["/wins", "/rolls", "/highest_profit"],
        "491990 3378365 17",
    ),
    (
        "monopoly --laps 600k",
        &["/rolls", "/squares/24/count"],
        "3517967 112352",
    ),
    ("monopoly --sides 20", &["/rolls", "/squares/24/count"], "1930 58"),
];

/// Runs whose numbers a release may change, but no CPU or number of threads.
const UNPINNED: [&str; 6] = [
    "roll 4d6kh3 --rounds 3M",
    "roll 3d6! --rounds 200k",
    "roll 8d6 --versus 4d12 --rounds 99k",
    "craps edges --bets 40k",
    "craps session pass-odds --sessions 3k",
    "monopoly next --from 10",
];

#[test]
#[ignore = "slow"]
fn plain_runs_give_what_they_always_have() {
    for (command, pointers, pinned) in PINNED {
        let report = json(&format!("{command} --seed 1"));
        let figures =
            pointers.iter().map(|p| report.pointer(p).unwrap().to_string());
        assert_eq!(Vec::from_iter(figures).join(" "), pinned, "{command}");
    }
}

#[test]
#[ignore = "slow"]
fn threads_and_instruction_sets_change_no_byte() {
    let user = User::new();
    let sets = ["portable", "sse2", "sse4.2", "avx2", "avx512", "neon"];
    for command in PINNED.map(|run| run.0).into_iter().chain(UNPINNED) {
        let command = format!("{command} --seed 1 --format json");
        let alone = user.text(&format!("{command} --threads 1"));
        let mut ran = Vec::new();
        for (set, threads) in sets.into_iter().zip(2..) {
            let mut run =
                user.command(&format!("{command} --threads {threads}"));
            let output = run.env("DICESIM_SIMD", set).output().unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            if stderr.contains("this CPU offers") {
                continue;
            }
            assert!(output.stdout == alone.as_bytes(), "{command} with {set}");
            ran.push(set);
        }
        assert!(ran.contains(&"portable"), "{command} ran with {ran:?}");
        if cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
            assert!(ran.len() > 1, "{command} ran with no vector set");
        }
    }
}

#[test]
fn a_longer_run_begins_with_the_shorter_one() {
    let user = User::new();
    let runs = [
        "roll --rounds",
        "roll 2d6!kh1 --rounds",
        "craps --games",
        "monopoly --laps",
        "craps session pass --sessions",
    ];
    for run in runs {
        let trace =
            |count| user.text(&format!("{run} {count} --seed 2 --trace -"));
        assert!(trace(9000).starts_with(&trace(4500)), "{run}");
    }
}

#[test]
fn a_fresh_seed_is_reported_and_repeats_the_run() {
    let report = json("craps");
    assert!(report["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(report, json(&format!("craps --seed {}", report["seed"])));
    let [table, seed] =
        User::new().run("craps --seed 18446744073709551615 --format csv", 0);
    assert!(rows(&table).len() == 3 && seed.contains("18446744073709551615"));
}

/// The fast path's report, and each line of the same seed's trace.
fn traced(command: &str, mut each: impl FnMut(&[&str])) -> Value {
    let user = User::new();
    let trace = user.text(&format!("{command} --seed 3 --trace -"));
    for line in trace.lines().skip(1) {
        each(&Vec::from_iter(line.split(',')));
    }
    user.json(&format!("{command} --seed 3"))
}

#[test]
#[ignore = "slow"]
fn a_trace_of_rolls_adds_up_to_the_report() {
    let mut counts = [0; 11];
    let report = traced("roll --rounds 4.2M", |cells| {
        counts[(number(cells[1]) + number(cells[2])) as usize - 2] += 1;
    });
    assert!(list(&report["outcomes"]).iter().map(|o| &o["count"]).eq(&counts));
}

#[test]
#[ignore = "slow"]
fn a_trace_of_games_adds_up_to_the_report() {
    let mut profit = 0;
    let mut lowest = 0;
    let mut rolls = 0;
    let report = traced("craps --games 800k", |cells| {
        profit += if cells[1] == "win" { 1 } else { -1 };
        lowest = profit.min(lowest);
        rolls += cells[4].split(' ').count();
        assert_eq!(cells[3], profit.to_string());
    });
    assert!(report["profit"] == profit && report["lowest_profit"] == lowest);
    assert_eq!(report["rolls"], rolls);
}

#[test]
#[ignore = "slow"]
fn a_trace_of_laps_adds_up_to_the_report() {
    let mut counts = [0; 40];
    let mut laps_with = [0.0; 40];
    let mut last_lap = [-1.0; 40];
    let report = traced("monopoly --laps 500k", |cells| {
        let square = number(cells[4]) as usize;
        let lap = number(cells[5]);
        counts[square] += 1;
        if last_lap[square] < lap && lap < 5e5 {
            laps_with[square] += 1.0;
        }
        last_lap[square] = lap;
    });
    for (square, found) in list(&report["squares"]).iter().enumerate() {
        assert_eq!(found["count"], counts[square]);
        assert_eq!(found["per_lap"]["simulated"], laps_with[square] / 5e5);
    }
}

//! What is written: reports, plots and traces, and what is never harmed.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::process::Stdio;

use unicode_width::UnicodeWidthStr;

use crate::rule_sets::board;
use crate::table::strategy;
use crate::user::{User, rows};

/// A run of every kind of report and chart.
const CHARTS: [&str; 19] = [
    "roll",
    "roll --rounds 1",
    "roll 1000d1000 --rounds 20",
    "roll 300d6 --exact",
    "roll 3+4",
    "roll d{-4000000000000000000,4000000000000000000}",
    "roll 2d6 --versus d20! --versus 3 --chart at-least",
    "craps --games 20",
    "craps --games 50M",
    "craps --exact",
    "craps edges --bets 10 --crapless",
    "craps replay three-point-molly",
    "craps session pass martingale inside dalembert --rolls 30 --sessions 99",
    "craps session pass --bankroll 5 --chart fan",
    "monopoly --laps 1",
    "monopoly --laps 3M --names uk",
    "monopoly --exact --chart bars --sort rank",
    "monopoly returns --opponents 2 --rules uk-classic",
    "monopoly next --from 3 --from 29 --turns 3 --trials 100",
];

/// The red, green and blue of one pixel.
type Pixel = [u8; 3];

/// Decodes a PNG into its pixels, row by row from the top.
fn pixels(path: &Path) -> Vec<Pixel> {
    let file = BufReader::new(File::open(path).unwrap());
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let samples = bytes.chunks(frame.color_type.samples());
    samples.map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect()
}

/// Whether a pixel has a clear hue, unlike text, axes and grid lines.
fn is_coloured(pixel: &Pixel) -> bool {
    pixel.iter().max().unwrap() - pixel.iter().min().unwrap() > 40
}

/// Asserts that a PNG has ink in its title and its body, and data in colour.
fn assert_drawn(path: &Path, command: &str) {
    let pixels = pixels(path);
    let (title, body) = pixels.split_at(pixels.len() / 8);
    for (name, part) in [("title", title), ("body", body)] {
        let inked = part.iter().filter(|&&pixel| pixel != [255; 3]).count();
        let share = inked as f64 / part.len() as f64;
        assert!((0.005..0.95).contains(&share), "{command}: {name} {share}");
    }
    let coloured = body.iter().filter(|pixel| is_coloured(pixel)).count();
    // $5 cannot cover the first bet, so that chart is one black line.
    let is_flat = command.contains("--bankroll 5 ");
    assert!(is_flat || coloured > 200, "{command}: {coloured} in colour");
    let distinct: HashSet<_> = body.iter().collect();
    assert!(distinct.len() > 16, "{command}: {} colours", distinct.len());
}

#[test]
#[ignore = "slow"]
fn every_report_fits_80_columns_in_plain_text_and_draws_its_chart() {
    let user = User::new();
    for command in CHARTS {
        let seed = if command.contains("returns") { "" } else { "--seed 1" };
        let text = user.text(&format!("{command} {seed} --plot p.svg"));
        assert!(text.lines().all(|line| line.width() <= 80), "{text}");
        assert!(!text.contains('\x1b') && !text.contains("NaN"), "{text}");
        assert!(user.open("p.svg").contains("<text"));
        let table =
            user.text(&format!("{command} {seed} --plot p.PNG --format csv"));
        assert!(!rows(&table).is_empty());
        assert_drawn(&user.path("p.PNG"), command);
    }
    assert_eq!(user.files(), 2);
}

#[test]
fn an_unwritable_path_is_refused_before_the_run() {
    for option in ["--plot", "--trace"] {
        let command = format!("craps --games 1e15 {option} nowhere/p.png");
        assert!(User::new().run(&command, 1)[1].contains("nowhere/p.png"));
    }
    User::new().assert_refused("craps --games 1e15 --plot p.jpg", "--plot");
}

#[test]
fn a_failed_run_leaves_files_as_they_were() {
    let user = User::new();
    user.save("rolls", "5,1\n6,6\n9,9\n")
        .save("t.csv", "old")
        .save("p.svg", "old");
    user.assert_refused(
        "roll --dice rolls --trace t.csv --plot p.svg",
        "rolls, line 3",
    );
    assert_eq!([user.open("t.csv"), user.open("p.svg")], ["old", "old"]);
    assert_eq!(user.files(), 3);
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let user = User::new();
    user.save("rolls", "5,1\n")
        .save("s", strategy("pass: 5"))
        .save("b", board(8, "", &[]));
    std::fs::hard_link(user.path("rolls"), user.path("link.svg")).unwrap();
    let commands = [
        "roll --dice rolls --trace ./rolls",
        "craps --dice rolls --plot link.svg",
        "craps session s --trace s",
        "monopoly --rules b --trace b",
    ];
    for command in commands {
        user.assert_refused(command, "overwrite the input");
    }
    user.assert_refused("roll --plot p.svg --trace p.svg", "same file");
    assert_eq!(user.open("rolls"), "5,1\n");
}

#[test]
fn a_name_stays_text_in_a_terminal_a_spreadsheet_and_an_svg() {
    let user = User::new();
    let name = "\"=1+1, <b>&\\u001b[31m\"";
    user.save("s.toml", format!("name = {name}\n{}", strategy("pass: 5")));
    user.save("b.toml", board(8, "", &[]).replace("'S1'", name));
    for command in [
        "craps session s.toml --sessions 9",
        "monopoly --rules b.toml --chart bars",
    ] {
        assert!(
            user.text(&format!("{command} --plot p.svg"))
                .contains("\\u{1b}[31m")
        );
        assert!(user.open("p.svg").contains("=1+1, &lt;b&gt;&amp;"));
        assert!(
            user.text(&format!("{command} --plot p.svg --format csv"))
                .contains("\"'=1+1, <b>")
        );
    }
}

#[test]
#[ignore = "slow"]
fn files_past_a_limit_are_refused() {
    let user = User::new();
    user.save("big.toml", "# filler\n".repeat(200_000));
    user.assert_refused("craps session big.toml", "past the limit");
    user.assert_refused("monopoly --rules big.toml", "past the limit");
    user.save("list", "7 ".repeat(1_000_001));
    user.assert_refused("roll --dice list", "one roll a row");
    user.save("rows", "7\n".repeat(1_000_001));
    assert_eq!(user.json("roll --dice rows")["rounds"], 1_000_001);
}

#[test]
fn dice_are_read_from_standard_input() {
    let user = User::new();
    let rolls = File::open(user.save("rolls", "5,2\n1,1\n").path("rolls"));
    let output =
        user.command("craps --dice - --trace -").stdin(rolls.unwrap()).output();
    assert!(output.unwrap().stdout.ends_with(b"1,win,1,1,7\n2,lose,1,0,2\n"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let user = User::new();
    let commands = [
        "craps --games 1e15 --trace -",
        "roll d100000 --format json",
        "craps replay pass --rolls 50k",
    ];
    for command in commands {
        let mut command = user.command(command);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_exit_1() {
    let user = User::new();
    assert!(
        user.run("roll --trace /dev/full --plot p.png", 1)[1]
            .contains("No space")
    );
    assert_eq!(user.files(), 0);
    for command in
        ["craps", "roll --format json", "roll --trace -", "completions bash"]
    {
        let full = File::create("/dev/full").unwrap();
        let output = user.command(command).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}");
    }
}

#[test]
fn the_manual_completions_and_font_notice_come_with_the_program() {
    let user = User::new();
    assert!(user.text("man").contains("DICESIM CRAPS SESSION"));
    assert!(user.text("completions zsh").contains("--later-lose"));
    assert!(user.text("notice").contains("Bitstream"));
}

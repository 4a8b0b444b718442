//! The examples in the README, the docs and `--help`, run as they stand.
//!
//! A code block whose first line is `# NAME.toml`, `.txt` or `.dice` is saved
//! under that name. In a `console` block, each `$ dicesim` line is run. The
//! lines after it must be its output, where `...` skips any lines; with none
//! it need only succeed.

use crate::user::{ROOT, User};

/// Runs a command line, perhaps with `> FILE`, and gives all that it prints.
fn run(user: &User, line: &str, code: i32) -> String {
    let line = line.strip_prefix("dicesim ").unwrap();
    let is_unquoted = |(_, file): &(&str, &str)| !file.contains('\'');
    let redirection = line.rsplit_once(" > ").filter(is_unquoted);
    let (arguments, file) = redirection.unwrap_or((line, ""));
    let printed = user.run(arguments, code);
    if !file.is_empty() {
        user.save(file.rsplit('/').next().unwrap(), &printed[0]);
    }
    printed.concat()
}

/// Whether output has the lines that are shown.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => {
            (0..=printed.len()).any(|n| matches(rest, &printed[n..]))
        }
        Some((line, rest)) => {
            printed.first() == Some(line) && matches(rest, &printed[1..])
        }
    }
}

/// Runs the code blocks of a page, and gives the number of commands run. An
/// example that prints something else joins the `stale` ones, with its output.
fn check_page(page: &str, stale: &mut Vec<String>) -> usize {
    let page = page.replace("\r\n", "\n");
    let user = User::new();
    std::fs::create_dir(user.path("examples")).unwrap();
    user.save(
        "examples/yahtzee.dice",
        include_str!("../../examples/yahtzee.dice"),
    );
    let mut commands = 0;
    for block in page.split("```").skip(1).step_by(2) {
        let (language, code) = block.split_once('\n').unwrap();
        let name = code.lines().next().and_then(|line| line.strip_prefix("# "));
        let kinds = [".toml", ".txt", ".dice"];
        if let Some(name) =
            name.filter(|name| kinds.iter().any(|kind| name.ends_with(kind)))
        {
            user.save(name, code);
        } else if language == "console" {
            for example in format!("\n{code}").split("\n$ ").skip(1) {
                let lines = Vec::from_iter(example.trim_end().lines());
                let code = if example.contains("\nerror:") { 2 } else { 0 };
                let printed = run(&user, lines[0], code);
                let fits =
                    matches(&lines[1..], &Vec::from_iter(printed.lines()));
                if !fits && lines.len() > 1 {
                    stale.push(format!("$ {}\n{printed}", lines[0]));
                }
                commands += 1;
            }
        }
    }
    commands
}

#[test]
#[ignore = "slow"]
fn every_example_in_the_docs_prints_what_it_shows() {
    let docs = std::fs::read_dir(format!("{ROOT}/docs")).unwrap();
    let paths = docs.map(|entry| entry.unwrap().path());
    let pages = paths
        .chain([format!("{ROOT}/README.md").into()])
        .filter(|path| path.is_file());
    let pages = pages.map(|path| std::fs::read_to_string(path).unwrap());
    let mut stale = Vec::new();
    let commands: usize = pages.map(|page| check_page(&page, &mut stale)).sum();
    assert!(stale.is_empty(), "{}", stale.join("\n"));
    assert!(commands > 20);
}

#[test]
#[ignore = "slow"]
fn every_example_in_the_help_runs() {
    let user = User::new();
    user.save("my_rolls.txt", "{10, 9, 9, 9, 6, 7}");
    let commands = "|roll|craps strategies|craps edges|craps replay|\
                    craps table|craps session|craps bankroll|craps hands|\
                    craps|monopoly|monopoly rules|\
                    monopoly returns|monopoly next|monopoly players|\
                    monopoly play|craps goal";
    for command in commands.split('|') {
        let help = user.text(&format!("{command} --help"));
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        for line in examples.lines().filter_map(|line| line.strip_prefix("  "))
        {
            run(&user, line.split("  ").next().unwrap(), 0);
        }
    }
}

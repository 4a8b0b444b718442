//! Fuzzes one of the readers, through to a short run and its report.
//! docs/ARCHITECTURE.md says how to start it.
//!
//! `READER` picks the reader. An input's length picks the command.

#![no_main]

use std::ffi::OsString;
use std::process::ExitCode;

/// Each reader's commands. `TEXT` is the input, and `FILE` a file of it.
const READERS: &[(&str, &[&str])] = &[
    (
        "notation",
        &[
            "roll --rounds 3 -- TEXT",
            "roll --rounds 30 --bands a,2:b,9:c --format csv -- TEXT",
            "roll --rounds 3 --for n=0,3 -- TEXT",
            "roll --rounds 40 --plot PLOT -- TEXT",
            "roll --rounds 25 --versus d6 --plot PLOT -- TEXT",
        ],
    ),
    (
        "program",
        &[
            "roll --rounds 3 --file FILE",
            "roll --rounds 3 --file FILE --minimize --format json",
            "roll --rounds 3 --file FILE --trace - --plot PLOT",
            "roll --rounds 3 --file FILE --versus-file FILE",
            "roll --file FILE --when a=1,p={1,2}",
        ],
    ),
    ("when", &["roll --file examples/full_house.dice --when TEXT"]),
    (
        "bands",
        &[
            "roll --rounds 3 --bands TEXT",
            "roll d6! --rounds 30 --bands TEXT --plot PLOT",
            "roll --versus d8 --exact --bands TEXT --format csv",
        ],
    ),
    (
        "for",
        &[
            "roll d6+n --rounds 3 --for TEXT --plot PLOT",
            "roll nd4>=5 --exact --for TEXT --format csv",
            "craps session pass --sessions 2 --shooters 1 --for TEXT",
            "monopoly play --games 2 --max-rounds 3 --for TEXT",
        ],
    ),
    (
        "dice",
        &[
            "roll --dice FILE",
            "roll d20 --dice FILE",
            "roll 3d6 --dice FILE --trace -",
            "roll 2d6! --dice FILE",
            "craps --dice FILE --plot PLOT",
            "craps replay iron-cross --dice FILE",
        ],
    ),
    (
        "tables",
        &[
            "roll d6 --dice FILE --tally --plot PLOT",
            "roll --dice FILE --tally --column 2",
            "roll d20 --dice FILE --column roll --where who=ann",
            "roll --dice FILE --column 2 --column 3 --skip-bad",
            "roll d6 --dice FILE --skip-bad",
            "roll d6 --dice FILE --each",
            "roll --dice FILE --by 1",
            "roll d4 --counts TEXT",
        ],
    ),
    (
        "bets",
        &[
            "craps replay --seed 1 --rolls 40 -- TEXT",
            "craps replay --seed 2 --rolls 40 --unit 25 --crapless -- TEXT",
            "craps session --seed 1 --rolls 2 --sessions 3 -- TEXT",
        ],
    ),
    (
        "strategy",
        &[
            "craps replay FILE --seed 1 --rolls 60 --plot PLOT",
            "craps replay FILE --seed 2 --rolls 60 --bankroll 1e12",
            "craps session FILE --seed 1 --rolls 3 --sessions 5 --plot PLOT",
        ],
    ),
    (
        "table",
        &[
            "craps edges --table FILE --seed 1 --bets 3",
            "craps replay fire=1,horn=4,field=5 --table FILE --seed 1",
            "craps session iron-cross --table FILE --seed 1 --hours 0.02 \
             --sessions 5",
        ],
    ),
    (
        "rules",
        &[
            "monopoly --rules FILE --seed 1 --laps 20 --plot PLOT",
            "monopoly returns --rules FILE --plot PLOT",
            "monopoly next --rules FILE --from 1 --seed 1 --trials 9",
        ],
    ),
    (
        "player",
        &[
            "monopoly play --players FILE,trader --seed 1 --games 2 \
             --max-rounds 60 --plot PLOT",
            "monopoly play --players FILE,FILE,simple --seed 2 --games 1 \
             --max-rounds 60",
        ],
    ),
    (
        "position",
        &[
            "monopoly advise FILE --exact",
            "monopoly advise FILE --seed 1 --games 2 --plot PLOT",
            "monopoly advise FILE --seed 1 --games 2 --buy 15",
            "monopoly advise FILE --seed 1 --games 2 --give reading --get 300",
        ],
    ),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| run(input));

/// Runs the program on an input, which it must accept or refuse.
fn run(input: &[u8]) {
    let wanted = std::env::var("READER").unwrap_or_default();
    let reader = READERS.iter().find(|reader| reader.0 == wanted);
    let (_, commands) = reader.expect("READER names no reader");
    let name = format!("dicesim-fuzz-{}", std::process::id());
    let file = std::env::temp_dir().join(name);
    std::fs::write(&file, input).expect("cannot write the input");
    let words = commands[input.len() % commands.len()].split(' ');
    let argument = |word: &str| match word {
        "TEXT" => String::from_utf8_lossy(input).into_owned().into(),
        "PLOT" => file.with_extension("svg").into(),
        _ => OsString::from(word.replace("FILE", &file.to_string_lossy())),
    };
    let arguments = ["dicesim"].into_iter().chain(words).map(argument);
    let code = dicesim::cli::run(arguments);
    assert!([0, 2].map(ExitCode::from).contains(&code));
}

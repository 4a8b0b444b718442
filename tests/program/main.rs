//! The program, as a user meets it.

mod advise;
mod asking;
mod bankrolls;
mod breakdown;
mod craps;
mod craps_questions;
mod docs;
mod endings;
mod experiments;
mod files;
mod goal;
mod guesses;
mod hands;
mod headlines;
mod histograms;
#[cfg(target_os = "linux")]
mod interrupts;
mod landings;
mod layout;
mod limits;
mod loaded;
mod monopoly;
mod named_rolls;
mod pictures;
mod plans;
mod play;
mod programs;
mod recorded;
mod release;
mod roll;
mod roll_text;
mod rule_sets;
mod seeds;
mod sessions;
mod shorthand;
mod single_games;
#[cfg(target_os = "linux")]
mod streams;
mod sweeps;
mod table;
mod table_files;
mod targets;
mod trips;
mod user;
mod users_text;

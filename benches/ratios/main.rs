//! `cargo bench`: prints the tables of docs/performance.md. A word after `--`
//! picks the tables that have it in their names.

mod commands;
mod library;
mod peers;
mod plain;
mod timing;

use anyhow::Result;

/// Measures and prints one table.
type Table = fn() -> Result<()>;

const TABLES: [(&str, Table); 6] = [
    ("instruction sets", plain::instruction_sets),
    ("expressions", plain::expressions),
    ("commands", commands::table),
    ("library", library::table),
    ("icepool", peers::icepool),
    ("crapssim", peers::crapssim),
];

fn main() -> Result<()> {
    let word = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    for (name, table) in TABLES {
        if name.contains(word.as_deref().unwrap_or("")) {
            println!("\n{name}\n");
            table()?;
        }
    }
    Ok(())
}

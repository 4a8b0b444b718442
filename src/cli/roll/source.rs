//! Where the text of the first expression comes from: words, or a file.

use std::cell::OnceCell;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::failure::{Failure, Result, require};
use crate::cli::guess::{command_line, for_shell};
use crate::cli::limits::PROGRAM_BYTES;
use crate::cli::numbers;
use dicesim::dice::notation::{CheckedExpression, Reading};
use dicesim::files::text::{Text, shown};
use dicesim::plot::Picture;
use dicesim::text::user_text::{printable, quoted};
use dicesim::text::words::commas;

/// The arguments that say what to roll.
#[derive(Args)]
pub(super) struct SourceArgs {
    /// What to roll; quote it if it has any of * ( ) { } ! < > ;
    #[arg(default_value = "2d6")]
    expression: Vec<String>,
    /// Read what to roll from a file, such as the program risk.dice
    #[arg(long, value_name = "FILE", conflicts_with = "expression")]
    pub file: Option<PathBuf>,
    /// The file's text, which is read once, as a pipe can be.
    #[arg(skip)]
    text: OnceCell<String>,
}

impl SourceArgs {
    /// The expression. One from a file that has no label takes the file's name.
    pub fn read(&self, reading: Reading) -> Result<CheckedExpression> {
        let Some(path) = &self.file else {
            let text = self.expression.join(" ");
            refuse_path(&text, |path| format!("--file {path}"))?;
            let parsed = CheckedExpression::parse_as(&text, reading);
            if parsed.is_err() || numbers::signed(&text).is_ok() {
                self.refuse_missing_option()?;
            }
            return Ok(parsed?);
        };
        let text = match self.text.get() {
            Some(text) => text,
            None => {
                let text = text_of(path)?;
                self.text.get_or_init(|| text)
            }
        };
        let source = shown(path);
        let mut reading = reading;
        reading.source = Some(&source);
        let mut expression = CheckedExpression::parse_as(text, reading)?;
        let name = path.file_name().map_or(path.as_path(), Path::new);
        expression.label.get_or_insert_with(|| shown(name));
        Ok(expression)
    }

    /// Refuses a count or a picture's name that was typed without its option.
    fn refuse_missing_option(&self) -> Result<()> {
        let Some((last, rest)) = self.expression.split_last() else {
            return Ok(());
        };
        let last = last.trim();
        let dice = rest.join(" ");
        let is_whole =
            rest.is_empty() || CheckedExpression::parse(&dice).is_ok();
        let (cause, option) = if Picture::of(Path::new(last)).is_ok() {
            ("names a picture. To draw it", "--plot")
        } else if numbers::count(last).is_ok() && is_whole {
            ("has no dice. To roll that many times", "--rounds")
        } else if rest.is_empty() && numbers::signed(last).is_ok() {
            return Err(Failure::refusal(format!(
                "{} has no dice. Name some, as in: dicesim roll 3d6 --rounds 10",
                quoted(last)
            )));
        } else {
            return Ok(());
        };
        let words = ["roll", &dice, option, last];
        let meant = command_line(words.into_iter().filter(|it| !it.is_empty()));
        Err(Failure::refusal(format!("{} {cause}:\n\n  {meant}", quoted(last))))
    }
}

/// An expression that is set beside the first.
pub(super) fn rival(text: &str, reading: Reading) -> Result<CheckedExpression> {
    refuse_path(text, |path| format!("--versus \"$(cat {path})\""))?;
    Ok(CheckedExpression::parse_as(text, reading)?)
}

/// Refuses a `text` that is the path of a program, and shows the `way` to
/// read that.
fn refuse_path(text: &str, way: fn(&str) -> String) -> Result<()> {
    let is_path = text.to_lowercase().ends_with(".dice") && !text.contains('#');
    let path = printable(text);
    let way = way(&for_shell(text));
    require(!is_path, format!("{path} names a file. To roll it, use {way}"))
}

/// The text of a file that is not too long to be a program.
fn text_of(path: &Path) -> Result<String> {
    let name = shown(path);
    let mut bytes = Vec::new();
    Text::open(path)?.take(PROGRAM_BYTES + 1).read_to_end(&mut bytes).map_err(
        |cause| Failure::refusal(format!("cannot read {name}: {cause}")),
    )?;
    let limit = commas(PROGRAM_BYTES);
    require(
        bytes.len() as u64 <= PROGRAM_BYTES,
        format!(
            "{name} is past the limit of {limit} bytes for a program. To test \
             a file of rolls, use --dice."
        ),
    )?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

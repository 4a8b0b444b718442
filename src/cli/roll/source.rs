//! Where the texts of the expressions come from: words, or files.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::failure::{Failure, Result, require};
use crate::cli::guess::{command_line, for_shell};
use crate::cli::limits::PROGRAM_BYTES;
use crate::cli::numbers;
use crate::dice::Expression;
use crate::dice::notation::Reading;
use crate::files::text::{shown, text_at_most};
use crate::plot::Picture;
use crate::text::{commas, printable, quoted};

/// The arguments that say what to roll.
#[derive(Args)]
pub(super) struct SourceArgs {
    /// What to roll; quote it if it has any of * ( ) { } ! < > ;
    #[arg(default_value = "2d6")]
    expression: Vec<String>,
    /// Read what to roll from a file, such as the program risk.dice
    #[arg(long, value_name = "FILE", conflicts_with = "expression")]
    file: Option<PathBuf>,
    /// Set another expression beside it; may be repeated
    #[arg(long, value_name = "EXPRESSION")]
    versus: Vec<String>,
    /// Set a program's file beside it; may be repeated
    #[arg(long, value_name = "FILE")]
    versus_file: Vec<PathBuf>,
    /// The texts are read only once, since a file may be a pipe.
    #[arg(skip)]
    texts: OnceCell<Vec<SourceText>>,
}

/// The text of one expression, and its file if it has one.
pub(super) struct SourceText {
    text: String,
    path: Option<PathBuf>,
}

impl SourceText {
    /// Reads the text with `read`, whose errors then name any file.
    pub fn read<T>(
        &self,
        reading: Reading,
        read: impl FnOnce(&str, Reading) -> crate::text::Result<T>,
    ) -> Result<T> {
        let source = self.path.as_deref().map(shown);
        let reading = Reading { source: source.as_deref(), ..reading };
        Ok(read(&self.text, reading)?)
    }

    /// The expression. One from a file that has no label takes the file's name.
    fn expression(&self, reading: Reading) -> Result<Expression> {
        let mut expression = self.read(reading, Expression::parse_as)?;
        if let Some(path) = &self.path {
            let name = path.file_name().map_or(path.as_path(), Path::new);
            expression.label.get_or_insert_with(|| shown(name));
        }
        Ok(expression)
    }

    /// The command line that asks about this text alone, given its
    /// `expression`.
    pub fn command(&self, expression: &Expression) -> String {
        let path = self.path.as_ref().map(|path| path.to_string_lossy());
        let mut words = match &path {
            Some(path) => vec!["roll", "--file", path],
            None => vec!["roll", &expression.text],
        };
        let minimizes =
            expression.best_play().is_some_and(|play| play.minimizes());
        words.extend(minimizes.then_some("--minimize"));
        command_line(words.into_iter())
    }
}

impl SourceArgs {
    /// How many expressions are set beside the first.
    pub fn rivals(&self) -> usize {
        self.versus.len() + self.versus_file.len()
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.file.iter().chain(&self.versus_file).map(PathBuf::as_path)
    }

    /// The first text, those of `--versus`, and those of `--versus-file`.
    pub fn texts(&self) -> Result<&[SourceText]> {
        if let Some(texts) = self.texts.get() {
            return Ok(texts);
        }
        let typed = |text: &str, option: &str| {
            refuse_path(text, option)?;
            Ok(SourceText { text: text.to_owned(), path: None })
        };
        let stored = |path: &PathBuf| {
            Ok(SourceText { text: text_of(path)?, path: Some(path.clone()) })
        };
        let first = match &self.file {
            Some(path) => stored(path),
            None => typed(&self.expression.join(" "), "--file"),
        };
        let rivals =
            self.versus.iter().map(|text| typed(text, "--versus-file"));
        let files = self.versus_file.iter().map(stored);
        let all = [first].into_iter().chain(rivals).chain(files);
        let texts = all.collect::<Result<_>>()?;
        Ok(self.texts.get_or_init(|| texts))
    }

    /// Reads every text. `has_bare_tally` is for a `--tally` with no `=`.
    pub fn expressions(
        &self,
        reading: Reading,
        has_bare_tally: bool,
    ) -> Result<Vec<Expression>> {
        let texts = self.texts()?;
        let first = texts[0].expression(reading);
        if self.file.is_none()
            && (first.is_err() || numbers::signed(&texts[0].text).is_ok())
        {
            self.refuse_missing_option(has_bare_tally)?;
        }
        let mut all = vec![first?];
        for text in &texts[1..] {
            let option =
                if text.path.is_some() { "--versus-file" } else { "--versus" };
            let rival = text
                .expression(reading)
                .map_err(|error| error.about(option))?;
            require(
                rival.label.is_none()
                    || all.iter().all(|other| other.label != rival.label),
                format!(
                    "two expressions have the label {}. Give each its own.",
                    quoted(rival.name())
                ),
            )?;
            all.push(rival);
        }
        Ok(all)
    }

    /// Refuses a last word that was meant for an option: a picture's name, a
    /// tally's column or a count.
    fn refuse_missing_option(&self, has_bare_tally: bool) -> Result<()> {
        let Some((last, rest)) = self.expression.split_last() else {
            return Ok(());
        };
        let last = last.trim();
        let dice = rest.join(" ");
        let is_whole = rest.is_empty() || Expression::parse(&dice).is_ok();
        // A lone word that mixes letters and digits is likelier mistyped dice.
        let may_be_column = last.starts_with(char::is_alphanumeric)
            && (!rest.is_empty()
                || last.parse::<usize>().is_ok()
                || !last.contains(char::is_numeric));
        let (cause, option) = if Picture::of(Path::new(last)).is_ok() {
            ("names a picture. To draw it", "--plot")
        } else if has_bare_tally && is_whole && may_be_column {
            return Err(Failure::refusal(format!(
                "{} is not dice. If it is the column of counts, write {}",
                quoted(last),
                for_shell(&format!("--tally={last}"))
            )));
        } else if numbers::count(last).is_ok() && is_whole {
            ("has no dice. To roll that many times", "--rounds")
        } else if rest.is_empty() && numbers::signed(last).is_ok() {
            return Err(Failure::refusal(format!(
                "{} has no dice. Name some, as in: dicesim roll 3d6 \
                 --rounds 10",
                quoted(last)
            )));
        } else {
            return Ok(());
        };
        let words = ["roll", &dice, option, last];
        let meant =
            command_line(words.into_iter().filter(|word| !word.is_empty()));
        Err(Failure::refusal(format!("{} {cause}:\n\n  {meant}", quoted(last))))
    }
}

/// Refuses a `text` that is really a program's path, and names the `option`
/// that reads such a file.
fn refuse_path(text: &str, option: &str) -> Result<()> {
    let is_path = text.to_lowercase().ends_with(".dice") && !text.contains('#');
    let (path, word) = (printable(text), for_shell(text));
    require(
        !is_path,
        format!("{path} names a file. To roll it, use {option} {word}"),
    )
}

fn text_of(path: &Path) -> Result<String> {
    let name = shown(path);
    text_at_most(path, PROGRAM_BYTES)?.ok_or_else(|| {
        Failure::refusal(format!(
            "{name} is past the limit of {} bytes for a program. To test a \
             file of rolls, use --dice.",
            commas(PROGRAM_BYTES)
        ))
    })
}

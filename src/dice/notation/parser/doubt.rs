//! Notation with two likely meanings, or in another tool's spelling. It is
//! refused, with a spelling for each meaning that has been seen to work.

use std::ops::Range;

use crate::sim::sort_by_figure;
use crate::text::Diagnostic;
use crate::text::scanner::Scanner;
use crate::text::words::{joined, listed};

/// The meanings that several kinds of doubt share.
pub(super) const COUNT: &str = "count those that pass";
pub(super) const TOTAL: &str = "test the total";

/// The most doubts that are settled on the way to one spelling.
const MOST_DOUBTS: usize = 250;
/// The most bytes that are read again to settle them.
const MOST_REREAD: usize = 1_000_000;

/// Why a text is no expression.
pub(in crate::dice::notation) enum TextFault {
    Mistake(Diagnostic),
    Doubt(Doubt),
}

impl From<Diagnostic> for TextFault {
    fn from(mistake: Diagnostic) -> Self {
        Self::Mistake(mistake)
    }
}

/// The places of some characters, and what to write there instead.
pub(super) type Edit = (Range<usize>, String);

/// One part of a text that cannot be taken as it stands.
pub(in crate::dice::notation) struct Doubt {
    pub place: usize,
    pub cause: &'static str,
    readings: Vec<Interpretation>,
}

/// One thing that the part may mean.
struct Interpretation {
    /// What it does, in words that can follow "To".
    meaning: &'static str,
    /// They do not overlap.
    edits: Vec<Edit>,
}

/// An expression that is accepted, or the changed lines of one that has
/// several, and what it means.
#[derive(Debug)]
pub(in crate::dice::notation) struct Spelling {
    /// One for each kind of doubt that it settles.
    pub meanings: Vec<&'static str>,
    pub text: String,
}

/// An error, and the spellings that it offers.
#[derive(Debug)]
pub(in crate::dice::notation) struct Refusal {
    pub error: Diagnostic,
    pub spellings: Vec<Spelling>,
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Self {
        Self { error, spellings: Vec::new() }
    }
}

impl From<Refusal> for Diagnostic {
    fn from(Refusal { error, spellings }: Refusal) -> Self {
        spellings.iter().fold(error, |error, Spelling { meanings, text }| {
            let meanings = listed(meanings, "and");
            error.with_hint(&format!("To {meanings}, write `{text}`."))
        })
    }
}

/// Tries whether a text is an expression.
type Attempt<'a> = &'a dyn Fn(&str) -> Result<(), TextFault>;

impl Doubt {
    /// A doubt with no readings yet.
    pub fn new(place: usize, cause: &'static str) -> Self {
        Self { place, cause, readings: Vec::new() }
    }

    /// Adds a reading that has `text` at these `places`.
    pub fn reading(
        self,
        meaning: &'static str,
        places: Range<usize>,
        text: impl Into<String>,
    ) -> Self {
        self.edited(meaning, [(places, text.into())])
    }

    /// Adds a reading that makes these `edits`, if there are any.
    pub fn edited(
        mut self,
        meaning: &'static str,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Self {
        let mut edits = Vec::from_iter(edits);
        sort_by_figure(&mut edits, |(places, _)| places.start as f64);
        if !edits.is_empty() {
            self.readings.push(Interpretation { meaning, edits });
        }
        self
    }

    /// Refuses `text` with the `error` that words this doubt. If no reading
    /// works, the mistake that is left in the first takes its place.
    pub fn refusal(
        &self,
        text: &str,
        error: Diagnostic,
        attempt: Attempt,
    ) -> Refusal {
        let mut spellings = Vec::new();
        let mut mistake = None;
        for reading in &self.readings {
            match reading.spelling(text, attempt) {
                Ok(spelling) => spellings.extend(spelling),
                Err(found) => mistake = mistake.or(Some(found)),
            }
        }
        for spelling in &mut spellings {
            spelling.text = new_lines(text, &spelling.text);
        }
        let error = mistake.filter(|_| spellings.is_empty()).unwrap_or(error);
        Refusal { error, spellings }
    }
}

impl Interpretation {
    /// The text as read this way. Each further doubt in it is settled the
    /// same way if it can be, and otherwise by its first reading.
    fn spelling(
        &self,
        text: &str,
        attempt: Attempt,
    ) -> Result<Option<Spelling>, Diagnostic> {
        let mut text = self.applied_to(text);
        let mut meanings = vec![self.meaning];
        for _ in 0..MOST_DOUBTS.min(MOST_REREAD / text.len().max(1)) {
            let readings = match attempt(&text) {
                Ok(()) => return Ok(Some(Spelling { meanings, text })),
                Err(TextFault::Mistake(mistake)) => return Err(mistake),
                Err(TextFault::Doubt(doubt)) => doubt.readings,
            };
            let same = readings.iter().find(|r| meanings.contains(&r.meaning));
            let Some(next) = same.or(readings.first()) else { break };
            if same.is_none() {
                meanings.push(next.meaning);
            }
            text = next.applied_to(&text);
        }
        Ok(None)
    }

    /// The text with its edits made.
    fn applied_to(&self, text: &str) -> String {
        let mut letters = Vec::from_iter(text.chars());
        for (places, new) in self.edits.iter().rev() {
            letters.splice(places.clone(), new.chars());
        }
        String::from_iter(letters)
    }
}

/// The lines of a `new` text that the `old` one does not have.
fn new_lines(old: &str, new: &str) -> String {
    let is_new = |line: &&str| old.lines().all(|known| known != *line);
    joined(new.lines().filter(is_new), " … ")
}

/// The doubts that the reading of a text has raised.
#[derive(Default)]
pub(super) struct Doubts {
    /// The one that stopped the reading.
    pub raised: Option<Doubt>,
    /// The first that holds only if the text could be another tool's.
    pub if_pasted: Option<Doubt>,
}

impl Doubts {
    /// Stops the reading if there is a `doubt`.
    pub fn refuse(&mut self, doubt: Option<Doubt>) -> Result<(), Diagnostic> {
        let Some(doubt) = doubt else { return Ok(()) };
        Err(Diagnostic::new(self.raised.insert(doubt).cause))
    }

    /// Holds any `doubt` until the whole text is read. It lapses if that has
    /// our own words.
    pub fn refuse_if_pasted(&mut self, doubt: Option<Doubt>) {
        self.if_pasted = self.if_pasted.take().or(doubt);
    }
}

/// The edit that puts `text` at some `places`, in brackets unless those
/// are the whole expression.
pub(super) fn enclosed(
    scanner: &Scanner,
    places: Range<usize>,
    text: String,
) -> Edit {
    let is_whole = places == (0..scanner.end());
    (places, if is_whole { text } else { format!("({text})") })
}

/// The edit that puts a `body` at some `places`, in which `p` is the pool that
/// was typed from the first of those up to `pool_end`.
pub(super) fn with_p(
    scanner: &Scanner,
    places: Range<usize>,
    pool_end: usize,
    body: &str,
) -> Edit {
    let pool = scanner.typed(places.start..pool_end);
    enclosed(scanner, places, format!("let p = {pool}; {body}"))
}

/// The doubt about a comma at which the scanner has stopped, as it could
/// mark thousands.
pub(super) fn thousands(scanner: &Scanner) -> Option<Doubt> {
    let is_certain = scanner.thousands_mark(|mark| mark.is_certain())?;
    let place = scanner.place();
    let comma = place..place + 1;
    let spaced = (!is_certain).then(|| (comma.clone(), ", ".into()));
    let cause = "a comma parts values, but this one may mark thousands.";
    let doubt = Doubt::new(place, cause)
        .reading("have one number", comma, "")
        .edited("have two", spaced);
    Some(doubt)
}

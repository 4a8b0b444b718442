//! What comes along when a roll is pasted from a chat: its command, and
//! labels such as `[fire]`. Neither changes the roll.

use crate::text::Result;
use crate::text::scanner::Scanner;
use crate::text::user_text::printable;

const COMMANDS: [&str; 2] = ["/roll", "/r"];

/// The text after a leading `/r` or `/roll`.
pub(super) fn without_command(text: &str) -> &str {
    let rest = COMMANDS.iter().find_map(|command| {
        let (start, rest) = text.split_at_checked(command.len())?;
        let ends = !rest.starts_with(char::is_alphabetic);
        (ends && start.eq_ignore_ascii_case(command)).then_some(rest)
    });
    rest.unwrap_or(text).trim_start()
}

/// Steps over any labels that come next.
pub(super) fn skip_labels(scanner: &mut Scanner) -> Result<()> {
    while scanner.peek_past_spaces() == Some('[') {
        let place = scanner.spaces().place();
        scanner.take("[");
        let label = scanner.take_while(|letter| !"[]".contains(letter));
        if printable(&label) != label {
            let cause = "this label has a character that cannot be shown. \
                         Remove it.";
            return Err(scanner.error_at(place, cause));
        }
        scanner.close("]")?;
    }
    Ok(())
}

//! The manual page, made from the grammar.

use std::io::Result;

use clap::Command;
use clap_mangen::Man;

/// One page in roff, with a section for every command.
pub(super) fn man_page(top: Command) -> Result<Vec<u8>> {
    let mut top = top.disable_help_subcommand(true);
    top.build();
    let man = Man::new(top.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    add_examples(&top, &mut page);
    for command in top.get_subcommands() {
        add_section(command, &mut page)?;
    }
    Ok(page)
}

fn add_section(command: &Command, page: &mut Vec<u8>) -> Result<()> {
    let man = Man::new(command.clone());
    let mut parts = Vec::new();
    man.render_description_section(&mut parts)?;
    man.render_synopsis_section(&mut parts)?;
    man.render_options_section(&mut parts)?;
    let name = command.get_bin_name().unwrap_or_default().to_uppercase();
    let parts = String::from_utf8_lossy(&parts).replace(".SH ", ".SS ");
    page.extend(format!(".SH \"{name}\"\n{parts}").bytes());
    add_examples(command, page);
    for below in command.get_subcommands() {
        add_section(below, page)?;
    }
    Ok(())
}

/// Adds the text that follows a command's help, line for line.
fn add_examples(command: &Command, page: &mut Vec<u8>) {
    if let Some(text) = command.get_after_help() {
        let text = text.to_string().replace('-', "\\-").replace('\'', "\\(aq");
        page.extend(format!(".PP\n.nf\n{text}\n.fi\n").bytes());
    }
}

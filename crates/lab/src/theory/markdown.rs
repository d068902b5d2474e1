use std::io::{Write, stdout};

use anyhow::Result;

pub fn print_table(heads: &[&str], rows: &[Vec<String>]) -> Result<()> {
    let rows: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    Ok(writeln!(stdout(), "| {} |\n|{}\n{rows}", heads.join(" | "), " --- |".repeat(heads.len()))?)
}

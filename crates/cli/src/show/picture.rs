//! A diagram as SVG, and the file that it goes to.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use avalanche_rules::{Color, Game};

#[cfg(feature = "app")]
#[allow(clippy::unnecessary_wraps, reason = "it fails in a build without the app")]
pub fn draw(game: &Game, bottom: Color) -> Result<String> {
    Ok(avalanche_web::Diagram::of_game(game).seen_by(bottom).to_string())
}

#[cfg(not(feature = "app"))]
pub fn draw(_: &Game, _: Color) -> Result<String> {
    anyhow::bail!("this build has no diagrams: install it without --no-default-features")
}

pub fn file_name(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_svg = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("svg"));
    if is_svg { Ok(path) } else { Err("the diagram is SVG, so end the name in .svg") }
}

/// Replaces only a file that is empty or an SVG.
pub fn write(path: &Path, svg: &str) -> Result<()> {
    if path.exists() {
        ensure!(path.is_file(), "it is not an ordinary file");
        let mut start = Vec::new();
        File::open(path)?.take(1 << 16).read_to_end(&mut start)?;
        let is_replaceable = start.is_empty() || is_svg(&String::from_utf8_lossy(&start));
        ensure!(is_replaceable, "it exists and is not an SVG, so it is left as it is");
    }
    Ok(fs::write(path, svg)?)
}

/// Whether the first element, after any declarations and comments, is `svg`.
fn is_svg(text: &str) -> bool {
    let mut rest = text.trim_start_matches('\u{feff}').trim_start();
    while rest.starts_with("<?") || rest.starts_with("<!") {
        let end = if rest.starts_with("<!--") { "-->" } else { ">" };
        rest = rest.split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    rest.starts_with("<svg")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_svg_or_an_empty_file_is_replaced() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("board.svg");
        for (old, is_replaced) in [
            ("", true),
            ("<svg/>", true),
            ("\u{feff}<?xml version=\"1.0\"?>\n<!-- a > b -->\n<!DOCTYPE svg>\n<svg/>", true),
            ("1. e4/f6 {<svg/>} *", false),
            ("<!DOCTYPE html><html><svg/></html>", false),
            ("<!-- <svg/>", false),
        ] {
            fs::write(&path, old).unwrap();
            assert_eq!(write(&path, "new").is_ok(), is_replaced, "{old}");
            assert_eq!(fs::read_to_string(&path).unwrap(), if is_replaced { "new" } else { old });
        }
    }
}

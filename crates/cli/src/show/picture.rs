//! A diagram as SVG or PNG, and the file that it goes to.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use avalanche_rules::{Color, Game};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Svg,
    Png,
}

impl Format {
    #[cfg(feature = "app")]
    pub fn draw(self, game: &Game, bottom: Color) -> Result<Vec<u8>> {
        let svg = avalanche_web::Diagram::of_game(game).seen_by(bottom).to_string();
        if self == Format::Svg { Ok(svg.into_bytes()) } else { png(&svg) }
    }

    #[cfg(not(feature = "app"))]
    pub fn draw(self, _: &Game, _: Color) -> Result<Vec<u8>> {
        anyhow::bail!("this build has no diagrams: install it without --no-default-features")
    }

    pub fn file_name(self, path: PathBuf) -> Result<PathBuf, String> {
        let name = self.name();
        let fits = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case(name));
        if fits {
            Ok(path)
        } else {
            Err(format!("the diagram is {name}, so end the name in .{}", name.to_lowercase()))
        }
    }

    /// Replaces only a file that is empty or of this format.
    pub fn write(self, path: &Path, picture: &[u8]) -> Result<()> {
        if path.exists() {
            ensure!(path.is_file(), "it is not an ordinary file");
            let mut start = Vec::new();
            File::open(path)?.take(1 << 16).read_to_end(&mut start)?;
            let is_alike = if self == Format::Svg {
                is_svg(&String::from_utf8_lossy(&start))
            } else {
                start.starts_with(b"\x89PNG")
            };
            ensure!(
                start.is_empty() || is_alike,
                "it exists and is not in {}, so it is left as it is",
                self.name()
            );
        }
        Ok(fs::write(path, picture)?)
    }

    fn name(self) -> &'static str {
        if self == Format::Svg { "SVG" } else { "PNG" }
    }
}

/// At twice the SVG's size, which is sharp on a phone and in print.
#[cfg(feature = "app")]
fn png(svg: &str) -> Result<Vec<u8>> {
    use anyhow::Context;
    use resvg::{tiny_skia, usvg};

    // Without the pieces' drawings a diagram has letters, which would need a font.
    if let Some(cause) = avalanche_web::why_no_page() {
        anyhow::bail!("this build has no pieces to draw a PNG with: {cause}");
    }
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())?;
    let side = 2 * tree.size().width() as u32;
    let mut pixels = tiny_skia::Pixmap::new(side, side).context("the diagram has no size")?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(2.0, 2.0), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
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
            assert_eq!(Format::Svg.write(&path, b"new").is_ok(), is_replaced, "{old}");
            assert_eq!(fs::read_to_string(&path).unwrap(), if is_replaced { "new" } else { old });
        }
    }
}

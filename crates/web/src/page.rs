//! The page's files, as the build script bundled them. `Asset` and `asset` promise nothing.

include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// One file of the page.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Asset {
    /// The value of its `Content-Type` header.
    pub content_type: &'static str,
    /// The file itself.
    pub bytes: &'static [u8],
    /// The file compressed with gzip, where that makes it smaller.
    pub gzip: Option<&'static [u8]>,
    /// The value of its `ETag` header, with the quotes.
    pub etag: &'static str,
    /// Whether its path changes with its contents, so that it may be cached for ever.
    pub immutable: bool,
}

/// The file at this URL path. `/index.html` is the page of every screen, and loads the others.
pub fn asset(path: &str) -> Option<Asset> {
    ASSETS.iter().find(|(known, _)| *known == path).map(|&(_, asset)| asset)
}

/// Whether this build holds the page.
pub fn has_page() -> bool {
    why_no_page().is_none()
}

/// What the build lacked and how to get it, if this build has no page.
pub fn why_no_page() -> Option<&'static str> {
    WHY_NO_PAGE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_names_only_files_that_it_has() {
        let Some(index) = asset("/index.html") else {
            assert!(!has_page() && ASSETS.is_empty());
            return;
        };
        assert!(!index.immutable);
        let html = str::from_utf8(index.bytes).unwrap();
        let named: Vec<_> = html.split('"').filter(|text| text.starts_with("/assets/")).collect();
        assert!(named.iter().any(|path| path.ends_with(".js")));
        for path in named {
            assert!(asset(path).is_some_and(|asset| asset.immutable), "{path}");
        }
    }

    #[test]
    fn other_paths_are_not_assets() {
        for path in ["", "/", "/assets", "/index.html.gz", "/assets/../index.html"] {
            assert!(asset(path).is_none(), "{path}");
        }
    }
}

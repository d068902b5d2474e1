//! The browser page and the diagrams of Avalanche chess.
//!
//! The page is bundled when this crate is built, which takes Node.js. A build without it has no
//! page, and says why:
//!
//! ```
//! match avalanche_web::asset("/index.html") {
//!     Some(page) => assert!(page.content_type.starts_with("text/html")),
//!     None => assert!(avalanche_web::why_no_page().is_some()),
//! }
//! ```

mod diagram;
mod page;

pub use diagram::Diagram;
pub use page::{Asset, asset, has_page, why_no_page};

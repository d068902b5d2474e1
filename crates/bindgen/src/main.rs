//! Usage: `avalanche-bindgen FOLDER MODULE...` writes each module there, with the JavaScript that loads it.

use std::{env, path::PathBuf};

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let mut paths = env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().context("give a folder, and then the modules")?;
    paths.try_for_each(|module| {
        Bindgen::new().input_path(&module).web(true)?.remove_name_section(true).generate(&folder)
    })
}

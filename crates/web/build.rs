//! Installs the page's locked npm packages and bundles the page, all inside `OUT_DIR`.
//!
//! It leaves there `page.rs`, the table of assets, and `pieces/COLOR-ROLE.svg` for diagrams.
//! Without Node the table and the pieces are empty, and `page.rs` says why.

use std::fmt::Write as _;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const OLDEST_NODE: u32 = 20;
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const LOCK_FILE: &str = "package-lock.json";
const INPUTS: [&str; 7] =
    ["package.json", LOCK_FILE, ".npmrc", "tsconfig.json", "bundle.js", "bundler.js", "src"];

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let (work, dist, pieces) = (out.join("page"), out.join("dist"), out.join("pieces"));
    for folder in [&work.join("src"), &dist, &pieces] {
        remove(folder)?;
        fs::create_dir_all(folder)?;
    }
    for input in INPUTS {
        let source = Path::new("page").join(input);
        println!("cargo::rerun-if-changed={}", source.display());
        copy(&source, &work.join(input))?;
    }

    let missing = find_node().and_then(|()| install(&work)).err();
    if let Some(reason) = &missing {
        println!("cargo::warning=building without the browser page: {reason}");
        write_empty_pieces(&pieces)?;
    } else {
        // With the tools in place, a failure is a fault in the page, and must stop the build.
        run(Command::new("node").arg("bundle.js").args([&dist, &pieces]).current_dir(&work))
            .map_err(|cause| io::Error::other(format!("cannot bundle the page: {cause}")))?;
    }

    let mut assets = String::new();
    list_assets(&dist, "", &mut assets)?;
    let table = format!(
        "const WHY_NO_PAGE: Option<&str> = {missing:?};\nstatic ASSETS: &[(&str, Asset)] = &[\n{assets}];\n"
    );
    fs::write(out.join("page.rs"), table)
}

fn find_node() -> Result<(), String> {
    let problem = match (run(Command::new("node").arg("--version")), run(Command::new(NPM).arg("--version")))
    {
        (Err(_), _) => "Node.js was not found".to_owned(),
        (Ok(version), _) if major(&version) < OLDEST_NODE => format!("Node.js {version} is too old"),
        (_, Err(_)) => "npm was not found".to_owned(),
        _ => return Ok(()),
    };
    // Try again once Node may have been installed, and not on every build.
    println!("cargo::rerun-if-env-changed=PATH");
    for folder in env::split_paths(&env::var_os("PATH").unwrap_or_default()) {
        if folder.is_absolute() && folder.ends_with("bin") && folder.is_dir() {
            println!("cargo::rerun-if-changed={}", folder.display());
        }
    }
    Err(format!(
        "{problem}. Install Node.js {OLDEST_NODE} or later with npm (https://nodejs.org), and build again"
    ))
}

fn major(version: &str) -> u32 {
    version.trim_start_matches('v').split('.').next().and_then(|major| major.parse().ok()).unwrap_or(0)
}

/// Installs what bundling needs, unless this lock file is installed already.
fn install(work: &Path) -> Result<(), String> {
    let (lock, installed) = (work.join(LOCK_FILE), work.join("node_modules").join("installed-lock.json"));
    if fs::read(&installed).is_ok_and(|old| fs::read(&lock).is_ok_and(|new| old == new)) {
        return Ok(());
    }
    let flags = ["--omit=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"];
    run(Command::new(NPM).arg("ci").args(flags).current_dir(work))
        .and_then(|_| fs::copy(&lock, &installed).map(drop).map_err(|error| error.to_string()))
        .map_err(|cause| {
            // A watched file that does not exist makes the next build try again.
            println!("cargo::rerun-if-changed={}", installed.display());
            let cause = cause.lines().take(3).collect::<Vec<_>>().join(" ");
            format!("npm could not install the page's packages ({cause}). Check the network, and build again")
        })
}

/// Gives the command's output, or what it said on failing.
fn run(command: &mut Command) -> Result<String, String> {
    let output = command.output().map_err(|error| error.to_string())?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

/// Writes a row of the table for each file under `folder`, whose URL is `url`.
fn list_assets(folder: &Path, url: &str, rows: &mut String) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let url = format!("{url}/{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            list_assets(&path, &url, rows)?;
        } else if !url.ends_with(".gz") {
            let mut hasher = DefaultHasher::new();
            hasher.write(&fs::read(&path)?);
            let etag = format!("\"{:016x}\"", hasher.finish());
            let packed = path.with_added_extension("gz");
            let gzip =
                if packed.exists() { format!("Some(include_bytes!({packed:?}))") } else { "None".into() };
            let (kind, immutable) = (content_type(&url), url.starts_with("/assets/"));
            writeln!(
                rows,
                "({url:?}, Asset {{ content_type: {kind:?}, bytes: include_bytes!({path:?}), \
                 gzip: {gzip}, etag: {etag:?}, immutable: {immutable} }}),"
            )
            .map_err(io::Error::other)?;
        }
    }
    Ok(())
}

fn content_type(url: &str) -> &'static str {
    match url.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    }
}

fn write_empty_pieces(folder: &Path) -> io::Result<()> {
    for color in ["white", "black"] {
        for role in ["pawn", "knight", "bishop", "rook", "queen", "king"] {
            fs::write(folder.join(format!("{color}-{role}.svg")), "")?;
        }
    }
    Ok(())
}

/// Copies contents alone, since the sources of an installed crate may be read-only.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::write(to, fs::read(from)?);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}

fn remove(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

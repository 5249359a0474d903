//! What a build script tells Cargo.

use std::{env, io, path::Path};

use tdgen_records::{Diagnostic, Records};

/// Prints the warnings, and what must make Cargo run the script again.
pub(crate) fn print_directives(records: &Records) {
    records.files().for_each(rerun_if_changed);
    if let Some(out_dir) = env::var_os("OUT_DIR")
        && let Err(cause) = rerun_if_shadowed(records, out_dir.as_ref())
    {
        warn(&format!("a new file that shadows an included one will not be noticed: {cause}"));
    }
    print_warnings(records, records.messages());
}

pub(crate) fn print_warnings(records: &Records, warnings: &[Diagnostic]) {
    if !warnings.is_empty() {
        warn(&records.report(warnings.iter().cloned()).to_string());
    }
}

fn warn(message: &str) {
    message.lines().for_each(|line| println!("cargo::warning={line}"));
}

fn rerun_if_changed(path: &Path) {
    // A directive is one line. Cargo will not find a path that had two, and so always reruns.
    println!("cargo::rerun-if-changed={}", path.to_string_lossy().replace('\n', " "));
}

/// Watches each place where an `include` looked and found nothing.
///
/// Told of a missing file, Cargo reruns the script on every build; told of its directory, for any
/// file in there. So it is told of a directory of links to the missing files. It skips a link that
/// leads nowhere, and takes one that has come to lead somewhere for a change.
#[cfg(unix)]
fn rerun_if_shadowed(records: &Records, out_dir: &Path) -> io::Result<()> {
    use std::{
        fs::{self, File},
        hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
        os::unix::fs::symlink,
        time::{Duration, SystemTime},
    };

    // An `include` also passes over a directory, which Cargo would search.
    let absent = Vec::from_iter(records.sources().absent_files().filter(|path| !path.exists()));
    if absent.is_empty() {
        return Ok(());
    }
    // One script may generate several targets.
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(&absent);
    let links = out_dir.join(format!(".tdgen-watch-{key:016x}"));
    // Links that are younger than this run show a file however old it claims to be.
    if links.exists() {
        fs::remove_dir_all(&links)?;
    }
    fs::create_dir_all(&links)?;
    for (number, path) in absent.into_iter().enumerate() {
        symlink(std::path::absolute(path)?, links.join(number.to_string()))?;
    }
    // The directory itself must not look changed. Some tools take the time 0 for "unknown".
    File::open(&links)?.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1))?;
    rerun_if_changed(&links);
    Ok(())
}

/// Elsewhere it takes privileges to make a link.
#[cfg(not(unix))]
fn rerun_if_shadowed(_: &Records, _: &Path) -> io::Result<()> {
    Ok(())
}

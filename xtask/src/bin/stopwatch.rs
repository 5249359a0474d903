//! `stopwatch PROGRAM [ARGUMENT]...` runs a program with its output discarded, prints its wall time,
//! CPU time and peak memory, and exits as it did.
//!
//! The kernel counts the memory of whoever starts a program toward that program's peak. So this is
//! a process of its own, and smaller than any that it measures.

use std::env;
use std::io::{self, ErrorKind};
use std::process::{self, Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// The status of a program that a signal ended.
const KILLED: i32 = 128;

fn main() -> io::Result<()> {
    let mut words = env::args_os().skip(1);
    let mut command = Command::new(words.next().ok_or(ErrorKind::InvalidInput)?);
    command.args(words).stdout(Stdio::null());

    let start = Instant::now();
    let ended = command.spawn()?.wait4()?;
    let (wall, cpu) = (start.elapsed(), ended.rusage.utime + ended.rusage.stime);
    println!("[{}, {}, {}]", wall.as_secs_f64(), cpu.as_secs_f64(), ended.rusage.maxrss);
    process::exit(ended.status.code().unwrap_or(KILLED))
}

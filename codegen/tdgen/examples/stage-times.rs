//! Times the library's stages in process: `stage-times FILE [INCLUDE_DIR]...`.

use std::env;
use std::error::Error;
use std::time::{Duration, Instant};

use tdgen::Config;

const PASSES: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = env::args_os().skip(1);
    let root = paths.next().ok_or("usage: stage-times FILE [INCLUDE_DIR]...")?;
    let config = paths.fold(Config::new(root), Config::include_dir);

    let [mut loading, mut rendering, mut dropping] = [const { Vec::new() }; 3];
    for _ in 0..PASSES {
        let records = timed(&mut loading, || config.load())?;
        timed(&mut rendering, || config.render(&records))?;
        timed(&mut dropping, || drop(records));
    }
    for (stage, mut times) in [
        ("`Config::load`", loading),
        ("`Config::render`", rendering),
        ("Dropping the `Records`", dropping),
    ] {
        times.sort();
        println!("{stage}: {:.1} ms", times[PASSES / 2].as_secs_f64() * 1e3);
    }
    Ok(())
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    times.push(start.elapsed());
    result
}

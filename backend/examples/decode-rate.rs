//! Measures the decoder alone: `decode-rate PROCESSOR FILE`, where the file is machine code.

use std::{env, fs, hint::black_box, time::Instant};

use amdgpu_backend::{Decoder, Hooks};
use anyhow::{Context, Result, bail};
use tdgen_amdgpu::{Instruction, Processor, opcodes};

const PASSES: usize = 9;

fn main() -> Result<()> {
    let [_, name, path] = &Vec::from_iter(env::args())[..] else {
        bail!("usage: decode-rate PROCESSOR FILE");
    };
    let decoder = Decoder::new(Processor::from_name(name).context("no such processor")?, Hooks);
    let code = fs::read(path)?;

    let mut instruction = Instruction::new(opcodes::DS_ADD_U32);
    let mut times = Vec::new();
    for _ in 0..PASSES {
        let (start, mut rest) = (Instant::now(), &code[..]);
        while !rest.is_empty() {
            rest = &rest[decoder.decode_into(rest, black_box(&mut instruction))?..];
        }
        times.push(start.elapsed());
    }
    times.sort();
    let rate = code.len() as f64 / times[PASSES / 2].as_secs_f64();
    println!("  the library's decoder, {name}: {:.0} MB/s", rate / 1e6);
    Ok(())
}

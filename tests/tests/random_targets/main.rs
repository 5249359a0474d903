//! A random target either round-trips its text and its bytes, or is refused at a def.

mod target;

use fastrand::Rng;
use tdgen::{Config, Loaded};
use tdgen_runtime::{Assembler, Decoder, Printer, Processor};

use self::target::{Sample, Target};

const SAMPLES: usize = 60;

/// `line` without its blanks, and with its numbers in decimal.
fn canonical(line: &str) -> String {
    let line = line.replace('$', "0x");
    let runs =
        line.as_bytes().chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    let word = |run| {
        let run = str::from_utf8(run).unwrap().trim();
        let number = run.strip_prefix("0x").and_then(|digits| u8::from_str_radix(digits, 16).ok());
        number.map_or(run.to_owned(), |number| number.to_string())
    };
    runs.map(word).collect()
}

fn round_trip(loaded: Loaded, Sample { text, bytes }: &Sample) -> Result<(), String> {
    let cpu = Processor::from_name_in(loaded, "cpu").unwrap();
    let disassemble = |bytes: &[u8]| {
        let decoded = Decoder::new(cpu, ()).decode(bytes).map_err(|error| error.to_string())?;
        Ok::<_, String>((
            Printer::new(cpu, ()).display(&decoded.instruction).to_string(),
            decoded.size,
        ))
    };
    let printed = disassemble(bytes)?;
    if printed != (text.clone(), bytes.len()) {
        return Err(format!("its bytes decode as {printed:?}"));
    }
    // Where two instructions share a text, either may be made.
    let made = Assembler::new(cpu, ()).assemble(text).map_err(|error| error.to_string())?;
    let made = made.ok_or("it is taken for a blank line")?.bytes;
    let (again, _) = disassemble(&made)?;
    match canonical(&again) == canonical(text) && made.len() <= bytes.len() {
        true => Ok(()),
        false => Err(format!("it assembles as {made:02x?}, `{again}`")),
    }
}

#[test]
fn a_random_target_round_trips_or_is_refused_at_a_def() {
    let count = std::env::var("RANDOM_TARGETS").map_or(200, |count| count.parse().unwrap());
    let mut accepted = 0;
    for seed in 0..count {
        let rng = &mut Rng::with_seed(seed);
        let target = Target::random(rng);
        let source = target.source();
        let config = Config::from_source("case.td", &*source);
        match config.load_target(&config.load().unwrap()) {
            Ok((loaded, _)) => {
                accepted += 1;
                for sample in (0..SAMPLES).map(|_| target.sample(rng)) {
                    let failure =
                        |reason| panic!("{source}seed {seed}: `{}`: {reason}", sample.text);
                    round_trip(loaded, &sample).unwrap_or_else(failure);
                }
            }
            Err(error) => {
                assert!(error.to_string().contains("| def I"), "{source}seed {seed}: {error}")
            }
        }
    }
    println!("{accepted} of {count} targets are accepted");
    assert!(2 * accepted >= count, "only {accepted} of {count} targets are accepted");
}

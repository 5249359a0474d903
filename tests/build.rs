//! Generates the test targets, as a user's build script would.

fn main() -> Result<(), tdgen::Error> {
    for target in ["Awkward", "Bare", "Large", "Modes", "Text", "Toy", "Wide"] {
        tdgen::Config::new(format!("targets/{target}.td")).generate()?;
    }
    Ok(())
}

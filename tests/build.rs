//! Generates the test targets, as a user's build script would.

fn main() -> Result<(), tdgen::Error> {
    for target in ["Awkward", "Bare", "Text", "Toy", "Wide"] {
        tdgen::Config::new(format!("targets/{target}.td")).generate()?;
    }
    Ok(())
}

//! A small generator of its own: it turns the defs of a class into a Rust enum.
//!
//! Run it with `cargo run -p tdgen-records --example status_codes`.

use std::collections::HashMap;
use std::fmt::Write;

use tdgen_records::{Diagnostic, Errors, Loader, Records};

const DEFINITIONS: &str = r#"
class Status<int number, string text> {
  int Number = number;
  string Text = text;
}
class ClientError<int offset, string text> : Status<!add(400, offset), text>;

def Fine     : Status<200, "All is well.">;
def NotFound : ClientError<4, "There is no such thing.">;
def Gone     : ClientError<10, "It was here once.">;
"#;

fn main() -> Result<(), Errors> {
    let records = Loader::new().load_source("statuses.td", DEFINITIONS)?;
    print!("{}", generate(&records).map_err(|error| records.report([error]))?);
    Ok(())
}

fn generate(records: &Records) -> Result<String, Diagnostic> {
    let mut owners = HashMap::new();
    let mut variants = String::new();
    for status in records.defs_of("Status") {
        let (number, text): (u16, &str) = (status.get("Number")?, status.get("Text")?);
        if let Some(owner) = owners.insert(number, status) {
            let error = status.error(format!("the number {number} is taken"));
            return Err(error.note(owner.span(), format!("`{owner}` has it")));
        }
        _ = writeln!(variants, "    #[doc = {text:?}]\n    {status} = {number},");
    }
    Ok(format!("pub enum Status {{\n{variants}}}\n"))
}

#[test]
fn it_writes_the_enum_and_refuses_a_clash() {
    let generate_from =
        |text: String| generate(&Loader::new().load_source("statuses.td", text).unwrap());
    assert!(generate_from(DEFINITIONS.to_owned()).unwrap().contains("    NotFound = 404,\n"));
    let clash = generate_from(format!("{DEFINITIONS} def Lost : Status<404, \"\">;"));
    assert_eq!(clash.unwrap_err().message(), "the number 404 is taken");
}

//! Generates the instruction set.

fn main() -> Result<(), tdgen::Error> {
    tdgen::Config::new("isa/RISCV.td")
        .include_dir("isa")
        .with_table(tdgen::Table::Builder)
        .generate()
}

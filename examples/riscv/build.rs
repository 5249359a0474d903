//! Generates the instruction set.

fn main() -> Result<(), tdgen::Error> {
    tdgen::Config::new("isa/RISCV.td").include_dir("isa").generate()
}

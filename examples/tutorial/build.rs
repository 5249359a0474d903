//! Generates the instruction set.

fn main() -> Result<(), tdgen::Error> {
    tdgen::Config::new("isa/Toy.td").include_dir("isa").generate()
}

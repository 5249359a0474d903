//! Times lookups in the tables, each over every key that it has.

use std::array;
use std::hint::black_box;
use std::time::Instant;

use tdgen_amdgpu::{
    Opcode, Processor, Register, classes, mappings, operands, processors, searchable,
};

const PASSES: usize = 9;
const LOOKUPS_PER_PASS: usize = 100_000;

fn main() {
    let gfx900 = processors::gfx900.subtarget();
    let pseudos = Opcode::all().filter(|opcode| opcode.is_pseudo());
    time("`Opcode::flags`", Opcode::all(), Opcode::flags);
    time("`Opcode::operand_index`", Opcode::all(), |opcode| opcode.operand_index(operands::offset));
    time("`Opcode::exists_on`", Opcode::all(), |opcode| opcode.exists_on(&gfx900));
    time("`Opcode::real_on`", pseudos, |opcode| opcode.real_on(&gfx900));
    time("`Opcode::from_name`", Opcode::all().map(Opcode::name), Opcode::from_name);
    time("`Register::from_name`", Register::all().map(Register::name), Register::from_name);
    time("`RegisterClass::contains`", Register::all(), |one| classes::SReg_64.contains(one));
    time("`Processor::subtarget`", Processor::all(), Processor::subtarget);
    time("An `InstrMapping`", Opcode::all(), mappings::get_atomic_ret_op);
    time("A searchable table's primary key", Opcode::all(), searchable::get_atomic);
}

fn time<K: Copy, V>(what: &str, keys: impl Iterator<Item = K>, look_up: impl Fn(K) -> V) {
    let keys = Vec::from_iter(keys);
    let mut times: [_; PASSES] = array::from_fn(|_| {
        let start = Instant::now();
        for &key in keys.iter().cycle().take(LOOKUPS_PER_PASS) {
            black_box(look_up(black_box(key)));
        }
        start.elapsed()
    });
    times.sort();
    println!("{what}: {:.1} ns", times[PASSES / 2].as_nanos() as f64 / LOOKUPS_PER_PASS as f64);
}

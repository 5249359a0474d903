//! Lowered code must do what one atomic for each active lane would, the lowest lane first.

use std::collections::BTreeMap;

use amdgpu_backend::{
    Addressing, Assembler, Disassembler, Encoder, Hooks, Input, LaneMask, LowerError, Lowered,
    Lowering, Printer, Request, SelectError, Value, lower,
};
use fastrand::Rng;
use tdgen_amdgpu::{
    Processor,
    predicates::isBeforeGFX9,
    processors::{gfx700, gfx803, gfx900},
    searchable::{AtomicOp, AtomicSpace, AtomicTy},
};

use crate::{
    syntax::{Arg, Line},
    wave::{LANES, NotArrived, Wave},
};

/// The bytes from one index to the next.
const STRIDE: u64 = 24;
const DESTINATION: u64 = 0xdead_0000_0000;

/// Around the limits of inline constants, of 24 bits and of each half. 1.0 is inline too.
#[rustfmt::skip]
const EDGES: [i64; 18] = [
    0, 1, 5, 64, 65, -1, -16, -17, 0xff_ffff, 0x100_0000, 0x3f80_0000, 0x7fff_ffff, 0x8000_0000,
    0xffff_ffff, 0x1_0000_0000, 0x1_0000_0005, i64::MAX, i64::MIN,
];

const OFFSETS: [i64; 10] = [0, 0, 16, 2048, 4096, 70_000, 1 << 24, -8, -5000, 0x1_0000_0010];

fn number(rng: &mut Rng) -> i64 {
    if rng.bool() { rng.choice(EDGES).unwrap() } else { rng.i64(..) >> rng.u32(..64) }
}

fn exec(rng: &mut Rng) -> u64 {
    match rng.u8(..8) {
        0 => 0,
        1 => u64::MAX,
        2 => 1 << rng.u32(..64),
        3 => rng.u64(..) << 32,
        _ => rng.u64(..),
    }
}

fn ones(width: usize) -> u64 {
    u64::MAX >> (64 - 32 * width)
}

fn random_lowering(operation: AtomicOp, rng: &mut Rng) -> Lowering {
    use Addressing::{Addr64, Bothen, Flat, Idxen, Offen, Offset, Saddr};
    let (space, addressing) = match rng.u8(..8) {
        0 => (AtomicSpace::Flat, None),
        1 => (AtomicSpace::Local, None),
        2 => (AtomicSpace::Global, None),
        3..6 => (AtomicSpace::Global, rng.choice([Offset, Addr64, Flat, Saddr])),
        _ => (AtomicSpace::Buffer, rng.choice([Offset, Offen, Idxen, Bothen])),
    };
    let request = Request {
        addressing,
        offset: rng.choice(OFFSETS).unwrap(),
        returns: rng.u8(..4) != 0,
        ..Request::new(operation, rng.choice([AtomicTy::I32, AtomicTy::I64]).unwrap(), space)
    };
    let value = match rng.u8(..6) {
        0 => Value::Varying,
        1 | 2 => Value::Uniform,
        _ if request.width() == 1 => Value::Constant((number(rng) as i32).into()),
        _ => Value::Constant(number(rng)),
    };
    Lowering {
        uniform_address: rng.u8(..4) != 0,
        lane_mask: rng.choice([LaneMask::Copy, LaneMask::Compare]).unwrap(),
        ..Lowering::new(request, value)
    }
}

/// What one lane asks for.
#[derive(Clone, Copy, Default)]
struct Access {
    address: u64,
    value: u64,
    expected: u64,
}

struct Case {
    processor: Processor,
    lowering: Lowering,
    lowered: Lowered,
    code: Vec<Line>,
}

impl Case {
    /// Also checks that each line assembles to the instruction's bytes, and that those decode to it.
    fn new(processor: Processor, lowering: Lowering) -> Result<Self, LowerError> {
        let lowered = lower(processor, &lowering)?;
        let (printer, assembler) =
            (Printer::new(processor, Hooks), Assembler::new(processor, Hooks));
        let mut code = Vec::new();
        for instruction in &lowered.instructions {
            let text = printer.display(instruction).to_string();
            let bytes = Encoder::new(processor, Hooks).encode(instruction).unwrap();
            assert_eq!(assembler.assemble(&text).unwrap().unwrap().bytes, bytes, "{text}");
            let decoded = Disassembler::new(processor).decode(&bytes).unwrap().instruction;
            assert_eq!(printer.display(&decoded).to_string(), text);
            code.push(Line::parse(&text));
        }
        Ok(Self { processor, lowering, lowered, code })
    }

    /// A wavefront with random inputs, and what they mean in each lane.
    fn start(&self, exec: u64, rng: &mut Rng) -> (Wave, [Access; LANES]) {
        let request = &self.lowering.request;
        let mut wave = Wave::new(exec, rng);
        wave.is_bounded_by_m0 = self.processor.subtarget().satisfies(isBeforeGFX9);
        let value = if let Value::Constant(bits) = self.lowering.value { bits as u64 } else { 0 };
        let mut lanes = [Access { address: request.offset as u64, value, expected: 0 }; LANES];
        for &(input, register) in &self.lowered.inputs {
            let arg = Arg::parse(register.asm_name()).unwrap();
            let arg = arg.part(0, arg.width().min(2));
            let shared = self.random_input(input, arg, rng);
            for (lane, access) in lanes.iter_mut().enumerate() {
                let is_own = matches!(arg, Arg::Vectors { .. });
                let bits = if is_own { self.random_input(input, arg, rng) } else { shared };
                wave.write(arg, lane, bits).unwrap();
                self.interpret(input, bits, access);
            }
        }
        for access in &mut lanes {
            access.address &= ones(if request.space == AtomicSpace::Local { 1 } else { 2 });
            wave.memory.insert(access.address, number(rng) as u64 & ones(request.width()));
        }
        (wave, lanes)
    }

    /// Addresses are few, so that lanes share them, and pointers are just short of a carry.
    fn random_input(&self, input: Input, arg: Arg, rng: &mut Rng) -> u64 {
        let is_pair = self.lowering.request.addressing == Some(Addressing::Bothen);
        let bits = match input {
            Input::Value | Input::Second => number(rng) as u64,
            Input::Resource => STRIDE << 48 | 0x12_ffff_fff0,
            Input::Destination => DESTINATION,
            Input::Address if is_pair => rng.u64(..3) | (8 * rng.u64(..3)) << 32,
            Input::Address if arg.width() == 1 => 8 * rng.u64(..4),
            Input::Address | Input::Base => 0x34_ffff_fff0 + 8 * rng.u64(..4),
        };
        bits & ones(arg.width())
    }

    fn interpret(&self, input: Input, bits: u64, access: &mut Access) {
        let addend = match (input, self.lowering.request.addressing) {
            (Input::Value, _) => return access.value = bits,
            (Input::Second, _) => return access.expected = bits,
            (Input::Destination, _) => return,
            (Input::Resource, _) => bits & 0xffff_ffff_ffff,
            (Input::Address, Some(Addressing::Idxen | Addressing::Bothen)) => {
                (bits & ones(1)) * STRIDE + (bits >> 32)
            }
            (Input::Address | Input::Base, _) => bits,
        };
        access.address = access.address.wrapping_add(addend);
    }

    /// Does one lane's atomic, and gives what it found.
    fn apply(&self, access: Access, memory: &mut BTreeMap<u64, u64>) -> u64 {
        let (request, old) = (&self.lowering.request, memory[&access.address]);
        let new = match request.operation {
            AtomicOp::Add => old.wrapping_add(access.value),
            AtomicOp::Sub => old.wrapping_sub(access.value),
            _ if old == access.expected => access.value,
            _ => old,
        };
        memory.insert(access.address, new & ones(request.width()));
        old
    }

    fn check(&self, exec: u64, rng: &mut Rng) -> Result<Wave, NotArrived> {
        let about = format!("{} {:?} with exec {exec:#x}", self.processor, self.lowering);
        let (before, lanes) = self.start(exec, rng);
        let (mut wave, mut memory) = (before.clone(), before.memory.clone());
        wave.run(&self.code)?;
        for lane in before.active() {
            let old = self.apply(lanes[lane], &mut memory);
            assert_eq!(self.lowered.result.is_some(), self.lowering.request.returns);
            if let Some(result) = self.lowered.result {
                let found = wave.read(Arg::parse(result.asm_name()).unwrap(), lane)?;
                assert_eq!(found, old, "lane {lane} of {about}");
            }
            if self.lowering.stores_result {
                let halves = [(DESTINATION, old & ones(1)), (DESTINATION + 4, old >> 32)];
                memory.extend(halves.into_iter().take(self.lowering.request.width()));
            }
        }
        assert_eq!(wave.memory, memory, "{about}");
        assert!(self.changes_only_clobbers(before, &wave), "{about}");
        Ok(wave)
    }

    /// Inactive lanes keep even those.
    fn changes_only_clobbers(&self, mut before: Wave, after: &Wave) -> bool {
        for register in self.lowered.clobbers() {
            match Arg::parse(register.asm_name()) {
                Some(Arg::Scalars { first, width }) => {
                    before.scalars[first..][..width]
                        .copy_from_slice(&after.scalars[first..][..width]);
                }
                Some(Arg::Vectors { first, width }) => {
                    for register in first..first + width {
                        for lane in after.active() {
                            before.vectors[register][lane] = after.vectors[register][lane];
                        }
                    }
                }
                _ => before.scc = after.scc,
            }
        }
        (before.scalars, before.vectors, before.scc) == (after.scalars, after.vectors, after.scc)
    }
}

/// Add and subtract, of both widths, with `values`, on the processors of the three generations.
fn reductions(values: &[Value]) -> Vec<Case> {
    let mut cases = Vec::new();
    for processor in [gfx700, gfx803, gfx900] {
        for operation in [AtomicOp::Add, AtomicOp::Sub] {
            for ty in [AtomicTy::I32, AtomicTy::I64] {
                let request =
                    Request { returns: true, ..Request::new(operation, ty, AtomicSpace::Global) };
                for &value in values {
                    let lowering =
                        Lowering { uniform_address: true, ..Lowering::new(request, value) };
                    match Case::new(processor, Lowering { stores_result: true, ..lowering }) {
                        Err(LowerError::ConstantTooWide(_)) if ty == AtomicTy::I32 => {}
                        case => cases.push(case.unwrap()),
                    }
                }
            }
        }
    }
    cases
}

#[test]
fn a_reduction_is_one_access_that_does_the_work_of_all() {
    let rng = &mut Rng::with_seed(1);
    let values = Vec::from_iter(EDGES.map(Value::Constant).into_iter().chain([Value::Uniform; 8]));
    for case in reductions(&values) {
        for exec in [0, u64::MAX, 1 << 63, exec(rng), exec(rng), rng.u64(..)] {
            assert_eq!(case.check(exec, rng).unwrap().accesses, usize::from(exec != 0));
        }
    }
}

#[test]
fn a_varying_value_or_address_takes_an_access_for_each_lane() {
    let rng = &mut Rng::with_seed(2);
    let spread = reductions(&[Value::Constant(5)]).into_iter().map(|case| {
        Case::new(case.processor, Lowering { uniform_address: false, ..case.lowering }).unwrap()
    });
    for case in spread.chain(reductions(&[Value::Varying])) {
        let exec = rng.u64(..);
        assert_eq!(case.check(exec, rng).unwrap().accesses, exec.count_ones() as usize);
    }
}

/// The same flat pointer may be a different word of private memory in each lane.
#[test]
fn a_flat_address_takes_an_access_for_each_lane() {
    let rng = &mut Rng::with_seed(5);
    for case in reductions(&[Value::Constant(5), Value::Uniform]) {
        let request = Request { space: AtomicSpace::Flat, ..case.lowering.request };
        let case = Case::new(case.processor, Lowering { request, ..case.lowering }).unwrap();
        let exec = rng.u64(..);
        assert_eq!(case.check(exec, rng).unwrap().accesses, exec.count_ones() as usize);
    }
}

#[test]
fn every_form_and_offset_works_on_every_processor() {
    let rng = &mut Rng::with_seed(3);
    for processor in Processor::all().filter(|processor| processor.name().starts_with("gfx")) {
        let mut lowered = 0;
        while lowered < 300 {
            let operation = rng.choice([AtomicOp::Add, AtomicOp::Sub, AtomicOp::CompareSwap]);
            match Case::new(processor, random_lowering(operation.unwrap(), rng)) {
                Ok(case) => {
                    case.check(exec(rng), rng).unwrap();
                    lowered += 1;
                }
                Err(LowerError::OffsetOutOfReach(offset)) => {
                    assert!(u32::try_from(offset).is_err())
                }
                Err(LowerError::Select(
                    SelectError::LacksAddressing(_) | SelectError::LacksOperation(_),
                )) => {}
                Err(error) => panic!("{processor}: {error}"),
            }
        }
    }
}

#[test]
fn a_result_that_is_read_before_its_wait_is_caught() {
    let rng = &mut Rng::with_seed(4);
    for mut case in reductions(&[Value::Constant(5), Value::Uniform, Value::Varying]) {
        let wait = case.code.iter().position(|line| line.mnemonic == "s_waitcnt").unwrap();
        // A flat access is outstanding in two counters, and neither alone will do.
        let counters = case.code[wait].modifiers.clone();
        for dropped in 0..counters.len() {
            case.code[wait].modifiers = counters.clone();
            case.code[wait].modifiers.remove(dropped);
            assert!(matches!(case.check(u64::MAX, rng), Err(NotArrived(_))));
        }
        case.code.remove(wait);
        assert!(matches!(case.check(u64::MAX, rng), Err(NotArrived(_))));
    }
}

//! A wavefront of 64 lanes that runs printed assembly, as AMD's manuals describe it.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::syntax::{Arg, EXEC, Line, M0, VCC};

pub(crate) const LANES: usize = 64;

const EXEC_PAIR: Arg = Arg::Scalars { first: EXEC, width: 2 };
const VCC_PAIR: Arg = Arg::Scalars { first: VCC, width: 2 };

/// The vector register with this number was used while an access had yet to fill it.
#[derive(Debug, PartialEq)]
pub(crate) struct NotArrived(pub(crate) usize);

type Result<T = ()> = std::result::Result<T, NotArrived>;

#[derive(Clone, Copy, PartialEq)]
enum Counter {
    Vm,
    Lgkm,
}

#[derive(Clone)]
pub(crate) struct Wave {
    pub(crate) scalars: [u32; 128],
    pub(crate) vectors: [[u32; LANES]; 16],
    pub(crate) scc: bool,
    /// By address. A place that is read must be here.
    pub(crate) memory: BTreeMap<u64, u64>,
    /// How many atomic accesses the lanes have made.
    pub(crate) accesses: usize,
    /// Whether m0 is the limit of local addresses.
    pub(crate) is_bounded_by_m0: bool,
    outstanding: Vec<(Counter, usize)>,
}

impl Wave {
    /// With rubbish in every register.
    pub(crate) fn new(exec: u64, rng: &mut Rng) -> Self {
        let mut wave = Self {
            scalars: std::array::from_fn(|_| rng.u32(..)),
            vectors: std::array::from_fn(|_| std::array::from_fn(|_| rng.u32(..))),
            scc: rng.bool(),
            memory: BTreeMap::new(),
            accesses: 0,
            is_bounded_by_m0: false,
            outstanding: Vec::new(),
        };
        wave.write(EXEC_PAIR, 0, exec).unwrap();
        wave
    }

    pub(crate) fn exec(&self) -> u64 {
        u64::from(self.scalars[EXEC]) | u64::from(self.scalars[EXEC + 1]) << 32
    }

    pub(crate) fn active(&self) -> impl Iterator<Item = usize> + use<> {
        let exec = self.exec();
        (0..LANES).filter(move |lane| exec >> lane & 1 != 0)
    }

    fn arrived(&self, register: usize) -> Result<usize> {
        let is_late = self.outstanding.iter().any(|&(_, late)| late == register);
        if is_late { Err(NotArrived(register)) } else { Ok(register) }
    }

    /// One or two registers.
    pub(crate) fn read(&self, arg: Arg, lane: usize) -> Result<u64> {
        (0..arg.width()).try_fold(0, |value, half| {
            let bits = match arg {
                Arg::Scalars { first, .. } => self.scalars[first + half],
                Arg::Vectors { first, .. } => self.vectors[self.arrived(first + half)?][lane],
                Arg::Constant(bits) => bits,
                Arg::Off => 0,
            };
            Ok(value | u64::from(bits) << (32 * half))
        })
    }

    /// One or two registers. Bits beyond them are dropped.
    pub(crate) fn write(&mut self, arg: Arg, lane: usize, value: u64) -> Result {
        for half in 0..arg.width() {
            let bits = (value >> (32 * half)) as u32;
            match arg {
                Arg::Scalars { first, .. } => self.scalars[first + half] = bits,
                Arg::Vectors { first, .. } => {
                    self.vectors[self.arrived(first + half)?][lane] = bits
                }
                _ => panic!("{arg:?} cannot be written"),
            }
        }
        Ok(())
    }

    pub(crate) fn run(&mut self, code: &[Line]) -> Result {
        code.iter().try_for_each(|line| match line.mnemonic.split_once('_').unwrap() {
            ("s", name) if name.starts_with("wait") => {
                self.wait(line);
                Ok(())
            }
            ("s", "nop") => Ok(()),
            ("s", name) => self.scalar(name, &line.args),
            ("v", name) => self.vector(name, &line.args),
            ("buffer", "store_dword") => self.store(line),
            (format, _) => self.atomic(format, line),
        })
    }

    fn wait(&mut self, line: &Line) {
        let is_emptied = |counter| {
            let (count, mnemonic) = match counter {
                Counter::Vm => ("vmcnt(0)", "s_wait_loadcnt"),
                Counter::Lgkm => ("lgkmcnt(0)", "s_wait_dscnt"),
            };
            line.has(count) || (line.mnemonic == mnemonic && line.args == [Arg::Constant(0)])
        };
        self.outstanding.retain(|&(counter, _)| !is_emptied(counter));
    }

    fn scalar(&mut self, name: &str, args: &[Arg]) -> Result {
        let (a, b) = (self.read(args[1], 0)?, self.read(args[args.len() - 1], 0)?);
        let with_carry = |sum: u64| (sum, sum >> 32 != 0);
        let (result, scc) = match name {
            "mov_b32" | "mov_b64" => (a, self.scc),
            "mul_i32" => (a * b, self.scc),
            "bcnt1_i32_b64" => (a.count_ones().into(), a != 0),
            "add_u32" | "add_co_u32" => with_carry(a + b),
            "addc_u32" | "add_co_ci_u32" => with_carry(a + b + u64::from(self.scc)),
            "and_saveexec_b64" => {
                let saved = self.exec();
                self.write(EXEC_PAIR, 0, saved & a)?;
                (saved, saved & a != 0)
            }
            _ => panic!("s_{name} is not interpreted"),
        };
        self.scc = scc;
        self.write(args[0], 0, result)
    }

    fn vector(&mut self, name: &str, args: &[Arg]) -> Result {
        let (result, mask, sources) = match *args {
            [to, from] if name == "readfirstlane_b32" => {
                let value = self.read(from, self.active().next().unwrap_or(0))?;
                return self.write(to, 0, value);
            }
            [to, from] => (to, Arg::Off, [from, Arg::Off, Arg::Off]),
            [mask, a, b] if name.starts_with("cmp") => (Arg::Off, mask, [a, b, Arg::Off]),
            [to, a, b] => (to, Arg::Off, [a, b, Arg::Off]),
            [to, VCC_PAIR, a, b] => (to, VCC_PAIR, [a, b, Arg::Off]),
            [to, VCC_PAIR, a, b, VCC_PAIR] => (to, VCC_PAIR, [a, b, VCC_PAIR]),
            _ => panic!("v_{name} has the wrong operands"),
        };
        let mut bits = 0;
        for lane in self.active() {
            let [a, b, carries] = sources.map(|source| self.read(source, lane));
            let value = in_lane(name, lane, a?, b?, carries? >> lane & 1);
            self.write(result, lane, value)?;
            bits |= (value >> 32 & 1) << lane;
        }
        self.write(mask, 0, bits)
    }

    fn store(&mut self, line: &Line) -> Result {
        for lane in self.active() {
            self.memory.insert(self.in_buffer(line, lane)?, self.read(line.args[0], lane)?);
        }
        Ok(())
    }

    fn in_buffer(&self, line: &Line, lane: usize) -> Result<u64> {
        let [_, lanes, resource, scalar] = line.args[..] else { panic!("{line:?}") };
        let (resource, lanes) = (self.read(resource.part(0, 2), 0)?, self.read(lanes, lane)?);
        let (base, stride) = (resource & 0xffff_ffff_ffff, resource >> 48 & 0x3fff);
        let own = match line.has("idxen") {
            true => (lanes & 0xffff_ffff) * stride + (lanes >> 32),
            false => lanes,
        };
        Ok((base + self.read(scalar, 0)?).wrapping_add(own).wrapping_add_signed(line.offset()))
    }

    fn address(&self, format: &str, line: &Line, args: &[Arg], lane: usize) -> Result<u64> {
        if format == "buffer" {
            return self.in_buffer(line, lane);
        }
        let base = if format == "global" { self.read(args[2], 0)? } else { 0 };
        let address =
            base.wrapping_add(self.read(args[0], lane)?).wrapping_add_signed(line.offset());
        if format == "ds" && self.is_bounded_by_m0 {
            assert_eq!(self.scalars[M0], u32::MAX, "m0 would cut the access off");
        }
        Ok(if format == "ds" { address & 0xffff_ffff } else { address })
    }

    /// The lanes go in turn, lowest first.
    fn atomic(&mut self, format: &str, line: &Line) -> Result {
        let name = line.mnemonic.as_str();
        let asks = ["glc", "sc0", "th:TH_ATOMIC_RETURN"].iter().any(|word| line.has(word));
        let returns = asks || name.contains("_rtn");
        let width = if name.ends_with("64") || name.ends_with("_x2") { 2 } else { 1 };
        let result = if returns { line.args[0].part(0, width) } else { Arg::Off };
        let args = &line.args[usize::from(returns && format != "buffer")..];
        let data = args[usize::from(format != "buffer")];
        let (value, expected) = match format {
            "ds" if name.contains("cmpst_") => (args[2], data),
            "ds" if name.contains("cmpstore") => (data, args[2]),
            _ => (data.part(0, width), data.part(width, data.width() - width)),
        };
        for lane in self.active() {
            let address = self.address(format, line, args, lane)?;
            let old = *self.memory.get(&address).expect("an access went astray");
            let (value, expected) = (self.read(value, lane)?, self.read(expected, lane)?);
            let new = match name {
                _ if name.contains("_add") => old.wrapping_add(value),
                _ if name.contains("_sub") => old.wrapping_sub(value),
                _ if name.contains("_cmp") => {
                    if old == expected {
                        value
                    } else {
                        old
                    }
                }
                _ => panic!("{name} is not interpreted"),
            };
            self.memory.insert(address, new & u64::MAX >> (64 - 32 * width));
            self.write(result, lane, old)?;
            self.accesses += 1;
        }
        self.await_result(format, result);
        Ok(())
    }

    fn await_result(&mut self, format: &str, result: Arg) {
        let Arg::Vectors { first, width } = result else { return };
        let counters: &[Counter] = match format {
            "ds" => &[Counter::Lgkm],
            "flat" => &[Counter::Vm, Counter::Lgkm],
            _ => &[Counter::Vm],
        };
        for &counter in counters {
            self.outstanding.extend((first..first + width).map(|register| (counter, register)));
        }
    }
}

/// A vector instruction's result in one lane. Bit 32 is the lane's bit of the mask, if it makes one.
fn in_lane(name: &str, lane: usize, a: u64, b: u64, carry: u64) -> u64 {
    let (lower_lanes, short) = ((1 << lane) - 1, (a & 0xff_ffff) * (b & 0xff_ffff));
    match name {
        "mov_b32" => a,
        "cmp_eq_u32" => u64::from(a == b) << 32,
        "cmp_ne_u32" => u64::from(a != b) << 32,
        "mbcnt_lo_u32_b32" => u64::from((a & lower_lanes).count_ones()) + b,
        "mbcnt_hi_u32_b32" => u64::from((a << 32 & lower_lanes).count_ones()) + b,
        "mul_u32_u24" => short,
        "mul_hi_u32_u24" => short >> 32,
        "mul_lo_u32" => a * b,
        "mul_hi_u32" => (a * b) >> 32,
        _ if name.starts_with("add") => a + b + carry,
        _ if name.starts_with("sub") => a.wrapping_sub(b + carry),
        _ => panic!("v_{name} is not interpreted"),
    }
}

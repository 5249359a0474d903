//! Reads an `Inst` that is written as a dag: `(ascend 0b0001, (operand "$r", 4))`.

use tdgen_records::{Dag, Record, Value, ValueKind};

use super::inst::{Bit, MAX_SIZE};
use crate::fields::{Result, operator_name};
use crate::site::Site;

/// Empty parts add no bits, so the parts are counted too.
const MAX_PARTS: usize = 1 << 16;

/// The bits of a dag, least significant first, and the methods that it names for its operands.
#[derive(Default)]
pub(super) struct Flattened<'r> {
    pub(super) bits: Vec<Bit<'r>>,
    pub(super) methods: Vec<Method<'r>>,
    parts: usize,
}

/// `(encoder "name")` or `(decoder "name")`, on an operand.
#[derive(Clone, Copy)]
pub(super) struct Method<'r> {
    pub(super) operand: &'r str,
    pub(super) is_encoder: bool,
    pub(super) name: &'r str,
}

impl<'r> Flattened<'r> {
    pub(super) fn read(def: Record<'r>, inst: Value<'r>) -> Result<Self> {
        let mut flattened = Self::default();
        flattened.add(inst, Site::new(def))?;
        Ok(flattened)
    }

    fn add(&mut self, part: Value<'r>, site: Site<'r>) -> Result<()> {
        self.parts += 1;
        if self.parts > MAX_PARTS || self.bits.len() > 8 * usize::from(MAX_SIZE) {
            return Err(super::inst::too_long(site.owner));
        }
        let stray = || site.owner.error(format!("`{part}` cannot be a part of `Inst`"));
        match part.kind() {
            ValueKind::Bits(bits) => self.bits.extend(bits.iter().map(Bit::of)),
            ValueKind::Bit(bit) => self.bits.push(Bit::Fixed(bit)),
            ValueKind::Dag(dag) => match operator_name(dag) {
                "ascend" => dag.args().try_for_each(|part| self.add(part.value, site.deeper()?))?,
                "descend" => {
                    dag.args().rev().try_for_each(|part| self.add(part.value, site.deeper()?))?
                }
                _ => self.add_operand(dag).ok_or_else(stray)?,
            },
            _ => {
                return Err(stray()
                    .help("write a constant as bits, as in `0b0110`, so that it has a width"));
            }
        }
        Ok(())
    }

    /// `(operand "$name", width, ...)` or `(slice "$name", high, low, ...)`.
    fn add_operand(&mut self, dag: Dag<'r>) -> Option<()> {
        let mut arguments = dag.args().map(|argument| argument.value);
        let name = arguments.next()?.get::<&str>()?.strip_prefix('$')?;
        let mut number = || arguments.next()?.get::<u16>().map(u32::from);
        let indices = match operator_name(dag) {
            "operand" => 0..number()?,
            "slice" => {
                let (one, other) = (number()?, number()?);
                one.min(other)..one.max(other) + 1
            }
            _ => return None,
        };
        self.bits.extend(indices.map(|index| Bit::OfField(name, index)));
        for option in arguments {
            let option = option.get::<Dag>()?;
            let is_encoder =
                ["decoder", "encoder"].iter().position(|&role| role == operator_name(option))? == 1;
            self.methods.push(Method {
                operand: name,
                is_encoder,
                name: option.args().next()?.value.get()?,
            });
        }
        Some(())
    }
}

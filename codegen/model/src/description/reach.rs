//! What an operand's number has to do with addresses.

use std::num::NonZeroU32;

use tdgen_records::Record;
use tdgen_runtime::{Distance, Reach};

use crate::Prelude;
use crate::fields::{Fields, Result};
use crate::instructions::{PC_RELATIVE, is_block};

/// The reach of `def`, whose values `source` gives.
pub(super) fn read(def: Record<'_>, source: Record<'_>, prelude: Prelude) -> Result<Reach> {
    let declared = |class| [source, def].into_iter().find(|one| one.is_a(class));
    if let Some(def) = declared("PCRelative").filter(|def| def.field("DistanceUnit").is_some()) {
        let positive = |field| {
            let number = NonZeroU32::new(def.get(field)?).map(NonZeroU32::get);
            number.ok_or_else(|| def.error(format!("`{field}` must be 1 or more")))
        };
        return Ok(Reach::Distance(Distance {
            is_from_end: def.flag("IsFromEnd")?,
            offset: def.get("OriginOffset")?,
            alignment: positive("OriginAlignment")?,
            unit: positive("DistanceUnit")?,
            is_written_as_address: def.flag("IsWrittenAsAddress")?,
        }));
    }
    let is_relative = def.text("OperandType")? == PC_RELATIVE;
    let is_block = is_block(def)?;
    Ok(match prelude {
        _ if declared("JumpAddress").is_some() => Reach::Address,
        Prelude::Tdgen if is_relative => Reach::Distance(Distance::FROM_START),
        // In LLVM, C++ says where a distance starts, and what a label stands for.
        Prelude::Llvm if is_relative || is_block => Reach::Unknown,
        _ => Reach::Number,
    })
}

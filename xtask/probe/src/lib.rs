//! The `main` of a scratch crate that holds one target's generated code. It lets xtask question the
//! compiled tables, over standard input and output.

use std::{
    error::Error,
    io::{self, BufWriter, Write},
};

use tdgen_runtime::{
    ByteOrder, DecoderNamespace, Feature, HasDecoder, HasInstructions, Opcode, Processor,
    RawDecoder, Register, RegisterClass, Subtarget,
};

/// The outcome of a probe.
pub type Outcome = Result<(), Box<dyn Error>>;

/// Prints a line for everything in the tables, which xtask also derives from the model.
pub fn describe<T: HasInstructions>() -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    for opcode in Opcode::<T>::all() {
        let row = opcode.descriptor();
        let numbers = (row.num_defs(), row.size(), row.sched_class().index(), row.flags().bits());
        let operands = row.operands().map(|operand| {
            let class = operand.reg_class().map(RegisterClass::index);
            (
                operand.name().name(),
                class,
                operand.ty().name(),
                operand.tied_to(),
                operand.is_early_clobber(),
            )
        });
        let implicit = (indices(row.implicit_uses()), indices(row.implicit_defs()));
        let (predicates, pseudo) =
            (indices(opcode.requirements().iter()), opcode.pseudo().map(Opcode::index));
        let ts_flags: u64 = row.ts_flags().into();
        writeln!(
            out,
            "{:?}",
            (
                opcode.name(),
                numbers,
                ts_flags,
                Vec::from_iter(operands),
                implicit,
                predicates,
                pseudo
            )
        )?;
    }
    for register in Register::<T>::all() {
        let subs = register.sub_registers().map(|(index, sub)| (index.index(), sub.index()));
        let relatives = (
            Vec::from_iter(subs),
            indices(register.super_registers()),
            indices(register.aliases()),
        );
        writeln!(
            out,
            "{:?}",
            (register.name(), register.asm_name(), register.encoding(), relatives)
        )?;
    }
    for class in RegisterClass::<T>::all() {
        let contained = Register::all().filter(|&register| class.contains(register));
        writeln!(out, "{:?}", (class.name(), indices(class.members()), indices(contained)))?;
    }
    for processor in Processor::<T>::all() {
        let subtarget = processor.subtarget();
        let satisfied =
            tdgen_runtime::Predicate::all().filter(|&predicate| subtarget.satisfies(predicate));
        writeln!(
            out,
            "{:?}",
            (processor.name(), indices(subtarget.features().iter()), indices(satisfied))
        )?;
    }
    Ok(out.flush()?)
}

fn indices(ids: impl Iterator<Item: tdgen_runtime::Id>) -> Vec<usize> {
    ids.map(tdgen_runtime::Id::index).collect()
}

/// Answers each line of hexadecimal bytes with the opcode that the hook-free decoder picks, and then
/// every opcode whose fixed bits fit.
///
/// A line `use PROCESSOR FEATURES BYTE_ORDER NAMESPACES` sets the decoder up, and gets no answer.
/// Its lists have commas. A feature that starts with `-` is off. A namespace `NAME?FEATURE` counts only
/// with that feature, and `*` is all those not named.
pub fn identify<T: HasDecoder>() -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut decoder = RawDecoder::<T>::new(Subtarget::new([]));
    for line in io::stdin().lines() {
        let line = line?;
        if let ["use", processor, features, order, namespaces] = Vec::from_iter(line.split(' '))[..]
        {
            decoder = set_up(processor, features, order, namespaces)?;
            continue;
        }
        let bytes = line.split_whitespace().map(|byte| u8::from_str_radix(byte, 16));
        let bytes: Vec<_> = bytes.collect::<Result<_, _>>()?;
        let mut opcodes = Vec::from_iter(decoder.identify(&bytes).map(|raw| raw.opcode().name()));
        let _exhausted = decoder.find(&bytes, |raw| {
            opcodes.push(raw.opcode().name());
            None::<()>
        });
        writeln!(out, "{}", opcodes.join(" "))?;
    }
    Ok(out.flush()?)
}

fn set_up<T: HasDecoder>(
    processor: &str,
    features: &str,
    order: &str,
    namespaces: &str,
) -> Result<RawDecoder<T>, String> {
    // As in llvm-mc, an unknown processor or feature is passed over.
    let mut subtarget =
        Processor::from_name(processor).map_or(Subtarget::new([]), Processor::subtarget);
    for change in features.split(',') {
        let Some(feature) =
            Feature::from_key(&change.trim_start_matches(['+', '-']).to_lowercase())
        else {
            continue;
        };
        let is_off = change.starts_with('-');
        subtarget = if is_off { subtarget.without(feature) } else { subtarget.with(feature) };
    }
    let order = match order {
        "little" => ByteOrder::Little,
        "big" => ByteOrder::Big,
        "halfwords" => ByteOrder::LittleHalfwords,
        _ => return Err(format!("no byte order `{order}`")),
    };
    let namespaces = choose_namespaces(namespaces, &subtarget)?;
    Ok(RawDecoder::new(subtarget).byte_order(order).namespaces(namespaces))
}

fn choose_namespaces<T: HasDecoder>(
    list: &str,
    subtarget: &Subtarget<T>,
) -> Result<Vec<DecoderNamespace<T>>, String> {
    let entries =
        Vec::from_iter(list.split(',').map(|entry| entry.split_once('?').unwrap_or((entry, ""))));
    let mut chosen = Vec::new();
    for &(name, key) in &entries {
        if name == "*" {
            let is_named =
                |other: &DecoderNamespace<T>| entries.iter().any(|(name, _)| *name == other.name());
            chosen.extend(DecoderNamespace::all().filter(|other| !is_named(other)));
        } else if key.is_empty()
            || subtarget.has(Feature::from_key(key).ok_or(format!("no feature `{key}`"))?)
        {
            chosen.push(DecoderNamespace::from_name(name).ok_or(format!("no namespace `{name}`"))?);
        }
    }
    Ok(chosen)
}

//! Naming the opcodes of machine code.

use std::io::{self, BufWriter, Write};

use tdgen_runtime::{
    ByteOrder, DecoderNamespace, Feature, HasDecoder, Processor, RawDecoder, Subtarget,
};

use crate::Outcome;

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

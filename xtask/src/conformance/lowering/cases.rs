//! The operations to compare.

use fastrand::Rng;

#[derive(Clone, Copy)]
pub(super) struct Operation {
    pub ours: &'static str,
    /// As `atomicrmw` spells it.
    pub theirs: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Into global memory, in vector registers.
    Pointer,
    /// Into global memory, in scalar registers, up to gfx8.
    UniformPointer,
    /// The same from gfx9.
    ScalarBase,
    Flat,
    Local,
    Buffer {
        has_index: bool,
        has_offset: bool,
    },
    Image {
        dimension: &'static str,
        coordinates: usize,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Case {
    pub operation: Operation,
    /// As the IR spells it.
    pub ty: &'static str,
    pub form: Form,
    pub offset: i64,
    pub returns: bool,
    /// Whether all lanes have the same value and the same address.
    pub is_uniform: bool,
}

#[rustfmt::skip]
const INTEGER_OPERATIONS: [(&str, &str); 13] = [
    ("add", "add"), ("sub", "sub"), ("and", "and"), ("or", "or"), ("xor", "xor"), ("swap", "xchg"),
    ("smin", "min"), ("smax", "max"), ("umin", "umin"), ("umax", "umax"), ("inc", "uinc_wrap"),
    ("dec", "udec_wrap"), ("cmpswap", "cmpxchg"),
];

const FLOAT_OPERATIONS: [(&str, &str); 3] = [("add", "fadd"), ("min", "fmin"), ("max", "fmax")];

#[rustfmt::skip]
const DIMENSIONS: [(&str, usize); 8] = [
    ("1d", 1), ("2d", 2), ("3d", 3), ("cube", 3), ("1darray", 2), ("2darray", 3), ("2dmsaa", 3),
    ("2dmsaaarray", 4),
];

/// On each side of every limit.
#[rustfmt::skip]
const OFFSETS: [i64; 17] = [
    16, 2044, 2048, 4092, 4096, 65532, 65536, 0x7f_fffc, 0x80_0000, -4, -2048, -2052, -4096, -4100,
    -0x80_0000, -0x80_0004, 0x7000_0000,
];

impl Case {
    /// For `amdgpu-lower`.
    pub(super) fn options(&self) -> String {
        let form = match self.form {
            Form::Pointer => "global".to_owned(),
            Form::UniformPointer => "global --addressing=offset".to_owned(),
            Form::ScalarBase => "global --addressing=saddr".to_owned(),
            Form::Flat => "flat".to_owned(),
            Form::Local => "local".to_owned(),
            Form::Buffer { has_index, has_offset } => {
                let names = [["offset", "offen"], ["idxen", "bothen"]];
                let name = names[usize::from(has_index)][usize::from(has_offset)];
                format!("buffer --addressing={name}")
            }
            Form::Image { dimension, .. } => format!("image --dim={dimension}"),
        };
        let ty = self.ty.replace("float", "f32").replace("double", "f64");
        let (operation, offset) = (self.operation.ours, self.offset);
        let returns = if self.returns { "--returns" } else { "" };
        let value = if self.is_uniform { "--value=uniform" } else { "" };
        format!("--op={operation} --type={ty} --space={form} --offset={offset} {returns} {value}")
    }
}

fn pointers(processor: &str) -> Vec<Form> {
    let mut forms = vec![Form::Pointer, Form::Local];
    forms.extend((processor != "gfx600").then_some(Form::Flat));
    forms.push(match processor {
        "gfx600" | "gfx700" | "gfx803" => Form::UniformPointer,
        _ => Form::ScalarBase,
    });
    forms
}

fn buffers() -> [Form; 4] {
    [0, 1, 2, 3].map(|bits| Form::Buffer { has_index: bits & 2 != 0, has_offset: bits & 1 != 0 })
}

fn product(
    operations: &[(&'static str, &'static str)],
    types: &[&'static str],
    forms: &[Form],
) -> Vec<Case> {
    let mut cases = Vec::new();
    for &(ours, theirs) in operations {
        let operation = Operation { ours, theirs };
        for (&ty, &form) in types.iter().flat_map(|ty| forms.iter().map(move |form| (ty, form))) {
            cases.extend([true, false].map(|returns| Case {
                operation,
                ty,
                form,
                offset: 0,
                returns,
                is_uniform: false,
            }));
        }
    }
    cases
}

/// Every operation and type in every form that `processor` has, and additions at many offsets.
pub(super) fn for_llc(processor: &str) -> Vec<Case> {
    let (pointers, add) = (pointers(processor), &INTEGER_OPERATIONS[..1]);
    let forms = [pointers.as_slice(), &buffers()].concat();
    let mut cases = product(&INTEGER_OPERATIONS, &["i32", "i64"], &forms);
    cases.extend(product(&FLOAT_OPERATIONS, &["float", "double"], &pointers));
    if processor != "gfx942" {
        let images =
            DIMENSIONS.map(|(dimension, coordinates)| Form::Image { dimension, coordinates });
        cases.extend(product(add, &["i32"], &images[1..]));
        cases.extend(product(&INTEGER_OPERATIONS, &["i32", "i64"], &images[..1]));
    }
    for case in product(add, &["i32"], &forms).into_iter().filter(|case| case.returns) {
        let is_buffer = matches!(case.form, Form::Buffer { .. } | Form::UniformPointer);
        let offsets = OFFSETS.into_iter().filter(|&offset| offset > 0 || !is_buffer);
        cases.extend(offsets.map(|offset| Case { offset, ..case }));
        // Beyond 32 bits, llc too adds an offset to a scalar base.
        let far = Case { offset: 0x772_6528_8000, ..case };
        cases.extend((case.form == Form::ScalarBase).then_some(far));
    }
    cases
}

/// The additions and subtractions through a pointer that a reduction might be tried on.
pub(super) fn uniform(processor: &str) -> Vec<Case> {
    let cases = product(&INTEGER_OPERATIONS[..2], &["i32", "i64"], &pointers(processor));
    cases.into_iter().map(|case| Case { is_uniform: true, ..case }).collect()
}

/// Options for reductions, constants and stores, which `llc` does in its own way.
pub(super) fn at_random(rng: &mut Rng) -> Vec<String> {
    let pointers = [Form::Pointer, Form::UniformPointer, Form::ScalarBase, Form::Flat, Form::Local];
    let forms = [pointers.as_slice(), &buffers()].concat();
    let cases = product(&INTEGER_OPERATIONS[..2], &["i32", "i64"], &forms);
    let options = |case: &Case| {
        let offset = rng.choice(OFFSETS).filter(|_| rng.bool()).unwrap_or(0);
        let number = rng.i64(..) >> rng.u32(if case.ty == "i32" { 32..64 } else { 0..64 });
        let values = ["uniform".to_owned(), "5".to_owned(), number.to_string()];
        let flags = ["--store", "--streaming", "--lane-mask=compare", "--address=varying"];
        let flags = Vec::from_iter(flags.into_iter().filter(|_| rng.u8(..4) == 0)).join(" ");
        format!("{} --value={} {flags}", Case { offset, ..*case }.options(), values[rng.usize(..3)])
    };
    cases.iter().cycle().take(3 * cases.len()).map(options).collect()
}

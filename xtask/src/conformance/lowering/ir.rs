//! A case as a function in LLVM's IR.

use super::cases::{Case, Form};

/// What [`function`]s refer to.
pub(super) const METADATA: &str = "!0 = !{}\n!1 = !{i32 5, i32 6}";

/// With these promises, `llc` may use the processor's own atomics.
const PROMISES: &str = "!amdgpu.no.fine.grained.memory !0, !amdgpu.no.remote.memory !0, \
                        !amdgpu.ignore.denormal.mode !0, !noalias.addrspace !1";

/// The function `f<name>`.
pub(super) fn function(name: usize, case: &Case, processor: &str) -> String {
    // gfx12's intrinsics take the scope in their cache policy.
    let policy = if processor == "gfx1200" { 16 } else { 0 };
    let (address, body) = match case.form {
        Form::Pointer => through_pointer(case, "ptr addrspace(1)", ""),
        Form::UniformPointer | Form::ScalarBase => {
            through_pointer(case, "ptr addrspace(1)", "inreg")
        }
        Form::Flat => through_pointer(case, "ptr", ""),
        Form::Local => through_pointer(case, "ptr addrspace(3)", ""),
        Form::Buffer { has_index, has_offset } => in_buffer(case, has_index, has_offset, policy),
        Form::Image { dimension, coordinates } => in_image(case, dimension, coordinates, policy),
    };
    let (ty, result) = if case.returns { (case.ty, "%old") } else { ("void", "") };
    let mut parameters = format!("{}, {address}", values(case));
    if case.is_uniform {
        parameters = parameters.replace("inreg", "").replace('%', "inreg %");
    }
    format!("define {ty} @f{name}({parameters}) {{\n{body}\nret {ty} {result}\n}}")
}

fn values(case: &Case) -> String {
    match case.operation.ours {
        "cmpswap" => format!("{0} %value, {0} %expected", case.ty),
        _ => format!("{} %value", case.ty),
    }
}

fn through_pointer(case: &Case, pointer: &str, attribute: &str) -> (String, String) {
    let (ty, order) = (case.ty, "syncscope(\"agent\") monotonic");
    let atomic = match case.operation.theirs {
        "cmpxchg" => format!(
            "%both = cmpxchg {pointer} %at, {ty} %expected, {ty} %value {order} monotonic, \
             {PROMISES}\n%old = extractvalue {{{ty}, i1}} %both, 0"
        ),
        operation => {
            format!("%old = atomicrmw {operation} {pointer} %at, {ty} %value {order}, {PROMISES}")
        }
    };
    let at = format!("%at = getelementptr inbounds i8, {pointer} %base, i64 {}", case.offset);
    (format!("{pointer} {attribute} %base"), format!("{at}\n{atomic}"))
}

fn in_buffer(case: &Case, has_index: bool, has_offset: bool, policy: u8) -> (String, String) {
    let (kind, index) = if has_index { ("struct", "i32 %index, ") } else { ("raw", "") };
    let start = if has_offset { "%offset" } else { "0" };
    let Case { ty, offset, operation, .. } = case;
    let body = format!(
        "%at = add nuw i32 {start}, {offset}\n\
         %old = call {ty} @llvm.amdgcn.{kind}.buffer.atomic.{}.{ty}\
         ({}, <4 x i32> %resource, {index}i32 {}, i32 0, i32 {policy})",
        operation.ours,
        values(case),
        if has_offset { "%at".to_owned() } else { offset.to_string() },
    );
    ("<4 x i32> inreg %resource, i32 %index, i32 %offset".to_owned(), body)
}

fn in_image(case: &Case, dimension: &str, coordinates: usize, policy: u8) -> (String, String) {
    let coordinates = Vec::from_iter((0..coordinates).map(|at| format!("i32 %c{at}"))).join(", ");
    let (ty, dimension) = (case.ty, dimension.replace("msaaarray", "arraymsaa"));
    let body = format!(
        "%old = call {ty} @llvm.amdgcn.image.atomic.{}.{dimension}.{ty}.i32\
         ({}, {coordinates}, <8 x i32> %resource, i32 0, i32 {policy})",
        case.operation.ours,
        values(case),
    );
    (format!("{coordinates}, <8 x i32> inreg %resource"), body)
}

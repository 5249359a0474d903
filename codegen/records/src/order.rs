//! The order in which generators see records.

use std::cmp::Ordering;

/// Orders names as LLVM's generators do: by bytes, except that the longer of two runs of digits
/// comes last. So `R9` precedes `R10`.
pub fn compare_names(a: &str, b: &str) -> Ordering {
    compare_bytes(a.as_bytes(), b.as_bytes())
}

pub(crate) fn compare_bytes(a: &[u8], b: &[u8]) -> Ordering {
    let shared = std::iter::zip(a, b).take_while(|(a, b)| a == b).count();
    let digits =
        |name: &[u8]| name[shared..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (in_a, in_b) = (digits(a), digits(b));
    let in_number = (in_a > 0 && in_b > 0) || a[..shared].last().is_some_and(u8::is_ascii_digit);
    let by_length = if in_number { in_a.cmp(&in_b) } else { Ordering::Equal };
    by_length.then(a.get(shared).cmp(&b.get(shared)))
}

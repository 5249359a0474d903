//! Reading values as Rust types.

use super::{Bits, Dag, List, Record, Value, ValueKind};

/// A type that [`Record::get`], [`Field::get`](super::Field::get) and [`Value::get`] can return.
///
/// | Rust | TableGen |
/// | --- | --- |
/// | `bool` and the integer types | a `bit`, an `int`, or `bits` that are all known, if it fits |
/// | `&str`, `String` | a `string` or `code` |
/// | [`Record`], [`Bits`], [`List`], [`Dag`] | the same |
/// | [`Value`] | anything |
/// | `Vec<T>` | a list of what `T` reads |
/// | `Option<T>` | `?`, or what `T` reads |
pub trait FromValue<'r>: Sized {
    /// `value` as this type, if it is one.
    fn from_value(value: Value<'r>) -> Option<Self>;

    /// What it reads, to follow "expected" in a message.
    fn description() -> String;
}

fn number(value: Value<'_>) -> Option<i128> {
    match value.kind() {
        ValueKind::Bit(set) => Some(set.into()),
        ValueKind::Int(number) => Some(number.into()),
        ValueKind::Bits(bits) => bits.to_u64().map(i128::from),
        _ => None,
    }
}

macro_rules! read_as {
    ($($ty:ty, $description:expr, |$value:ident| $read:expr;)*) => {$(
        impl<'r> FromValue<'r> for $ty {
            fn from_value($value: Value<'r>) -> Option<Self> {
                $read
            }

            fn description() -> String {
                $description.into()
            }
        }
    )*};
}

macro_rules! read_integers {
    ($($ty:ty),*) => {
        read_as! {$(
            $ty, format!("a number from {} to {}", <$ty>::MIN, <$ty>::MAX), |value| number(value)?.try_into().ok();
        )*}
    };
}

macro_rules! read_views {
    ($($view:ident, $description:literal;)*) => {
        read_as! {$(
            $view<'r>, $description, |value| if let ValueKind::$view(view) = value.kind() { Some(view) } else { None };
        )*}
    };
}

read_integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

read_views! {
    Record, "a record";
    Bits, "bits";
    List, "a list";
    Dag, "a dag";
}

read_as! {
    Value<'r>, "a value", |value| Some(value);
    bool, "0 or 1", |value| number(value).filter(|bit| matches!(bit, 0 | 1)).map(|bit| bit == 1);
    String, "a string", |value| value.get().map(str::to_owned);
    &'r str, "a string", |value| match value.kind() {
        ValueKind::String(bytes) => str::from_utf8(bytes).ok(),
        _ => None,
    };
}

impl<'r, T: FromValue<'r>> FromValue<'r> for Vec<T> {
    fn from_value(value: Value<'r>) -> Option<Self> {
        value.get::<List<'r>>()?.iter().map(Value::get).collect()
    }

    fn description() -> String {
        format!("a list in which each element is {}", T::description())
    }
}

impl<'r, T: FromValue<'r>> FromValue<'r> for Option<T> {
    fn from_value(value: Value<'r>) -> Option<Self> {
        match (value.get(), value.kind()) {
            (_, ValueKind::Unset) => Some(None),
            // An unset `bits` field is a row of `?`.
            (None, ValueKind::Bits(bits))
                if bits.iter().all(|bit| bit.kind() == ValueKind::Unset) =>
            {
                Some(None)
            }
            (read, _) => read.map(Some),
        }
    }

    fn description() -> String {
        format!("{} or `?`", T::description())
    }
}

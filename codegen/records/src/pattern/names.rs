//! POSIX's names for the characters of its portable set, as in `[[.comma.]]`.

/// The control characters from 0 up.
const CONTROLS: &str = "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI \
                        DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US";

const DIGITS: &str = "zero one two three four five six seven eight nine";

pub(super) fn character_named(name: &[u8]) -> Option<u8> {
    let name = str::from_utf8(name).ok()?;
    let counted =
        |names: &str, first| Some(names.split(' ').zip(first..).find(|&(each, _)| each == name)?.1);
    Some(match name {
        "alert" => 0x07,
        "backspace" => 0x08,
        "tab" => b'\t',
        "newline" => b'\n',
        "vertical-tab" => 0x0b,
        "form-feed" => 0x0c,
        "carriage-return" => b'\r',
        "IS4" => 0x1c,
        "IS3" => 0x1d,
        "IS2" => 0x1e,
        "IS1" => 0x1f,
        "space" => b' ',
        "exclamation-mark" => b'!',
        "quotation-mark" => b'"',
        "number-sign" => b'#',
        "dollar-sign" => b'$',
        "percent-sign" => b'%',
        "ampersand" => b'&',
        "apostrophe" => b'\'',
        "left-parenthesis" => b'(',
        "right-parenthesis" => b')',
        "asterisk" => b'*',
        "plus-sign" => b'+',
        "comma" => b',',
        "hyphen" | "hyphen-minus" => b'-',
        "period" | "full-stop" => b'.',
        "slash" | "solidus" => b'/',
        "colon" => b':',
        "semicolon" => b';',
        "less-than-sign" => b'<',
        "equals-sign" => b'=',
        "greater-than-sign" => b'>',
        "question-mark" => b'?',
        "commercial-at" => b'@',
        "left-square-bracket" => b'[',
        "backslash" | "reverse-solidus" => b'\\',
        "right-square-bracket" => b']',
        "circumflex" | "circumflex-accent" => b'^',
        "underscore" | "low-line" => b'_',
        "grave-accent" => b'`',
        "left-brace" | "left-curly-bracket" => b'{',
        "vertical-line" => b'|',
        "right-brace" | "right-curly-bracket" => b'}',
        "tilde" => b'~',
        "DEL" => 0x7f,
        _ => return counted(CONTROLS, 0).or_else(|| counted(DIGITS, b'0')),
    })
}

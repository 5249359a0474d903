// Each name stands for one character, which `Is` lists if it can be written.
defvar Names = [
  "alert", "backspace", "tab", "newline", "vertical-tab", "form-feed", "carriage-return", "IS4",
  "IS3", "IS2", "IS1", "space", "exclamation-mark", "quotation-mark", "number-sign",
  "dollar-sign", "percent-sign", "ampersand", "apostrophe", "left-parenthesis",
  "right-parenthesis", "asterisk", "plus-sign", "comma", "hyphen", "hyphen-minus", "period",
  "full-stop", "slash", "solidus", "colon", "semicolon", "less-than-sign", "equals-sign",
  "greater-than-sign", "question-mark", "commercial-at", "left-square-bracket", "backslash",
  "reverse-solidus", "right-square-bracket", "circumflex", "circumflex-accent", "underscore",
  "low-line", "grave-accent", "left-brace", "left-curly-bracket", "vertical-line",
  "right-brace", "right-curly-bracket", "tilde", "DEL", "NUL", "SOH", "STX", "ETX", "EOT",
  "ENQ", "ACK", "BEL", "BS", "HT", "LF", "VT", "FF", "CR", "SO", "SI", "DLE", "DC1", "DC2",
  "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC", "FS", "GS", "RS", "US", "zero",
  "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
];
defvar Characters = "\t\n !\"#$%&'()*+,-./0123456789:;<=>?@[\\]^_`{|}~";
defvar Each = !foreach(at, !range(!size(Characters)), !substr(Characters, at, 1));
def Named {
  list<list<string>> Is = !foreach(name, Names, !filter(c, Each, !match(c, "[[." # name # ".]]")));
  list<bit> Others = [!match(",", "[[=comma=]]"), !match("5", "[[.zero.]-[.nine.]]"), !match(".", "[[...]]")];
}

/* Comments /* nest */, directives may carry them, and include is not a name here: include "x" */
#define PRESENT // yes
#ifdef PRESENT
#ifndef PRESENT
def Hidden { "not even tokens: [{
#else /* taken */
def Shown;
#endif
#else
#define ABSENT
#endif
#ifdef ABSENT
def Absent;
#endif
def Tokens {
  string Escapes = "a\tb\n\"\'\\" " joined // not a comment";
  string Accents = "é";
  int Bytes = !size("é");
  code Braces = [{ {a}}] still code }];
  list<int> Numbers = [+1, -0, 0x7f, 0xFFFFFFFFFFFFFFFF, 007, -9223372036854775808,];
  string Trailing = "x" #;
  string Pasted = "a"
#"b";
  dag Names = (Shown $include, ?:$def);
}

// A width may have a sign, like any number.
def SignedWidth { bits<+3> Three = 5; }

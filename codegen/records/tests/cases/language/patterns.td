// POSIX's regular expressions, where they differ from Perl's.
def Matches {
  list<bit> Edges = [!match("a b", "[[:<:]]b"), !match("ab", "[[:<:]]b"), !match("a b", "a[[:>:]]"), !match("ab", "a[[:>:]]")];
  list<bit> Members = [!match("a", "[[.a.]]"), !match("a", "[[=a=]]"), !match("b", "[[.a.]-c]"), !match("]", "[]a]"),
                       !match("-", "[a-]"), !match("-", "[^-a]"), !match("\\", "[\\d]"), !match("7", "[\\d]")];
  list<bit> Plain = [!match("d", "\\d"), !match("7", "\\d"), !match("a{", "a{"), !match("aa", "^a{1,2}$"), !match("a\nb", "a.b")];
  list<bit> Bytes = [!match("é", "^.$"), !match("é", "^..$")];
}

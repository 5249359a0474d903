defvar Texts = ["", "a", "b", "aa", "ab", "aaa", "aa0", "aba", "abb", "abab", "abba", "aaaa", "xabcabcx"];
class Finds<string pattern> { list<string> In = !filter(text, Texts, !match(text, pattern)); }
def Doubled : Finds<"^(.+)\\1$">;
def Anywhere : Finds<"(...)\\1">;
def MayBeEmpty : Finds<"^(a*)\\1$">;
def Skipped : Finds<"^(a)?b\\1">;
def LastRound : Finds<"^(a|b)*\\1$">;
def OneDigit : Finds<"(a)\\10">;
def Mirrored : Finds<"^(.)(.)\\2\\1$">;
def Nested : Finds<"^((a)b)\\2">;
def Repeated : Finds<"^(a)\\1{2}$">;
def Listed { list<Finds> Twins = !instances<Finds>("([a-z])\\1"); }

// With `!if` in place of `!cond`, none of these is accepted.
def Spliced { bits<3> X = {!cond(true : 1, false : 0b01), 1}; } // warning: to be converted
class Widened<bit narrow> { bits<4> X = !cond(narrow : 0b01, true : 9); }
def Narrow : Widened<1>;
def Wide : Widened<0>;

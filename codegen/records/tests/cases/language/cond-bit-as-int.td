class Counted<bit one> { list<int> X = !range(!cond(one : one, true : 2)); }
def One : Counted<1>;
def Two : Counted<0>;

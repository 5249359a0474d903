// `append` and `prepend` are still good names for fields.
def op;
class Base<list<int> l> { dag D = (op 1); list<int> L = l; string S; int append = 0; }
let prepend D = (op 0) in
def A : Base<[1]> { let append D = (op 2); let append S = "s"; let prepend L = [0]; let append = 4; }

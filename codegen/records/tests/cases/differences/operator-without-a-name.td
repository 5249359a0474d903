// The Programmer's Reference gives `?` here.
def op;
def A { bit Named = !initialized(!getdagopname((op 1))); }

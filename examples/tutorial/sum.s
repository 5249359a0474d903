// Adds up the words from address 10 down to 2.
clear r0
li r1, 10
li r2, -2
again:
load r3, [r1]
add r0, r0, r3
add r1, r1, r2
bnz r1, again
halt

// Calls the function that `riscv-jit` has written to the file CODE.

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>

int main(void) {
  unsigned long (*add_multiples)(unsigned long *, unsigned long) =
      mmap(0, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE, open(CODE, O_RDONLY), 0);
  unsigned long total = 7;
  add_multiples(&total, 0);
  printf("%lu\n", add_multiples(&total, 100));
}

// Unwinds through frames of several shapes, with templates, thread-local data and a jump table.

#include <cstdio>
#include <stdexcept>

struct Guard {
  const char *name;
  ~Guard() { std::printf("left %s\n", name); }
};

thread_local int calls = 40;

template <class T> [[gnu::noinline]] T checked(T value) {
  if (++calls == 45)
    throw std::runtime_error("enough");
  return value;
}

[[gnu::noinline]] double descend(int depth, double scale) {
  Guard guard{depth % 2 ? "odd" : "even"};
  volatile char *scratch = static_cast<char *>(__builtin_alloca(5000 * depth + 1));
  *scratch = depth;
  switch (depth) {
  case 0: std::puts("zero"); break;
  case 1: scale += checked(1.5f); break;
  case 2: std::puts("two"); [[fallthrough]];
  case 3: scale *= checked(3); break;
  case 4: scale -= checked(0.25); break;
  case 5: scale /= checked(2L); break;
  }
  return descend(depth + 1, scale) * scale;
}

int main(int count, char **) {
  const double kept = count * 0.75;
  try {
    descend(0, kept);
  } catch (const std::exception &error) {
    std::printf("%s after %d calls, with %f\n", error.what(), calls, kept);
  }
}
